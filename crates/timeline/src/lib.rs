//! Rewind history and recordings for any set of Sixfold actors.
//!
//! A [`Timeline`] wraps a runner and can take it back to any earlier tick. It keeps a checkpoint
//! every few seconds and the feed of each tick between them, and runs those again as needed.
//! [`Recorder`] and [`Recording`] write and read a file of records that survives a crash.
//!
//! ```
//! use sixfold_actor::{ActorSet, RunOptions, Runner};
//! use sixfold_core::Span;
//! use sixfold_timeline::Timeline;
//!
//! let start = || Runner::start(ActorSet::<()>::new("nobody"), RunOptions::default());
//! let mut timeline = Timeline::new(start()?, start, Span::from_secs(1800));
//! for _ in 0..1000 {
//!     timeline.tick(Span::from_millis(10), ())?;
//! }
//! timeline.rewind(Span::from_secs(7))?;
//! assert_eq!(timeline.snapshot().time().elapsed(), Span::from_secs(3));
//! # Ok::<(), sixfold_actor::ActorError>(())
//! ```

mod recording;
mod resimulator;
mod stretch;
#[cfg(test)]
mod tests;
mod ticks;
mod timeline;

pub use recording::{Recorder, Recording, RecordingError};
pub use timeline::{Bookmark, Timeline};
