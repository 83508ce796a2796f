use glam::{Quat, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Compass degrees, from 0 up to 360: 0 is north and 90 is east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "f32", into = "f32")]
pub struct Heading(f32);

impl Heading {
    /// Toward -z.
    pub const NORTH: Self = Self(0.0);

    /// Any number of degrees, wrapped.
    #[inline]
    pub fn new(degrees: f32) -> Self {
        // The remainder is a call into a library, and most angles are within a turn.
        let within = if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 };
        let wrapped = if within < 0.0 { within + 360.0 } else { within };
        // A tiny negative angle rounds up to 360, and adding zero turns -0 into 0.
        Self(if wrapped >= 360.0 { 0.0 } else { wrapped + 0.0 })
    }

    /// The heading of a vector on the floor, or `None` if it has no length.
    pub fn of(vector: Vec2) -> Option<Self> {
        (vector.length_squared() > 1e-12)
            .then(|| Self::new(libm::atan2f(vector.x, -vector.y).to_degrees()))
    }

    /// In degrees.
    pub fn degrees(self) -> f32 {
        self.0
    }

    /// As a unit vector on the floor.
    pub fn unit(self) -> Vec2 {
        let (sin, cos) = libm::sincosf(self.0.to_radians());
        Vec2::new(sin, -cos)
    }

    /// The rotation that turns north into this heading.
    pub fn rotation(self) -> Quat {
        Quat::from_rotation_y(-self.0.to_radians())
    }

    /// Turned clockwise by that many degrees.
    pub fn turned(self, degrees: f32) -> Self {
        Self::new(self.0 + degrees)
    }

    /// The shorter turn to another heading, in degrees: clockwise is positive, up to 180.
    #[inline]
    pub fn turn_to(self, other: Self) -> f32 {
        let turn = Self::new(other.0 - self.0).0;
        if turn > 180.0 { turn - 360.0 } else { turn }
    }
}

impl From<f32> for Heading {
    fn from(degrees: f32) -> Self {
        Self::new(degrees)
    }
}

impl From<Heading> for f32 {
    fn from(heading: Heading) -> Self {
        heading.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shorter_turn_crosses_north() {
        assert_eq!(Heading::new(350.0).turn_to(Heading::new(10.0)), 20.0);
        assert_eq!(Heading::new(10.0).turn_to(Heading::new(350.0)), -20.0);
    }

    #[test]
    fn a_hair_west_of_north_is_below_360() {
        assert_eq!(Heading::new(-1e-9), Heading::NORTH);
    }

    #[test]
    fn east_is_plus_x() {
        assert_eq!(Heading::of(Vec2::X), Some(Heading::new(90.0)));
        let forward = Heading::new(90.0).rotation() * glam::Vec3::NEG_Z;
        assert!(forward.abs_diff_eq(glam::Vec3::X, 1e-6));
    }
}
