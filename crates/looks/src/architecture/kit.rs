use sixfold_scene::Colour;

use super::mason::{Mason, Stuff};

/// What a style builds with, and what it builds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kit {
    /// It is never red or pink, on which a guard's cone would be lost.
    pub(super) paving: Stuff,
    pub(super) pier: Stuff,
    pub(super) wall: Stuff,
    pub(super) trim: Stuff,
    /// The palette's stone.
    pub(super) stone: Colour,
    /// One lot of a side. Nothing reaches more than 2 m into the zone.
    pub(super) front: fn(&mut Mason<'_>),
    /// A corner, likewise.
    pub(super) tower: fn(&mut Mason<'_>),
    /// Something in the depths, all of it below the ground of its lot. Its top is not flat, so nobody
    /// takes it for a platform.
    pub(super) hollow: fn(&mut Mason<'_>),
    /// Something on the skyline, about as high as its lot is wide.
    pub(super) landmark: fn(&mut Mason<'_>),
}
