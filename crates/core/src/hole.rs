use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::{Direction, Hex, lift};

/// An open portal as things meet it: an upright hexagon across the middle of a platform.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hole {
    /// The centre of the platform that it stands on.
    pub entry: Vec3,
    /// The way through it. From behind, it is an empty frame.
    pub direction: Direction,
    /// The centre of the platform that it leads to, or `None` if that is in another zone.
    pub exit: Option<Vec3>,
}

impl Hole {
    /// From its middle to a corner. With this, the upright sides stand on the platform's corners.
    pub const RADIUS: f32 = 4.0 / 3.0;
    /// Its middle's height. The lower corner dips into the floor, and tall heads clear the upper edges.
    pub const MIDDLE: f32 = 1.27;

    /// Of its three parts.
    pub fn new(entry: Vec3, direction: Direction, exit: Option<Vec3>) -> Self {
        Self { entry, direction, exit }
    }

    /// The way through it, as a unit vector.
    pub fn forward(&self) -> Vec3 {
        lift(self.direction.unit(), 0.0)
    }

    /// What is added to the place of a thing that goes through.
    pub fn shift(&self) -> Option<Vec3> {
        self.exit.map(|exit| exit - self.entry)
    }

    /// Itself, and its other end as a hole that leads back.
    pub fn ends(self) -> impl Iterator<Item = Self> + Clone {
        let back =
            self.exit.map(|exit| Self::new(exit, self.direction.opposite(), Some(self.entry)));
        [self].into_iter().chain(back)
    }

    /// How far beyond its plane a point lies. Negative before it.
    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.entry).dot(self.forward())
    }

    /// Whether a point lies straight before or behind it.
    pub fn frames(&self, point: Vec3) -> bool {
        let offset = point - self.entry;
        let (across, up) = (self.direction.unit().perp_dot(offset.xz()), offset.y - Self::MIDDLE);
        // A cell on its side has the same shape.
        Hex::overhang(glam::Vec2::new(up, across) * (Hex::RADIUS / Self::RADIUS)) <= 0.0
    }

    /// The point at which a line goes in, if it does.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let (before, after) = (self.depth(from), self.depth(to));
        let met = (before < 0.0 && after >= 0.0).then(|| from.lerp(to, before / (before - after)));
        met.filter(|point| self.frames(*point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_goes_in_only_from_the_front_and_within_the_hexagon() {
        let hole = Hole::new(Vec3::new(5.0, 1.0, 0.0), Direction::N, None);
        let enters = |x: f32, y: f32, way: f32| {
            let middle = hole.entry + Vec3::new(x, y, 0.0);
            hole.crossing(middle + Vec3::Z * way, middle - Vec3::Z * way).is_some()
        };
        assert!(enters(0.0, 2.55, 1.0) && enters(1.14, 1.9, 1.0) && enters(0.0, 0.0, 1.0));
        assert!(!enters(0.0, 2.65, 1.0) && !enters(1.17, 1.3, 1.0) && !enters(0.8, 0.1, 1.0));
        assert!(!enters(0.0, 1.3, -1.0));
    }
}
