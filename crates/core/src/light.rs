use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A light that is on. In a dark zone, it shows whoever is within its radius.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Light {
    /// The foot of what sheds it, or the centre of a loose thing.
    pub at: Vec3,
    /// How far it reaches, in metres.
    pub radius: f32,
}

impl Light {
    /// There, and reaching that far.
    pub fn new(at: Vec3, radius: f32) -> Self {
        Self { at, radius }
    }
}
