//! Every choice in the config: the difference that it makes, and that saves pass between them.

use serde_json::{Value, json};
use sixfold_game::{Entry, Registry, Scenario};

use crate::support::{Run, files, in_yard, notice, read_config, scenario, status};

/// A subsystem and an implementation, a zone's contents and some steps, a part of the status, and
/// what it is under the default and under the swap.
type Difference = (&'static str, &'static str, Value, Value, &'static str, [Value; 2]);

fn differences() -> Vec<Difference> {
    let moved = [json!([0, -1]), json!([0, 0])];
    let stayed = [json!([0, 0]), json!([0, -1])];
    let pinch = json!([{ "walk_to": [0, 0.2] }, { "gesture": "pinch" }, { "walk_to": [0, -0.2] }]);
    let action = |priority| json!([{ "name": "use", "priority": priority }]);
    let objects = json!({ "objects": [
        { "name": "near", "position": [0, 0, -0.6], "actions": action(0) },
        { "name": "urgent", "position": [0.4, 0, -0.4], "actions": action(5) }
    ] });
    // The pole is too thin for any of the rays to hit.
    let pole = json!({
        "guards": [{ "position": [0, -2], "speed": 0, "soft_range": 40 }],
        "walls": [{ "from": [0.03, -7], "to": [0.032, -7] }]
    });
    let rail = json!({ "rails": [{ "points": [[0, 0, 0], [0, 0, -0.5], [0, 0, -1], [0, 0, -2]], "speed": 0.5 }] });
    let gate = json!({ "gates": [{ "from": [-1, -1], "to": [1, -1] }] });
    let hint = json!({ "hints": [{ "on": [0, 0], "captivate": true }] });
    let wait = json!([{ "wait": 0.2 }]);
    let (turn, go) = (json!([{ "stick": [1, 0] }]), json!([{ "go": "N" }]));
    let press = json!([{ "press": "portal" }]);
    let jump = json!([{ "press": "jump" }, { "wait": 1 }]);
    let focused = [json!("near"), json!("urgent")];
    vec![
        ("input", "controllers", json!({}), pinch, "/player/platform", moved),
        ("input", "hands", json!({}), turn, "/player/heading", [json!(45), json!(0)]),
        ("zones", "unlocked", gate, go, "/player/platform", stayed.clone()),
        ("portal", "blink", json!({}), press, "/player/platform", stayed.clone()),
        ("rails", "blink", rail, jump, "/player/platform", stayed),
        ("hints", "off", hint, wait.clone(), "/hint/state", [json!("captivate"), json!("idle")]),
        ("smart_objects", "priority", objects, wait.clone(), "/focus/object", focused),
        ("vision", "raycast", pole, wait, "/guards/0/area", [json!(1256.911), json!(1257.226)]),
    ]
}

#[test]
fn each_swap_of_an_actor_makes_its_difference() {
    for (subsystem, choice, mut zone, steps, part, expected) in differences() {
        (zone["name"], zone["platforms"]) =
            (json!("yard"), json!([{ "at": [0, 0] }, { "at": [0, -1] }]));
        let text = json!({ "level": { "zones": [zone] }, "config": { "player": { "seated": true } }, "steps": steps });
        let run = || Run::of(Scenario::parse("swap", &text.to_string()).unwrap());
        let found = [run(), run().set(&format!("subsystems.{subsystem}={choice}"))]
            .map(|run| status(&run.pass(), part));
        let close = |(a, b): (&Value, &Value)| {
            a == b || a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 0.05)
        };
        assert!(found.iter().zip(&expected).all(close), "{subsystem} = {choice}: {found:?}");
    }
}

#[test]
fn silent_audio_is_heard_nowhere_and_changes_no_hash() {
    let play = |choice| {
        let file = tempfile::NamedTempFile::new().unwrap();
        let run = in_yard(json!([{ "go": "N" }])).set(choice);
        let hashes = run.with(|run| run.services.wav = Some(file.path().into())).hashes();
        let mut samples = hound::WavReader::open(&file).unwrap().into_samples::<i16>();
        (hashes, samples.any(|sample| sample.unwrap() != 0))
    };
    let ((loud, heard), (silent, unheard)) =
        (play("subsystems.audio=kira"), play("subsystems.audio=silent"));
    assert!(loud == silent && heard && !unheard);
}

#[test]
fn slots_in_memory_work_and_leave_no_file() {
    for (choice, on_disk) in [("files", 2), ("memory", 0)] {
        let folder = tempfile::tempdir().unwrap();
        let steps = json!([{ "save": 1 }, { "go": "N" }, { "load": 1 }, { "expect": { "player": { "platform": [0, 0] } } }]);
        let run = in_yard(steps).set(&format!("subsystems.persistence={choice}"));
        run.saving_in(folder.path()).pass();
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), on_disk, "{choice}");
    }
}

/// Every implementation but the defaults.
fn swaps() -> Vec<(&'static str, &'static str)> {
    let registry = Registry::standard();
    let others = |name| {
        registry.implementations(name)[1..].iter().map(move |choice| (name, choice.as_str()))
    };
    registry.subsystems().flat_map(others).collect()
}

#[test]
fn no_swap_is_left_out_of_these_tests() {
    let shown: Vec<_> =
        differences().iter().map(|difference| (difference.0, difference.1)).collect();
    let rest: Vec<_> = swaps().into_iter().filter(|swap| !shown.contains(swap)).collect();
    assert_eq!(rest, [("logic", "polling"), ("audio", "silent"), ("persistence", "memory")]);
}

#[test]
fn a_save_from_any_moment_loads_and_plays_on_under_any_other_choice() {
    let trial = || Run::of(scenario("everything"));
    let saves_of = |run: Run| {
        let mut saves = Vec::new();
        // Under a swap the scenario may go otherwise than it expects, which is no matter here.
        drop(run.attempt(|frame| {
            let kept = frame.number % 25 == 0;
            saves.extend(kept.then(|| (frame.to_save().unwrap(), frame.world.hash())));
        }));
        saves
    };
    for (subsystem, choice) in swaps() {
        let swapped = || trial().set(&format!("subsystems.{subsystem}={choice}"));
        for (saving, loading) in [(trial(), swapped()), (swapped(), trial())] {
            let (mut session, _) = loading.start();
            for (text, hash) in saves_of(saving) {
                let document = sixfold_document::Node::json("save", text.as_bytes()).unwrap();
                session.enter(Entry::Load(document)).unwrap();
                let play = |_| session.play(sixfold_core::Sample::default()).unwrap();
                let frames = Vec::from_iter((0..30).map(play));
                let found = (frames[0].world.hash(), notice(&frames[29]));
                assert_eq!(found, (hash, ""), "{subsystem} = {choice}");
            }
        }
    }
}

#[test]
fn every_preset_is_a_valid_config() {
    for file in files("config", "toml").iter().filter(|file| !file.ends_with("Cargo.toml")) {
        read_config(file);
    }
}

#[test]
fn a_choice_made_in_the_menu_is_kept_for_the_next_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sixfold/config.toml");
    let last =
        Run::of(scenario("menu")).with(|run| run.services.settings = Some(file.clone())).pass();
    assert!(last.config.chooses("portal", "blink"));
    // The runner was only set for this run, so it isn't kept.
    assert_eq!(read_config(&file), sixfold_game::Config::default().with("portal", "blink"));
}
