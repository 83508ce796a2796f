use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Vec3};

/// How things stand, for audio.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The zone that the listener is in. Sounds placed in any other end.
    pub zone: Name,
    /// The cue that should loop in the background, unless the zone has been given other music.
    pub ambience: Option<Name>,
}

/// What audio can be told.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Start a cue. One that isn't known is ignored.
    Play {
        /// Which.
        cue: Name,
        /// Its zone and its place there, or `None` for a sound that is all around.
        #[serde(default)]
        at: Option<(Name, Vec3)>,
    },
    /// Loop this cue in a zone from now on, in place of its ambience. One that isn't known is ignored.
    Music {
        /// The zone.
        zone: Name,
        /// The cue.
        cue: Name,
    },
}

impl Input {
    /// Starts a cue that is all around.
    pub fn play(cue: impl Into<Name>) -> Self {
        Self::Play { cue: cue.into(), at: None }
    }

    /// Starts a cue at a place in a zone.
    pub fn play_at(cue: impl Into<Name>, zone: Name, place: Vec3) -> Self {
        Self::Play { cue: cue.into(), at: Some((zone, place)) }
    }
}

/// What audio tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A cue has begun.
    Started(Name),
    /// A cue has run out, or has had to make way.
    Ended(Name),
}
