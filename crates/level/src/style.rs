use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Palette;

/// The architecture of a zone: how it looks and rings. No rule depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// Marble, colonnades and domes.
    Temple,
    /// Decking, pergolas and trees, among hills.
    Garden,
    /// Iron plates, girders and chimneys.
    Foundry,
    /// Flagstones, battlements and spires, among mountains.
    Castle,
    /// Brick roofs between gabled houses, under towers with lit windows.
    City,
}

impl Style {
    /// The one for a zone that names none.
    pub(crate) fn suiting(palette: Palette) -> Self {
        match palette {
            Palette::Dusk => Self::City,
            Palette::Moss => Self::Garden,
            Palette::Ember => Self::Foundry,
            Palette::Frost => Self::Castle,
            Palette::Midnight | Palette::Dawn | Palette::Day => Self::Temple,
        }
    }
}
