//! Tests for Sixfold's subsystems and levels.
//!
//! A [`Scenario`] is a simulated player and what is expected of the game, and a [`Script`] plays one.
//! A [`FlowTest`] says who told whom what, and has an example. A [`SyncTest`] proves that any frame
//! can be saved.

mod flow;
mod scenario;
mod sync;

pub use flow::{FlowTest, Remark};
pub use scenario::{Act, Mismatch, Progress, Puppeteer, Scenario, Script};
pub use sync::{Desync, SyncTest};
