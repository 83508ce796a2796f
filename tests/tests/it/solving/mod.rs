//! The plan, the warnings that come of it, and the solver.

mod proofs;
mod random;
mod soundness;
mod verdicts;

use sixfold_game::{Frame, Level, Scenario};
use sixfold_solver::{Outcome, Proof, Solver};

use crate::support::Run;

/// Enough for any level of these tests, and little enough that a failure ends.
const EFFORT: u64 = 600_000;

fn parse(level: &serde_json::Value) -> Level {
    Level::parse("level.json", &level.to_string()).unwrap_or_else(|faults| panic!("{faults}"))
}

#[track_caller]
fn win(solver: Solver) -> Proof {
    match solver.effort(EFFORT).solve(|_| true).unwrap() {
        Outcome::Won(proof) => proof,
        other => panic!("{other:?}"),
    }
}

/// Plays its scenario as any other, and returns the last frame.
fn watch(proof: &Proof, each: impl FnMut(&Frame)) -> Frame {
    Run::of(Scenario::parse("won.json", &proof.scenario()).unwrap()).watch(each)
}
