//! Starting anywhere, and levels that name the next.

use serde_json::json;

use crate::home::Home;

fn museum() -> Home {
    let (home, platforms) =
        (Home::new(), json!([{ "at": [0, 0] }, { "at": [0, -1], "name": "stairs" }]));
    let bridge =
        json!({ "from": [0, 0], "direction": "S", "to": { "zone": "vault", "platform": [0, 0] } });
    let zones = json!([
        { "name": "hall", "platforms": platforms, "bridges": [bridge] },
        { "name": "vault", "platforms": [platforms[0], platforms[1], { "at": [1, -1], "name": "safe" }] },
    ]);
    let variables = json!({ "card": 0, "audio": 0 });
    home.write(
        "museum.json",
        json!({ "next": "level.json", "variables": variables, "zones": zones }).to_string(),
    );
    home
}

#[test]
fn play_starts_at_any_platform_with_any_variables_and_replays() {
    let home = museum();
    let trial = "play museum.json --display none --frames 1 --status status.json --record a.sixrec \
                 --set card=true --set variables.audio=-3 --set audio.volume=0.5 --start";
    for (place, platform) in
        [("vault:1,-1", [1, -1]), ("safe", [1, -1]), ("vault:stairs", [0, -1]), ("vault", [0, 0])]
    {
        home.run(&format!("{trial} {place}"), 0);
        let status: serde_json::Value = serde_json::from_slice(&home.read("status.json")).unwrap();
        assert_eq!(
            [&status["player"]["zone"], &status["player"]["platform"]],
            [&json!("vault"), &json!(platform)]
        );
        assert_eq!(status["variables"], json!({ "audio": -3, "card": 1 }));
        assert!(home.run("replay a.sixrec", 0).contains("the same as recorded"));
    }
}

#[test]
fn a_trial_leaves_the_autosave_alone() {
    let (home, play) = (museum(), "play museum.json --display none --saves saves --frames");
    home.run(&format!("{play} 5"), 0);
    let before = home.read("saves/gamestate_auto.json");
    assert!(home.run(&format!("{play} 9 --set card=1"), 0).contains("this is a trial"));
    assert_eq!(home.read("saves/gamestate_auto.json"), before);
}

#[test]
fn a_slip_in_a_start_is_told_with_the_nearest_name() {
    let home = museum();
    let slips = [
        ("--start valt:0,0", "--start valt:0,0: unknown zone \"valt\"; did you mean \"vault\"?"),
        ("--start vault:3,-1", "has no platform [3, -1]; the nearest is [1, -1]"),
        ("--start vault:saef", "did you mean \"safe\"?"),
        ("--start saef", "did you mean \"safe\"?"),
        ("--start stairs", "say which, as in \"hall:0,-1\""),
        ("--start 0,0", "say which zone"),
        ("--start menu", "unknown platform or zone"),
        (
            "--set crad=1",
            "--set crad=1: unknown variable or setting \"crad\"; did you mean \"card\"?",
        ),
        ("--set runer=inline", "did you mean \"runner\"?"),
        ("--set card=0.5", "expected true, false, or a whole number"),
        ("--set card=1 --load auto", "--load can't go with another start"),
    ];
    for (flags, cause) in slips {
        let told = home.run(&format!("play museum.json --display none --frames 1 {flags}"), 2);
        assert!(told.contains(cause), "{told}");
    }
    home.write(
        "trial.json",
        "{ \"level\": \"museum.json\",\n\"start\": \"saef\",\n\"variables\": { \"crad\": 1 } }",
    );
    let told = home.run("check trial.json", 2);
    assert!(told.contains("trial.json:2:") && told.contains("trial.json:3:"), "{told}");
}

#[test]
fn a_later_level_is_checked_and_never_overwritten_and_may_be_broken() {
    let (home, play) = (museum(), "play museum.json --display none --frames 1");
    assert!(home.run(&format!("{play} --record level.json"), 2).contains("a later level"));
    home.write("level.json", "{ \"zones\": [] }");
    for command in ["check museum.json", play] {
        let told = home.run(command, 0);
        assert!(told.contains("the next level can't be played: level.json:1:"), "{told}");
    }
}
