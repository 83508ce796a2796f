//! Vision against brute force, and as an actor.

mod actors;
mod beams;
mod brute_force;
mod meshes;
mod regions;
mod surroundings;

use sixfold_actor::Solo;
use sixfold_core::{Heading, Span, Vec3};
use sixfold_vision::{Exact, Raycast, Setup, Viewer, Vision};

const DT: Span = Span::from_millis(10);

fn both() -> [Solo<Vision>; 2] {
    let setup = Setup::default();
    [Solo::new(&setup, Exact::new(&setup)), Solo::new(&setup, Raycast::new(&setup))]
}

/// At the origin, facing north, with the default cone.
fn sentry() -> Viewer {
    Viewer::new("sentry", Vec3::ZERO, Heading::NORTH)
}
