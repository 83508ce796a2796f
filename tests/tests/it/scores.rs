//! What a level's end shows, and the bests that are kept.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sixfold_game::Scenario;

use crate::runs::{level, win};
use crate::support::{Run, notice, play, scenario, status};

fn rewind(seconds: f32) -> Vec<Value> {
    vec![json!({ "hold": "rewind" }), json!({ "wait": seconds }), json!({ "release": "rewind" })]
}

fn step(step: Value) -> Vec<Value> {
    vec![step]
}

fn expect(score: Value) -> Vec<Value> {
    step(json!({ "expect": { "score": score } }))
}

fn run(steps: &[Vec<Value>]) -> Run {
    play(level(None), steps.concat().into())
}

fn bests_file(saves: &Path) -> PathBuf {
    fs::read_dir(saves.join("levels")).unwrap().next().unwrap().unwrap().path().join("bests.json")
}

#[test]
fn rewinds_are_saved_with_their_game_and_no_rewind_undoes_them() {
    run(&[
        [step(json!({ "wait": 2 })), rewind(0.1), rewind(0.5), step(json!({ "save": 1 }))].concat(),
        [rewind(0.1), expect(json!({ "rewinds": 3 }))].concat(),
        [step(json!({ "new_game": true })), expect(json!({ "rewinds": 0 }))].concat(),
        [rewind(0.1), expect(json!({ "rewinds": 4 }))].concat(),
        [step(json!({ "load": 1 })), expect(json!({ "rewinds": 2 }))].concat(),
    ])
    .pass();
}

#[test]
fn a_chase_that_ends_in_an_arrest_is_one_sighting() {
    let mut counts = Vec::new();
    Run::of(scenario("guards-chase")).watch(|frame| counts.push(frame.score().seen));
    counts.dedup();
    assert_eq!(counts, [0, 1]);
}

#[test]
fn each_best_is_kept_from_whichever_game_set_it() {
    let saves = tempfile::tempdir().unwrap();
    let play = |steps: &[Vec<Value>]| run(steps).saving_in(saves.path()).pass();
    let first = play(&[step(json!({ "wait": 2 })), win()]);
    let second =
        play(&[step(json!({ "wait": 0.5 })), rewind(0.1), win(), step(json!({ "wait": 1 }))]);
    assert_eq!(status(&second, "/score/new_bests"), json!(["time"]));
    assert!(second.score().time < first.score().time);
    let rows =
        Vec::from_iter(second.present.panel.iter().flat_map(|it| &it.rows).map(|it| &it.cells));
    assert_eq!((rows.len(), &rows[1][2][..]), (4, "New best!"));
    assert_eq!(*rows[3], ["Rewinds", "1", "0"]);
    let best = play(&[]).present.bests.unwrap();
    assert_eq!((best.time, best.rewinds), (second.score().time, 0));
}

#[test]
fn loot_counts_up_to_the_goal_and_no_further() {
    let mut level = level(None);
    level["variables"] = json!({ "loot": 0 });
    level["zones"][0]["triggers"] = json!([
        { "when": { "on": [0, 1] }, "then": [{ "add": { "loot": 5 } }, "finish"] },
    ]);
    let steps = [json!({ "go": "S" }), json!({ "go": "N" }), json!({ "go": "S" })];
    let frame = play(level, json!(steps)).pass();
    let loots = ["/variables/loot", "/score/loot", "/score/best/loot"].map(|it| status(&frame, it));
    assert_eq!(loots, [10, 5, 5]);
}

#[test]
fn a_file_of_bests_that_cannot_be_read_is_told_of_and_left_as_it_is() {
    let saves = tempfile::tempdir().unwrap();
    run(&[step(json!({ "wait": 1 })), win()]).saving_in(saves.path()).pass();
    let file = bests_file(saves.path());
    let newer = fs::read_to_string(&file).unwrap().replace("\"format\": 1", "\"format\": 2");
    for (text, cause) in
        [(&newer[..], "update the game"), ("{ \"format\": 1,", "bests.json:1:"), ("{}", "missing")]
    {
        fs::write(&file, text).unwrap();
        let (mut session, script) = run(&[win()]).saving_in(saves.path()).start();
        script.run(&mut session, |_| {}).unwrap().unwrap();
        let told = notice(session.game().frame()).to_owned();
        assert!(told.starts_with("No best is kept") && told.contains(cause), "{told}");
        assert_eq!(session.close().unwritten, [told]);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_save_of_a_trial_sets_no_best_either() {
    let saves = tempfile::tempdir().unwrap();
    let mut level = level(None);
    level["id"] = "test".into();
    let trial =
        json!({ "level": level, "start": "hall", "steps": [{ "wait": 0.1 }, { "save": 1 }] });
    Run::of(Scenario::parse("trial.json", &trial.to_string()).unwrap())
        .saving_in(saves.path())
        .pass();
    let none = expect(json!({ "best": null, "new_bests": [] }));
    run(&[step(json!({ "load": 1 })), win(), none]).saving_in(saves.path()).pass();
    assert!(!saves.path().join("levels").exists());
}
