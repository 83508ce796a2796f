//! Files as people write them, and names as nobody should.

use std::fs;

use serde_json::{Value, json};

use crate::home::Home;

const PLAY: &str = "--display none --frames 3 --status -";

#[test]
fn a_level_as_people_write_it_plays_as_the_clean_one_does() {
    let home = Home::new();
    let clean = r#"{ "id": "café", "start": { "zone": "cour é", "platform": [0, 0] }, "zones": [{
        "name": "cour é", "ambience": "dusk", "platforms": [{ "at": [0, 0] }, { "at": [0, -2] }],
        "gates": [{ "name": "épi", "from": [-1, -1], "to": [1, -1] }],
        "bridges": [{ "from": [0, 0], "direction": "NE", "to": { "zone": "cour é", "platform": [0, -2] } }],
        "objects": [{ "kind": "lever", "target": "épi", "position": [0, 0, -0.4] },
            { "position": [0, 0, 0.5], "actions": [{ "sound": "bell", "effects": [{ "spawn": { "kind": "fruit" } }] }] }]
    }] }"#;
    let changes = [
        ("\"name\": \"cour é", "\"name\": \"cour e\u{301}"),
        ("\"target\": \"é", "\"target\": \"e\u{301}"),
        ("café", "cafe\u{301}"),
        ("lever", "Lever"),
        ("fruit", "FRUIT"),
        ("dusk", "Dusk"),
        ("bell", "Bell"),
        ("NE", "ne"),
        ("[0, -2]", "[0.0, -2.0, /* far */]"),
        ("\n", " // a note\r\n"),
    ];
    let typed = changes.iter().fold(format!("\u{feff}{clean}"), |text, (a, b)| text.replace(a, b));
    home.write("clean.json", clean);
    home.write("typed.json", Vec::from_iter(typed.encode_utf16().flat_map(u16::to_le_bytes)));
    let [clean, typed] = ["clean", "typed"].map(|name| {
        let statuses = home.run(&format!("{PLAY} --level {name}.json --saves {name}"), 0);
        (statuses, home.read(&format!("{name}/gamestate_auto.json")))
    });
    assert!(clean.0.contains("\"zone\":\"cour é\"") && clean.0.contains("\"action\":\"pull\""));
    assert!(clean == typed);
}

#[test]
#[cfg(unix)]
fn a_level_can_come_through_a_pipe() {
    let home = Home::new();
    let checked = home.shell("cat level.json | \"$0\" check /dev/stdin");
    assert_eq!(checked, (Some(0), "ok    /dev/stdin (level)\n".into()));
    let (_, played) = home.shell(&format!("cat level.json | \"$0\" {PLAY} --level /dev/stdin"));
    assert_eq!(played.lines().map(|line| line.contains("двор")).collect::<Vec<_>>(), [true; 3]);
}

#[test]
fn a_stray_key_does_not_make_a_file_pass_for_another_kind() {
    let home = Home::new();
    let level = r#"{ "player": 1, "zones": [{ "name": "a", "platforms": [{ "at": [0, 0] }] }] }"#;
    home.write("a.json", level);
    home.write("b.json", r#"{ "time": 1, "steps": [] }"#);
    let printed = home.run("check a.json b.json", 2);
    assert!(printed.contains("a.json:1:3: unknown key \"player\""), "{printed}");
    assert!(printed.contains("b.json:1:3: unknown key \"time\""), "{printed}");
}

#[test]
fn a_screenshot_can_only_be_written_to_a_png_file() {
    let home = Home::new();
    home.scenario("shot.json", json!([{ "screenshot": "level.json" }]));
    assert!(home.run("test shot.json", 2).contains("must end in .png"));
}

#[test]
fn a_name_stays_text_wherever_it_goes() {
    const NAME: &str = "../up\u{1b}[2J\u{9b}\r\nFORGED; %%<script>\"#{x}";
    let home = Home::new();
    let zones = json!([
        { "name": "a", "platforms": [{ "at": [0, 0] }],
          "bridges": [{ "from": [0, 0], "direction": "N", "to": { "zone": NAME, "platform": [0, 0] } }] },
        { "name": NAME, "platforms": [{ "at": [0, 0] }, { "at": [9, 9] }],
          "guards": [{ "name": NAME, "position": [50, 50] }] },
    ]);
    home.write("level.json", json!({ "id": NAME, "zones": zones }).to_string());
    let bad = json!({ NAME: 1, "zones": [{ "name": NAME, "platforms": [] }] });
    home.write("bad.json", bad.to_string());
    home.scenario("hop.json", json!([{ "go": "N" }, { "save": 1 }]));
    let wrong = json!([{ "go": "N" }, { "expect": { "player": { "zone": "b" } } }]);
    home.scenario("wrong.json", wrong);

    let play = "--display none --scenario hop.json --saves saves";
    let status = home.run(&format!("{play} --status -"), 0);
    let logged = home.command(play).env("RUST_LOG", "sixfold=trace").output().unwrap().stderr;
    home.run(&format!("{play} --messages flow.mmd"), 0);
    let diagram = fs::read_to_string(home.path("flow.mmd")).unwrap();
    let outputs = [
        home.run("check level.json", 0),
        home.run("check bad.json", 2),
        home.run("test wrong.json", 1),
        home.run("saves --saves saves", 0),
        home.run(&format!("{PLAY} --saves saves --load 1"), 2),
        home.run("map level.json --zone b", 2),
        String::from_utf8(logged).unwrap(),
        status.clone(),
        diagram.clone(),
    ];
    for output in outputs {
        assert!(output.contains("FORGED"), "{output}");
        assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{output:?}");
        assert!(!output.contains("\nFORGED"), "{output}");
    }
    let last = status.lines().rfind(|line| line.starts_with('{')).unwrap();
    assert_eq!(serde_json::from_str::<Value>(last).unwrap()["player"]["zone"], NAME);
    assert!(!["<", "%", "\"", "D;"].iter().any(|syntax| diagram.contains(syntax)), "{diagram}");

    for folder in ["", "saves"] {
        for entry in fs::read_dir(home.path(folder)).unwrap() {
            assert!(!entry.unwrap().file_name().to_string_lossy().contains("FORGED"));
        }
    }
}
