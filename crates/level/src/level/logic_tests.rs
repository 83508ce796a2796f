//! The faults of a level's logic, its wires, and things that are placed from a platform.

use serde_json::{Value, json};
use sixfold_core::Vec3;

use super::*;

/// A hall with a lamp, a lever, a door and a warden, and a vault with a safe and a gem.
fn with(key: &str, value: Value) -> Result<Level, Faults> {
    let mut level = json!({ "variables": { "card": false }, "zones": [
        { "name": "hall", "platforms": [{ "at": [0, 0] }, { "at": [0, -1], "height": 0.5, "name": "dais" }],
          "gates": [{ "name": "door", "from": [5, 5], "to": [6, 5] }],
          "guards": [{ "name": "warden", "position": [0, 0] }],
          "bridges": [{ "from": [0, 0], "direction": "S", "to": { "zone": "vault", "platform": [0, 0] } }],
          "objects": [{ "name": "lamp", "kind": "lamp", "position": [0, 0, 0] }] },
        { "name": "vault", "platforms": [{ "at": [0, 0] }],
          "objects": [{ "name": "safe", "position": [0, 0, 0] }, { "name": "gem", "kind": "jewel", "position": [0, 0, 0] }] }
    ] });
    match level["zones"][0][key].as_array_mut() {
        Some(list) => list.push(value),
        None => level["zones"][0][key] = json!([value]),
    }
    Level::parse("my.json", &level.to_string())
}

#[track_caller]
fn refuses(key: &str, value: Value, cause: &str) {
    let faults = with(key, value).unwrap_err();
    assert!(faults.len() == 1 && faults[0].cause().contains(cause), "{faults}");
}

