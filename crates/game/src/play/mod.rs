//! The game proper: a pure function of what enters it.

mod choice;
mod door;
mod frame;
mod game;
mod menu;
mod offer;
mod panel;
mod present;
mod setting;
mod tick;

pub use choice::Choice;
pub use door::{Effect, Entry};
pub use frame::Frame;
pub use game::Game;
pub use menu::MenuSpot;
pub use panel::{Button, Panel};
pub use present::{Flow, Notice, Present};
pub use setting::Setting;
