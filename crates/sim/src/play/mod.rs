//! The game proper: a pure function of what enters it.

mod advice;
mod bookmark;
mod choice;
mod ending;
mod entry;
mod errand;
mod footprints;
mod frame;
mod heists;
mod hold;
mod lesson;
mod news;
mod notice;
mod offer;
mod panel;
mod present;
mod refusal;
mod rewind;
mod setting;
mod simulation;
mod takeover;
mod tick;
mod wording;

pub use bookmark::Bookmark;
pub use choice::Choice;
pub use entry::{Effect, Entry};
pub use frame::Frame;
pub use heists::{AwaitedHeist, HeistChoice, HeistMenu};
pub use notice::Notice;
pub use panel::{Button, Panel, Row};
pub use present::{Present, TimeMode};
pub use rewind::Rewind;
pub use setting::Setting;
pub use simulation::Simulation;
