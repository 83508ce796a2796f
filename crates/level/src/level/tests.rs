use super::*;

fn faults(text: &str) -> Vec<String> {
    Level::parse("my.json", text).unwrap_err().iter().map(ToString::to_string).collect()
}

#[test]
fn the_built_in_level_has_no_fault_and_no_warning() {
    assert_eq!(Level::built_in().warnings().to_string(), "");
}

#[test]
fn all_faults_are_reported_at_once_with_their_lines() {
    let found = faults(
        r#"{ "start": { "zone": "yrd", "platform": [0, 0] },
        "zones": [{ "name": "yard", "colour": 3,
        "platforms": [{ "at": [0, 0] }, { "at": [0, 0] }],
        "walls": [{ "from": [0, 0], "to": [1, 0], "height": -1 }],
        "bridges": [{ "from": [0, 0], "direction": "n", "to": { "zone": "yard", "platform": [4, 4] } }]
        }] }"#,
    );
    let expected = [
        "my.json:2:37: unknown key \"colour\"",
        "my.json:3:49: there is a platform at [0, 0] already",
        "my.json:4:61: \"height\" must be from 0.001 to 10000, not -1",
        "my.json:1:22: unknown zone \"yrd\"; did you mean \"yard\"?",
        "my.json:5:93: zone \"yard\" has no platform at [4, 4]",
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_newer_format_is_refused_before_its_keys_are() {
    let found = faults(r#"{ "format": 2, "worlds": [] }"#);
    assert!(matches!(&found[..], [only] if only.contains("format 2, which is newer")));
}

#[test]
fn a_wall_on_an_edge_stands_on_the_higher_platform() {
    let level = r#"{ "zones": [{ "name": "menu",
        "platforms": [{ "at": [0, 0], "height": -1 }, { "at": [0, -1], "height": 3 }],
        "walls": [{ "from": [-1, -1], "to": [1, -1] }, { "from": [9, 9], "to": [9, 8] }] }] }"#;
    let level = Level::parse("steps", level).unwrap();
    let bases: Vec<_> = level.plans.zones[0].walls.iter().map(|wall| wall.base).collect();
    assert_eq!(bases, [3.0, 0.0]);
    assert_eq!((level.id().as_str(), level.menu().as_str()), ("steps", "menu*"));
}

#[test]
fn a_level_can_not_read_outside_its_folder() {
    let outer = tempfile::tempdir().unwrap();
    let (secret, folder) = (outer.path().join("secret.wav"), outer.path().join("level"));
    std::fs::write(&secret, "secret").unwrap();
    std::fs::create_dir(&folder).unwrap();
    let names = ["../secret.wav", "..\\secret.wav", secret.to_str().unwrap()];
    #[cfg(unix)]
    let names = {
        std::os::unix::fs::symlink(&secret, folder.join("link.wav")).unwrap();
        std::os::unix::fs::symlink(outer.path(), folder.join("up")).unwrap();
        [&names[..], &["link.wav", "up/secret.wav"]].concat()
    };
    for name in names {
        let zones = serde_json::json!([{ "name": "a", "platforms": [{ "at": [0, 0] }] }]);
        let text = serde_json::json!({ "sounds": { "mine": name }, "zones": zones }).to_string();
        std::fs::write(folder.join("level.json"), text).unwrap();
        let faults = Level::read(&folder.join("level.json")).unwrap_err();
        assert!(faults[0].cause().ends_with("only name files in its own folder"), "{faults}");
    }
}

/// A level of one zone with two platforms in a row, and these other fields.
fn yard(fields: &str) -> String {
    format!(
        r#"{{ "zones": [{{ "name": "yard", "platforms": [{{ "at": [0, 0] }}, {{ "at": [0, -1] }}], {fields} }}] }}"#
    )
}

#[track_caller]
fn assert_told(found: &[String], expected: &[&str]) {
    let agree = found.iter().zip(expected).all(|(found, expected)| found.contains(expected));
    assert!(agree && found.len() == expected.len(), "{found:#?}");
}

fn warnings(text: &str) -> Vec<String> {
    Level::parse("my.json", text).unwrap().warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn a_broken_rail_is_refused_with_its_name_and_the_cause() {
    let rails = r#""rails": [
        { "name": "short", "points": [[0, 0, 0], [1, 0, 0], [2, 0, 0]] },
        { "name": "dot", "points": [[1, 0, 0], [1, 0, 0], [1, 0, 0], [1, 0, 0]] },
        { "loop": true, "points": [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]] }]"#;
    let expected = [
        "2:38: rail \"short\": it has 3 points, but needs 3n+1",
        "3:36: rail \"dot\": it has no length",
        "rail \"rail 3\": it is a loop that doesn't close: its last point is 3 m from its first",
    ];
    assert_told(&faults(&yard(rails)), &expected);
}

#[test]
fn a_rail_that_ends_in_the_void_gets_a_warning() {
    let rail =
        r#""rails": [{ "name": "plank", "points": [[0, 0, 0], [1, 0, 0], [2, 0, 0], [5, 0, 0]] }]"#;
    assert_told(&warnings(&yard(rail)), &["the tail of rail \"plank\" has no platform under it"]);
}

