//! Conditions, triggers and the things that hang on them, in the whole game.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};
use sixfold_game::{Frame, Scenario, SyncTest};

use crate::support::{Run, notice, number, play, status};

/// A level with the variables `a` and `b`, and a hall of three platforms with these other fields.
pub(crate) fn hall(mut zone: Value) -> Value {
    let platforms = json!([{ "at": [0, 0] }, { "at": [0, -1] }, { "at": [0, -2] }]);
    (zone["name"], zone["platforms"]) = (json!("hall"), platforms);
    json!({ "variables": { "a": 0, "b": 0 }, "zones": [zone] })
}

/// Passes, and could be saved on any frame.
#[track_caller]
pub(crate) fn exactly(run: Run) -> Frame {
    let mut sync = SyncTest::default();
    run.watch(|frame| sync.watch(frame).unwrap_or_else(|desync| panic!("{desync}")))
}

pub(crate) fn variables(a: i32, b: i32) -> Value {
    json!({ "expect": { "variables": { "a": a, "b": b } } })
}

#[test]
fn triggers_fire_in_the_levels_order_and_a_once_only_once() {
    let (here, far) = (json!({ "on": [0, 0] }), json!({ "not": { "on": [0, -1] } }));
    let triggers = json!([
        { "when": here, "then": [{ "set": { "a": 1 } }] },
        { "when": far, "then": [{ "set": { "a": 2 } }] },
        { "when": here, "then": [{ "add": { "a": 10 } }] },
        { "when": here, "once": true, "then": [{ "add": { "b": 1 } }], "otherwise": [{ "add": { "b": 10 } }] }
    ]);
    let steps = json!([{ "wait": 0.1 }, variables(12, 1), { "go": "N" }, { "go": "S" }, { "go": "N" }, variables(12, 11)]);
    exactly(play(hall(json!({ "triggers": triggers })), steps));
}

#[test]
fn triggers_that_set_each_other_off_take_one_round_in_two_ticks() {
    let flip = json!({ "when": { "variable": "a" }, "then": [{ "set": { "a": 0 } }, { "add": { "b": 1 } }], "otherwise": [{ "set": { "a": 1 } }] });
    let start = json!({ "when": { "all": [] }, "then": [{ "set": { "a": 1 } }] });
    let end = exactly(play(hall(json!({ "triggers": [flip, start] })), json!([{ "wait": 1 }])));
    assert_eq!(number(&end, "/variables/b"), 22.0);
}

#[test]
fn a_triggers_delay_runs_and_its_noise_is_where_the_player_is() {
    let later =
        json!({ "after": { "seconds": 1, "effects": [{ "set": { "a": 1 } }, { "noise": 3 }] } });
    let zone = json!({
        "guards": [{ "position": [0, -4.5], "needs": {} }],
        "triggers": [{ "when": { "on": [0, -1] }, "then": [later] }]
    });
    let steps = json!([
        { "go": "N" }, variables(0, 0), { "until": { "variables": { "a": 1 } }, "seconds": 1 },
        { "until": { "guards": [{ "state": "search" }] }, "seconds": 0.1 }
    ]);
    exactly(play(hall(zone), steps));
}

#[test]
fn a_thousand_triggers_wake_nobody_while_all_is_still() {
    let trigger = |at: i32| json!({ "when": { "any": [{ "variable": "a", "at_least": at + 1 }, { "pressed": "plate" }] } });
    let plate = json!({ "name": "plate", "kind": "plate", "position": [0, 0, -2] });
    let zone = json!({ "objects": [plate], "triggers": Value::from_iter((0..1000).map(trigger)) });
    let steps = Arc::new(AtomicU32::new(0));
    let counted = Arc::clone(&steps);
    let run = play(hall(zone), json!([{ "walk_to": [0.4, 0.4] }, { "wait": 1 }]));
    run.with(|run| {
        run.registry.before_each_step(Arc::new(move |actor, _| {
            counted.fetch_add(u32::from(actor == "logic"), Ordering::Relaxed);
        }));
    })
    .pass();
    assert_eq!(steps.load(Ordering::Relaxed), 1);
}

