//! Recordings: a starting frame, and then every entry.

mod first_layout;
mod format;
mod replay;
mod writer;

pub use replay::{Divergence, Replay};
pub(crate) use writer::Writer;
