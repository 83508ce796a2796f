//! What can be reached, used and changed in a level, and the way to its goal.
//!
//! A [`Planner`] is made from the same setups that the subsystems play by. It leaves out the danger
//! of guards and the passing of time, and takes whatever might happen as something that the player
//! can bring about. So it errs only toward "can be won", and what it calls lost is lost.
//!
//! ```
//! use sixfold_core::{Hex, Location, Vec3};
//! use sixfold_plan::{Planner, Setup, Verdict};
//! use sixfold_smart_objects::Object;
//!
//! let mut setup = Setup::default();
//! let floor = [(Hex::new(0, 0), 0.0), (Hex::new(0, -3), 0.0)];
//! setup.zones.zones.push(sixfold_zones::Plan::new("yard", floor));
//! let goal = Object::new("exit", "goal", Vec3::new(0.0, 0.0, -6.5));
//! setup.objects.zones.entry("yard".into()).or_default().objects.push(goal);
//!
//! let planner = Planner::new(&setup);
//! let start = planner.start(Location::new("yard", [0, 0]), []).unwrap();
//! let Verdict::Open(plan) = planner.search(&start) else { panic!("it is lost") };
//! assert_eq!(plan.steps[1].deed.to_string(), r#""finish" of "exit""#);
//! ```

mod build;
mod doubts;
mod explain;
mod known;
mod landmarks;
mod model;
mod observe;
mod planner;
mod relax;
mod search;
mod setup;
mod step;
mod test;
mod world;

pub use doubts::{Doubt, Subject};
pub use observe::Observation;
pub use planner::{Planner, Position, Verdict};
pub use setup::{Setup, Trigger};
pub use step::{Deed, Plan, Step};