#[test]
fn an_action_is_cut_short_when_its_condition_ends_and_a_press_says_why() {
    let pump = json!({ "name": "pump", "position": [0, 0, -0.6],
        "actions": [{ "duration": 2, "if": { "not": { "variable": "a" } }, "effects": [{ "set": { "b": 1 } }] }] });
    let timer = json!({ "when": { "all": [] }, "then": [{ "after": { "seconds": 1, "effects": [{ "set": { "a": 1 } }] } }] });
    let steps = json!([
        { "wait": 0.1 }, { "press": "interact" }, { "expect": { "focus": { "progress": 0 } } },
        { "wait": 2.5 }, variables(1, 0), { "press": "interact" }, { "expect": { "focus": null } }
    ]);
    let end = exactly(play(hall(json!({ "objects": [pump], "triggers": [timer] })), steps));
    assert!(notice(&end).starts_with("The pump does nothing yet"), "{}", notice(&end));
}

#[test]
fn a_plate_sinks_under_the_player_and_a_guard_but_not_under_a_storey_above() {
    let plate = |name: &str, position: Value| json!({ "name": name, "kind": "plate", "position": position });
    let mut level = hall(json!({
        "guards": [{ "position": [0, -4], "needs": {} }],
        "objects": [plate("near", json!([0.5, 0, 0])), plate("far", json!([0, 0, -4])), plate("high", json!([0, 2, 1.1]))]
    }));
    level["zones"][0]["platforms"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "at": [0, 1], "height": 2 }));
    let stages = |near| json!({ "expect": { "objects": { "near": { "stage": near }, "far": { "stage": "down" }, "high": { "stage": "up" } } } });
    let steps = json!([
        { "wait": 0.1 }, stages("up"), { "walk_to": [0.15, 0] }, { "wait": 0.1 }, stages("down"),
        { "walk_to": [0, 0.85] }, { "wait": 0.1 }, stages("up")
    ]);
    exactly(play(level, steps));
}

#[test]
fn a_solid_object_hides_the_player_bears_a_ball_and_can_be_used_and_removed() {
    let zone = json!({
        "guards": [{ "position": [0, -4], "heading": 180, "speed": 0 }],
        "objects": [
            { "name": "box", "kind": "crate", "position": [0, 0, -0.9], "actions": [{ "name": "break", "priority": 5, "effects": ["remove"] }] },
            { "name": "ball", "kind": "ball", "position": [0.05, 1.3, -1.25] }
        ]
    });
    let steps = json!([
        { "head_height": 0.7 }, { "wait": 3 },
        { "expect": { "guards": [{ "sees": "none" }], "focus": { "object": "box" }, "bodies": [{ "position": [0.05, 1.22, -1.25] }] }, "within": 0.03 },
        { "press": "interact" }, { "wait": 3 },
        { "expect": { "objects": { "box": null }, "guards": [{ "sees": "soft" }], "bodies": [{ "position": [0.05, 0.12, -1.25] }] }, "within": 0.05 }
    ]);
    exactly(play(hall(zone), steps));
}

#[test]
fn a_lever_is_dragged_over_springs_back_if_let_go_early_and_still_takes_a_tap() {
    let zone = json!({
        "gates": [{ "name": "door", "from": [-1, -3], "to": [1, -3] }],
        "objects": [{ "name": "lever", "kind": "lever", "target": "door", "position": [0, 0, -0.4] }]
    });
    let hand = |z: f32| json!({ "hand": [0, -0.5, z], "seconds": 0.3 });
    let open = |open: bool| json!({ "expect": { "gates": [{ "open": open }] } });
    let steps = json!([
        hand(-0.66), { "hold": "interact" }, hand(-0.45), { "wait": 1 }, open(false),
        { "release": "interact" }, { "wait": 0.1 }, open(false),
        hand(-0.66), { "hold": "interact" }, hand(-0.2), open(true), { "release": "interact" },
        hand(-0.14), { "press": "interact" }, { "wait": 0.1 }, open(false)
    ]);
    for rate in [45, 144] {
        let text = json!({ "level": hall(zone.clone()), "rate": rate, "steps": steps }).to_string();
        exactly(Run::of(Scenario::parse("lever", &text).unwrap()));
    }
}

