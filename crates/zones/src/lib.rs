//! Platforms, walls, gates, bridges and routes on a hex grid.
//!
//! The [`Zones`] subsystem owns the gates and publishes the [`Layout`] of every zone, which answers
//! "what lies north?", "which walls?" and "how do I get there?". A layout also works alone:
//!
//! ```
//! use sixfold_core::{Direction, Hex, Location};
//! use sixfold_zones::{Layout, Plan, Setup, Way};
//!
//! let yard = Plan::new("yard", [(Hex::new(0, 0), 0.0), (Hex::new(0, -3), 0.0)]);
//! let layout = Layout::new(&Setup::new(vec![yard]));
//!
//! let (start, far) = (Location::new("yard", [0, 0]), Location::new("yard", [0, -3]));
//! assert_eq!(layout.way(start, Direction::N), Way::To(far));
//! assert_eq!(layout.way(start, Direction::S), Way::Void);
//! assert_eq!(layout.route(start, far, &[]).map(|legs| legs.len()), Some(1));
//! ```

mod actor;
mod layout;
mod messages;
mod plan;
mod route;
mod state;
mod zone;

pub use actor::{Keeper, Zones};
pub use layout::{Layout, Way};
pub use messages::{Input, Output};
pub use plan::{Bridge, Gate, Plan, Setup};
pub use route::{Leg, Link, Via};
pub use state::State;
pub use zone::Zone;
