use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Name, Vec3};

use crate::{Facts, Voice};

/// The cues that are playing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// Those that play once, oldest first.
    pub sounds: Vec<Sound>,
    /// The one that loops in the background.
    pub ambience: Option<Sound>,
    /// How many sounds have begun, which numbers the next.
    pub(crate) begun: u32,
    /// The cue of each zone that has been given other [music](crate::Input::Music) than its ambience.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub music: BTreeMap<Name, Name>,
}

/// A cue that is playing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sound {
    /// Tells it from others of the same cue.
    pub number: u32,
    /// Which.
    pub cue: Name,
    /// Its zone and its place there, unless it is all around.
    pub at: Option<(Name, Vec3)>,
    /// When it began.
    pub started: GameTime,
}

impl State {
    /// What is heard at a time: each sound, and then the ambience.
    pub fn voices(&self, now: GameTime) -> impl Iterator<Item = Voice> {
        let voice = move |sound: &Sound, looped| Voice {
            number: sound.number,
            place: sound.at.map(|(_, place)| place),
            looped,
            ..Voice::new(sound.cue, now - sound.started)
        };
        let ambience = self.ambience.as_ref().map(|sound| voice(sound, true));
        self.sounds.iter().map(move |sound| voice(sound, false)).chain(ambience)
    }

    /// The cue that should loop in the background.
    pub(crate) fn background(&self, facts: &Facts) -> Option<Name> {
        self.music.get(&facts.zone).copied().or(facts.ambience)
    }

    pub(crate) fn begin(&mut self, cue: Name, at: Option<(Name, Vec3)>, now: GameTime) -> Sound {
        self.begun = self.begun.wrapping_add(1);
        Sound { number: self.begun, cue, at, started: now }
    }
}
