use serde::{Deserialize, Serialize};
use sixfold_core::{Intent, Pose, Vec2, Vec3};

/// A hand must come this much closer to the centre to leave a petal than it went to enter it.
const HYSTERESIS: f32 = 0.02;

/// A small panel of the other intents around the main hand, so that one hand is enough. Moving
/// the hand onto a petal holds that intent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wheel {
    /// Its centre in the game's room. It is upright, and its +z faces the player.
    pub pose: Pose,
    /// The petal that the hand is on.
    pub chosen: Option<Intent>,
}

impl Wheel {
    /// From the centre to where the petals begin.
    pub const HUB: f32 = 0.07;
    /// Each intent, and its direction from the centre: x to the right and y up.
    pub const PETALS: [(Intent, Vec2); 4] = [
        (Intent::Jump, Vec2::Y),
        (Intent::Cast, Vec2::X),
        (Intent::Pause, Vec2::NEG_Y),
        (Intent::Rewind, Vec2::NEG_X),
    ];

    pub(crate) fn open(hand: Vec3, head: Pose) -> Self {
        Self { pose: Pose::looking(hand, head.heading(), 0.0), chosen: None }
    }

    /// A chosen petal is kept until the hand is back at the hub, so a sweep can't press another.
    pub(crate) fn follow(&mut self, hand: Vec3) {
        let offset = self.pose.inverse().transform(hand).truncate();
        if offset.length() < Self::HUB - HYSTERESIS {
            self.chosen = None;
        } else if offset.length() > Self::HUB && self.chosen.is_none() {
            let nearest =
                Self::PETALS.iter().max_by(|a, b| a.1.dot(offset).total_cmp(&b.1.dot(offset)));
            self.chosen = nearest.map(|petal| petal.0);
        }
    }
}
