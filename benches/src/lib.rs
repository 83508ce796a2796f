//! What the two benchmark programs share: the games that they play, and the table that they print.

#![expect(clippy::disallowed_methods, reason = "a benchmark needs a clock")]

mod play;
mod table;
mod timing;

pub use play::{Outcome, Play};
pub use table::{Target, figure, heading, ratio};
pub use timing::{Times, timed};
