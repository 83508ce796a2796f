//! Values shared by every Sixfold crate: the hex grid, poses, game time, solids and state machines.
//!
//! Space is in metres, right-handed, with y up, north at -z and east at +x. A point on the floor
//! is a [`Vec2`] of x and z. Everything here computes the same bits on every platform.
//!
//! ```
//! use sixfold_core::{Direction, Hex, Vec2};
//!
//! // Standing in the southern slice of a platform chooses the way north.
//! let slice = Direction::of_slice(Vec2::new(0.0, 0.6));
//! assert_eq!(slice, Some(Direction::S));
//! let next = Hex::ORIGIN.step(Direction::S.opposite(), 1);
//! assert_eq!(next.centre(), Vec2::new(0.0, -2.0));
//! ```

mod anchor;
mod body;
mod body_id;
mod condition;
mod field_fault;
mod floor;
mod foveation;
mod grid;
mod hand;
mod heading;
mod hex;
mod hole;
mod hull;
mod intent;
mod light;
mod lookup;
mod machine;
mod name;
mod orders;
mod pair;
mod place;
mod pose;
mod rock;
mod rows;
mod sample;
mod shared;
mod slot;
mod solids;
mod time;
mod wall;
mod walls;
mod waypoint;
mod whole;

pub use anchor::Anchor;
pub use body::{Body, Side, Sides};
pub use body_id::BodyId;
pub use condition::{Clock, Condition};
pub use field_fault::FieldFault;
pub use floor::Floor;
pub use foveation::Foveation;
pub use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
pub use grid::Grid;
pub use hand::{Finger, HandShape, Joints};
pub use heading::Heading;
pub use hex::{Direction, Hex};
pub use hole::Hole;
pub use hull::Hull;
pub use intent::{Intent, Intents};
pub use light::Light;
pub use lookup::Lookup;
pub use machine::{Execution, Machine};
pub use name::Name;
pub use orders::Orders;
pub use place::{Location, Spot};
pub use pose::{Eye, Fov, Pose, lift};
pub use rows::Rows;
pub use sample::{Controller, HandSample, Haptic, Sample};
pub use shared::Shared;
pub use slot::{NoSuchSlot, Slot};
pub use solids::{Bulk, Solids};
pub use time::{GameTime, Span, Tick};
pub use wall::Wall;
pub use walls::Walls;
pub use waypoint::Waypoint;
pub use whole::Whole;
