use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The sky, the stone and the light of a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Palette {
    /// A violet sky, slate, and turquoise seams.
    Dusk,
    /// A green sky, mossy stone, and lime seams.
    Moss,
    /// A smouldering sky, basalt, and amber seams.
    Ember,
    /// A clear, cold sky, pale stone, and ice-blue seams.
    Frost,
    /// Nearly night, dark stone, and lilac seams.
    Midnight,
    /// A golden sky, sandstone, and white-gold seams.
    Dawn,
    /// A blue sky without stars, warm stone, and white-gold seams. No zone has it unless it names it.
    Day,
}

impl Palette {
    /// The one for a zone that names none, by its place in the level.
    pub fn nth(zone: usize) -> Self {
        [Self::Dusk, Self::Moss, Self::Ember, Self::Frost, Self::Midnight, Self::Dawn][zone % 6]
    }
}