#[test]
fn a_jewel_keeps_its_stage_and_its_delay_there_and_back() {
    let bridge = |direction, zone| json!([{ "from": [0, 0], "direction": direction, "to": { "zone": zone, "platform": [0, 0] } }]);
    let cooling = json!({ "after": { "seconds": 2, "effects": [{ "stage": "cold" }] } });
    let jewel = json!({ "name": "gem", "kind": "jewel", "position": [0, 0, -0.4],
        "actions": [{ "name": "take", "effects": ["carry", { "stage": "hot" }, cooling] }] });
    let level = json!({ "zones": [
        { "name": "vault", "platforms": [{ "at": [0, 0] }], "bridges": bridge("N", "street"), "objects": [jewel] },
        { "name": "street", "platforms": [{ "at": [0, 0] }], "bridges": bridge("S", "vault") }
    ] });
    let gem = |stage| json!({ "expect": { "objects": { "gem": { "stage": stage } }, "bodies": [{ "carried": true }] } });
    let steps = json!([
        { "wait": 0.2 }, { "hold": "interact" }, { "go": "N" }, gem("hot"), { "wait": 1.5 }, gem("cold"), { "go": "S" }, gem("cold")
    ]);
    let end = exactly(play(level, steps));
    assert_eq!(status(&end, "/bodies").as_array().unwrap().len(), 1);
}

#[test]
fn polling_gives_the_same_hashes_as_watching() {
    let run = || Run::of(crate::support::scenario("heist-trigger-fires-on-each-change"));
    assert!(run().set("subsystems.logic=polling").hashes() == run().hashes());
}

#[test]
fn a_key_that_is_let_go_at_its_lock_is_used_once_however_it_was_held() {
    let unlock = json!({ "name": "unlock", "duration": 0.3, "if": { "holding": "key" }, "effects": [{ "add": { "a": 1 } }] });
    let zone = json!({ "objects": [
        { "name": "key", "kind": "coin", "position": [0, 0, -0.4] },
        { "name": "lock", "position": [0, 0, -3], "actions": [unlock] },
        { "name": "bell", "kind": "bell", "position": [0, 0, -2.8] }
    ] });
    for (take, give) in [
        (json!({ "hold": "interact" }), json!({ "release": "interact" })),
        (json!({ "press": "interact" }), json!({ "press": "interact" })),
    ] {
        let steps = json!([
            { "wait": 0.1 }, take, { "go": "N" }, { "expect": { "focus": { "action": "unlock" } } }, variables(0, 0),
            give, { "wait": 1 }, variables(1, 0)
        ]);
        exactly(play(hall(zone.clone()), steps));
    }
}

#[test]
fn a_level_can_be_lost_by_its_own_rules_and_says_why() {
    let triggers =
        json!([{ "when": { "on": [0, -1] }, "then": [{ "lose": "The floor gave way." }] }]);
    let lost = json!([{ "go": "N" }, { "until": { "panel": "Foiled", "player": { "state": "caught", "health": 1 } }, "seconds": 1 }]);
    let end = exactly(play(hall(json!({ "triggers": triggers })), lost));
    let note = end.present.panel.unwrap().note;
    assert!(note.starts_with("The floor gave way. Hold"), "{note}");
}

#[test]
fn a_press_that_finds_its_object_in_the_same_tick_is_not_refused() {
    let zone = json!({ "objects": [{ "name": "it", "kind": "switch", "position": [0, 0, -0.7] }] });
    let steps = json!([{ "hold": "interact" }, { "expect": { "objects": { "it": { "stage": "on" } }, "notice": null } }]);
    exactly(play(hall(zone), steps));
}

#[test]
fn a_keypad_spells_its_code_in_one_variable() {
    let key = |digit: i32| json!({ "position": [0, 0, 2 - 2 * digit], "actions": [{ "effects": [{ "multiply": { "a": 10 } }, { "add": { "a": digit } }] }] });
    let press = json!({ "press": "interact" });
    let steps = json!([{ "wait": 0.1 }, press, { "wait": 0.1 }, press, { "go": "N" }, press, { "wait": 0.1 }, variables(112, 0)]);
    let mut keys = [key(1), key(2)];
    keys[1]["position"] = json!([0, 0, -2.6]);
    exactly(play(hall(json!({ "objects": keys })), steps));
}

