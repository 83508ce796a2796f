use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use serde_json::json;
use sixfold_core::{Intent, Sample};
use sixfold_game::ReplayControl::{End, StepBack, StepOn, ToFrame};
use sixfold_game::{Advance, ConfigSources, Entry, Frame, Registry, Replay, Spectator, TimeMode};
use tempfile::NamedTempFile;

use super::{frames_of, open, record, steer, watch};
use crate::monkey::Monkey;
use crate::support::{Run, files, in_yard, inline, play, read_scenario, root, scenario};

#[track_caller]
fn assert_same(sought: &Frame, straight: &Frame) {
    let essence = |it: &Frame| (it.number, it.level.id(), it.world.hash(), it.game.hash());
    assert_eq!(essence(sought), essence(straight));
    assert_eq!(sought.present, straight.present, "frame {}", sought.number);
    assert_eq!((sought.input(), &sought.config), (straight.input(), &straight.config));
}

/// Seeks at random, and plays on a little from each place. Some of those seeks are beyond all that
/// has been played, so the recorded hashes are compared after a seek back too.
fn assert_seeks_are_exact(path: &Path, set: &str, seeks: usize) {
    let (straight, mut random) = (frames_of(open(path)), Rng::with_seed(19));
    let mut overrides = ConfigSources::default();
    overrides.set(set).unwrap();
    let replay = Replay::open(path, Registry::standard(), overrides).unwrap();
    let mut spectator = Spectator::new(replay, &inline()).unwrap();
    for _ in 0..seeks {
        let index = random.usize(..straight.len());
        for frame in straight[index..].iter().take(20) {
            steer(&mut spectator, ToFrame(frame.number));
            let mut sought = spectator.frame().clone();
            sought.config.edit().runner = frame.config.runner;
            assert_same(&sought, frame);
        }
    }
    assert_eq!(steer(&mut spectator, End), straight.last().unwrap().number);
    assert_eq!(spectator.frame().world.hash(), straight.last().unwrap().world.hash());
    assert_eq!(
        spectator.replay().divergence().filter(|_| spectator.replay().has_same_rules()),
        None
    );
}

#[test]
fn a_seek_is_exact_in_every_scenario() {
    for path in files("tests/scenarios", "json") {
        println!("{}", path.display());
        assert_seeks_are_exact(record(Run::of(read_scenario(&path))).0.path(), "runner=inline", 6);
    }
}

#[test]
fn a_seek_is_exact_on_threads_and_in_released_recordings() {
    assert_seeks_are_exact(record(Run::of(scenario("menu"))).0.path(), "runner=threaded", 10);
    for path in files("tests/released/9282169/recordings", "sixrec") {
        assert_seeks_are_exact(&path, "runner=inline", 4);
    }
}

#[test]
fn a_seek_is_exact_in_random_play_that_outlasts_the_marks() {
    let file = NamedTempFile::new().unwrap();
    let run = play(json!(root("apps/lab/level.json")), json!([])).recording_to(file.path());
    let (mut session, mut monkey, mut flows) = (run.start().0, Monkey::new(19), Vec::new());
    for _ in 0..20_000 {
        let sample = monkey.act(&mut session);
        flows.push(session.play(sample).unwrap().present.flow);
    }
    session.close();
    assert!(
        [TimeMode::Rewinding, TimeMode::Restored, TimeMode::Paused]
            .iter()
            .all(|it| flows.contains(it))
    );
    assert_seeks_are_exact(file.path(), "runner=inline", 60);
}

#[test]
fn stepping_back_passes_every_frame_of_rewinds_loads_echoes_and_levels() {
    for name in ["time-loads", "echoes-holds-the-door", "run-next"] {
        let (file, _) = record(Run::of(scenario(name)));
        let (straight, mut spectator) = (frames_of(open(file.path())), watch(file.path()));
        steer(&mut spectator, End);
        for frame in straight.iter().rev() {
            assert_same(spectator.frame(), frame);
            steer(&mut spectator, StepBack);
        }
        assert_eq!(spectator.frame().number, 1, "there is no frame before the first");
    }
}

