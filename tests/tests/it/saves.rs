use std::fs;

use serde_json::{Value, json};
use sixfold_document::Node;
use sixfold_game::{Entry, Level, Scenario, Slot, list_saves};

use crate::support::{Run, files, in_yard, notice, status};

/// A save on the second platform of the yard.
fn sample() -> Value {
    in_yard(json!([{ "go": "N" }])).pass().to_save().unwrap().parse().unwrap()
}

fn edited(pointer: &str, value: Value) -> String {
    let mut save = sample();
    *save.pointer_mut(pointer).unwrap() = value;
    format!("{save:#}")
}

#[test]
fn a_bad_save_is_refused_with_its_cause_and_changes_nothing() {
    let whole = format!("{:#}", sample());
    let cases = [
        (whole[..whole.len() / 2].to_owned(), "this is not valid JSON"),
        (String::new(), "the file is empty"),
        (edited("/format", json!(99)), "this save is of format 99, which is newer"),
        (
            edited("/level", json!("moon")),
            "this save belongs to the level \"moon\", and \"yard\" is being played",
        ),
        (edited("/player/health", json!(7)), "health must be from 0 to 1"),
        (edited("/player/mana", Value::Null), "in \"mana\": expected a number, found null"),
        (edited("/portal/machine/state", json!("ajar")), "unknown choice \"ajar\""),
        (whole.replace("\"portal\":", "\"portl\":"), "did you mean \"portal\"?"),
    ];
    let undisturbed = in_yard(json!([{ "wait": 0.1 }, { "wait": 0.011 }])).pass();
    for (text, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("gamestate_4.json");
        fs::write(&file, &text).unwrap();
        let frame =
            in_yard(json!([{ "wait": 0.1 }, { "load": 4 }])).saving_in(folder.path()).pass();
        let said = notice(&frame);
        assert!(said.contains("gamestate_4.json:") && said.contains(cause), "{said}");
        assert_eq!(frame.world.hash(), undisturbed.world.hash());
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_folder_that_can_not_be_written_gets_a_notice_and_play_goes_on() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let steps = json!([{ "save": 1 }, { "go": "N" }]);
    let frame = in_yard(steps).saving_in(not_a_folder.path()).pass();
    assert!(notice(&frame).starts_with("Not saved in slot 1: "), "{}", notice(&frame));
    assert_eq!(status(&frame, "/player/platform"), json!([0, -1]));
}

#[test]
fn a_missing_section_starts_fresh_and_a_missing_platform_gets_a_warning() {
    let (mut session, _) = in_yard(json!([])).start();
    let mut load = |text: String| {
        session.enter(Entry::Load(Node::json("s.json", text.as_bytes()).unwrap())).unwrap();
        session.game().frame().clone()
    };
    let bare =
        load(json!({ "format": 1, "level": "yard", "player": sample()["player"] }).to_string());
    assert_eq!(status(&bare, "/player/platform"), json!([0, -1]));
    let moved = load(edited("/player/location/platform", json!([7, 7])));
    assert_eq!(status(&moved, "/player/platform"), json!([0, 0]));
    assert!(notice(&moved).contains("the level has no platform [7, 7]"));
}

#[test]
fn a_save_of_the_prototype_is_mirrored() {
    let machine = |data, state| json!({ "rData": data, "eCurrStateId": state, "ePrevStateId": state, "fCurrStateElapsedTime": 12.5 });
    let location =
        json!({ "coords": { "vCubeCoords": { "x": 0, "y": 1, "z": -1 } }, "sZoneId": "yard" });
    // A quarter turn to the right of north, which there is +z.
    let turn = std::f32::consts::FRAC_1_SQRT_2;
    let head = json!({ "vPos": { "x": 0.25, "y": 1.5, "z": 0.5 }, "qRot": { "x": 0, "y": turn, "z": 0, "w": turn } });
    let save = json!({
        "rPlayerFSMEx": machine(json!({ "location": location, "fHealth01": 0.5, "fMana01": 0.75 }), "normal"),
        "rPlayerAvatarFSMEx": machine(json!({ "head": head, "leftHand": head, "rightHand": null }), "normal"),
        "rPortalFSMEx": machine(json!({ "eOpenedDir": "S", "fOpenedLevel01": 0.5 }), "opening"),
    });
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("gamestate_1.json"), save.to_string()).unwrap();
    let expected = json!({
        "time": 12.5,
        "player": { "platform": [0, -1], "head": [0.25, 1.5, -2.5], "heading": 90, "health": 0.5, "mana": 0.75 },
        "portal": { "state": "opening", "direction": "S", "level": 0.5 }
    });
    in_yard(json!([{ "load": 1 }, { "expect": expected }])).saving_in(folder.path()).pass();
}

