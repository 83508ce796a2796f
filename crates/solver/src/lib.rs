//! Proves a level by playing it, and writes the scenario that wins.
//!
//! A [`Solver`] forks the real game, and tries a person's moves from each fork: first what the level's
//! plan says, and then waits, cover, detours and distractions. It never reaches into the game's state.
//!
//! ```
//! use sixfold_level::Level;
//! use sixfold_solver::{Outcome, Solver};
//!
//! let level = Level::parse("yard", r#"{ "zones": [{ "name": "yard",
//!     "platforms": [{ "at": [0, 0] }, { "at": [0, -2] }],
//!     "objects": [{ "kind": "goal", "position": [0, 0, -4.7] }] }] }"#)?;
//! let Outcome::Won(proof) = Solver::new(level).solve(|_| true)? else { panic!("no way") };
//! assert!(proof.scenario().contains(r#"{"go": "N"}"#));
//! # Ok::<(), sixfold_sim::Error>(())
//! ```

mod aim;
mod crew;
mod hands;
mod moves;
mod options;
mod outlook;
mod perform;
mod proof;
mod search;
mod situation;
mod solver;
mod take;

pub use proof::Proof;
pub use search::Progress;
pub use solver::{Outcome, Solver};

/// The frames a second that it plays at, as a scenario does unless it says otherwise.
const RATE: f64 = 90.0;
