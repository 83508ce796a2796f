//! What each kind of condition senses, in the whole game.

use serde_json::{Value, json};
use sixfold_game::Scenario;

use crate::logic::{exactly, hall, variables};
use crate::support::{Run, play};

fn at_each_rate(zone: &Value, steps: &Value) {
    for rate in [60, 90, 144] {
        let scenario = json!({ "level": hall(zone.clone()), "rate": rate, "steps": steps });
        exactly(Run::of(Scenario::parse("test.json", &scenario.to_string()).unwrap()));
    }
}

/// A trigger that keeps a variable at 1 while a condition holds.
fn mirror(variable: &str, when: Value) -> Value {
    json!({ "when": when, "then": [{ "set": { variable: 1 } }], "otherwise": [{ "set": { variable: 0 } }] })
}

#[test]
fn conditions_know_who_presses_a_guards_state_and_a_platforms_name() {
    let set =
        |variable: &str, when: Value| json!({ "when": when, "then": [{ "add": { variable: 1 } }] });
    let mut level = hall(json!({
        "guards": [{ "name": "warden", "position": [0, -3.1], "stunnable": true, "needs": {} }],
        "objects": [
            { "name": "stand", "kind": "crate", "position": [0.9, 0, 0] }, { "name": "idol", "kind": "jewel", "position": [0.9, 1.1, 0] },
            { "name": "board", "position": [0, 0, -2.75] }
        ],
        "triggers": [
            set("a", json!({ "all": [{ "pressed": "stand", "by": "idol" }, { "pressed": "board", "by": "warden" }] })),
            set("a", json!({ "all": [{ "pressed": "board", "by": "player" }, { "on": "middle" }] })),
            set("b", json!({ "all": [{ "guard": "warden", "state": "stunned" }, { "variable": "a", "equals": 2 }] }))
        ]
    }));
    level["zones"][0]["platforms"][1]["name"] = json!("middle");
    let steps = json!([
        { "wait": 1 }, variables(1, 0), { "go": "N" }, variables(2, 0), { "press": "interact" }, { "wait": 0.1 }, variables(2, 1)
    ]);
    exactly(play(level, steps));
}

#[test]
fn a_clock_works_a_gate_and_repeats_a_trigger_alike_at_any_refresh_rate() {
    let zone = json!({
        "gates": [{ "name": "door", "from": [-1, -1], "to": [1, -1], "open_while": { "every": 2, "for": 0.5, "from": 1 } }],
        "triggers": [{ "when": { "every": 0.2 }, "then": [{ "add": { "a": 1 } }] }]
    });
    let door = |open: bool| json!({ "expect": { "gates": [{ "open": open }] } });
    let steps = json!([
        { "wait": 0.9 }, door(false), { "wait": 0.4 }, door(true), { "wait": 0.4 }, door(false), { "wait": 1.6 }, door(true),
        variables(17, 0)
    ]);
    at_each_rate(&zone, &steps);
}

#[test]
fn a_guard_sees_the_place_of_a_thing_unless_something_else_hides_it() {
    let things = ["door", "crate", "coin", "gone", "hidden", "behind"];
    let sees = |what: &str| json!({ "when": { "all": [{ "seen_by": "warden", "what": what }, { "not": { "object": "gone" } }] }, "then": [{ "set": { what: 1 } }], "otherwise": [{ "set": { what: 0 } }] });
    let mut triggers = Vec::from_iter(things.map(sees));
    triggers.extend([
        json!({ "when": { "all": [] }, "then": [{ "object": { "name": "gone", "effects": ["remove"] } }] }),
        json!({ "when": { "on": [0, -1] }, "then": [{ "guard": { "name": "warden", "active": false } }] })
    ]);
    let mut level = hall(json!({
        "guards": [{ "name": "warden", "position": [0, -4], "angle": 170, "needs": {} }],
        "walls": [{ "from": [2, -6], "to": [4, -6] }],
        "gates": [{ "name": "door", "from": [-5, -6], "to": [-4, -6] }],
        "objects": [
            { "name": "crate", "kind": "crate", "position": [-1, 0, -8] }, { "name": "coin", "kind": "coin", "position": [0, 0, -4.8] },
            { "name": "gone", "position": [1, 0, -9] }, { "name": "hidden", "kind": "crate", "position": [3.6, 0, -6.5] },
            { "name": "behind", "position": [0, 0, -3] }
        ],
        "triggers": triggers
    }));
    let values = |seen: [i32; 6]| Value::from_iter(things.into_iter().zip(seen));
    level["variables"] = values([0; 6]);
    let expect = |seen| json!({ "expect": { "variables": values(seen) } });
    let steps = json!([{ "wait": 0.5 }, expect([1, 1, 1, 1, 0, 0]), { "go": "N" }, { "wait": 0.1 }, expect([0; 6])]);
    for optics in ["exact", "raycast"] {
        exactly(play(level.clone(), steps.clone()).set(&format!("subsystems.vision={optics}")));
    }
}

