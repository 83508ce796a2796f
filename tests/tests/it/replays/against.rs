use std::path::Path;

use serde_json::{Value, json};
use sixfold_core::Sample;
use sixfold_document::Node;
use sixfold_game::{
    ConfigSources, Entry, Frame, Level, Opening, Registry, Replay, Services, Session,
};
use tempfile::NamedTempFile;

use super::{frames_of, open, record};
use crate::support::{Run, files, in_yard, new_game, read_scenario, root, scenario, status};

fn against(path: &Path, level: Level) -> Vec<Frame> {
    let overrides = ConfigSources::default();
    frames_of(Replay::open_against(path, Registry::standard(), overrides, level).unwrap())
}

/// The yard of two platforms under an id, with the northern one at a height.
fn yard(id: &str, height: f32) -> Level {
    let platforms = json!([{ "at": [0, 0] }, { "at": [0, -1], "height": height }]);
    let level = json!({ "id": id, "zones": [{ "name": "yard", "platforms": platforms }] });
    Level::parse("yard.json", &level.to_string()).unwrap()
}

/// The level's id, and the height of the player's feet to the nearest decimetre.
fn place(frame: &Frame) -> (Value, f64) {
    let feet = status(frame, "/player/head/1").as_f64().unwrap() - 1.6;
    (status(frame, "/level"), (feet * 10.0).round() / 10.0)
}

#[test]
fn against_its_own_level_each_scenario_has_the_recorded_hashes() {
    for path in files("tests/scenarios", "json") {
        let (file, played) = record(Run::of(read_scenario(&path)));
        let replayed = against(file.path(), Level::clone(&played[0].level));
        let hashes = |frames: &[Frame]| Vec::from_iter(frames.iter().map(|it| it.world.hash()));
        assert!(hashes(&replayed) == hashes(&played), "{}", path.display());
    }
}

#[test]
fn a_new_game_starts_where_the_other_level_does() {
    let (file, played) = record(in_yard(json!([{ "go": "N" }])));
    let platforms = json!([{ "at": [0, 1] }, { "at": [0, 0] }, { "at": [0, -1] }]);
    let longer = json!({ "zones": [{ "name": "yard", "platforms": platforms }] }).to_string();
    let replayed = against(file.path(), Level::parse("longer", &longer).unwrap());
    assert_eq!(replayed.len(), played.len());
    assert_eq!(status(&replayed[0], "/player/platform"), json!([0, 1]));
    assert_eq!(status(replayed.last().unwrap(), "/player/platform"), json!([0, 0]));
}

#[test]
fn a_start_in_mid_game_or_from_a_save_is_matched_by_name() {
    let save = in_yard(json!([{ "go": "N" }])).pass().to_save().unwrap();
    let save = Node::json("save", save.as_bytes()).unwrap();
    for in_mid_game in [false, true] {
        let (file, mut services) = (NamedTempFile::new().unwrap(), Services::default());
        let mut game = new_game(yard("yard", 0.0));
        match in_mid_game {
            true => game.enter(&Entry::Load(save.clone())).unwrap(),
            false => services.opening = Some(Opening::Save(save.clone())),
        }
        services.record = Some(file.path().to_owned());
        let mut session = Session::start(game, services).unwrap();
        (0..5).for_each(|_| _ = session.play(Sample::default()).unwrap());
        session.close();
        let replayed = against(file.path(), yard("raised", 1.0));
        assert_eq!(place(&replayed[4]), (json!("raised"), 1.0));
    }
}

#[test]
fn recorded_loads_and_edits_keep_to_the_other_level() {
    let file = NamedTempFile::new().unwrap();
    let steps = json!([{ "go": "N" }, { "save": 1 }, { "new_game": true }, { "load": 1 }]);
    let (mut session, script) = in_yard(steps).recording_to(file.path()).start();
    script.run(&mut session, |_| {}).unwrap().unwrap();
    session.enter(Entry::Reload(yard("yard", 3.0).into())).unwrap();
    assert_eq!(place(&session.play(Sample::default()).unwrap()), (json!("yard"), 3.0));
    session.close();

    let replayed = against(file.path(), yard("raised", 1.0));
    let last = replayed.last().unwrap();
    assert_eq!(place(last), (json!("raised"), 1.0));
    assert!(last.present.slots.iter().any(|it| it.slot.to_string() == "1"));
}

#[test]
fn in_a_run_the_level_of_the_same_id_is_replaced_or_else_the_first() {
    let (file, _) = record(Run::of(scenario("run-next")));
    let ends = |level| {
        let frames = against(file.path(), level);
        let last = frames.last().unwrap();
        [status(&frames[0], "/level"), status(last, "/level"), status(last, "/player/platform")]
    };
    assert_eq!(ends(yard("steps", 0.0)), [json!("foyer"), json!("steps"), json!([0, -1])]);
    assert_eq!(ends(yard("other", 0.0)), [json!("other"), json!("steps"), json!([0, -2])]);
}

#[test]
fn each_released_recording_plays_to_its_end_in_another_level() {
    for release in ["9282169", "0423f4c"] {
        for path in files(&format!("tests/released/{release}/recordings"), "sixrec") {
            let level = Level::read(&root("tests/scenarios/levels/watchpost.json")).unwrap();
            let replayed = against(&path, level);
            assert_eq!(replayed.len(), frames_of(open(&path)).len(), "{}", path.display());
            assert!(replayed.iter().all(|it| it.level.id() == "watchpost"));
        }
    }
}
