use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The shape in which a loose object falls and rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hull {
    /// It rolls every way.
    #[default]
    Ball,
    /// It tumbles and slides, and can be stacked.
    Box,
    /// A flat cylinder, such as a coin.
    Disc,
}
