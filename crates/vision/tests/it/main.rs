//! Vision against brute force, and as an actor.

mod actors;
mod brute_force;
mod meshes;
mod regions;

use sixfold_core::{Heading, Vec3};
use sixfold_vision::Viewer;

/// At the origin, facing north, with the default cone.
fn sentry() -> Viewer {
    Viewer::new("sentry", Vec3::ZERO, Heading::NORTH)
}
