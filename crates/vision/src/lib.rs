//! What each viewer sees: a cone and a small circle, cut exactly by walls and rock.
//!
//! A [`Viewer`] answers by itself, given the walls. The [`Vision`] subsystem asks every viewer
//! about each target every tick, and publishes a [`View`] from which outlines are drawn on demand, so
//! a cone that nobody looks at costs nothing. It also heeds the [`Surroundings`]: darkness, and portals.
//!
//! ```
//! use sixfold_core::{Heading, Vec3, Wall, Walls};
//! use sixfold_vision::{Sight, Viewer};
//!
//! let sentry = Viewer::new("sentry", Vec3::ZERO, Heading::NORTH);
//! let hedge = Walls::from(vec![Wall { top: 1.2, ..Wall::new([-2.0, -4.0], [2.0, -4.0]) }]);
//!
//! assert_eq!(sentry.sight(Vec3::new(0.0, 1.6, -5.0), &hedge), Sight::Soft);
//! assert_eq!(sentry.sight(Vec3::new(0.0, 0.9, -5.0), &hedge), Sight::None);
//! // The hedge is lower than the eye, so it takes nothing from the region.
//! assert!((sentry.region(&hedge).area() - 50.854).abs() < 0.001);
//! ```

mod actor;
mod beam;
mod drape;
mod mesh;
mod messages;
mod optics;
mod raycast;
mod region;
mod state;
mod surroundings;
mod sweep;
mod view;
mod viewer;

pub use actor::{Exact, Raycast, Vision};
pub use mesh::Patch;
pub use messages::{Facts, Input, Output, Setup};
pub use optics::{Occluders, Optics};
pub use raycast::Fan;
pub use region::{Edge, Region, Wedge};
pub use state::State;
pub use surroundings::Surroundings;
pub use view::View;
pub use viewer::{Cone, Sight, Viewer};
