use std::sync::Arc;

use glam::Vec3;
use sixfold_core::Pose;
use sixfold_model::Model;

use crate::Colour;

/// A model that stands somewhere. All those of one model are drawn together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// The model.
    pub model: Arc<Model>,
    /// Where its origin is, and how it is turned.
    pub pose: Pose,
    /// How many times its own size it is.
    pub scale: f32,
    /// Multiplies its colours.
    pub colour: Colour,
    /// How much of its colour it gives off.
    pub glow: f32,
}

impl Prop {
    /// With its middle at a pose, and its longest side that long.
    pub fn new(model: Arc<Model>, middle: Pose, length: f32) -> Self {
        let [low, high] = model.bounds();
        let scale = length / (high - low).max_element();
        let pose = middle * Pose::at(low.midpoint(high) * -scale);
        Self { model, pose, scale, colour: Colour::WHITE, glow: 0.0 }
    }

    /// The centre and radius of a sphere that holds it.
    pub fn bounds(&self) -> (Vec3, f32) {
        let [low, high] = self.model.bounds().map(|corner| corner * self.scale);
        (self.pose.transform(low.midpoint(high)), low.distance(high) / 2.0)
    }
}
