//! Loose bodies: balls, boxes and discs that fall, bounce and roll on platforms, and can be carried
//! and thrown, some of them into other zones.
//!
//! The state is a readable row for each body. Every step of 1/120 s hands rapier a new world, made
//! of the bodies that strike something and what lies about them, so nothing carries over but those
//! rows: play goes on bit for bit from any of them, and a save outlives rapier's version. A body that
//! only flies, or rolls on open ground, is moved without it.
//!
//! ```
//! use sixfold_actor::Solo;
//! use sixfold_core::{Floor, Hex, Span, Vec3};
//! use sixfold_physics::{Ball, Facts, Input, Output, Rapier, Setup};
//!
//! let setup = Setup::default();
//! let mut physics = Solo::new(&setup, Rapier::new(&setup));
//! let mut facts = Facts::default();
//! facts.floor = Floor::from(vec![(Hex::ORIGIN, 0.0)]).into();
//!
//! let apple = Ball::new("apple", Vec3::new(0.0, 2.0, 0.0), 0.08);
//! physics.step(Span::ZERO, &facts, &[Input::Add { zone: facts.zone, ball: apple }]);
//! let told: Vec<_> = (0..90).flat_map(|_| physics.step(Span::per_frame(90), &facts, &[])).collect();
//! assert!(matches!(told[0], Output::Landed { noise, .. } if noise > 5.0));
//! ```

mod actor;
mod ball;
mod colliders;
mod encounter;
mod fine;
mod fit;
mod grip;
mod islands;
mod messages;
mod motion;
mod settle;
mod solver;
mod state;
mod travel;
mod turn;

pub use actor::{Physics, Rapier};
pub use ball::{Ball, Fate};
pub use grip::{Grip, Hand};
pub use messages::{Facts, Input, Output, Setup};
pub use state::{Body, State, Zone};

/// The length of every step.
const STEP: sixfold_core::Span = sixfold_core::Span::from_nanos(8_333_333);
