//! Portals that are opened and walked through.
//!
//! A portal is an upright hexagon across the middle of the player's platform. The slice under the
//! head chooses the opposite direction, and stepping through proposes a move to the platform there.
//! [`Walk`] is that portal; [`Blink`] moves the player at a press, for those who can't step.
//!
//! ```
//! use sixfold_actor::Solo;
//! use sixfold_core::{Direction, Location, Span, Vec2};
//! use sixfold_portal::{Exit, Facts, Input, Output, Walk};
//!
//! let north = Location::new("yard", [0, -1]);
//! let mut facts = Facts::default();
//! facts.exits[Direction::N as usize] = Exit::To(north);
//! facts.held = true;
//!
//! let mut portal = Solo::new(&(), Walk);
//! facts.head = Vec2::new(0.0, 0.2);
//! portal.step(Span::per_frame(90), &facts, &[Input::Open]);
//! facts.head = Vec2::new(0.0, -0.1);
//! let told = portal.step(Span::per_frame(90), &facts, &[]);
//! assert!(matches!(told[..], [Output::Crossed(passage), ..] if passage.to == north));
//! ```

mod actor;
mod machine;
mod messages;
mod state;
#[cfg(test)]
mod tests;

pub use actor::{Blink, Portal, Walk};
pub use messages::{Exit, Facts, Input, Output};
pub use state::{Opening, Passage, Phase, State};
