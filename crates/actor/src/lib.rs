//! Typed actors that run in lock-step stages and commit a snapshot every tick.

mod implementation;
mod solo;
mod subsystem;

pub use implementation::Implementation;
pub use solo::Solo;
pub use subsystem::{Actor, Message, Step, Subsystem, Unfit};