#[test]
fn a_slip_in_a_condition_is_a_fault_wherever_the_condition_stands() {
    let deep = (0..9).fold(json!({ "alarm": true }), |inner, _| json!({ "not": inner }));
    let cases = [
        (json!({ "variable": "crad" }), r#"unknown variable "crad"; did you mean "card"?"#),
        (json!({ "not": { "gate": "dor" } }), r#"unknown gate "dor"; did you mean "door"?"#),
        (json!({ "all": [{ "pressed": "lmap" }] }), r#"did you mean "lamp"?"#),
        (json!({ "any": [{ "seen_by": "wardn" }] }), r#"did you mean "warden"?"#),
        (
            json!({ "object": "lamp", "stage": "drak" }),
            r#"unknown stage "drak"; did you mean "dark"?"#,
        ),
        (json!({ "pressed": "safe" }), r#"zone "vault" has that object"#),
        (json!({ "pressed": "lamp", "by": "plyer" }), r#"did you mean "player"?"#),
        (json!({ "guard": "warden", "state": "stuned" }), r#"did you mean "stunned"?"#),
        (json!({ "on": "dias" }), r#"did you mean "dais"?"#),
        (json!({ "on": [0, 0.5] }), "expected a whole number, found 0.5"),
        (json!({ "on": [0, 0, 0] }), "[q, r]"),
        (json!({ "on": 3 }), "or its name in quotes"),
        (json!({ "holding": "lamp" }), "is not loose"),
        (json!({ "not": { "presed": "lamp" } }), r#"did you mean "pressed"?"#),
        (json!({ "alarm": "on" }), "expected true or false"),
        (json!({ "seen_by": "warden", "what": "dor" }), r#"did you mean "door"?"#),
        (json!({ "seen_by": "warden", "what": "safe" }), r#"zone "vault" has that object or gate"#),
        (json!({ "seen_by": "warden", "object": "lamp" }), r#"as "what""#),
        (json!({ "every": 2, "for": 2 }), "and off for as long"),
        (json!({ "near": "wardn" }), r#"did you mean "warden"?"#),
        (json!({ "near": "door", "within": 0 }), "from 0.1 to 200"),
        (json!({ "pressed": "door" }), "the name of a gate"),
        (json!({ "lately": { "gate": "dor" }, "seconds": 1 }), r#"did you mean "door"?"#),
        (json!({ "steadily": { "gate": "door" } }), "go together"),
        (json!({ "seen_by": "warden", "what": "warden" }), "the name of a guard"),
        (json!({ "on": [4, 4] }), "no platform at [4, 4]"),
        (json!({ "variable": "card", "at_least": 2, "at_most": 1 }), "can never hold"),
        (deep, "over the limit of 8 deep"),
    ];
    for (condition, cause) in cases {
        refuses("triggers", json!({ "when": condition }), cause);
        refuses("gates", json!({ "from": [7, 7], "to": [8, 7], "open_while": condition }), cause);
        refuses(
            "objects",
            json!({ "position": [0, 0, 0], "actions": [{ "if": condition }] }),
            cause,
        );
    }
    assert!(with("triggers", json!({ "when": { "holding": "gem" } })).is_ok());
}

#[test]
fn a_slip_in_an_effect_is_a_fault_however_deep_it_lies() {
    let as_lamp = |effect| json!({ "object": { "name": "lamp", "effects": [effect] } });
    let cases = [
        (json!({ "add": { "crad": 1 } }), r#"did you mean "card"?"#),
        (json!({ "guard": { "name": "wardn" } }), r#"did you mean "warden"?"#),
        (json!({ "guard": { "name": "warden", "soft_range": -1 } }), "-1 is out of range"),
        (json!({ "object": { "name": "safe", "effects": [] } }), r#"zone "vault" has that object"#),
        (as_lamp(json!({ "stage": "drak" })), r#"did you mean "dark"?"#),
        (as_lamp(json!("carry")), "only a loose object"),
        (json!({ "music": "vigl" }), r#"did you mean "vigil"?"#),
        (json!({ "say": "x".repeat(401) }), "over the limit of 400"),
    ];
    for (effect, cause) in cases {
        let effects = json!([{ "after": { "effects": [effect] } }]);
        refuses("triggers", json!({ "when": { "alarm": true }, "otherwise": effects }), cause);
        refuses(
            "objects",
            json!({ "position": [0, 0, 0], "actions": [{ "effects": effects }] }),
            cause,
        );
    }
    refuses(
        "triggers",
        json!({ "when": { "alarm": true }, "then": ["remove"] }),
        "changes an object",
    );
}

#[test]
fn a_stage_that_a_released_level_may_have_is_only_doubted() {
    let lever =
        |stage| json!({ "kind": "lever", "target": "door", "position": [0, 0, 0], "stage": stage });
    let warnings = |stage| with("objects", lever(stage)).unwrap().warnings().to_string();
    assert!(warnings("donw").contains(r#"did you mean "down"?"#));
    assert_eq!(warnings("broken"), "");
    refuses(
        "objects",
        json!({ "kind": "lamp", "position": [0, 0, 0], "stage": "drak" }),
        "unknown stage",
    );
}

#[test]
fn what_travels_has_no_namesake() {
    refuses(
        "objects",
        json!({ "name": "gem", "position": [0, 0, 0] }),
        r#""gem" of zone "vault" travels"#,
    );
}

#[test]
fn a_thing_is_placed_from_a_platform_by_cell_or_by_name() {
    for on in [json!([0, -1]), json!([0.0, -1.0]), json!("dais")] {
        let level = with("objects", json!({ "on": on, "position": [0.25, 1, 0] })).unwrap();
        assert_eq!(level.zones()[0].objects[1].position, Vec3::new(0.25, 1.5, -2.0));
        let written = level.to_file();
        assert_eq!(written.check("my.json").unwrap().zones()[0], level.zones()[0]);
        assert_eq!(written.zones[0].objects[1].position, Vec3::new(0.25, 1.0, 0.0));
    }
    let level = with("walls", json!({ "on": "dais", "from": [3, 0], "to": [4, 0] })).unwrap();
    let wall = level.plans().zones[0].walls[0];
    assert_eq!((wall.from.to_array(), wall.base), ([3.0, -2.0], 0.5));
    refuses("guards", json!({ "on": "dias", "position": [0, 0] }), r#"did you mean "dais"?"#);
}

#[test]
fn a_wire_leads_through_a_variable() {
    let gate = json!({ "name": "hatch", "from": [7, 7], "to": [8, 7], "open_while": { "variable": "card" } });
    let mut file = with("gates", gate).unwrap().to_file();
    let trigger = json!({ "when": { "pressed": "lamp" }, "then": [{ "set": { "card": 1 } }] });
    file.zones[0].triggers.push(serde_json::from_value(trigger).unwrap());
    let wires = file.check("my.json").unwrap().wires("hall".into());
    let (from, to) = (Terminal::Object("lamp".into()), Terminal::Gate("hatch".into()));
    assert!(wires.len() == 3 && wires.contains(&Wire { from, to }), "{wires:?}");
}

#[test]
fn a_levels_own_kind_keeps_its_meaning_when_one_of_that_name_is_built_in_later() {
    let object = |kind| json!({ "kind": kind, "position": [0, 0, 0] });
    let zone = json!({ "name": "a", "platforms": [{ "at": [0, 0] }], "objects": (["crate", "CRATE", "ball"].map(object)) });
    let text =
        json!({ "kinds": [{ "name": "Crate" }, { "name": "Ball" }], "zones": [zone] }).to_string();
    let level = Level::parse("my.json", &text).unwrap();
    let kinds = level.zones()[0].objects.iter().map(|it| it.kind.unwrap().as_str());
    assert_eq!(Vec::from_iter(kinds), ["Crate", "Crate", "ball"]);
}

#[test]
fn a_near_miss_of_a_need_is_a_warning() {
    let warnings = |need: &str| {
        let level = with("guards", json!({ "position": [0, 0.5], "needs": { need: 1 } })).unwrap();
        level.warnings().iter().filter(|it| it.cause().contains(r#"did you mean "rest"?"#)).count()
    };
    assert_eq!(["rset", "rest", "coffee"].map(warnings), [1, 0, 0]);
}
