//! The whole program, with an actor that fails.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use sixfold_game::{Registry, Slot, list_saves};

/// Runs a command line in which an actor does something in every step from 0.1 s on.
fn run(actor: &'static str, fault: fn(), line: &str, paths: &[&Path]) -> ExitCode {
    let mut registry = Registry::standard();
    registry.before_each_step(Arc::new(move |name, tick| {
        if name == actor && tick.now.elapsed().secs() > 0.1 {
            fault();
        }
    }));
    sixfold::run_with(registry, line.split(' ').map(Path::new).chain(paths.iter().copied()))
}

#[test]
fn a_panic_or_a_hang_exits_with_1_and_leaves_a_save_and_a_recording_that_fails_alike() {
    let hang = || loop {
        std::thread::park();
    };
    for fault in [|| panic!("an injected fault"), hang] {
        let folder = tempfile::tempdir().unwrap();
        let (scenario, saves) = (folder.path().join("wait.json"), folder.path().join("saves"));
        std::fs::write(&scenario, r#"{ "steps": [{ "wait": 1 }] }"#).unwrap();
        let paths = [&scenario, Path::new("--saves"), &saves];
        let played = run("player", fault, "sixfold --display none --scenario", &paths);
        assert_eq!(played, ExitCode::from(1));

        let [saved] = &list_saves(&saves)[..] else { panic!("there is not one save") };
        let time = saved.summary.as_ref().unwrap().time.elapsed().secs();
        assert!(saved.slot == Slot::AUTO && (0.09..=0.1).contains(&time), "{saved:?}");
        let recording = saves.join("fault.sixrec");
        assert_eq!(run("player", fault, "sixfold replay", &[&recording]), ExitCode::from(1));
        assert_eq!(run("nobody", fault, "sixfold replay", &[&recording]), ExitCode::SUCCESS);
    }
}
