//! The commands, on what the first release wrote. `tests/released` says what that is.

use std::path::Path;

use crate::home::Home;

fn with_released(names: &[&str]) -> Home {
    let (home, folder) =
        (Home::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/9282169"));
    names.iter().for_each(|name| home.write(name, std::fs::read(folder.join(name)).unwrap()));
    home
}

#[test]
fn a_recording_under_older_rules_plays_to_its_end_with_a_warning() {
    let home = with_released(&["recordings/portal-jumps.sixrec"]);
    for flags in ["", "--set runner=inline"] {
        let printed = home.run(&format!("replay recordings/portal-jumps.sixrec {flags}"), 0);
        assert!(printed.starts_with("142 frames replayed, under other rules"), "{printed}");
        assert!(printed.contains("was made under rules 1"), "{printed}");
        assert!(printed.contains("differs"), "{printed}");
    }
}

#[test]
fn under_the_same_rules_a_replay_stops_at_the_first_difference() {
    let home = Home::new();
    home.scenario("hop.json", serde_json::json!([{ "go": "N" }]));
    let play = "--display none --scenario hop.json --record run.sixrec";
    home.run(&format!("{play} --set subsystems.portal=blink"), 0);
    // The same records, claiming other settings than they were played with.
    let (recorded, mut forged) = (home.read("run.sixrec"), Vec::new());
    let mut recording = sixfold_timeline::Recording::new(&recorded[..]).unwrap();
    let mut recorder = sixfold_timeline::Recorder::new(&mut forged).unwrap();
    let start = String::from_utf8(recording.read().unwrap().unwrap()).unwrap();
    recorder.write(start.replace("\"blink\"", "\"walk\"").as_bytes()).unwrap();
    std::iter::from_fn(|| recording.read().unwrap()).for_each(|it| recorder.write(&it).unwrap());
    home.write("run.sixrec", forged);

    let printed = home.run("replay run.sixrec --status -", 1);
    assert!(printed.contains("frame 37 differs"), "{printed}");
    assert!(!printed.contains("\"frame\":38,"), "{printed}");
}

#[test]
fn released_slots_of_two_levels_in_one_folder_are_found_and_kept() {
    let slots = ["saves/gamestate_1.json", "saves/gamestate_2.json", "saves/gamestate_auto.json"];
    let home = with_released(&[&slots[..], &["scenarios/levels/steps.json"]].concat());
    let before = slots.map(|slot| home.read(slot));
    home.scenario("save.json", serde_json::json!([{ "wait": 0.1 }, { "save": 1 }, { "save": 2 }]));
    home.run("--display none --scenario save.json --saves saves", 0);
    assert!(slots.map(|slot| home.read(slot)) == before);

    let play = "--display none --frames 0 --saves saves";
    home.run(&format!("{play} --load 1"), 0);
    home.run(&format!("{play} --load auto"), 0);
    home.run(&format!("{play} --load 2 --level scenarios/levels/steps.json"), 0);
}
