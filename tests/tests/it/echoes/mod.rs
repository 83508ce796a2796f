//! Echoes, timeless variables and steered rewinds, in the whole game.

mod controls;
mod properties;
mod rules;
mod time;

use serde_json::{Value, json};

use crate::support::{Run, play};

/// A cross of five platforms that allows two echoes, with these other fields.
fn yard(mut zone: Value) -> Value {
    let cells = [[0, 0], [0, -1], [0, 1], [1, -1], [-1, 0]];
    (zone["name"], zone["platforms"]) = (json!("yard"), cells.map(|at| json!({ "at": at })).into());
    zone["echoes"] = zone.get("echoes").cloned().unwrap_or(json!(2));
    json!({ "variables": { "a": 0, "key": 0 }, "timeless": ["key"], "zones": [zone] })
}

/// Steps may stand in lists among the steps.
fn run(level: Value, steps: Value) -> Run {
    let spread = |step: &Value| step.as_array().cloned().unwrap_or_else(|| vec![step.clone()]);
    play(level, steps.as_array().unwrap().iter().flat_map(spread).collect())
}

/// Leaves an echo of all that has been played.
fn echo() -> Value {
    json!([{ "hold": "rewind" }, { "press": "cast" }, { "until": { "time": 0 } }, { "release": "rewind" }])
}

/// Waits until the only echo stands.
fn stands() -> Value {
    json!({ "until": { "echoes": [{ "state": "standing" }] } })
}
