//! What a press, a drag and a release on the map mean.

mod gesture;
mod hand;
mod pointer;
mod tool;

pub(crate) use gesture::Gesture;
pub(crate) use hand::Hand;
pub(crate) use pointer::{Pointer, snap};
pub(crate) use tool::Tool;
