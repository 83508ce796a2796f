//! `sixfold solve`, and what `sixfold check` says of the same levels.

use serde_json::{Value, json};

use crate::home::Home;

/// A goal behind a door, with more in the zone.
fn behind_a_door(more: Value) -> Value {
    let mut zone = json!({
        "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [0, -2] }],
        "gates": [{ "name": "door", "from": [-1, -2], "to": [1, -2] }],
        "objects": [{ "kind": "goal", "position": [0, 0, -4.6] }, { "kind": "lever", "target": "door", "position": [0.6, 0, 0] }],
    });
    zone.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({ "zones": [zone], "next": "gone.json" })
}

#[test]
fn a_level_that_is_won_gives_a_scenario_that_passes_wherever_it_is_put() {
    let home = Home::new();
    home.write("yard.json", behind_a_door(json!({})).to_string());
    assert!(home.run("solve yard.json -o won.json", 0).starts_with("won in "));
    home.run("solve yard.json -o alone.json --cores 1", 0);
    assert_eq!(home.read("won.json"), home.read("alone.json"));
    home.run("solve yard.json -o blink.json --set subsystems.portal=blink", 0);
    assert!(String::from_utf8_lossy(&home.read("blink.json")).contains("blink"));
    std::fs::remove_file(home.path("yard.json")).unwrap();
    home.run("test --sync won.json blink.json", 0);
    assert!(!home.run("check won.json", 0).contains("warning"));
}

#[test]
fn a_level_that_is_lost_gives_1_and_one_that_is_not_won_in_time_gives_3() {
    let home = Home::new();
    let no_lever = json!({ "objects": [{ "kind": "goal", "position": [0, 0, -4.6] }] });
    home.write("lost.json", behind_a_door(no_lever).to_string());
    let watched =
        json!({ "guards": [{ "position": [0, -4], "speed": 0, "angle": 360, "soft_range": 2 }] });
    home.write("hard.json", behind_a_door(watched).to_string());
    home.write("won.json", "what was here");
    for (line, status) in [("solve lost.json -o won.json", 1), ("check lost.json", 0)] {
        assert!(home.run(line, status).contains("nothing opens \"door\""));
    }
    let said = home.run("solve hard.json -o won.json --seconds 1", 3);
    assert!(
        said.contains("no way was found") && said.contains("[0, 0] in zone \"yard\""),
        "{said}"
    );
    assert_eq!(home.read("won.json"), b"what was here");

    assert!(home.run("solve hard.json -o hard.json", 2).contains("hard.json"));
    for seconds in ["-1", "nan", "1e30", "soon"] {
        assert!(
            home.run(&format!("solve hard.json -o won.json --seconds={seconds}"), 2)
                .contains("from 0 to")
        );
    }
}
