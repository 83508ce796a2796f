//! Turns a tracked body and its buttons into gestures and intents.
//!
//! Each frame's [`Sample`](sixfold_core::Sample) goes in. Out come the intents that are held, the
//! presses, and the body as the game should see it: after the glide, snap turn and height of seated
//! play. Controllers, tracked hands and keys can all be used at any moment.
//!
//! ```
//! use sixfold_actor::Solo;
//! use sixfold_core::{HandShape, Intent, Pose, Side, Vec3};
//! use sixfold_input::{Devices, Facts, Output, Reader, Setup};
//!
//! let setup = Setup::default();
//! let mut input = Solo::new(&setup, Reader::new(&setup, Devices::Auto));
//!
//! let mut facts = Facts::default();
//! let pinch = HandShape::PINCH.joints(Side::Right, Pose::at(Vec3::new(0.2, 1.3, -0.4)));
//! facts.sample.hands.right.joints = Some(pinch.into());
//! let told = input.step(facts.sample.dt, &facts, &[]);
//! assert!(told.contains(&Output::Pressed(Intent::Portal)));
//! ```

mod actor;
mod buttons;
mod gesture;
mod hand;
mod messages;
mod rig;
mod setup;
mod state;
#[cfg(test)]
mod tests;
mod tiller;
mod wheel;
mod windup;

pub use actor::{Reader, Senses};
pub use gesture::Gesture;
pub use hand::Hand;
pub use messages::{Facts, Input, Output};
pub use setup::{Devices, Setup};
pub use state::State;
pub use wheel::Wheel;
