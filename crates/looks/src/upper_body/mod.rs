//! A person's trunk and arms, from their head and hands alone. It remembers nothing, so a frame that is
//! loaded or rewound has the same body.

#[cfg(test)]
mod bvh;
#[cfg(test)]
mod tests;

use sixfold_core::{Body, Pose, Side, Sides, Vec3, lift};

use crate::limb::joint;

/// The measures, in metres, of an average adult whose eyes are 1.6 m high.
const UPPER_ARM: f32 = 0.29;
const FOREARM: f32 = 0.25;
const HALF_SHOULDERS: f32 = 0.16;
/// From between the eyes to where the head turns, and from there down to between the shoulders.
const SKULL: Vec3 = Vec3::new(0.0, -0.09, 0.08);
const NECK: f32 = 0.12;
const BACK: f32 = 0.5;
/// From the palm to the wrist, as in a hand's joints.
const PALM: f32 = 0.055;

/// The share of the head's tilt that the trunk has too.
const LEANING: f32 = 0.5;
/// How strongly the line between the arms turns the chest, beside the head, for each metre of it.
const TURNING: f32 = 3.0;
/// How much of a bend of the wrist is taken out by moving the elbow. It bends less easily sideways than
/// toward the palm or the back of the hand.
const STIFFNESS: [f32; 2] = [0.9, 0.7];
/// How far a shoulder can shrug or reach.
const SHRUG: f32 = 0.08;

/// The joints of a trunk and its arms.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UpperBody {
    /// Between the shoulders.
    pub neck: Vec3,
    /// The bottom of the spine.
    pub hips: Vec3,
    /// The shoulders.
    pub shoulders: Sides<Vec3>,
    /// The elbows. That of a hand which isn't tracked hangs down.
    pub elbows: Sides<Vec3>,
    /// The wrists, likewise.
    pub wrists: Sides<Vec3>,
}

impl UpperBody {
    /// For somebody whose eyes are that high when they stand, though they may now sit or crouch.
    pub fn solve(body: &Body, eye_height: f32) -> Self {
        let (head, size) = (body.head, eye_height / Body::HEAD_HEIGHT);
        let up = Vec3::Y.lerp(head.up(), LEANING).normalize_or(Vec3::Y);
        // Where each elbow would be if its wrist were straight.
        let straight = |palm: Pose| palm.transform(Vec3::Z * (PALM + FOREARM * size));
        let across = body.hands.right.zip(body.hands.left).map(|(a, b)| straight(a) - straight(b));
        let across = across.unwrap_or_default().with_y(0.0) * TURNING / size;
        let facing = lift(head.heading().unit().perp(), 0.0);
        // Crossed arms don't turn anybody round.
        let across = across - facing * across.dot(facing).min(0.0);
        let right = (facing + across).reject_from_normalized(up).normalize_or(facing);
        let back = right.cross(up);

        let neck = head.transform(SKULL * size) + (back * 0.03 - up * NECK) * size;
        let hips = neck - up.midpoint(Vec3::Y) * BACK * size;
        let arms = Sides::from_fn(|side: Side| {
            let out = right * side.sign();
            let shoulder = neck + out * HALF_SHOULDERS * size;
            let elbow = shoulder + (out * 0.04 - Vec3::Y * UPPER_ARM) * size;
            let hanging = [shoulder, elbow, elbow - (Vec3::Y + back * 0.3) * FOREARM * size];
            let pole = out * 0.2 + back * 0.5 - up;
            body.hands[side].map_or(hanging, |palm| arm(shoulder, palm, pole, size))
        });
        let [shoulders, elbows, wrists] = [0, 1, 2].map(|at| Sides::from_fn(|side| arms[side][at]));
        Self { neck, hips, shoulders, elbows, wrists }
    }
}

/// A shoulder, an elbow and a wrist. The elbow starts where it would rest, and moves to ease the wrist.
/// The shoulder then gives way to it.
fn arm(shoulder: Vec3, palm: Pose, pole: Vec3, size: f32) -> [Vec3; 3] {
    let (wrist, bones) = (palm.transform(Vec3::Z * PALM), [UPPER_ARM * size, FOREARM * size]);
    let resting = joint([shoulder, wrist], bones, pole);
    let forearm = palm.orientation.inverse() * (resting - wrist).normalize_or_zero();
    // A hand that is bent right back, as a controller can be, says nothing of its arm.
    let trust = (forearm.z * 2.0 + 0.4).clamp(0.0, 1.0);
    let eased = forearm * Vec3::new(1.0 - STIFFNESS[0] * trust, 1.0 - STIFFNESS[1] * trust, 1.0);
    let eased = forearm.lerp(eased.with_z(eased.z.max(0.4)), trust).normalize_or(forearm);
    let wanted = wrist + palm.orientation * eased * bones[1];
    let shrug = wanted + (shoulder - wanted).normalize_or_zero() * bones[0] - shoulder;
    let shoulder = shoulder + shrug.clamp_length_max(SHRUG * size);
    // The pole is kept in, so that the elbow doesn't spin where the hand leaves it no side to choose.
    [shoulder, joint([shoulder, wrist], bones, wanted - shoulder + pole * 0.02), wrist]
}
