use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Cursor;

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use sixfold_core::{Name, Span};

use crate::Cue;
use crate::synth::{RECIPES, SAMPLE_RATE};

/// The samples of a sound.
#[derive(Clone, Debug)]
pub struct Clip(pub(super) StaticSoundData);

/// A file that isn't a sound.
#[derive(Debug, thiserror::Error)]
#[error("this is not a WAV or Ogg Vorbis file with one or two channels of sound ({0})")]
pub struct ClipError(String);

impl Clip {
    /// Decodes a WAV or Ogg Vorbis file.
    ///
    /// # Errors
    /// If it is neither, is damaged or is empty.
    pub fn decode(file: Vec<u8>) -> Result<Self, ClipError> {
        // The decoders trust some of a file's header, and a damaged one must not end the game.
        let decoded = std::panic::catch_unwind(|| StaticSoundData::from_cursor(Cursor::new(file)));
        match decoded.map_err(|_| ClipError("it is damaged".to_owned()))? {
            Ok(sound) if sound.frames.is_empty() || sound.sample_rate == 0 => {
                Err(ClipError("it is empty".to_owned()))
            }
            Ok(sound) => Ok(Self(sound)),
            Err(error) => Err(ClipError(error.to_string())),
        }
    }

    /// How long it lasts.
    pub fn length(&self) -> Span {
        self.0.duration().into()
    }

    fn of_samples(samples: Vec<f32>) -> Self {
        Self(StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames: samples.into_iter().map(Frame::from_mono).collect(),
            settings: StaticSoundSettings::default(),
            slice: None,
        })
    }
}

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

    pub(super) fn cue(&self, name: Name) -> Option<Cue> {
        self.cues.get(&name).copied()
    }

    pub(super) fn clip(&mut self, name: Name) -> Option<&Clip> {
        Some(match self.clips.entry(name) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(gap) => {
                let recipe = RECIPES.iter().find(|recipe| name == recipe.name)?;
                gap.insert(Clip::of_samples(recipe.render()))
            }
        })
    }
}
