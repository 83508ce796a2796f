use serde::{Deserialize, Serialize};

/// How much of the GPU the sun's shadows may take. Nothing that tells a rule depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Quality {
    /// The sun casts none.
    Low,
    /// What never moves casts them. They are drawn once, and kept.
    Medium,
    /// Those are finer, and what moves casts them too.
    #[default]
    High,
}
