//! Hints without text: a swarm of particles that wins the player's attention and then guides it.
//!
//! The particles swarm round a *core*, which steers to a *goal*. This crate decides where those two
//! are and which gesture [`Clip`] plays. The particles themselves follow from that and the time.
//!
//! ```
//! use sixfold_core::{Eye, Vec3};
//! use sixfold_hints::Visibility;
//!
//! // An eye at the origin that looks north and sees 90 by 90 degrees.
//! let eye = Eye::default();
//! assert_eq!(Visibility::of(Vec3::new(0.0, 0.0, -2.0), 0.15, eye), Visibility::Inside);
//! assert_eq!(Visibility::of(Vec3::new(2.0, 0.0, -2.0), 0.15, eye), Visibility::Partial);
//! // Off a corner it is within reach of two sides' planes, and yet touches neither side.
//! assert_eq!(Visibility::of(Vec3::new(2.2, 2.2, -2.0), 0.15, eye), Visibility::Outside);
//! ```

mod actor;
mod clip;
mod frustum;
mod gaze;
mod guide;
mod hint;
mod machine;
mod messages;
mod probe;
mod state;
mod triggers;
mod turn;

pub use actor::{Hints, Off, Particles};
pub use clip::{Clip, Demo, DemoHand};
pub use frustum::Visibility;
pub use gaze::Viewpoint;
pub use guide::{Leg, Way};
pub use hint::{Hint, Target, Unless};
pub use machine::{Aim, Errand, Mode, Task};
pub use messages::{Facts, Guidance, Input, Output, Setup};
pub use probe::{Probe, Verdict};
pub use state::{Core, Showing, State};

/// The released name of [`FieldFault`](sixfold_core::FieldFault).
#[deprecated = "use `sixfold_core::FieldFault`"]
pub type Flaw = sixfold_core::FieldFault;
