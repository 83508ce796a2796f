//! The hand that holds a rewind also steers it.
//!
//! It goes by height, which neither turning nor walking changes, and which keeps a hand on the
//! wheel's petal.

use serde::{Deserialize, Serialize};
use sixfold_core::{Intent, Intents, Vec3};

/// From one speed to the next, in metres.
const NOTCH: f32 = 0.08;
/// The hand must go this share of the way to the next notch, so that it doesn't chatter.
const CLICK: f32 = 0.75;
/// There is one speed below the first, and there are four above it.
const NOTCHES: std::ops::RangeInclusive<i8> = -1..=4;
/// A hand that is pushed this far through the wheel, in metres, marks the rewind.
const THRUST: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tiller {
    /// Where the hand was as the rewind began, from the head.
    from: Vec3,
    notch: i8,
}

impl Tiller {
    pub(crate) fn new(hand: Vec3) -> Self {
        Self { from: hand, notch: 0 }
    }

    /// The press for the next notch, if the hand has reached it. `held` is what was down in the last
    /// frame, since a press must be let go before the next.
    pub(crate) fn steer(&mut self, hand: Vec3, held: Intents) -> Option<Intent> {
        let beyond = (hand.y - self.from.y) / NOTCH - f32::from(self.notch);
        let (step, intent) = if beyond > 0.0 { (1, Intent::Slower) } else { (-1, Intent::Faster) };
        let next = self.notch.saturating_add(step);
        (beyond.abs() > CLICK && NOTCHES.contains(&next) && !held.has(intent)).then(|| {
            self.notch = next;
            intent
        })
    }

    pub(crate) fn is_thrust(&self, hand: Vec3, ahead: Vec3) -> bool {
        (hand - self.from).dot(ahead) > THRUST
    }
}
