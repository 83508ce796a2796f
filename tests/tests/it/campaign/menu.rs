//! Marks, and choosing a listed level, with tiny levels in place of the heists.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use sixfold_game::{Frame, Level};

use crate::heist_menu::{centred_win, choose, expect, from_menu, hop, run};
use crate::recordings::replay;
use crate::runs::level;
use crate::support::{Run, notice, play, status};

fn with_marks(marks: Value) -> Value {
    let mut file = level(None);
    (file["marks"], file["variables"]) = (marks, json!({ "loot": 2 }));
    file
}

fn listing(steps: &[Vec<Value>], folder: Option<&Path>) -> Run {
    let chapter = |id: &str| {
        let file = with_marks(json!({ "seen": 0, "loot": 3, "time": 90 }));
        (id.to_uppercase(), Arc::new(Level::parse(id, &file.to_string()).unwrap()))
    };
    run(steps).with(|run| {
        run.services.chapters = vec![chapter("one"), chapter("two")];
        run.services.saves = folder.map(Path::to_owned);
    })
}

/// Whether each mark is earned, on the first two buttons.
fn pips(frame: &Frame) -> Vec<Vec<bool>> {
    let buttons = frame.present.panel.as_ref().unwrap().buttons.iter().take(2);
    buttons.map(|button| button.marks.iter().map(|it| it.earned).collect()).collect()
}

#[test]
fn the_end_panel_shows_each_mark_and_only_a_score_that_meets_it_earns_it() {
    let steps = |wait: f32| [vec![json!({ "wait": wait })], centred_win()].concat().into();
    let end = play(with_marks(json!({ "seen": 0, "loot": 3, "time": 1 })), steps(1.0)).pass();
    let marks = end.present.panel.as_ref().unwrap().marks.iter();
    let shown = Vec::from_iter(marks.map(|it| (it.words.as_str(), it.earned)));
    assert_eq!(shown, [("Go unseen", true), ("Loot 2 of 3", false), ("Win in 0:01", false)]);

    let end = play(with_marks(json!({ "loot": 2, "time": 1 })), steps(0.0)).pass();
    assert_eq!(status(&end, "/score/marks"), json!({ "loot": true, "time": true }));
}

#[test]
fn a_trial_earns_no_mark() {
    let level = with_marks(json!({ "loot": 3 }));
    let file = json!({ "level": level, "variables": { "loot": 3 }, "steps": centred_win() });
    let end =
        Run::of(sixfold_game::Scenario::parse("trial.json", &file.to_string()).unwrap()).pass();
    assert_eq!(status(&end, "/score/marks/loot"), false);
}

#[test]
fn a_mark_that_nothing_could_earn_is_a_fault() {
    for (marks, cause) in [
        (json!({ "loot": 1 }), "needs a variable named \"loot\""),
        (json!({ "time": 0 }), "\"time\" must be from 1"),
        (json!({ "sene": 0 }), "did you mean \"seen\""),
    ] {
        let mut file = level(None);
        file["marks"] = marks;
        let faults = Level::parse("hall", &file.to_string()).unwrap_err().to_string();
        assert!(faults.contains(cause), "{faults}");
    }
}

#[test]
fn marks_are_shown_where_levels_are_chosen_at_once_and_on_another_day() {
    let (folder, earned) = (tempfile::tempdir().unwrap(), [[false; 3], [true, false, true]]);
    let steps = [from_menu(&["TWO"]), expect("two", [0, 0]), centred_win(), choose(&["Heists"])];
    for folder in [None, Some(folder.path())] {
        assert_eq!(pips(&listing(&steps, folder).pass()), earned);
    }
    assert_eq!(pips(&listing(&[from_menu(&[])], Some(folder.path())).pass()), earned);
}

#[test]
fn a_chosen_level_goes_on_where_it_was_left_and_begins_anew_once_it_is_won() {
    let (folder, file) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    let steps = [
        from_menu(&["ONE"]),
        hop("S"),
        from_menu(&["TWO"]),
        expect("two", [0, 0]),
        from_menu(&["ONE"]),
        expect("one", [0, 1]),
        hop("N"),
        centred_win(),
        choose(&["Heists", "ONE"]),
        expect("one", [0, 0]),
    ];
    let last = listing(&steps, Some(folder.path())).recording_to(file.path()).pass();
    assert_eq!((status(&last, "/player/state"), notice(&last)), (json!("normal"), ""));
    let replay = replay(file.path()).unwrap();
    assert!(replay.divergence().is_none());
    assert_eq!(replay.game().frame().status().to_string(), last.status().to_string());
}
