use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, HandSample, Intent, Intents, Joints, Pose, Shared, Span, Vec2};

use crate::buttons::{Buttons, is_gripped};
use crate::gesture::Recogniser;
use crate::{Devices, Gesture};

/// A gesture outlasts lost tracking by this long, and is then released.
const GRACE: Span = Span::from_millis(300);

/// One hand at present, with a controller or without.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hand {
    /// The palm or the controller, in the real room.
    pub real_palm: Option<Pose>,
    /// The joints of a bare hand, in the real room.
    pub real_joints: Option<Shared<Joints>>,
    pub(crate) buttons: Buttons,
    pub(crate) stick: Vec2,
    recogniser: Recogniser,
    seen: GameTime,
}

impl Hand {
    /// The gesture that it is making.
    pub fn gesture(&self) -> Option<Gesture> {
        self.recogniser.gesture
    }

    pub(crate) fn read(&mut self, hand: &HandSample, devices: Devices, head: Pose, now: GameTime) {
        let controller = hand.controller.filter(|_| devices != Devices::Hands).unwrap_or_default();
        let joints = hand.joints.as_ref().filter(|_| devices != Devices::Controllers);
        self.buttons = self.buttons.read(&controller);
        self.stick = if controller.stick.is_finite() { controller.stick } else { Vec2::ZERO };

        let sound = |joints: &&Shared<Joints>| {
            joints.palm.is_valid() && joints.points.iter().all(|point| point.is_finite())
        };
        let held = controller.pose.filter(|pose| pose.is_valid());
        let gripped = is_gripped(&controller);
        match joints.filter(sound).filter(|_| !gripped) {
            Some(joints) => {
                self.recogniser.read(joints, hand, head, now);
                (self.real_palm, self.real_joints) = (Some(joints.palm), Some(joints.clone()));
                self.seen = now;
            }
            None if gripped || now - self.seen > GRACE || self.real_joints.is_none() => {
                (self.real_palm, self.real_joints) = (held, None);
                self.recogniser = Recogniser::default();
            }
            None => {}
        }
    }

    pub(crate) fn main_intents(&self) -> Intents {
        let makes = |gesture| self.gesture() == Some(gesture);
        held([
            (Intent::Portal, self.buttons.trigger || makes(Gesture::Pinch)),
            (Intent::Interact, self.buttons.grip || makes(Gesture::Fist)),
            (Intent::Jump, self.buttons.lower),
            (Intent::Cast, self.buttons.upper || makes(Gesture::Push)),
            (Intent::Pause, self.buttons.menu),
        ])
    }

    pub(crate) fn other_intents(&self) -> Intents {
        let makes = |gesture| self.gesture() == Some(gesture);
        held([
            (Intent::Rewind, self.buttons.trigger || makes(Gesture::Pinch)),
            (Intent::Pause, self.buttons.menu || self.buttons.upper || makes(Gesture::ThumbsDown)),
        ])
    }
}

fn held<const N: usize>(intents: [(Intent, bool); N]) -> Intents {
    intents.into_iter().filter_map(|(intent, down)| down.then_some(intent)).collect()
}
