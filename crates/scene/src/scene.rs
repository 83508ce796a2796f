use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use sixfold_core::{Heading, Light, Pose, Shared, Span, lift};
use sixfold_model::Model;

use crate::{Batch, Layer, Sky};

/// Everything that one frame shows. The eyes are not part of it, so it can be drawn again from a
/// fresher pose.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The world that the head is in.
    pub here: World,
    /// A view into another.
    pub portal: Option<Portal>,
    /// What the player brings along, in room coordinates. It shows on both sides of a portal.
    pub room: Layer,
    /// Where the real room lies in the game's. Eyes are given in the real one, which seated play
    /// moves and turns.
    pub rig: Pose,
    /// The game time, for [`Clock::Game`](crate::Clock).
    pub game_time: Span,
    /// The time that never stops, for [`Clock::Live`](crate::Clock).
    pub live_time: Span,
    /// How far the view has faded to black, from 0 to 1. What is drawn on top stays.
    pub fade: f32,
    /// How far the view has narrowed, from 0 to 1.
    pub vignette: f32,
    /// Models that later frames may show. They go to the GPU now, so that those frames don't wait.
    pub stock: Vec<Arc<Model>>,
}

/// A place, in its own coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct World {
    /// Where the origin of the room lies in it. The room is never turned.
    pub room: Vec3,
    /// Its sky, light and fog.
    pub sky: Sky,
    /// What never changes.
    pub batches: Vec<Shared<Batch>>,
    /// What seldom changes. It costs a frame as little as the batches do, while it is the very same
    /// list, but casts shadows as what moves does. Its meshes are not drawn.
    pub fixtures: Shared<Vec<Shared<Batch>>>,
    /// What this frame adds.
    pub layer: Layer,
    /// Each lights all that is within its radius, as measured on the floor, and nothing further.
    /// Only the first [`MOST_LAMPS`](Self::MOST_LAMPS) do.
    pub lamps: Vec<Light>,
}

impl World {
    /// How many of its lamps give light.
    pub const MOST_LAMPS: usize = 16;
}

/// An opening between two worlds. An eye that has passed through it is in the world beyond, and
/// looks back into this one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Portal {
    /// The opening, in room coordinates.
    pub aperture: Aperture,
    /// The world on its other side.
    pub beyond: World,
}

impl Portal {
    /// Through that opening into that world.
    pub fn new(aperture: Aperture, beyond: World) -> Self {
        Self { aperture, beyond }
    }
}

/// An upright hexagon with a corner at the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aperture {
    /// Its middle.
    pub centre: Vec3,
    /// The way through it, from here to beyond.
    pub heading: Heading,
    /// From the middle to a corner.
    pub radius: f32,
}

impl Aperture {
    /// The way through it, as a unit vector.
    pub fn forward(&self) -> Vec3 {
        lift(self.heading.unit(), 0.0)
    }

    /// The right of someone who goes through it, as a unit vector.
    pub fn right(&self) -> Vec3 {
        lift(self.heading.unit().perp(), 0.0)
    }

    /// How far beyond its plane a point lies. Negative on this side.
    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.centre).xz().dot(self.heading.unit())
    }

    /// Its corners, clockwise from the top as seen from this side.
    pub fn corners(&self) -> [Vec3; 6] {
        std::array::from_fn(|corner| {
            let out = Heading::new(60.0 * corner as f32).unit() * self.radius;
            self.centre + self.right() * out.x - Vec3::Y * out.y
        })
    }

    /// Whether a point lies straight before or behind the opening.
    pub fn frames(&self, point: Vec3) -> bool {
        const COS_30: f32 = 0.866_025_4;
        let offset = point - self.centre;
        let (across, up) = (offset.dot(self.right()).abs(), offset.y.abs());
        across.max(across / 2.0 + up * COS_30) <= self.radius * COS_30
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_aperture_frames_all_up_to_its_corners_and_no_further() {
        let aperture = Aperture { centre: Vec3::ONE, heading: Heading::new(240.0), radius: 1.3 };
        let corners = aperture.corners();
        assert!(corners[0].abs_diff_eq(Vec3::new(1.0, 2.3, 1.0), 1e-6));
        for edge in (0..6).flat_map(|n| [corners[n], corners[n].midpoint(corners[(n + 1) % 6])]) {
            assert!(aperture.frames(aperture.centre.lerp(edge, 0.99) + aperture.forward()));
            assert!(!aperture.frames(aperture.centre.lerp(edge, 1.01)));
        }
    }
}
