//! A frame's sample as recordings of format 1 hold it. Postcard names no fields, so their order here
//! must never change.

use serde::Deserialize;
use sixfold_core::{Controller, Eye, Intents, Joints, Pose, Shared, Side, Sides, Span, Vec2};

#[derive(Deserialize)]
pub(super) struct Sample {
    dt: Span,
    head: Option<Pose>,
    eyes: Sides<Eye>,
    hands: Sides<(Option<Controller>, Option<Shared<Joints>>)>,
    keys: Intents,
    focused: bool,
    recentred: bool,
    bounds: Option<Vec2>,
}

impl From<Sample> for sixfold_core::Sample {
    fn from(old: Sample) -> Self {
        let mut new = Self::default();
        (new.dt, new.head, new.eyes, new.keys) = (old.dt, old.head, old.eyes, old.keys);
        (new.focused, new.recentred, new.bounds) = (old.focused, old.recentred, old.bounds);
        for side in Side::BOTH {
            (new.hands[side].controller, new.hands[side].joints) = old.hands[side].clone();
        }
        new
    }
}
