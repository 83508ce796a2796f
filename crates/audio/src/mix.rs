use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Pose, Span, Vec3};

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
}

impl Mix {
    /// Silence, at full volume.
    pub fn new(dt: Span, listener: Pose) -> Self {
        Self { dt, listener, volume: 1.0, voices: Vec::new(), device: None }
    }
}

/// One sound in a [`Mix`]. Playback keeps it going for as long as each mix has a voice of the same
/// cue, source, number and take, and starts any other at its offset.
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
    /// Where it is, unless it is all around.
    pub place: Option<Vec3>,
    /// Whether it starts over at its end.
    pub looped: bool,
}

impl Voice {
    /// A cue that plays once, all around.
    pub fn new(cue: impl Into<Name>, offset: Span) -> Self {
        let (cue, source) = (cue.into(), Name::default());
        Self { cue, source, number: 0, take: 0, offset, place: None, looped: false }
    }

    /// A cue that loops for as long as its source makes it.
    pub fn drone(cue: impl Into<Name>, source: Name, place: Option<Vec3>, offset: Span) -> Self {
        Self { source, place, looped: true, ..Self::new(cue, offset) }
    }

    pub(crate) fn continues(&self, other: &Self) -> bool {
        (self.cue, self.source, self.number, self.take)
            == (other.cue, other.source, other.number, other.take)
    }
}
