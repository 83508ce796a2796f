use serde::{Deserialize, Serialize};
use sixfold_core::{Finger, GameTime, HandSample, Joints, Pose, Span, Vec3, Vec3Swizzles, lift};

use crate::windup::Windup;

/// Each pair is the threshold to begin a gesture, and the laxer one to keep it.
const PINCH_GAP: (f32, f32) = (0.02, 0.04);
const JUDGED_PINCH: (f32, f32) = (0.8, 0.6);
const CURLED: (f32, f32) = (0.66, 0.76);
const THUMB_DOWN: (f32, f32) = (0.7, 0.4);
/// A finger this straight belongs to an open hand.
const STRAIGHT: f32 = 0.88;
/// A thumb's tip this far from the middle of the index finger sticks out.
const THUMB_OUT: f32 = 0.055;
/// The cosine within which a palm faces something.
const FACING: f32 = 0.6;
/// How long a stroke counts as held, so that two hands needn't finish in the same frame.
const STROKE_LASTS: Span = Span::from_millis(200);

/// What a tracked hand can do. It does one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gesture {
    /// Thumb and index finger touch.
    Pinch,
    /// A pinch that began with the palm toward the face. It belongs to the system.
    SystemPinch,
    /// All four fingers are curled.
    Fist,
    /// A fist with the thumb stuck out downward.
    ThumbsDown,
    /// An open palm, held facing forward, is pushed.
    Push,
    /// An open palm, held facing up, is flicked up.
    Flick,
}

/// Reads one hand's joints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recogniser {
    pub(crate) gesture: Option<Gesture>,
    since: GameTime,
    push: Windup,
    flick: Windup,
}

impl Recogniser {
    /// `device` is what the device itself makes of those joints, which it knows better than we do.
    pub(crate) fn read(&mut self, joints: &Joints, device: &HandSample, head: Pose, now: GameTime) {
        let straightness = Finger::ALL.map(|finger| straightness(joints.finger(finger)));
        let fingers = || straightness[1..].iter().copied();
        let facing = -joints.palm.up();
        let ahead = head.heading().unit();

        // Strokes are measured from the head, so that walking makes none.
        let hand = joints.palm.position - head.position;
        let open = fingers().all(|finger| finger > STRAIGHT);
        let pushed =
            self.push.follow(open && facing.xz().dot(ahead) > FACING, hand, lift(ahead, 0.0), now);
        let flicked = self.flick.follow(open && facing.y > FACING, hand, Vec3::Y, now);

        let was = |gestures: &[Gesture]| self.gesture.is_some_and(|last| gestures.contains(&last));
        let limit = |(begin, keep), gestures: &[Gesture]| if was(gestures) { keep } else { begin };
        let curled = limit(CURLED, &[Gesture::Fist, Gesture::ThumbsDown]);
        let gap = joints.tip(Finger::Thumb).distance(joints.tip(Finger::Index));
        let pinches = [Gesture::Pinch, Gesture::SystemPinch];
        let pinching = match device.pinch {
            Some(pinch) => pinch > limit(JUDGED_PINCH, &pinches),
            None => gap < limit(PINCH_GAP, &pinches),
        };

        let gesture = if fingers().all(|finger| finger < curled) {
            let down = thumb_down(joints) > limit(THUMB_DOWN, &[Gesture::ThumbsDown]);
            Some(if down { Gesture::ThumbsDown } else { Gesture::Fist })
        } else if pinching {
            // A fist that opens passes through a pinch, which nobody meant.
            let unmeant = device.system_gesture
                || facing.dot(-hand.normalize_or_zero()) > FACING
                || was(&[Gesture::Fist]);
            let begun = if unmeant { Gesture::SystemPinch } else { Gesture::Pinch };
            if was(&pinches) { self.gesture } else { Some(begun) }
        } else if pushed || flicked {
            Some(if pushed { Gesture::Push } else { Gesture::Flick })
        } else {
            let lasts = was(&[Gesture::Push, Gesture::Flick]) && now - self.since < STROKE_LASTS;
            self.gesture.filter(|_| lasts)
        };
        if gesture != self.gesture {
            (self.gesture, self.since) = (gesture, now);
        }
    }
}

/// A finger's reach over its length: 1 when straight, and the same for hands of any size.
fn straightness(finger: &[Vec3]) -> f32 {
    let length: f32 = finger.windows(2).map(|bone| bone[0].distance(bone[1])).sum();
    finger[0].distance(finger[finger.len() - 1]) / length.max(f32::MIN_POSITIVE)
}

/// How far the thumb points down, up to 1, or 0 if it doesn't stick out.
fn thumb_down(joints: &Joints) -> f32 {
    let (tip, knuckle) = (joints.tip(Finger::Thumb), joints.finger(Finger::Thumb)[1]);
    let out = tip.distance(joints.finger(Finger::Index)[2]) > THUMB_OUT;
    if out { -(tip - knuckle).normalize_or_zero().y } else { 0.0 }
}