#[test]
fn the_alarm_calls_in_a_guard_and_sends_another_to_the_vault() {
    let zone = json!({
        "objects": [{ "name": "plate", "kind": "plate", "position": [0, 0, -3] }],
        "guards": [
            { "name": "keeper", "position": [0, -3.7], "soft_range": 1, "answers_alarm": false, "needs": {} },
            { "name": "backup", "position": [0, -3], "soft_range": 0, "present": false, "needs": {} }
        ],
        "triggers": [
            { "when": { "all": [] }, "then": [{ "after": { "seconds": 1, "effects": [{ "alarm": 3 }] } }] },
            { "when": { "pressed": "plate" }, "then": [{ "add": { "a": 1 } }] },
            {
                "when": { "alarm": true },
                "then": [{ "guard": { "name": "keeper", "patrol": [[0, -4.6]] } }, { "guard": { "name": "backup", "present": true } }],
                "otherwise": [{ "guard": { "name": "backup", "present": false } }]
            }
        ]
    });
    let guards = |keeper: f32, backup: &str| json!({ "expect": { "guards": [{ "state": "patrol", "position": [0, keeper] }, { "state": backup }] } });
    let steps = json!([
        { "wait": 0.5 }, guards(-3.7, "absent"), variables(0, 0), { "wait": 2.5 }, guards(-4.6, "search"), variables(1, 0),
        { "wait": 1.5 }, guards(-4.6, "absent")
    ]);
    exactly(play(hall(zone), steps));
}

#[test]
fn a_fragile_thing_crashes_when_dropped_but_not_when_set_down() {
    let vase = json!({ "name": "vase", "body": { "fragile": 3, "bounce": 0 }, "crash": [{ "add": { "a": 1 } }, { "stage": "broken" }] });
    for (height, crashes, stage) in [(0.2, 0, ""), (1.0, 1, "broken")] {
        let mut level = hall(
            json!({ "objects": [{ "name": "it", "kind": "vase", "position": [0, height, -2] }] }),
        );
        level["kinds"] = json!([vase]);
        let steps = json!([{ "wait": 1.5 }, variables(crashes, 0), { "expect": { "objects": { "it": { "stage": stage } } } }]);
        exactly(play(level, steps));
    }
}

#[test]
fn a_sleeper_is_blind_until_a_noise_and_can_be_put_back_to_sleep() {
    let zone = json!({
        "guards": [{ "name": "porter", "position": [0, -4], "heading": 180, "asleep": true, "notice": 100, "needs": {} }],
        "triggers": [
            { "when": { "steadily": { "on": [0, 0] }, "seconds": 1 }, "then": [{ "noise": 9 }] },
            { "when": { "steadily": { "on": [0, 0] }, "seconds": 2 }, "then": [{ "guard": { "name": "porter", "asleep": true } }] }
        ]
    });
    let porter = |state: &str, sees: &str| json!({ "expect": { "guards": [{ "state": state, "sees": sees }] } });
    let steps = json!([
        { "wait": 0.9 }, porter("asleep", "none"), { "wait": 0.6 }, porter("suspicious", "soft"), { "wait": 1 }, porter("asleep", "none")
    ]);
    exactly(play(hall(zone), steps));
}

#[test]
fn a_trigger_puts_things_back_as_a_caught_player_returns() {
    let triggers = json!([
        { "when": { "on": [0, -1] }, "then": [{ "set": { "a": 1 } }, { "lose": "Trapped" }] },
        { "when": { "caught": true }, "then": [{ "set": { "a": 0 } }, { "add": { "b": 1 } }] }
    ]);
    let steps = json!([
        { "hold": "interact" }, { "go": "N" }, { "until": { "panel": "Foiled" }, "seconds": 1 }, variables(1, 0),
        { "choose": "Back to the entrance" }, { "wait": 0.5 }, variables(0, 1), { "expect": { "panel": null } }
    ]);
    exactly(play(hall(json!({ "triggers": triggers })), steps));
}

