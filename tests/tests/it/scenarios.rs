//! Every file in `tests/scenarios/` is held to each of these.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;
use sixfold_actor::{Actor, Step};
use sixfold_game::{ConfigSources, Registry, Replay, Scenario, SyncTest};
use sixfold_portal::{Portal, State, Walk};

use crate::support::{Run, files, in_yard, read_scenario};

fn every_scenario() -> impl Iterator<Item = Scenario> {
    files("tests/scenarios", "json").into_iter().map(|path| {
        println!("{}", path.display());
        read_scenario(&path)
    })
}

#[test]
fn each_passes_and_can_be_saved_on_any_frame() {
    for scenario in every_scenario() {
        let mut sync = SyncTest::default();
        Run::of(scenario)
            .watch(|frame| sync.watch(frame).unwrap_or_else(|desync| panic!("{desync}")));
    }
}

#[test]
fn threads_with_random_delays_give_the_inline_hash_on_every_frame() {
    for scenario in every_scenario() {
        let random = Mutex::new(fastrand::Rng::with_seed(66));
        let threaded = Run::of(scenario.clone()).set("runner=threaded").with(|run| {
            run.registry.before_each_step(Arc::new(move |_, _| {
                let micros = random.lock().unwrap().u64(0..3000);
                if micros < 300 {
                    std::thread::sleep(Duration::from_micros(micros));
                }
            }));
        });
        assert!(threaded.hashes() == Run::of(scenario).hashes());
    }
}

#[test]
fn each_replays_from_its_recording() {
    for scenario in every_scenario() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let hashes = Run::of(scenario).recording_to(file.path()).hashes();
        let mut replay =
            Replay::open(file.path(), Registry::standard(), ConfigSources::default()).unwrap();
        let frames = std::iter::from_fn(|| {
            replay.advance().unwrap().then(|| replay.game().frame().world.hash())
        });
        assert!(frames.eq(hashes));
        assert_eq!(replay.divergence(), None);
    }
}

/// Keeps a count in its workspace, where a save doesn't see it, and acts on that.
struct Forgetful(u32);

impl Actor<Portal> for Forgetful {
    fn step(&mut self, step: Step<'_, Portal>) {
        self.0 += 1;
        if self.0 > 3 {
            Walk.step(step);
        }
    }

    fn restore(&mut self, _: &State) {}
}

#[test]
fn the_sync_test_catches_a_forgetful_actor() {
    let run = in_yard(json!([{ "go": "N" }])).set("subsystems.portal=forgetful");
    let run = run.with(|run| _ = run.registry.implement("forgetful", |(): &()| Forgetful(0)));
    let (mut sync, mut first) = (SyncTest::default(), None);
    run.watch(|frame| first = first.take().or_else(|| sync.watch(frame).err()));
    assert!(first.unwrap().cause.starts_with("portal differs in frame"));
}

#[test]
fn a_false_step_fails_with_its_place_and_both_values() {
    let cases = [
        (
            json!({ "expect": { "player": { "platform": [0, -1] } } }),
            "step 2, frame 9: player.platform: expected [0,-1], found [0,0]",
        ),
        (
            json!({ "until": { "paused": true }, "seconds": 1 }),
            "step 2, frame 99: after 1 s, paused: expected true, found false",
        ),
        (
            json!({ "never": { "frame": 12 } }),
            "step 2, frame 12: expected never {\"frame\":12}, found it during step 3",
        ),
        (
            json!({ "never": { "player": { "helth": 0 } } }),
            "player.helth: unknown key \"helth\"; did you mean \"health\"?",
        ),
    ];
    for (step, cause) in cases {
        let failure = in_yard(json!([{ "wait": 0.1 }, step, { "wait": 0.1 }])).attempt(|_| {});
        let failure = failure.err().unwrap().to_string();
        assert!(failure.starts_with("test.json:1:") && failure.contains(cause), "{failure}");
    }
}

#[test]
fn a_step_must_do_one_thing_with_options_that_it_takes() {
    let text = r#"{ "steps": [{}, { "wait": 1, "go": "N" }, { "wait": 1, "within": 2 }, { "wiat": 1 }, { "wait": -1 }] }"#;
    let faults = Scenario::parse("s.json", text).unwrap_err();
    let causes = [
        "unknown key \"wiat\"; did you mean \"wait\"?",
        "this step does nothing",
        "a step does one thing, and this has wait and go",
        "\"within\" means nothing to this step",
        "\"wait\" must be from 0 to 86400, not -1",
    ];
    assert_eq!(faults.len(), causes.len(), "{faults}");
    for (fault, cause) in faults.iter().zip(causes) {
        assert!(fault.cause().starts_with(cause), "{faults}");
    }
}