#[test]
fn lately_outlasts_its_part_and_steadily_waits_for_it() {
    let lit = json!({ "every": 4, "for": 2, "from": 1 });
    let zone = json!({ "triggers": [
        mirror("a", json!({ "lately": lit, "seconds": 1 })), mirror("b", json!({ "steadily": lit, "seconds": 1 }))
    ] });
    let mut steps = vec![json!({ "wait": 0.5 })];
    for (a, b) in [(0, 0), (1, 0), (1, 1), (1, 0), (0, 0), (1, 0)] {
        steps.extend([variables(a, b), json!({ "wait": 1 })]);
    }
    at_each_rate(&zone, &steps.into());
}

#[test]
fn a_door_opens_for_its_porter_and_not_for_the_player() {
    let porter = json!({ "near": "door", "by": "porter", "within": 1 });
    let zone = json!({
        "gates": [{ "name": "door", "from": [-2, -3], "to": [2, -3], "open_while": { "lately": porter, "seconds": 1 } }],
        "guards": [{ "name": "porter", "position": [0, -1.2], "soft_range": 0, "near_radius": 0, "needs": {}, "patrol": [{ "at": [0, -4.6], "wait": 99 }] }],
        "triggers": [
            mirror("a", json!({ "near": "door", "by": "anyone", "within": 1.4 })), mirror("b", json!({ "near": "porter", "within": 3 }))
        ]
    });
    let door = |open: bool| json!({ "gates": [{ "open": open }] });
    let steps = json!([
        { "wait": 0.1 }, { "expect": door(false) }, variables(0, 1), { "until": door(true), "seconds": 2 }, variables(1, 1),
        { "until": door(false), "seconds": 5 }, { "expect": { "guards": [{ "position": [0, -4.6] }] } }, variables(0, 0),
        { "go": "N" }, { "expect": door(false) }, variables(1, 1)
    ]);
    at_each_rate(&zone, &steps);
}

#[test]
fn no_speed_takes_a_thing_past_a_beam_or_a_near_place() {
    let note =
        |variable: &str, when: Value| json!({ "when": when, "then": [{ "set": { variable: 1 } }] });
    let fling = json!({ "object": { "name": "gold", "effects": [{ "push": { "speed": 11, "lift": 1 } }] } });
    let zone = json!({
        "guards": [{ "name": "arch", "role": "camera", "position": [-1, -1.2], "heading": 90, "angle": 0.5 }],
        "objects": [{ "name": "gold", "kind": "coin", "position": [0, 0, -0.4] }, { "name": "pane", "shape": [], "position": [0, 0, -1.6] }],
        "triggers": [
            note("a", json!({ "seen_by": "arch", "what": "gold" })), note("b", json!({ "near": "pane", "by": "gold", "within": 0.1 })),
            { "when": { "steadily": { "on": [0, 0] }, "seconds": 5 }, "then": [fling] }
        ]
    });
    at_each_rate(
        &zone,
        &json!([{ "wait": 4.9 }, variables(0, 0), { "wait": 0.6 }, variables(1, 1)]),
    );
    let carried = json!([{ "wait": 0.5 }, { "hold": "interact" }, { "go": "N" }, { "expect": { "variables": { "a": 1 } } }]);
    at_each_rate(&zone, &carried);
}

#[test]
fn a_countdown_on_a_variable_runs_on_in_the_next_zone() {
    let late = mirror("b", json!({ "steadily": { "variable": "a" }, "seconds": 6 }));
    let mut level = hall(json!({
        "bridges": [{ "from": [0, 0], "direction": "S", "to": { "zone": "street", "platform": [0, 0] } }],
        "triggers": [{ "when": { "all": [] }, "then": [{ "set": { "a": 1 } }] }, late]
    }));
    let street = json!({ "name": "street", "platforms": [{ "at": [0, 0] }], "triggers": [late] });
    level["zones"].as_array_mut().unwrap().push(street);
    let steps = json!([
        { "wait": 3 }, { "go": "S" }, variables(1, 0), { "until": { "variables": { "b": 1 } } }, { "expect": { "time": 6 }, "within": 0.1 }
    ]);
    for logic in ["watching", "polling"] {
        exactly(play(level.clone(), steps.clone()).set(&format!("subsystems.logic={logic}")));
    }
}

#[test]
fn a_thing_presses_a_table_at_its_far_end_but_not_from_under_it() {
    let top = json!({ "form": "block", "at": [0, 0.75, 0], "size": [1.6, 0.1, 0.6] });
    let coin =
        |name: &str, y: f32| json!({ "name": name, "kind": "coin", "position": [0.65, y, -2] });
    let zone = json!({
        "objects": [{ "name": "table", "shape": [top], "solid": true, "position": [0, 0, -2] }, coin("tip", 0.8), coin("lost", 0.0)],
        "triggers": [mirror("a", json!({ "pressed": "table", "by": "tip" })), mirror("b", json!({ "pressed": "table", "by": "lost" }))]
    });
    exactly(play(hall(zone), json!([{ "wait": 1 }, variables(1, 0)])));
}
