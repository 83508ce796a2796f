use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Pose, Side};

/// A finger of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finger {
    /// The thumb.
    Thumb,
    /// The index finger.
    Index,
    /// The middle finger.
    Middle,
    /// The ring finger.
    Ring,
    /// The little finger.
    Little,
}

impl Finger {
    /// From thumb to little finger.
    pub const ALL: [Self; 5] = [Self::Thumb, Self::Index, Self::Middle, Self::Ring, Self::Little];

    fn joints(self) -> std::ops::Range<usize> {
        let end = 6 + 5 * self as usize;
        if self == Self::Thumb { 2..end } else { end - 5..end }
    }
}

/// The joints of a tracked hand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joints {
    /// The palm: the fingers point along its -z, and the back of the hand faces +y.
    pub palm: Pose,
    /// Every joint in OpenXR's order (palm, wrist, then each finger from its root to its tip), in
    /// the frame that `palm` is given in.
    pub points: [Vec3; Self::COUNT],
}

impl Joints {
    /// The number of joints.
    pub const COUNT: usize = 26;

    /// The wrist.
    pub fn wrist(&self) -> Vec3 {
        self.points[1]
    }

    /// A finger's joints from its root near the wrist to its tip: four for a thumb, else five.
    pub fn finger(&self, finger: Finger) -> &[Vec3] {
        &self.points[finger.joints()]
    }

    /// A fingertip.
    pub fn tip(&self, finger: Finger) -> Vec3 {
        self.points[finger.joints().end - 1]
    }

    /// The same hand, given in the frame that `frame` is given in.
    pub fn placed(&self, frame: Pose) -> Self {
        Self { palm: frame * self.palm, points: self.points.map(|point| frame.transform(point)) }
    }
}

/// How a hand is held, from which its [`Joints`] follow: for simulated and animated hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HandShape {
    /// From thumb to little finger: 0 is straight and 1 is fully curled.
    pub curls: [f32; 5],
    /// How far the thumb has moved to the tip of the index finger, from 0 to 1.
    pub pinch: f32,
}

impl HandShape {
    /// Flat and open.
    pub const OPEN: Self = Self { curls: [0.0; 5], pinch: 0.0 };
    /// At ease, making no gesture.
    pub const RELAXED: Self = Self { curls: [0.2, 0.25, 0.3, 0.35, 0.4], pinch: 0.0 };
    /// Thumb and index finger touching.
    pub const PINCH: Self = Self { curls: [0.3, 0.55, 0.15, 0.1, 0.05], pinch: 1.0 };
    /// A fist, with the thumb over the fingers.
    pub const FIST: Self = Self { curls: [1.0; 5], pinch: 0.0 };
    /// A fist with the thumb stuck out.
    pub const THUMB_OUT: Self = Self { curls: [0.0, 1.0, 1.0, 1.0, 1.0], pinch: 0.0 };

    /// Part of the way to another shape.
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * amount;
        let curls = std::array::from_fn(|finger| mix(self.curls[finger], other.curls[finger]));
        Self { curls, pinch: mix(self.pinch, other.pinch) }
    }

    /// The joints of an adult's hand in this shape.
    pub fn joints(self, side: Side, palm: Pose) -> Joints {
        let mut points = [Vec3::ZERO; Joints::COUNT];
        points[1] = Vec3::new(0.0, 0.0, 0.055);
        for finger in &Finger::ALL[1..] {
            let curl = self.curls[*finger as usize];
            points[finger.joints()].copy_from_slice(&right_finger(*finger, curl));
        }
        let index_tip = points[Finger::Index.joints().end - 1];
        points[Finger::Thumb.joints()].copy_from_slice(&self.right_thumb(index_tip));
        let mirror = Vec3::new(side.sign(), 1.0, 1.0);
        Joints { palm, points: points.map(|point| palm.transform(point * mirror)) }
    }

    fn right_thumb(self, index_tip: Vec3) -> [Vec3; 4] {
        let root = Vec3::new(-0.022, -0.008, 0.035);
        let (out, tucked) = (Vec3::new(-0.108, -0.015, -0.012), Vec3::new(-0.008, -0.05, -0.03));
        let touching = index_tip + Vec3::new(-0.003, -0.003, 0.006);
        let tip = out.lerp(tucked, self.curls[0]).lerp(touching, self.pinch);
        // The slack of a thumb that isn't stretched out bows it away from the palm.
        let bow =
            Vec3::NEG_X * (root.distance(out) - root.distance(tip) + 0.03 * self.curls[0]).max(0.0);
        [root, root.lerp(tip, 0.4) + bow * 0.55, root.lerp(tip, 0.72) + bow * 0.5, tip]
    }
}

fn right_finger(finger: Finger, curl: f32) -> [Vec3; 5] {
    const BONES: [(f32, f32); 3] = [(0.043, 85.0), (0.026, 100.0), (0.022, 60.0)];
    let (x, z, size) = match finger {
        Finger::Thumb | Finger::Index => (-0.025, -0.038, 0.95),
        Finger::Middle => (-0.003, -0.04, 1.03),
        Finger::Ring => (0.017, -0.035, 0.97),
        Finger::Little => (0.035, -0.026, 0.78),
    };
    let mut points = [Vec3::new(x * 0.5, 0.0, 0.03); 5];
    points[1] = Vec3::new(x, 0.0, z);
    let mut turn = Quat::from_rotation_y(-x * 3.0 * (1.0 - curl));
    for (bone, (length, full_bend)) in BONES.into_iter().enumerate() {
        turn *= Quat::from_rotation_x(-(full_bend * curl).to_radians());
        points[bone + 2] = points[bone + 1] + turn * Vec3::NEG_Z * length * size;
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gap(shape: HandShape) -> f32 {
        let joints = shape.joints(Side::Left, Pose::IDENTITY);
        joints.tip(Finger::Thumb).distance(joints.tip(Finger::Index))
    }

    #[test]
    fn a_pinch_brings_the_fingertips_together() {
        assert!(gap(HandShape::PINCH) < 0.01);
        assert!(gap(HandShape::RELAXED) > 0.06);
    }

    #[test]
    fn the_thumb_of_a_palm_down_right_hand_is_on_the_left() {
        assert!(HandShape::OPEN.joints(Side::Right, Pose::IDENTITY).tip(Finger::Thumb).x < -0.05);
        assert!(HandShape::OPEN.joints(Side::Left, Pose::IDENTITY).tip(Finger::Thumb).x > 0.05);
    }
}
