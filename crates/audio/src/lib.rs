//! Sound cues as game state, and a playback service on kira that follows it.
//!
//! The [`Audio`] subsystem only remembers which cue began where and when. What should be heard in a
//! frame is a [`Mix`], in which each [`Voice`] has the offset that game time gives it, and
//! [`Playback`] makes the speakers or a WAV file agree. So sound follows a pause, a load and a rewind
//! without being told of them.
//!
//! ```
//! use sixfold_actor::Solo;
//! use sixfold_audio::{Conductor, Facts, Input, Setup};
//! use sixfold_core::Span;
//!
//! let setup = Setup::default();
//! let mut audio = Solo::new(&setup, Conductor::new(&setup));
//! audio.step(Span::ZERO, &Facts::default(), &[Input::play("portal_open")]);
//! audio.step(Span::from_millis(500), &Facts::default(), &[]);
//!
//! let voice = audio.state().voices(audio.time()).next().unwrap();
//! assert_eq!((voice.cue.as_str(), voice.offset), ("portal_open", Span::from_millis(500)));
//! ```

mod actor;
mod clip;
mod cue;
mod library;
mod messages;
mod mix;
#[cfg(feature = "playback")]
mod playback;
mod room;
mod state;
mod streamed;
mod synth;

pub use actor::{Audio, Conductor};
pub use clip::{Clip, ClipError};
pub use cue::{Cue, Setup};
pub use library::Library;
pub use messages::{Facts, Input, Output};
pub use mix::{Mix, Voice};
#[cfg(feature = "playback")]
pub use playback::{Playback, Report, Sink, find_device, list_devices};
pub use room::Room;
pub use state::{Sound, State};
