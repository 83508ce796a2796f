//! Marking and steering, with each kind of control.

use serde_json::{Value, json};

use super::{run, stands, yard};

fn marked_by(marking: Value, settings: &[&str]) {
    let there = json!({ "expect": { "echoes": [{ "platform": [0, -1] }], "player": { "platform": [0, 0], "mana": 1 } } });
    let run = run(yard(json!({})), json!([{ "go": "N" }, marking, stands(), there]));
    settings.iter().fold(run, |run, setting| run.set(setting)).pass();
}

fn pace(speed: f32) -> Value {
    json!({ "until": { "rewind": { "speed": speed } }, "seconds": 0.2 })
}

#[test]
fn bare_hands_steer_by_height_and_mark_with_a_push() {
    let other = |y: f32| json!({ "hand": [-0.3, y, -0.4], "side": "other", "seconds": 0.1 });
    let marking = json!([
        other(-0.3), { "gesture": "pinch", "side": "other" }, pace(1.0), other(-0.14), pace(0.0),
        { "look": [90, 0] }, { "move_to": [0.2, 0] }, pace(0.0), other(0.2), pace(-1.0), other(-0.5), pace(4.0),
        { "gesture": "push" }, { "until": { "time": 0, "rewind": { "marked": true } } }, { "gesture": "open", "side": "other" }
    ]);
    marked_by(marking, &["subsystems.input=hands"]);
}

#[test]
fn one_hand_steers_on_the_wheel_and_marks_with_a_thrust_standing_or_seated() {
    let hand = |y: f32, z: f32| json!({ "hand": [-0.1, y, z], "seconds": 0.1 });
    let marking = json!([
        { "gesture": "fist" }, { "wait": 0.5 }, hand(0.0, -0.4), pace(1.0), hand(0.16, -0.4), pace(0.0),
        { "expect": { "rewind": { "marked": false } } }, hand(0.0, -0.6),
        { "until": { "time": 0, "rewind": { "marked": true } } }, { "gesture": "open" }
    ]);
    marked_by(marking.clone(), &["player.one_handed=true"]);
    marked_by(marking, &["player.one_handed=true", "player.seated=true"]);
}

#[test]
fn a_stick_steers_unless_the_player_is_seated() {
    let marking = |speed| {
        json!([
            { "hold": "rewind" }, { "stick": [-1, 0], "side": "other", "seconds": 0.05 }, pace(speed),
            { "press": "cast" }, { "until": { "time": 0 } }, { "release": "rewind" }
        ])
    };
    marked_by(marking(4.0), &[]);
    marked_by(marking(1.0), &["player.seated=true"]);
}
