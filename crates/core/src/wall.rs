use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A thin upright wall, or a shut gate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    /// One end, as x and z.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
    /// The height of its foot.
    pub base: f32,
    /// The height of its top.
    pub top: f32,
}

impl Wall {
    /// The height of a wall that a level gives none.
    pub const HEIGHT: f32 = 2.5;
    /// From its line to its face, as loose things feel it. With the smallest ball's radius, this is
    /// more than the fastest travels in a step.
    pub const HALF_THICKNESS: f32 = 0.05;

    /// A wall of the usual height that stands at zero.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self { from: from.into(), to: to.into(), base: 0.0, top: Self::HEIGHT }
    }

    /// How far along the line from `start` to `end`, from 0 to 1, it meets this wall as seen from
    /// above. Touching counts; running alongside does not.
    pub fn crossing(&self, start: Vec2, end: Vec2) -> Option<f32> {
        let (line, wall) = ((end - start).as_dvec2(), (self.to - self.from).as_dvec2());
        let to_wall = (self.from - start).as_dvec2();
        let skew = line.perp_dot(wall);
        let (along_line, along_wall) =
            (to_wall.perp_dot(wall) / skew, to_wall.perp_dot(line) / skew);
        // Parallel lines divide by zero, and neither NaN nor infinity is in range.
        ((0.0..=1.0).contains(&along_line) && (0.0..=1.0).contains(&along_wall))
            .then_some(along_line as f32)
    }

    /// Whether the line between two points passes through this wall, between its foot and top.
    pub fn stops(&self, start: Vec3, end: Vec3) -> bool {
        self.crossing(start.xz(), end.xz())
            .is_some_and(|along| (self.base..self.top).contains(&start.lerp(end, along).y))
    }

    /// The point of the wall that is closest to a point on the floor.
    pub fn closest(&self, point: Vec2) -> Vec2 {
        let wall = self.to - self.from;
        let along = (point - self.from).dot(wall) / wall.length_squared().max(f32::MIN_POSITIVE);
        self.from + wall * along.clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_meets_a_wall_only_between_its_ends() {
        let wall = Wall::new([-1.0, -1.0], [1.0, -1.0]);
        assert_eq!(wall.crossing(Vec2::ZERO, Vec2::new(0.0, -4.0)), Some(0.25));
        assert_eq!(wall.crossing(Vec2::new(2.0, 0.0), Vec2::new(2.0, -4.0)), None);
        assert_eq!(wall.crossing(Vec2::new(-3.0, -1.0), Vec2::new(3.0, -1.0)), None);
    }

    #[test]
    fn a_line_over_the_top_is_not_stopped() {
        let wall = Wall { top: 1.2, ..Wall::new([-1.0, -1.0], [1.0, -1.0]) };
        assert!(wall.stops(Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.0, 1.0, -2.0)));
        assert!(!wall.stops(Vec3::new(0.0, 1.6, 0.0), Vec3::new(0.0, 1.0, -2.0)));
    }
}
