//! A panic, a delay and a hang, in each actor in turn.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use sixfold_core::GameTime;
use sixfold_game::{Registry, Scenario, Slot, list_saves};

use crate::recordings::{replay, replay_with};
use crate::support::{Run, notice, scenario};

const OPTIONAL: [&str; 2] = ["audio", "hints"];

fn trial() -> Scenario {
    scenario("everything")
}

/// Each actor, and the time of its last step in the trial.
fn actors() -> BTreeMap<&'static str, GameTime> {
    let steps = Arc::new(Mutex::new(BTreeMap::new()));
    let noted = Arc::clone(&steps);
    let note =
        move |name, tick: sixfold_core::Tick| _ = noted.lock().unwrap().insert(name, tick.now);
    Run::of(trial()).with(|run| _ = run.registry.before_each_step(Arc::new(note))).pass();
    let steps = steps.lock().unwrap().clone();
    let idle: Vec<_> =
        Registry::standard().subsystems().filter(|name| !steps.contains_key(name)).collect();
    assert_eq!(idle, ["persistence"], "the trial must wake every actor");
    steps
}

fn faulty(actor: &'static str, at: GameTime, fault: impl Fn() + Send + Sync + 'static) -> Registry {
    let mut registry = Registry::standard();
    registry.before_each_step(Arc::new(move |name, tick| {
        if name == actor && tick.now == at {
            fault();
        }
    }));
    registry
}

fn threaded(registry: Registry) -> Run {
    Run::of(trial()).set("runner=threaded").with(|run| run.registry = registry)
}

#[test]
fn a_single_panic_or_a_delay_changes_no_hash() {
    let undisturbed = Run::of(trial()).hashes();
    for (actor, at) in actors() {
        let armed = AtomicBool::new(true);
        let registry = faulty(actor, at, move || {
            assert!(!armed.swap(false, Ordering::Relaxed), "an injected fault");
            thread::sleep(Duration::from_millis(60));
        });
        assert!(threaded(registry).hashes() == undisturbed, "{actor}");
    }
}

/// An optional actor is switched off with a notice. Any other ends the game, with the last commit
/// saved and a recording that fails in the same way.
fn survives_or_ends_well(actor: &'static str, at: GameTime, fault: fn(), cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("whole.sixrec");
    let run = threaded(faulty(actor, at, fault)).saving_in(folder.path());
    let (mut session, script) = run.recording_to(&record).start();
    let (mut told, mut last) = (false, GameTime::START);
    let outcome = script.run(&mut session, |frame| {
        told |= notice(frame).contains(&format!("with {actor}, so the game goes on without it"));
        last = frame.game.time();
    });
    let wreck = session.finish();

    let autosave = list_saves(folder.path()).into_iter().find(|info| info.slot == Slot::AUTO);
    assert_eq!(autosave.unwrap().summary.unwrap().time, last, "{actor}");
    if OPTIONAL.contains(&actor) {
        assert!(outcome.is_ok() && told && wreck.is_none(), "{actor}");
        assert_eq!(replay(&record).unwrap().divergence(), None);
    } else {
        let failure = outcome.unwrap_err().to_string();
        assert!(failure.starts_with(&format!("the {actor} actor {cause}")), "{failure}");
        let wreck = wreck.unwrap();
        let again = replay_with(&wreck, faulty(actor, at, fault), "runner=threaded");
        assert_eq!(again.err().unwrap().to_string(), failure);
        assert!(replay(&wreck).is_ok());
    }
}

#[test]
fn a_lasting_panic_is_survived_or_ends_the_game_well() {
    let panic = || panic!("an injected fault");
    for (actor, at) in actors() {
        survives_or_ends_well(actor, at, panic, "panicked: an injected fault");
    }
}

#[test]
fn a_hang_is_survived_or_ends_the_game_well() {
    let hang = || loop {
        thread::park();
    };
    // They all wait for their watchdogs at once.
    thread::scope(|scope| {
        for (actor, at) in actors() {
            scope
                .spawn(move || survives_or_ends_well(actor, at, hang, "has not answered for 2.0s"));
        }
    });
}