#[test]
fn a_seek_back_switches_an_actor_on_again() {
    let file = NamedTempFile::new().unwrap();
    let (mut session, _) = Run::of(scenario("everything")).recording_to(file.path()).start();
    for frame in 0..900 {
        if frame == 450 {
            session.enter(Entry::SwitchOff("audio".into())).unwrap();
        }
        session.play(Sample::default()).unwrap();
    }
    session.close();
    assert_seeks_are_exact(file.path(), "runner=inline", 12);
}

#[test]
fn a_seek_is_exact_where_a_rewind_goes_back_over_a_switching_off() {
    // There is a mark at frame 384, and the rewind reaches the stretch that ends at 256.
    for (actor, off_at) in [("audio", 240), ("hints", 300), ("audio", 390)] {
        let file = NamedTempFile::new().unwrap();
        let (mut session, _) = Run::of(scenario("everything")).recording_to(file.path()).start();
        let mut straight = Vec::new();
        for frame in 0..600 {
            if frame == off_at {
                session.enter(Entry::SwitchOff(actor.into())).unwrap();
            }
            let mut sample = Sample::default();
            sample.keys.set(Intent::Cast, frame % 100 == 30 && frame < 400);
            sample.keys.set(Intent::Rewind, frame >= 400);
            straight.push(session.play(sample).unwrap());
        }
        session.close();
        let mut spectator = watch(file.path());
        steer(&mut spectator, ToFrame(390));
        for frame in &straight[385..] {
            steer(&mut spectator, ToFrame(frame.number));
            assert_same(spectator.frame(), frame);
        }
        assert_eq!(spectator.replay().divergence(), None);
    }
}

#[test]
fn a_seek_in_a_long_recording_replays_only_a_little_and_shows_no_frame_on_the_way() {
    let (file, frames) = record(in_yard(json!([{ "wait": 240 }])));
    let (steps, mut registry) = (Arc::new(AtomicU64::new(0)), Registry::standard());
    let counter = Arc::clone(&steps);
    registry.before_each_step(Arc::new(move |name, _| {
        counter.fetch_add(u64::from(name == "input"), Ordering::Relaxed);
    }));
    let replay = Replay::open(file.path(), registry, ConfigSources::default()).unwrap();
    let mut spectator = Spectator::new(replay, &inline()).unwrap();
    let last = steer(&mut spectator, End);
    assert_eq!([last, steps.swap(0, Ordering::Relaxed)], [frames.len() as u64; 2]);

    for (control, wanted, most) in
        [(StepBack, last - 1, 128), (ToFrame(5000), 5000, 1000), (End, last, 128)]
    {
        let shown = spectator.frame().number;
        spectator.control(control);
        while spectator.advance().unwrap() == Some(Advance::Seeking) {
            assert_eq!(spectator.frame().number, shown);
        }
        let replayed = steps.swap(0, Ordering::Relaxed);
        assert!(spectator.frame().number == wanted && replayed <= most, "{control:?}: {replayed}");
    }
}

#[test]
fn a_seek_stops_short_of_damage_and_at_the_end_that_was_asked_for() {
    let (file, frames) = record(in_yard(json!([{ "wait": 1 }])));
    let mut replay = open(file.path());
    replay.end_at(40).unwrap();
    let mut spectator = Spectator::new(replay, &inline()).unwrap();
    assert_eq!([steer(&mut spectator, End), steer(&mut spectator, StepOn)], [40, 40]);

    let mut bytes = std::fs::read(file.path()).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(file.path(), bytes).unwrap();
    let mut spectator = watch(file.path());
    assert_eq!(steer(&mut spectator, End), frames.len() as u64 - 1);
    let refusal = open(file.path()).end_at(frames.len() as u64).unwrap_err().to_string();
    assert!(refusal.contains("damaged at byte"), "{refusal}");
}
