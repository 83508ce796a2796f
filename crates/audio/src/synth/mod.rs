//! Makes the built-in sounds from a few simple instruments.

#[cfg(feature = "playback")]
pub(crate) mod layers;
mod note;
mod recipes;
mod tunes;

use sixfold_core::Span;

use crate::Cue;
use note::Note;
use tunes::Line;

pub(crate) const SAMPLE_RATE: u32 = 48_000;
/// A sound that doesn't loop fades over its last this many seconds, so it ends without a click.
const TAIL: f32 = 0.03;

/// A built-in sound.
pub(crate) struct Recipe {
    pub(crate) name: &'static str,
    seconds: f32,
    priority: u8,
    reach: f32,
    looped: bool,
    notes: &'static [Note],
    lines: &'static [Line],
}

/// Every built-in cue.
pub(crate) fn recipes() -> impl Iterator<Item = &'static Recipe> {
    recipes::RECIPES.iter().chain(tunes::TUNES)
}

impl Recipe {
    pub(crate) fn cue(&self) -> Cue {
        Cue { length: Span::from_secs(self.seconds), priority: self.priority, reach: self.reach }
    }

    /// Mono samples. In a loop, a note that runs past the end comes round to the start, so there
    /// is no seam.
    pub(crate) fn render(&self) -> Vec<f32> {
        let count = (self.seconds * SAMPLE_RATE as f32) as usize;
        let mut samples = vec![0.0; count];
        let tune = self.lines.iter().flat_map(|line| line.notes(self.seconds));
        for (seed, note) in (0..).zip(self.notes.iter().copied().chain(tune)) {
            let played = (note.first_sample()..).zip(note.samples(seed));
            for (index, sample) in played.take_while(|(index, _)| self.looped || *index < count) {
                samples[index % count] += sample;
            }
        }
        if !self.looped {
            let tail = TAIL * SAMPLE_RATE as f32;
            for (left, sample) in samples.iter_mut().rev().take(tail as usize).enumerate() {
                *sample *= left as f32 / tail;
            }
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_leaves_headroom_and_has_no_click_at_its_ends() {
        let recipes = recipes();
        #[cfg(feature = "playback")]
        let recipes = recipes.chain(layers::LAYERS);
        for recipe in recipes {
            let samples = recipe.render();
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.02..0.7).contains(&peak), "{} peaks at {peak}", recipe.name);
            let steepest =
                samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
            let seam = (samples[0] - samples[samples.len() - 1]).abs();
            let limit = if recipe.looped { steepest } else { 0.001 };
            assert!(seam <= limit, "{} jumps by {seam}", recipe.name);
        }
    }
}
