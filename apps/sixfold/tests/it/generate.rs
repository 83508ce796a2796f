//! Generated heists, from the command line and from the menu.

use serde_json::json;

use crate::home::Home;

#[test]
fn a_generated_level_passes_check_and_shares_its_saves_with_its_code() {
    let home = Home::new();
    let printed = home.command("generate --seed 5 --difficulty 1").output().unwrap();
    assert!(printed.status.success());
    home.write("heist.json", printed.stdout);
    assert!(!home.run("check heist.json", 0).contains("warning"));

    home.write("look.json", json!({ "steps": [{ "wait": 1 }, { "save": 1 }] }).to_string());
    home.run("play heist.json --display none --scenario look.json --saves saves", 0);
    let status = home.first_status("--heist 5-1 --saves saves --load 1");
    assert_eq!(status["level"], "heist-5-1");
    assert!(status["time"].as_f64().unwrap() > 0.9, "{status}");

    // As if another version had made it: the level that is kept is the one that is played.
    let mut kept: serde_json::Value =
        serde_json::from_slice(&home.read("saves/heists/5-1.json")).unwrap();
    kept["variables"]["older"] = 7.into();
    home.write("saves/heists/5-1.json", kept.to_string());
    assert_eq!(home.first_status("--heist 5-1 --saves saves")["variables"]["older"], 7);
    home.write("saves/heists/5-1.json", "{");
    assert!(
        home.run("--heist 5-1 --saves saves --display none --frames 1", 0)
            .contains("5-1.json is not used")
    );
    assert_eq!(home.read("saves/heists/5-1.json"), b"{");
}

#[test]
fn a_scenario_begins_an_endless_run_from_the_menu() {
    let home = Home::new();
    let steps = json!([
        { "press": "pause" }, { "choose": "Menu" }, { "go": "N" },
        { "choose": "Heists" }, { "choose": "Endless run" }, { "expect": { "level": "heist-0-1" } },
    ]);
    home.write("run.json", json!({ "steps": steps }).to_string());
    home.run("test run.json", 0);
}

#[test]
fn a_bad_seed_difficulty_or_code_is_refused() {
    let home = Home::new();
    assert!(home.run("generate", 2).contains("--seed"));
    assert!(home.run("generate --seed 1 --difficulty 6", 2).contains("1..=5"));
    assert!(home.run("play --heist 12", 2).contains("is not the code of a heist"));
    assert!(home.run("play --heist 12-1 level.json", 2).contains("cannot be used with"));
}
