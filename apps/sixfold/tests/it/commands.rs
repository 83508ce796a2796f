//! The commands that need no display, run as their users run them.

use std::time::Duration;

use serde_json::{Value, json};

use crate::home::Home;

#[test]
fn a_missing_or_broken_file_is_named_with_its_line_and_cause() {
    let home = Home::new();
    home.write("bad.json", "{\n  \"zones\": [{ \"name\": \"a\", \"platfroms\": [] }]\n}");
    home.write("bad.toml", "\n[player]\nseated = maybe");
    home.write("steps.json", "{ \"steps\": [\n\n{ \"hold\": \"potral\" }] }");
    home.write("orphan.json", "{ \"level\": \"gone.json\" }");
    let cases = [
        ("--level gone.json", "gone.json: there is no such file"),
        (
            "--level bad.json",
            "bad.json:2:28: unknown key \"platfroms\"; did you mean \"platforms\"?",
        ),
        ("saves --config bad.toml", "bad.toml:3:10: this is not valid TOML"),
        (
            "test steps.json",
            "steps.json:3:11: in \"hold\": unknown choice \"potral\"; did you mean \"portal\"?",
        ),
        (
            "test orphan.json",
            "orphan.json:1:12: the level can't be read: gone.json: there is no such file",
        ),
        ("check level.json bad.json", "bad.json:2:28"),
        ("replay level.json", "level.json: this is not a Sixfold recording"),
        (
            "--display none --frames 1 --load 3",
            "gamestate_3.json: nothing has been saved in this slot",
        ),
        ("--display none --frames 1 --load 12", "there is no slot 12"),
        ("--display none --frames 1 --set runner=inlin", "did you mean \"inline\"?"),
        (
            "--display none --frames 1 --wav no/such.wav",
            "no/such.wav: the WAV file can't be written",
        ),
        ("--display none", "would never end"),
    ];
    for (line, message) in cases {
        let printed = home.run(line, 2);
        assert!(printed.contains(message), "sixfold {line}\n{printed}");
    }
}

#[test]
fn test_prints_a_line_for_each_scenario_and_fails_on_a_false_expectation() {
    let home = Home::new();
    let arrived = json!({ "expect": { "player": { "platform": [0, -1] } } });
    home.scenario("true.json", json!([{ "go": "N" }, arrived]));
    home.scenario("false.json", json!([{ "expect": { "player": { "health": 0.5 } } }]));
    assert_eq!(home.run("test --sync true.json", 0), "ok    true.json\n");
    let printed = home.run("test false.json true.json", 1);
    let lines: Vec<_> = printed.lines().collect();
    assert!(lines[0].starts_with("FAIL  false.json:1:"));
    assert!(lines[0].ends_with("player.health: expected 0.5, found 1.0"));
    assert_eq!(lines[1..], ["ok    true.json"]);
}

#[test]
fn a_game_is_saved_listed_checked_loaded_and_replayed() {
    let home = Home::new();
    home.scenario("hop.json", json!([{ "go": "N" }, { "save": 4 }]));
    home.run("--display none --scenario hop.json --record run.sixrec --messages run.mmd", 0);
    let listed = home.run("saves", 0);
    assert!(listed.contains("   4  level \"level\", on [0, -1] in zone \"двор\", after 0:01"));
    home.run("check sixfold/savegames/gamestate_4.json run.sixrec hop.json --level level.json", 0);
    assert!(home.run("replay run.sixrec", 0).starts_with("110 frames replayed"));
    let altered = home.run("replay run.sixrec --set subsystems.portal=blink --status -", 1);
    assert!(altered.contains("frame 37 differs"), "{altered}");
    assert!(altered.contains("\"frame\":110,"), "{altered}");
    assert!(String::from_utf8(home.read("run.mmd")).unwrap().contains("portal->>player: "));

    let status = home.first_status("--level level.json --load 4");
    assert_eq!(status["frame"], 1);
    assert_eq!(status["player"]["head"], json!([0.0, 1.6, -2.4]));
    let elsewhere = home.run("--display none --load 4 --frames 1", 2);
    assert!(elsewhere.contains("belongs to the level \"level\""));
}

#[test]
fn the_users_file_lies_under_config_which_lies_under_set() {
    let home = Home::new();
    home.write("sixfold/config.toml", "[player]\neye_height = 1.5");
    home.write("other.toml", "player.eye_height = 1.4");
    for (flags, head) in [
        ("", 1.7),
        ("--config other.toml", 1.8),
        ("--set player.eye_height=1.3 --config other.toml", 1.9),
    ] {
        let status = home.first_status(&format!("--level level.json {flags}"));
        let found = status["player"]["head"][1].as_f64().unwrap();
        assert!((found - head).abs() < 1e-5, "{flags}: {found}");
    }
}

#[test]
fn two_hundred_kills_while_saving_leave_a_slot_that_loads() {
    let home = Home::new();
    let steps =
        std::iter::repeat_n([json!({ "save": 1 }), json!({ "wait": 0.01 })], 2000).flatten();
    home.scenario("saving.json", steps.collect());
    let (mut random, mut seen) = (fastrand::Rng::with_seed(200), std::collections::BTreeSet::new());
    let level = sixfold_game::Level::read(&home.path("level.json")).unwrap();
    for _ in 0..200 {
        let (mut child, mut statuses) = home.follow("--scenario saving.json --saves saves");
        // The first status comes after the first save, and from then on it does little but save.
        statuses.next().unwrap().unwrap();
        std::thread::sleep(Duration::from_micros(random.u64(0..15_000)));
        child.kill().and_then(|()| child.wait()).unwrap();

        let save = sixfold_document::Node::json_file(&home.path("saves/gamestate_1.json")).unwrap();
        sixfold_game::check_save(&save, Some(&level), &sixfold_game::Registry::standard()).unwrap();
        seen.insert(save.near("time").to_string());
    }
    assert!(seen.len() > 1, "every kill came at the same moment");
}

#[test]
#[cfg(unix)]
fn a_full_disk_gets_a_notice_and_fails_the_run_and_the_old_save_survives() {
    let home = Home::new();
    home.scenario("save.json", json!([{ "wait": 0.1 }, { "save": 1 }, { "go": "N" }, { "expect": { "player": { "platform": [0, -1] } } }]));
    let line = "--display none --scenario save.json --saves saves --status -";
    home.run(line, 0);
    let before = home.read("saves/gamestate_1.json");

    // No file may grow past one block, so writes fail halfway, as they do on a full disk.
    let (status, printed) = home.shell(&format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line}"));
    assert_eq!(status, Some(1));
    assert!(printed.contains("\"notice\":\"Not saved in slot 1: "));
    assert_eq!(home.read("saves/gamestate_1.json"), before);
}

#[test]
#[cfg(unix)]
fn ctrl_c_autosaves_and_exits_cleanly() {
    let home = Home::new();
    let (mut child, mut statuses) =
        home.follow("--level level.json --frames 99999999 --saves saves");
    statuses.next().unwrap().unwrap();
    assert_eq!(home.shell(&format!("kill -s INT {}", child.id())).0, Some(0));
    let last: Value = serde_json::from_str(&statuses.last().unwrap().unwrap()).unwrap();
    assert!(child.wait().unwrap().success());

    let loaded = home.first_status("--level level.json --saves saves --load auto");
    assert_eq!(loaded["hash"], last["hash"]);
}
