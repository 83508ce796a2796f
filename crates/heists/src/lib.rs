//! Makes heists from a seed: ordinary levels, each of which the solver has won unseen.
//!
//! ```
//! use sixfold_heists::{Generator, Heist};
//!
//! let heist: Heist = "7-1".parse()?;
//! let made = Generator::new(heist).generate(|| true)?;
//! assert_eq!(made.level.heist(), Some(heist));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A draft is built to be fair, so that most pass:
//!
//! | module | decides |
//! | --- | --- |
//! | `recipe` | what a difficulty has: wings, wards, locks and puzzles |
//! | `plot` | a wing's rooms, the landings between them, and its walls |
//! | `security` | each room's guards, by a forecast of what they will see |
//! | `writing` | the level's keys: doors, alarms, the prize and the props |
//! | `generator` | whether the draft passes, or another is drawn |

mod dice;
mod draft;
mod generator;
mod ground;
mod plot;
mod recipe;
mod security;
mod theme;
mod writing;

pub use generator::{GenerateError, Generated, Generator};
pub use sixfold_level::Heist;
