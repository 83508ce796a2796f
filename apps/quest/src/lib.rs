//! Sixfold as a native Android activity, for Meta Quest. `docs/quest.md` says how to build and install it.
//!
//! Only `android.rs` knows of Android. It tells an [`Activity`] of each [`Event`], so the rest runs on any system:
//!
//! ```no_run
//! use sixfold_quest::{Activity, Event};
//!
//! let open = |config: &_| Ok(sixfold_display::Headset::open(config, None)?);
//! let activity = Activity::create("files".into(), open, || ())?;
//! activity.handle(Event::Resume);
//! activity.handle(Event::Pause); // Returns once the autosave is on the disk.
//! # Ok::<(), std::io::Error>(())
//! ```

mod activity;
#[cfg(target_os = "android")]
mod android;
mod folder;
mod levels;
mod lifecycle;
mod place;
mod shared;
mod troubles;

pub use activity::Activity;
pub use lifecycle::Event;
