use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Span};

use crate::synth::recipes;

/// What the game needs to know of a sound, without its samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// How long it lasts, or how long one round of a loop is.
    pub length: Span,
    /// When there are too many sounds, those with the higher priority win.
    pub priority: u8,
    /// How many metres it carries. From there it fades to nothing at twice that.
    pub reach: f32,
}

impl Cue {
    /// From this priority up, a sound tells the player something that they need to know.
    pub const MATTERS: u8 = 5;

    /// A cue of middling priority and reach.
    pub fn new(length: Span) -> Self {
        Self { length, priority: Self::MATTERS, reach: 40.0 }
    }
}

/// The cues that can be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// By name.
    pub cues: BTreeMap<Name, Cue>,
}

/// The built-in cues.
impl Default for Setup {
    fn default() -> Self {
        Self { cues: recipes().map(|recipe| (Name::new(recipe.name), recipe.cue())).collect() }
    }
}
