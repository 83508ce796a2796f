//! The simulated body.

use std::f32::consts::{FRAC_PI_2, PI};

use sixfold_core::{
    Body, Controller, HandSample, HandShape, Intents, Pose, Quat, Sample, Side, Sides, Span, Vec2,
    Vec3,
};
use sixfold_sim::Config;

use super::file;

/// Where the main hand rests, from the head.
const REST: Vec3 = Vec3::new(0.0, 0.0, -0.4);

#[derive(Clone)]
pub(super) struct Puppet {
    pub(super) head: Pose,
    pub(super) hands: Sides<Hand>,
    pub(super) keys: Intents,
    pub(super) focused: bool,
    pub(super) tracked: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Hand {
    /// From the head, along its heading. `None` until a step has placed it.
    pub(super) offset: Option<Vec3>,
    pub(super) pose: file::Pose,
    pub(super) stick: Vec2,
}

impl Puppet {
    pub(super) fn new() -> Self {
        let hand = Hand { offset: None, pose: file::Pose::None, stick: Vec2::ZERO };
        let (head, hands) = (Body::default().head, Sides::from_fn(|_| hand));
        Self { head, hands, keys: Intents::NONE, focused: true, tracked: true }
    }

    /// Where a hand is, or would be if it were raised.
    pub(super) fn offset(&self, side: Side, main: Side) -> Vec3 {
        let aside = if side == main { Vec3::ZERO } else { Vec3::X * 0.3 * side.sign() };
        self.hands[side].offset.unwrap_or(REST + aside)
    }

    /// For a game of bare hands, the main hand has joints even when no step has posed it.
    pub(super) fn sample(&self, dt: Span, config: &Config) -> Sample {
        let (main, bare_hands) = (config.player.main_hand, config.chooses("input", "hands"));
        let shoulders = Pose::new(self.head.position, self.head.heading().rotation());
        let mut sample = Sample::default();
        (sample.dt, sample.head) = (dt, self.tracked.then_some(self.head));
        (sample.keys, sample.focused) = (self.keys, self.focused);
        sample.hands = Sides::from_fn(|side| {
            let (hand, place) = (self.hands[side], shoulders.transform(self.offset(side, main)));
            let raised = side == main || hand.offset.is_some();
            let mut controller = Controller::default();
            controller.pose = raised.then_some(Pose::new(place, self.head.orientation));
            controller.stick = hand.stick;
            let at_ease = (bare_hands && raised).then_some((HandShape::RELAXED, Quat::IDENTITY));
            let joints = shape(hand.pose, side).or(at_ease).map(|(shape, turn)| {
                shape.joints(side, Pose::new(place, shoulders.orientation * turn)).into()
            });
            let mut sampled = HandSample::default();
            (sampled.controller, sampled.joints) = (Some(controller), joints);
            sampled
        });
        sample
    }
}

/// The shape of a hand, and how it is turned from palm down.
fn shape(pose: file::Pose, side: Side) -> Option<(HandShape, Quat)> {
    Some(match pose {
        file::Pose::None => return None,
        file::Pose::Relaxed => (HandShape::RELAXED, Quat::IDENTITY),
        file::Pose::Open => (HandShape::OPEN, Quat::IDENTITY),
        file::Pose::Pinch => (HandShape::PINCH, Quat::IDENTITY),
        file::Pose::Fist => (HandShape::FIST, Quat::IDENTITY),
        file::Pose::ThumbsDown => {
            (HandShape::THUMB_OUT, Quat::from_rotation_z(FRAC_PI_2 * side.sign()))
        }
        file::Pose::Push => (HandShape::OPEN, Quat::from_rotation_x(FRAC_PI_2)),
        file::Pose::Flick => (HandShape::OPEN, Quat::from_rotation_z(PI)),
    })
}