#[test]
fn a_name_that_means_nothing_is_refused_with_the_nearest_that_does() {
    let fields = r#""gates": [{ "name": "door", "from": [-1, -1], "to": [1, -1] }],
        "guards": [{ "position": [0, 0], "angle": 400 }],
        "hints": [{ "on": [0, 0], "captivate": true, "unless": { "gate": "dor" } }, { "on": [4, 4] }],
        "objects": [{ "kind": "levre", "position": [0, 0, 0] },
            { "position": [0, 0, 0], "actions": [{ "sound": "bel", "effects": [{ "mana": 1 }] }] }]"#;
    let found = faults(&yard(fields)).join("\n");
    for cause in [
        "\"door\"?",
        "\"lever\"?",
        "\"bell\"?",
        "400 is out of range",
        "exactly one of",
        "no platform at [4, 4]",
    ] {
        assert!(found.contains(cause), "{cause} is not in {found}");
    }
}

#[test]
fn a_gate_bars_the_way_unless_its_lever_can_be_reached() {
    let with_lever_at = |z: f32| {
        warnings(&yard(&format!(
            r#""gates": [{{ "name": "door", "from": [-1, -1], "to": [1, -1] }}],
            "objects": [{{ "kind": "lever", "target": "door", "position": [0, 0, {z}] }}, {{ "kind": "goal", "position": [0, 0, -2.5] }}]"#
        )))
    };
    assert_told(&with_lever_at(0.5), &[]);
    assert_told(
        &with_lever_at(-2.2),
        &["platform [0, -1] in zone \"yard\" can't be reached", "the goal at [0, 0, -2.5]"],
    );
}

#[test]
fn a_patrol_takes_both_forms_of_stop_and_no_misspelt_one() {
    let patrol = |stops: &str| {
        yard(&format!(r#""guards": [{{ "position": [0, 0], "patrol": [{stops}] }}]"#))
    };
    assert_told(&warnings(&patrol(r#"[0, -2], { "at": [0, 0], "wait": 2, "heading": 90 }"#)), &[]);
    let misspelt = patrol(r#"{ "at": [0, 0], "wiat": 2 }, { "at": [0, 0], "wait": -1 }"#);
    assert_told(&faults(&misspelt), &["did you mean \"wait\"?", "-1 is out of range"]);
    assert_told(&faults(&patrol("[0, 0, -2]")), &["[x, z]"]);
}

#[test]
fn of_two_kinds_that_differ_only_by_case_neither_is_guessed() {
    let with_kind = |kind: &str| {
        let objects = format!(r#""objects": [{{ "kind": "{kind}", "position": [0, 0, 0] }}]"#);
        yard(&objects).replacen('{', r#"{ "kinds": [{ "name": "Bell" }],"#, 1)
    };
    let level = Level::parse("my.json", &with_kind("Bell")).unwrap();
    assert_eq!(level.zones()[0].objects[0].kind, Some("Bell".into()));
    assert_told(&faults(&with_kind("BELL")), &["unknown kind \"BELL\""]);
}

#[test]
fn a_level_that_is_written_reads_back_the_same() {
    let custom = r#""custom": { "tally": [0.1, null, { "default": [] }] }, "hints": [{ "on": [0, 0], "captivate": true }],
        "critters": [{ "position": [0, 0], "needs": {} }], "guards": [{ "position": [0.1, 0], "speed": 1.0000001 }]"#;
    for text in [sixfold_content::LEVEL, &Level::stress(1, 0.02), &yard(custom)] {
        let file = Level::parse("my.json", text).unwrap().to_file();
        assert_eq!(file.check("my.json").unwrap().to_file(), file);
        assert!(!file.to_json().contains("\"soft_range\": 8.0"), "a default is written");
    }
}

#[test]
fn a_fault_in_a_built_level_is_at_its_line_in_the_text() {
    let mut file = Level::built_in().to_file();
    file.zones[1].bridges[0].to.zone = "nowhere".into();
    let line = file.check("my.json").unwrap_err()[0].line().unwrap();
    assert!(file.to_json().lines().nth(line - 1).unwrap().contains("nowhere"));
}

#[test]
fn a_tenth_of_the_stress_level_has_a_tenth_of_everything() {
    let text = Level::stress(1, 0.1);
    assert!(text == Level::stress(1, 0.1) && text != Level::stress(2, 0.1));
    let level = Level::parse("stress", &text).unwrap();
    let (Zone { platforms, walls, guards, critters, objects, rails, .. }, kinds) =
        (&level.zones()[0], level.kinds());
    let adverts = objects.iter().map(|object| kinds.of(object).actions.len()).sum();
    let counts = [platforms.len(), walls.len(), guards.len(), critters.len(), adverts, rails.len()];
    assert_eq!(counts, [1000, 200, 20, 100, 1000, 10]);
}