#[test]
fn the_end_of_play_autosaves_unless_the_player_is_caught() {
    let folder = tempfile::tempdir().unwrap();
    let autosaved = || {
        let slots = list_saves(folder.path());
        assert_eq!(slots[0].slot, Slot::AUTO);
        slots[0].summary.clone().unwrap().time
    };
    let end = in_yard(json!([{ "go": "N" }])).saving_in(folder.path()).pass().world.time();
    assert_eq!(autosaved(), end);

    let caught = edited("/player/machine/state", json!("caught"));
    fs::write(folder.path().join("gamestate_1.json"), caught).unwrap();
    let steps = json!([{ "wait": 3 }, { "load": 1 }, { "wait": 1 }, { "expect": { "flow": "caught", "panel": "Caught" } }]);
    let before = fs::read(folder.path().join(Slot::AUTO.file_name())).unwrap();
    in_yard(steps).saving_in(folder.path()).pass();
    assert_eq!(fs::read(folder.path().join(Slot::AUTO.file_name())).unwrap(), before);
}

#[test]
fn the_sample_of_each_format_loads_whole_and_plays_on() {
    let samples = files("savegames", "json");
    let samples: Vec<_> =
        samples.iter().filter(|path| path.to_string_lossy().contains("format-")).collect();
    assert_eq!(json!(samples.len()), sample()["format"], "each format needs a sample");
    for path in samples {
        let steps = json!({ "steps": [
            { "wait": 0.011 },
            { "expect": { "notice": null, "player": { "zone": "vigil", "state": "normal" }, "guards": [{}] } },
            { "never": { "flow": "caught" } },
            { "look": [300, 0] }, { "go": "NW" }
        ] });
        let (mut session, script) =
            Run::of(Scenario::parse("sample", &steps.to_string()).unwrap()).start();
        session.enter(Entry::Load(Node::json_file(path).unwrap())).unwrap();
        let saved_on = status(session.game().frame(), "/player/platform");
        script.run(&mut session, |_| {}).unwrap().unwrap();
        assert_ne!(status(session.game().frame(), "/player/platform"), saved_on);
    }
}

#[test]
fn the_menu_offers_only_this_levels_slots_also_after_an_edit_has_renamed_it() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, script) = in_yard(json!([{ "save": 1 }])).saving_in(folder.path()).start();
    script.run(&mut session, |_| {}).unwrap().unwrap();
    let listed = |session: &mut sixfold_game::Session| {
        session.settle().unwrap();
        session.game().frame().present.slots.len()
    };
    assert_eq!(listed(&mut session), 1);

    let text = r#"{ "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }] }] }"#;
    session.enter(Entry::Reload(Level::parse("court", text).unwrap().into())).unwrap();
    assert_eq!(listed(&mut session), 0);
    session.save(Slot::numbered(1).unwrap());
    assert_eq!(listed(&mut session), 1);
    let owners = list_saves(folder.path()).into_iter().map(|info| info.summary.unwrap().level);
    assert_eq!(Vec::from_iter(owners), ["yard", "court"]);
}

#[test]
fn a_game_that_never_had_the_player_leaves_the_autosave_alone() {
    let folder = tempfile::tempdir().unwrap();
    in_yard(json!([{ "focus": false }, { "wait": 1 }])).saving_in(folder.path()).pass();
    assert_eq!(list_saves(folder.path()), []);
}
