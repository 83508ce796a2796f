//! Typed actors that run in lock-step stages and commit a snapshot every tick.
//!
//! A [`Subsystem`] is a contract of plain data, and an [`Actor`] implements it as a synchronous
//! step. A [`Wiring`] says how one subsystem's facts and inputs are made from the others, an
//! [`ActorSet`] gathers them, and a [`Runner`] ticks them: each on its own thread, or all on one, with
//! the same [`Snapshot`]s either way. This crate knows no gameplay.
//!
//! ```
//! use sixfold_actor::*;
//! use sixfold_core::Span;
//!
//! /// Adds up what it is told.
//! enum Tally {}
//!
//! impl Subsystem for Tally {
//!     const NAME: &str = "tally";
//!     type Setup = ();
//!     type State = u32;
//!     type View = ();
//!     type Facts = ();
//!     type Input = u32;
//!     type Output = ();
//!
//!     fn start(_: &()) -> u32 { 0 }
//!     fn fit(_: &(), saved: u32, _: &mut Vec<String>) -> Result<u32, StateError> { Ok(saved) }
//! }
//!
//! struct Adder;
//!
//! impl Actor<Tally> for Adder {
//!     fn step(&mut self, step: Step<'_, Tally>) {
//!         step.state.set(**step.state + step.inputs.iter().sum::<u32>());
//!     }
//!     fn restore(&mut self, _: &u32) {}
//! }
//!
//! // The world outside feeds this set one number each tick.
//! let wiring = Wiring::<Tally, u32>::new(Stage(0), |_| ()).fed(|board, inbox| inbox.push(*board.feed));
//! let mut actors = ActorSet::new("keypad");
//! actors.add((), Implementation::new(Adder), wiring);
//!
//! let mut runner = Runner::start(actors, RunOptions::default())?;
//! let before = runner.tick(Span::per_frame(90), &2)?.checkpoint().clone();
//! assert_eq!(*runner.tick(Span::per_frame(90), &3)?.state::<Tally>(), 5);
//! assert_eq!(*runner.restore(&before)?.state::<Tally>(), 2);
//! # Ok::<(), ActorError>(())
//! ```

mod checkpoint;
mod error;
mod handle;
mod implementation;
mod link;
mod options;
mod others;
mod relay;
mod runner;
mod section;
mod service;
mod set;
mod snapshot;
mod solo;
mod subsystem;
mod tap;
mod wait;
mod wiring;
mod worker;

pub use checkpoint::{Checkpoint, Hash, WriteError};
pub use error::{ActorError, Cause};
pub use implementation::Implementation;
pub use options::{Hook, RunOptions, Threading};
pub use others::{Others, OthersView, PerBody};
pub use runner::Runner;
pub use service::{Service, ServiceHandle};
pub use set::ActorSet;
pub use snapshot::Snapshot;
pub use solo::Solo;
pub use subsystem::{Actor, Message, StateError, Step, Subsystem};
pub use tap::{Payload, Tapped, Traffic, Turn};
pub use wiring::{Board, Stage, Wiring};

/// The released name of [`ActorSet`].
#[deprecated = "use `ActorSet`"]
pub type Cast<F> = ActorSet<F>;

/// The released name of [`ActorError`].
#[deprecated = "use `ActorError`"]
pub type Failure = ActorError;

/// The released name of [`StateError`].
#[deprecated = "use `StateError`"]
pub type Unfit = StateError;

/// The released name of [`WriteError`].
#[deprecated = "use `WriteError`"]
pub type Unwritable = WriteError;
