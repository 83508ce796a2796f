use serde::{Deserialize, Serialize};

/// How much more coarsely a headset's picture is shaded toward its rim, where the lenses blur it anyway.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Foveation {
    /// Every pixel is shaded.
    #[default]
    Off,
    /// Only the outermost part is coarser.
    Low,
    /// Between the two.
    Medium,
    /// It saves the most, and may show in text that is read from the corner of the eye.
    High,
}
