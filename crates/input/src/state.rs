use serde::{Deserialize, Serialize};
use sixfold_core::{Body, Intent, Intents, Pose, Side, Sides, Vec3};

use crate::rig::Rig;
use crate::tiller::Tiller;
use crate::{Hand, Wheel};

/// The player's body and buttons at present. Poses are in the game's room, which seated play and
/// recentring move within the real one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// The intents that are held.
    pub held: Intents,
    /// Whether the game has the system's focus.
    pub focused: bool,
    /// Whether the head is tracked.
    pub tracked: bool,
    /// The hands.
    pub hands: Sides<Hand>,
    /// The wheel of intents, while it is open.
    pub wheel: Option<Wheel>,
    /// The last good pose of the head, in the real room.
    pub real_head: Pose,
    pub(crate) rig: Rig,
    /// The intents that were down when focus came back. They count once they have been let go.
    pub(crate) stale: Intents,
    /// When `interact` went down with nothing to act on.
    pub(crate) idle_grip: Option<sixfold_core::GameTime>,
    /// While a hand holds a rewind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tiller: Option<Tiller>,
}

impl State {
    /// Where the real room lies in the game's: `rig() * pose` places a pose that a device gave.
    pub fn rig(&self) -> Pose {
        self.rig.pose()
    }

    /// The height of the real eyes, if they are being brought to a standing height.
    pub fn eye_height(&self) -> Option<f32> {
        self.rig.eye_height
    }

    /// From 0 to 1: whether the sticks are carrying a seated player, for a vignette to follow.
    pub fn gliding(&self) -> f32 {
        self.rig.gliding
    }

    /// Whether the main hand is really closed on what it carries. Unlike `held`, this counts a grip
    /// that has lasted through the system's menu, and not one that works the wheel.
    pub fn grips(&self) -> bool {
        (self.held | self.stale).has(Intent::Interact) && self.wheel.is_none()
    }

    /// How far the player has really moved a hand since an earlier state, along the axes of the
    /// game's room. A glide, a snap turn or a change of what tracks the hand is no part of that.
    pub fn hand_motion(&self, earlier: &Self, side: Side) -> Vec3 {
        let [(now, tracker), (then, earlier_tracker)] = [self, earlier].map(|state| {
            let hand = &state.hands[side];
            let place = hand.real_palm.unwrap_or(state.real_head).position;
            (place, [state.tracked, hand.real_palm.is_some(), hand.real_joints.is_some()])
        });
        if tracker == earlier_tracker { self.rig().orientation * (now - then) } else { Vec3::ZERO }
    }

    /// The head and the palms.
    pub fn body(&self) -> Body {
        let rig = self.rig();
        let hands = Sides::from_fn(|side| self.hands[side].real_palm.map(|palm| rig * palm));
        Body { head: rig * self.real_head, hands }
    }
}

impl Default for State {
    fn default() -> Self {
        Self {
            held: Intents::NONE,
            focused: true,
            tracked: true,
            hands: Sides::default(),
            wheel: None,
            real_head: Body::default().head,
            rig: Rig::default(),
            stale: Intents::NONE,
            idle_grip: None,
            tiller: None,
        }
    }
}
