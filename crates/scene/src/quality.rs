use serde::{Deserialize, Serialize};

/// How much of the GPU shadows and shading may take. Nothing that tells a rule depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Quality {
    /// As `Medium`, but the sun casts no shadows.
    Low,
    /// For a phone's GPU. What never moves casts shadows. Those, the patterns and the sky are drawn once, and kept.
    Medium,
    /// Each pixel works out its own pattern and light, and what moves casts shadows too.
    #[default]
    High,
}
