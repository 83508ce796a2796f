use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Pose, Span, Vec3};

use crate::Room;

/// A sound is as loud as its samples at this many metres,
const UNIT_DISTANCE: f32 = 0.8;
/// and grows no louder within this.
const NEAR: f32 = 0.6;
/// The share of its amplitude that a wall takes from a sound, besides dulling it.
const WALL: f32 = 0.62;

/// All that should be heard in one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mix {
    /// How long the frame lasts.
    pub dt: Span,
    /// The head, in the coordinates of the voices.
    pub listener: Pose,
    /// From 0 to 1.
    pub volume: f32,
    /// The voices. If there are more than can be played, the important and near ones win.
    pub voices: Vec<Voice>,
    /// The audio device to play on, by its name or a part of that. `None` is the system's default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<Name>,
    /// Footsteps, guards' voices and music. These name playback's own sounds instead of cues, and
    /// have a pool of their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Voice>,
    /// The reverberation, while time runs. All rings in it but the loops that are all around.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<Room>,
    /// Counts the jumps of game time. When it changes, or the room comes or goes, what has ended is
    /// cut off instead of fading.
    #[serde(default)]
    pub take: u32,
}

impl Mix {
    /// Silence, at full volume.
    pub fn new(dt: Span, listener: Pose) -> Self {
        let (voices, layers) = (Vec::new(), Vec::new());
        Self { dt, listener, volume: 1.0, voices, device: None, layers, room: None, take: 0 }
    }
}

/// One sound in a [`Mix`]. Playback keeps it going for as long as each mix has a voice of the same
/// cue, source, number and take that runs the same way, and starts any other at its offset.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Voice {
    /// Which cue.
    pub cue: Name,
    /// The thing that makes it, if that has a name.
    pub source: Name,
    /// Tells it from others of the same cue and source.
    pub number: u32,
    /// Counts the jumps of the clock that it follows, so that a load starts it afresh.
    pub take: u32,
    /// How far into the cue it is.
    pub offset: Span,
    /// Where it is heard from, unless it is all around.
    pub place: Option<Vec3>,
    /// Whether it starts over at its end.
    pub looped: bool,
    /// A factor on its amplitude.
    #[serde(default = "one")]
    pub gain: f32,
    /// How much a wall is in the way of its place, from 0 to 1.
    #[serde(default)]
    pub muffled: f32,
    /// How fast its offset runs, which changes its pitch too. Below zero it plays backward.
    #[serde(default = "one")]
    pub speed: f32,
}

fn one() -> f32 {
    1.0
}

impl Voice {
    /// A cue that plays once, all around.
    pub fn new(cue: impl Into<Name>, offset: Span) -> Self {
        let (cue, source) = (cue.into(), Name::default());
        let (gain, muffled, speed) = (1.0, 0.0, 1.0);
        Self {
            cue,
            source,
            number: 0,
            take: 0,
            offset,
            place: None,
            looped: false,
            gain,
            muffled,
            speed,
        }
    }

    /// A cue that loops for as long as its source makes it.
    pub fn drone(cue: impl Into<Name>, source: Name, place: Option<Vec3>, offset: Span) -> Self {
        Self { source, place, looped: true, ..Self::new(cue, offset) }
    }

    /// The factor on its low notes for a head at that point, by its gain, its distance and a wall.
    pub fn strength(&self, head: Vec3) -> f32 {
        let Some(place) = self.place else { return self.gain };
        self.gain * (1.0 - WALL * self.muffled) * UNIT_DISTANCE / place.distance(head).max(NEAR)
    }

    #[cfg(feature = "playback")]
    pub(crate) fn continues(&self, other: &Self) -> bool {
        (self.cue, self.source, self.number, self.take, self.speed < 0.0)
            == (other.cue, other.source, other.number, other.take, other.speed < 0.0)
    }
}
