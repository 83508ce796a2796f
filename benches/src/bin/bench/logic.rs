//! Idle triggers: beside none, and beside looking at each in every tick.

use serde_json::{Value, json};
use sixfold_actor::Threading;
use sixfold_bench::{Outcome, TURN, Target, Times, ratio, tick};
use sixfold_core::Sample;
use sixfold_game::{Config, Entry, Game, Level, Registry};

/// A trigger for each kind of condition in turn.
fn game(triggers: usize, choice: &str) -> Outcome<Game> {
    let kinds = [
        json!({ "gate": "door" }),
        json!({ "pressed": "plate" }),
        json!({ "on": [0, -1] }),
        json!({ "seen_by": "warden" }),
        json!({ "object": "plate", "stage": "down" }),
    ];
    let trigger = |at: usize| json!({ "when": { "any": [{ "variable": "a", "at_least": at + 1 }, kinds[at % kinds.len()]] } });
    let level = json!({ "variables": { "a": 0 }, "zones": [{
        "name": "hall", "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }, { "at": [0, -2] }],
        "gates": [{ "name": "door", "from": [-1, -1], "to": [1, -1] }],
        "guards": [{ "name": "warden", "position": [0, -4], "patrol": [[-0.5, -4], [0.5, -4]] }],
        "objects": [{ "name": "plate", "kind": "plate", "position": [0, 0, -2] }],
        "triggers": Value::from_iter((0..triggers).map(trigger))
    }] });
    let mut config = Config::default().with("logic", choice);
    config.runner = Threading::Inline;
    Ok(Game::new(Registry::standard(), Level::parse("hall", &level.to_string())?, config)?)
}

pub(crate) fn measure() -> Outcome {
    let mut games = [game(2000, "watching")?, game(0, "watching")?, game(2000, "polling")?];
    let (frame, mut ticks) = (Entry::Frame(Sample::default()), <[Times; 3]>::default());
    for _ in 0..30 {
        for (game, times) in games.iter_mut().zip(&mut ticks) {
            (0..TURN).try_for_each(|_| tick(game, &frame).map(|took| times.0.push(took)))?;
        }
    }
    let [idle, none, polled] = ticks.map(|times| times.median());
    ratio("a tick with 2,000 idle triggers; beside none", [idle, none], "µs", Target::AtMost(1.1));
    ratio("the same; beside polling them", [idle, polled], "µs", Target::AtMost(0.5));
    Ok(())
}
