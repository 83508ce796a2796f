use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use kira::Frame;
use sixfold_core::Name;

use crate::synth::recipes;
use crate::{Clip, Cue};

/// The sounds that playback knows: the built-in ones, each synthesised when it is first needed,
/// and any that were added.
#[derive(Clone, Debug)]
pub struct Library {
    cues: BTreeMap<Name, Cue>,
    clips: BTreeMap<Name, Clip>,
}

impl Default for Library {
    fn default() -> Self {
        Self { cues: crate::Setup::default().cues, clips: BTreeMap::new() }
    }
}

impl Library {
    /// Adds a sound, in place of any of that name.
    pub fn add(&mut self, name: Name, clip: Clip) {
        let length = clip.length();
        self.cues.entry(name).or_insert(Cue::new(length)).length = length;
        self.clips.insert(name, clip);
    }

    /// A sound's outline: its loudest sample in each of so many equal parts.
    pub fn outline(&mut self, name: Name, parts: usize) -> Vec<f32> {
        let Some(Clip(sound)) = self.clip(name) else { return Vec::new() };
        let peak = |part: &[Frame]| part.iter().map(|frame| frame.left.abs()).fold(0.0, f32::max);
        sound.frames.chunks(sound.frames.len().div_ceil(parts.max(1))).map(peak).collect()
    }

    #[cfg(feature = "playback")]
    pub(crate) fn cue(&self, name: Name) -> Option<Cue> {
        self.cues.get(&name).copied()
    }

    pub(crate) fn clip(&mut self, name: Name) -> Option<&Clip> {
        Some(match self.clips.entry(name) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(gap) => {
                let recipe = recipes().find(|recipe| name == recipe.name)?;
                gap.insert(Clip::of_samples(recipe.render()))
            }
        })
    }
}
