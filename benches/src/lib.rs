//! What the two benchmark programs share: the games that they play, and the table that they print.

#![expect(clippy::disallowed_methods, reason = "a benchmark needs a clock")]

mod play;
mod table;
mod timing;

pub use play::{Outcome, Play, TURN, tick};
pub use table::{Target, figure, heading, limit, ratio};
pub use timing::{Metronome, Times, timed};
