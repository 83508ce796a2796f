//! The game proper: a pure function of what enters it.

mod choice;
mod entry;
mod frame;
mod offer;
mod panel;
mod present;
mod setting;
mod simulation;
mod tick;

pub use choice::Choice;
pub use entry::{Effect, Entry};
pub use frame::Frame;
pub use panel::{Button, Panel};
pub use present::{Notice, Present, TimeMode};
pub use setting::Setting;
pub use simulation::Simulation;
