use std::ops::Mul;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::Heading;

/// Raises a point on the floor to a height. `.xz()` is the way back.
pub fn lift(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

/// A place and a rotation. Unrotated, a thing looks along -z with +y up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Where it is.
    pub position: Vec3,
    /// How it is turned.
    pub orientation: Quat,
}

impl Pose {
    /// At the origin, facing north.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// At a place, turned as given.
    pub const fn new(position: Vec3, orientation: Quat) -> Self {
        Self { position, orientation }
    }

    /// At a place, facing north.
    pub const fn at(position: Vec3) -> Self {
        Self::new(position, Quat::IDENTITY)
    }

    /// At a place, looking along a heading, pitched upward by that many degrees.
    pub fn looking(position: Vec3, heading: Heading, pitch: f32) -> Self {
        Self::new(position, heading.rotation() * Quat::from_rotation_x(pitch.to_radians()))
    }

    /// The way it looks.
    pub fn forward(self) -> Vec3 {
        self.orientation * Vec3::NEG_Z
    }

    /// Its own up.
    pub fn up(self) -> Vec3 {
        self.orientation * Vec3::Y
    }

    /// Its own right.
    pub fn right(self) -> Vec3 {
        self.orientation * Vec3::X
    }

    /// The way it faces on the floor, also when it looks straight up or down.
    pub fn heading(self) -> Heading {
        let forward = self.forward();
        // Near the poles the gaze has no heading, but the top of the head has.
        let steep = forward.y.abs() > 0.999;
        let along = if steep { self.up() * -forward.y } else { forward };
        Heading::of(along.xz()).unwrap_or_default()
    }

    /// Degrees above the horizon.
    pub fn pitch(self) -> f32 {
        libm::asinf(self.forward().y.clamp(-1.0, 1.0)).to_degrees()
    }

    /// Moved without turning.
    pub fn shifted(self, by: Vec3) -> Self {
        Self::new(self.position + by, self.orientation)
    }

    /// Takes a point from this pose's own frame to the frame that the pose is given in.
    pub fn transform(self, point: Vec3) -> Vec3 {
        self.position + self.orientation * point
    }

    /// The pose that undoes this one.
    pub fn inverse(self) -> Self {
        let back = self.orientation.conjugate();
        Self::new(back * -self.position, back)
    }

    /// Whether it is finite and its rotation has unit length.
    pub fn is_valid(self) -> bool {
        self.position.is_finite() && (self.orientation.length_squared() - 1.0).abs() < 0.01
    }
}

/// `outer * inner` places a pose that is given in `outer`'s own frame.
impl Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self::new(self.transform(inner.position), self.orientation * inner.orientation)
    }
}

/// A field of view: the angle of each side from straight ahead, in radians. As in OpenXR, `left`
/// and `down` are usually negative.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fov {
    /// The left side.
    pub left: f32,
    /// The right side.
    pub right: f32,
    /// The top.
    pub up: f32,
    /// The bottom.
    pub down: f32,
}

impl Fov {
    /// Centred, and that many degrees wide and high.
    pub fn symmetric(horizontal: f32, vertical: f32) -> Self {
        let (right, up) = (horizontal.to_radians() / 2.0, vertical.to_radians() / 2.0);
        Self { left: -right, right, up, down: -up }
    }

    /// Centred, that many degrees high, and as wide as suits a picture of so many pixels.
    pub fn of_picture(vertical: f32, [width, height]: [u32; 2]) -> Self {
        let up = vertical.to_radians() / 2.0;
        let right = libm::atanf(libm::tanf(up) * width.max(1) as f32 / height.max(1) as f32);
        Self { left: -right, right, up, down: -up }
    }
}

/// 90 by 90 degrees.
impl Default for Fov {
    fn default() -> Self {
        Self::symmetric(90.0, 90.0)
    }
}

/// An eye: where it is and how wide it sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Eye {
    /// Its place and direction.
    pub pose: Pose,
    /// Its field of view.
    pub fov: Fov,
}

impl Eye {
    /// This eye, given relative to a head, in the frame that the head is given in.
    pub fn on(self, head: Pose) -> Self {
        Self { pose: head * self.pose, fov: self.fov }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heading_survives_looking_straight_up_or_down() {
        for pitch in [-90.0, -89.0, 0.0, 45.0, 90.0] {
            let pose = Pose::looking(Vec3::ZERO, Heading::new(250.0), pitch);
            assert!((pose.heading().degrees() - 250.0).abs() < 0.01, "pitch {pitch}");
        }
    }

    #[test]
    fn the_inverse_undoes_a_pose() {
        let pose = Pose::looking(Vec3::new(1.0, 2.0, 3.0), Heading::new(70.0), 20.0);
        assert!(pose.inverse().transform(pose.transform(Vec3::X)).abs_diff_eq(Vec3::X, 1e-5));
    }

    #[test]
    fn an_all_zero_rotation_is_not_valid() {
        assert!(!Pose::new(Vec3::ZERO, Quat::from_array([0.0; 4])).is_valid());
    }
}
