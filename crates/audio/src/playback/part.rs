//! A voice that has been chosen to play, with its samples.

use std::cmp::Reverse;

use kira::effect::Effect;
use kira::info::MockInfoBuilder;
use kira::sound::SoundData;
use kira::sound::static_sound::StaticSoundData;
use kira::{Decibels, Frame};
use sixfold_core::{Pose, Span, Vec3};

use super::ears::{Arrival, Ears};
use crate::{Cue, Voice};

/// How much of a sound's past is played to a room that begins in the middle of it.
const PRELUDE: Span = Span::from_millis(600);
/// Only the loudest so many are, since all sound waits for that.
const PRELUDE_PARTS: usize = 8;

/// Up to so many voices: the most important of those that can be heard, and of equals the loudest.
/// Each has its gain lowered as it nears the end of earshot.
pub(super) fn best(
    voices: &[Voice],
    head: Pose,
    most: usize,
    cue_of: impl Fn(&Voice) -> Option<Cue>,
) -> Vec<Voice> {
    let audible = voices.iter().filter_map(|voice| {
        let cue = cue_of(voice)?;
        let distance = voice.place.map_or(0.0, |place| place.distance(head.position));
        let beyond = (distance / cue.reach - 1.0).clamp(0.0, 1.0);
        let voice = Voice { gain: voice.gain * (1.0 - beyond * beyond), ..*voice };
        let heard = voice.gain > 0.0 && (voice.looped || voice.offset < cue.length);
        let rank = (Reverse(cue.priority), voice.strength(head.position), distance);
        heard.then_some((rank, voice))
    });
    let mut audible = Vec::from_iter(audible);
    audible.sort_by(|(a, _), (b, _)| {
        a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)).then(a.2.total_cmp(&b.2))
    });
    audible.into_iter().take(most).map(|(_, voice)| voice).collect()
}

#[derive(Clone)]
pub(super) struct Part {
    pub(super) voice: Voice,
    /// Whether it is one of the mix's layers, whose names are apart from the cues'.
    pub(super) is_layer: bool,
    pub(super) arrival: Option<Arrival>,
    pub(super) samples: StaticSoundData,
}

impl Part {
    pub(super) fn continues(&self, other: &Self) -> bool {
        self.is_layer == other.is_layer && self.voice.continues(&other.voice)
    }

    /// Music and ambience are no part of the room.
    pub(super) fn is_background(&self) -> bool {
        self.voice.looped && self.voice.place.is_none()
    }

    /// The volume that kira gives it. One with a place has its gain from its ears.
    pub(super) fn volume(&self) -> Decibels {
        decibels(if self.arrival.is_some() { 1.0 } else { self.voice.gain })
    }

    /// In seconds of the sound a second. Kira takes time in proportion to it.
    pub(super) fn speed(&self) -> f64 {
        if self.voice.speed.is_nan() { 1.0 } else { self.voice.speed.clamp(-8.0, 8.0).into() }
    }

    /// The sound as kira is to play it, from an offset.
    pub(super) fn from(&self, offset: Span) -> StaticSoundData {
        let length = Span::from(self.samples.duration()).nanos();
        let offset = Span::from_nanos(offset.nanos().checked_rem(length).unwrap_or(0));
        let data = self.samples.start_position(offset.secs_f64());
        let data = data.volume(self.volume()).playback_rate(self.speed());
        if self.voice.looped { data.loop_region(..) } else { data }
    }

    /// Adds the last moments before its offset to the end of `frames`.
    fn add_past(&self, frames: &mut [Frame], sample_rate: f64) {
        let past = self.voice.offset.min(Span::from_secs(PRELUDE.secs_f64() * self.speed()));
        let count = (past.secs_f64() / self.speed() * sample_rate).round() as usize;
        let Ok((mut sound, _)) = self.from(self.voice.offset - past).into_sound() else { return };
        let mut own = vec![Frame::ZERO; count.min(frames.len())];
        if own.is_empty() {
            return;
        }
        let (dt, info) = (sample_rate.recip(), MockInfoBuilder::new().build());
        sound.process(&mut own, dt, &info);
        if let Some(arrival) = self.arrival {
            Ears::new(arrival).0.process(&mut own, dt, &info);
        }
        frames.iter_mut().rev().zip(own.into_iter().rev()).for_each(|(sum, own)| *sum += own);
    }
}

/// What the ears would have had of these parts just before now. A room that is played this rings
/// after a load or a pause as it would have without.
pub(super) fn prelude(mut parts: Vec<Part>, head: Vec3, sample_rate: u32) -> Vec<Frame> {
    parts.sort_by(|a, b| b.voice.strength(head).total_cmp(&a.voice.strength(head)));
    parts.truncate(PRELUDE_PARTS);
    let mut frames = vec![Frame::ZERO; (PRELUDE.secs_f64() * f64::from(sample_rate)) as usize];
    parts.iter().for_each(|part| part.add_past(&mut frames, sample_rate.into()));
    frames
}

pub(super) fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * libm::log10f(amplitude)).max(Decibels::SILENCE.0))
}