#[test]
fn a_witness_runs_to_the_button_and_a_disguise_fools_a_camera() {
    let zone = json!({
        "guards": [
            { "name": "clerk", "position": [0, -1.5], "heading": 180, "runs_to": [0.3, -4.5], "needs": {} },
            { "name": "eye", "role": "camera", "position": [-3, 0], "heading": 90, "ignores_player": true }
        ],
        "gates": [{ "name": "grille", "from": [4, 0], "to": [4, 1], "open_while": { "not": { "variable": "a" } } }],
        "objects": [{ "name": "button", "position": [0.5, 0, -4.7] }],
        "triggers": [{
            "when": { "near": "button", "by": "clerk", "within": 0.5 },
            "then": [{ "set": { "a": 1 } }, { "guard": { "name": "eye", "ignores_player": false } }]
        }]
    });
    let states =
        |clerk: &str, eye: &str| json!({ "guards": [{ "state": clerk }, { "state": eye }] });
    let steps = json!([
        { "never": { "gates": [{ "open": false }], "variables": { "a": 0 } } }, { "never": { "panel": "Caught" } },
        { "wait": 0.5 }, { "expect": states("running", "patrol") }, variables(0, 0), { "expect": { "score": { "seen": 1 } } },
        { "until": states("running", "chase"), "seconds": 4 }, variables(1, 0), { "until": states("patrol", "chase"), "seconds": 4 }
    ]);
    exactly(play(hall(zone), steps));
}

#[test]
fn one_guard_can_be_sent_to_search_and_another_sees_in_the_dark() {
    let guard = |name: &str, x: f32| json!({ "name": name, "position": [x, -4], "heading": 180, "notice": 100, "needs": {} });
    let mut guards = [guard("dog", -0.7), guard("man", 0.0), guard("owl", 0.7)];
    guards[2]["sees_in_dark"] = json!(true);
    let call = json!({ "when": { "every": 9, "from": 1 }, "then": [{ "guard": { "name": "dog", "search": true } }] });
    let states = |dog: &str| json!({ "expect": { "guards": [{ "state": dog }, { "state": "patrol" }, { "state": "suspicious" }] } });
    let steps = json!([{ "wait": 0.9 }, states("patrol"), { "wait": 0.3 }, states("search"), { "until": { "panel": "Caught" }, "seconds": 5 }]);
    exactly(play(hall(json!({ "dark": true, "guards": guards, "triggers": [call] })), steps));
}

#[test]
fn one_effect_changes_all_guards_or_all_cameras() {
    let guard = |x: f32, role: &str| json!({ "position": [x, -4], "role": role, "needs": {} });
    let orders = json!([{ "guard": { "name": "all guards", "asleep": true } }, { "guard": { "name": "all cameras", "active": false } }]);
    let zone = json!({
        "guards": [guard(-0.7, "guard"), guard(3.0, "camera"), guard(0.7, "guard")],
        "triggers": [{ "when": { "all": [] }, "then": orders }]
    });
    let states = ["asleep", "inactive", "asleep"].map(|state| json!({ "state": state }));
    exactly(play(hall(zone), json!([{ "wait": 0.2 }, { "expect": { "guards": states } }])));
}

#[test]
fn an_effect_turns_a_camera_and_a_sentry_and_works_a_bare_light() {
    let turn = |name: &str| json!({ "guard": { "name": name, "heading": 270 } });
    let mut level = hall(json!({
        "guards": [{ "name": "eye", "role": "camera", "position": [3, -9] }, { "name": "sentry", "position": [0, -4], "needs": {} }],
        "objects": [{ "name": "pool", "kind": "pool", "position": [0, 0, -2] }],
        "triggers": [{ "when": { "all": [] }, "then": [turn("eye"), turn("sentry"), { "object": { "name": "pool", "effects": [{ "stage": "lit" }] } }] }]
    }));
    level["kinds"] = json!([{ "name": "pool", "stage": "dark", "light": { "stages": ["lit"] } }]);
    let steps = json!([
        { "wait": 0.5 }, { "expect": { "guards": [{ "heading": 315 }] }, "within": 5 }, { "wait": 2 },
        { "expect": { "guards": [{ "heading": 270 }, { "heading": 270 }], "objects": { "pool": { "stage": "lit" } } } }
    ]);
    exactly(play(level, steps));
}
