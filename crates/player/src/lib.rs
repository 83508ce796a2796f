//! The player's location, avatar, health and mana.
//!
//! This subsystem alone owns the location and where the real room lies in the world. Portals and
//! rails only propose moves.
//!
//! ```
//! use sixfold_actor::Solo;
//! use sixfold_core::{Floor, Hex, Location, Span, Vec3};
//! use sixfold_player::{Avatar, Facts, Input, Setup};
//!
//! let floor = Floor::from(vec![(Hex::new(0, 0), 0.0), (Hex::new(0, -1), 0.5)]);
//! let setup = Setup::new(Location::new("yard", [0, 0]), [("yard".into(), floor.into())]);
//! let mut player = Solo::new(&setup, Avatar::new(&setup));
//!
//! let cross = Input::Cross(Location::new("yard", [0, -1]));
//! player.step(Span::per_frame(90), &Facts::default(), &[cross]);
//! assert_eq!(player.state().head().position, Vec3::new(0.0, 2.1, -2.0));
//! ```

mod actor;
mod machine;
mod messages;
mod setup;
mod sightings;
mod state;
#[cfg(test)]
mod tests;

pub use actor::{Avatar, Player};
pub use machine::Mode;
pub use messages::{Facts, Input, Output};
pub use setup::Setup;
pub use state::State;
