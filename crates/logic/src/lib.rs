//! A level's variables, and the conditions that hang on them and on the world.
//!
//! Actions, gates and triggers each have a [`Condition`](sixfold_core::Condition). This subsystem
//! watches them all, and says when one comes to hold or stops holding. What then happens is for
//! others to carry out. [`Watching`] looks at a condition only when something in it has changed,
//! and [`Polling`] looks at all in every tick.
//!
//! ```
//! use sixfold_actor::Solo;
//! use sixfold_core::{Condition, Span};
//! use sixfold_logic::{Facts, Input, Output, Setup, Watch, Watching};
//!
//! let rich = Condition::Variable { name: "coins".into(), at_least: Some(2), at_most: None };
//! let mut setup = Setup::default();
//! setup.variables.insert("coins".into(), 1);
//! setup.zones.insert("shop".into(), vec![Watch::new(rich)]);
//! let mut facts = Facts::default();
//! facts.zone = Some("shop".into());
//!
//! let mut logic = Solo::new(&setup, Watching::new(&setup));
//! let earn = Input::Add { variable: "coins".into(), amount: 1 };
//! let told = logic.step(Span::per_frame(90), &facts, &[earn]);
//! assert!(matches!(&told[..], [_, Output::Changed { watches, .. }] if watches[0].holds()));
//! assert!(logic.view().met("shop".into()).contains(&rich));
//! ```

mod actor;
mod messages;
mod state;
#[cfg(test)]
mod tests;

pub use actor::{Logic, Polling, Watching};
pub use messages::{Facts, Input, Output, Setup, Watch};
pub use state::{Standing, State, View};
