use serde::{Deserialize, Serialize};
use sixfold_core::{Vec2, Vec3, Vec3Swizzles};

/// Which way a rail is ridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bias {
    /// From head to tail.
    Forward,
    /// From tail to head.
    Backward,
}

impl Bias {
    /// Forward if a direction on the floor is within a right angle of the rail's, that included.
    pub fn of(direction: Vec2, tangent: Vec3) -> Self {
        // The slack keeps a right angle forward, whichever way it rounds.
        let cosine = direction.normalize_or_zero().dot(tangent.xz().normalize_or_zero());
        if cosine >= -1e-4 { Self::Forward } else { Self::Backward }
    }

    pub(crate) fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }

    /// 1 for forward, and -1 for backward.
    pub fn sign(self) -> f32 {
        if self == Self::Forward { 1.0 } else { -1.0 }
    }
}
