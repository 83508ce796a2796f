//! Grind rails: chains of Bezier curves that carry the player's room at an even speed.
//!
//! A [`Spline`] is usable alone. The [`Rails`] subsystem mounts, rides, flies and lands, and
//! proposes where the room should be. It only ever moves the room, and never turns it.
//!
//! ```
//! use sixfold_core::{Heading, Vec3};
//! use sixfold_rails::{Bias, Spline};
//!
//! // However the handles bunch up, a distance is a distance.
//! let points = [0.0, 0.1, 0.2, 6.0].map(|x| Vec3::new(x, 0.0, 0.0));
//! let spline = Spline::new(&points, false)?;
//! assert!((spline.point(4.5).x - 4.5).abs() < 1e-4);
//! assert_eq!(Bias::of(Heading::new(200.0).unit(), spline.tangent(4.5)), Bias::Backward);
//! # Ok::<(), sixfold_rails::RailError>(())
//! ```

mod actor;
mod barrier;
mod bias;
mod course;
mod error;
mod mesh;
mod messages;
mod rail;
mod spline;
mod state;
mod travel;

pub use actor::{Blink, Rails, Ride};
pub use bias::Bias;
pub use course::{Course, Passage, Track, View};
pub use error::RailError;
pub use mesh::{Mesh, Segment};
pub use messages::{Facts, Footing, Input, Output, Setup, Yard};
pub use rail::Rail;
pub use spline::Spline;
pub use state::{Flight, Grind, Motion, State};

/// The released name of [`RailError`].
#[deprecated = "use `RailError`"]
pub use RailError as Flaw;
