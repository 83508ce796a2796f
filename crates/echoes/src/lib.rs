//! The player's past selves.
//!
//! An [`Echo`] has a [`Track`] of what the player once did, and gives those [`Moves`] again by game
//! time. That is all: it moves and acts by the player's own rules, in the subsystems that have them.
//! This one says what it does next, notices when that has failed, and ends it.
//!
//! ```
//! use sixfold_actor::Solo;
//! use sixfold_core::{Intent, Span, Vec3};
//! use sixfold_echoes::{Facts, Input, Moment, Moves, Retracing, Setup, Track, Whereabouts};
//!
//! // Two presses, 5 ms apart.
//! let press = |(millis, intent): (u64, Intent)| {
//!     let mut moves = Moves::default();
//!     moves.pressed = intent.into();
//!     Moment::new(Span::from_millis(millis), moves, Vec3::ZERO)
//! };
//! let track = Track::new([(5, Intent::Jump), (10, Intent::Cast)].map(press)).unwrap();
//! let (mut setup, mut facts) = (Setup::default(), Facts::default());
//! setup.zones.insert(facts.zone, 1);
//! let mut echoes = Solo::new(&setup, Retracing::new(&setup));
//!
//! // However long the ticks are, each press has one to itself.
//! let tick = Span::per_frame(20);
//! echoes.step(tick, &facts, &[Input::Begin { zone: facts.zone, track }]);
//! assert!(echoes.state().echoes[0].moves(tick).pressed.has(Intent::Jump));
//! facts.bodies.push(Whereabouts::new("echo 1".into(), facts.zone, Vec3::ZERO));
//! echoes.step(tick, &facts, &[]);
//! assert!(echoes.state().echoes[0].moves(tick).pressed.has(Intent::Cast));
//! ```

mod actor;
mod echo;
mod messages;
mod packing;
mod state;
#[cfg(test)]
mod tests;
mod track;

pub use actor::{Echoes, Retracing};
pub use echo::Echo;
pub use messages::{End, Facts, Input, Output, Setup, Whereabouts};
pub use state::{State, Trace};
pub use track::{Moment, Moves, Track};
