//! Makes kira's voices agree with a mix.

use std::time::Duration;

use kira::backend::Backend;
use kira::command::CommandWriter;
use kira::effect::compressor::CompressorBuilder;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, StartTime, Tween};
use sixfold_core::Span;

use super::Library;
use super::ears::{Arrival, Ears};
use super::part::{Part, best, decibels, prelude};
use super::reverb::Reverb;
use crate::synth::layers;
use crate::{Clip, Mix, Room, Voice};

/// How many cues play at once, how many layers, and how many of either may be fading out. Kira has
/// room for twice all these, since those that were cut stay until its next buffer.
const POOL: usize = 24;
const LAYERS: usize = 16;
const FADING: usize = 24;

/// When time stops or jumps, sound does too, as fast as it can without a click.
const CUT: Tween = tween(5, Easing::Linear);
/// While time runs on, sounds come and go more gently. Kira fades in decibels, and with these
/// curves one that comes makes up for one that goes.
const FADE_IN: Tween = tween(100, Easing::OutPowi(3));
const FADE_OUT: Tween = tween(150, Easing::InPowi(2));
const MUSIC_OUT: Tween = tween(1200, Easing::InPowi(2));
/// For a change of gain or speed.
const SWELL: Tween = tween(120, Easing::Linear);

const fn tween(millis: u64, easing: Easing) -> Tween {
    Tween { start_time: StartTime::Immediate, duration: Duration::from_millis(millis), easing }
}

pub(super) struct Mixer<B: Backend> {
    pub(super) manager: AudioManager<B>,
    /// The last mix's take, and whether it had a room. Time has stopped or jumped if either changes.
    stretch: Option<(u32, bool)>,
    room: Option<(SendTrackHandle, CommandWriter<Room>)>,
    /// Dropping a track ends it at once, so the last room's is kept while it fades.
    last_room: Option<(SendTrackHandle, Span)>,
    playing: Vec<Playing>,
    /// Oldest first, each with the time that it has left.
    fading: Vec<(StaticSoundHandle, Span)>,
}

struct Playing {
    part: Part,
    sound: StaticSoundHandle,
    ears: Option<CommandWriter<Arrival>>,
    _track: TrackHandle,
}

impl<B: Backend> Mixer<B> {
    pub(super) fn new(backend_settings: B::Settings) -> Result<Self, B::Error> {
        // Many loud sounds at once are squeezed instead of clipped.
        let limiter = CompressorBuilder::new()
            .threshold(-3.0)
            .ratio(20.0)
            .attack_duration(Duration::from_micros(500));
        let manager = AudioManager::new(AudioManagerSettings {
            capacities: kira::Capacities::default(),
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            internal_buffer_size: 128,
            backend_settings,
        })?;
        let (playing, fading) = (Vec::new(), Vec::new());
        Ok(Self { manager, stretch: None, room: None, last_room: None, playing, fading })
    }

    pub(super) fn follow(&mut self, mix: &Mix, library: &mut Library) {
        self.manager.main_track().set_volume(decibels(mix.volume), CUT);
        let stretch = (mix.take, mix.room.is_some());
        let is_cut = self.stretch.replace(stretch) != Some(stretch);
        let wanted = parts(mix, library);
        self.follow_room(mix, is_cut, &wanted);

        for mut playing in std::mem::take(&mut self.playing) {
            if let Some(part) = wanted.iter().find(|part| part.continues(&playing.part)) {
                playing.follow(part);
                self.playing.push(playing);
            } else {
                let is_music = playing.part.is_layer && playing.part.is_background();
                let fade = if is_music { MUSIC_OUT } else { FADE_OUT };
                playing.sound.stop(fade);
                self.fading.push((playing.sound, fade.duration.into()));
            }
        }
        let spared = if is_cut { 0 } else { FADING };
        let surplus = self.fading.len().saturating_sub(spared);
        self.fading.drain(..surplus).for_each(|(mut sound, _)| sound.stop(CUT));
        self.fading.retain_mut(|(_, left)| count_down(left, mix.dt));

        for part in wanted {
            if !self.playing.iter().any(|playing| part.continues(&playing.part)) {
                let started = self.start(part, is_cut);
                self.playing.extend(started);
            }
        }
    }

    /// A cut ends the reverberation with all else, and begins that of the voices that there are now.
    fn follow_room(&mut self, mix: &Mix, is_cut: bool, wanted: &[Part]) {
        self.last_room.take_if(|(_, left)| !count_down(left, mix.dt));
        if let Some((mut track, _)) = self.room.take_if(|_| is_cut) {
            track.set_volume(Decibels::SILENCE, CUT);
            self.last_room = Some((track, FADE_OUT.duration.into()));
        }
        let Some(room) = mix.room else { return };
        if let Some((_, reverb)) = &mut self.room {
            return reverb.write(room);
        }
        let ringing = Vec::from_iter(wanted.iter().filter(|it| !it.is_background()).cloned());
        let head = mix.listener.position;
        let (reverb, writer) =
            Reverb::new(room, Box::new(move |rate| prelude(ringing, head, rate)));
        let track = SendTrackBuilder::new().volume(Decibels::SILENCE);
        if let Ok(mut track) =
            self.manager.add_send_track(track.with_built_effect(Box::new(reverb)))
        {
            track.set_volume(Decibels::IDENTITY, CUT);
            self.room = Some((track, writer));
        }
    }

    /// A voice that kira has no room for is tried again with the next mix.
    fn start(&mut self, part: Part, is_cut: bool) -> Option<Playing> {
        let Voice { offset, looped, .. } = part.voice;
        let fade = match (is_cut, looped || offset > Span::MAX_TICK) {
            (false, true) => Some(FADE_IN),
            _ => (looped || offset > Span::ZERO).then_some(CUT),
        };
        let mut track = TrackBuilder::new()
            .sound_capacity(1)
            .sub_track_capacity(1)
            .persist_until_sounds_finish(true);
        let ears = part.arrival.map(Ears::new).map(|(ears, writer)| {
            track.add_built_effect(Box::new(ears));
            writer
        });
        if let Some((room, _)) = self.room.as_ref().filter(|_| !part.is_background()) {
            track = track.with_send(room, Decibels::IDENTITY);
        }
        let mut track = self.manager.add_sub_track(track).ok()?;
        let sound = track.play(part.from(offset).fade_in_tween(fade)).ok()?;
        Some(Playing { part, sound, ears, _track: track })
    }
}

impl Playing {
    fn follow(&mut self, part: &Part) {
        if let Some((ears, arrival)) = self.ears.as_mut().zip(part.arrival) {
            ears.write(arrival);
        }
        if part.volume() != self.part.volume() {
            self.sound.set_volume(part.volume(), SWELL);
        }
        if part.speed() != self.part.speed() {
            self.sound.set_playback_rate(part.speed(), SWELL);
        }
        self.part.voice = part.voice;
    }
}

/// Returns whether any time is left.
fn count_down(left: &mut Span, dt: Span) -> bool {
    *left = *left - dt;
    *left > Span::ZERO
}

/// The cues that get to play.
pub(super) fn choose(mix: &Mix, library: &Library) -> Vec<Voice> {
    best(&mix.voices, mix.listener, POOL, |voice| library.cue(voice.cue))
}

fn parts(mix: &Mix, library: &mut Library) -> Vec<Part> {
    let part = |voice, is_layer, Clip(samples): &Clip| {
        let arrival = Arrival::of(&voice, mix.listener);
        Part { voice, is_layer, arrival, samples: samples.clone() }
    };
    let cues = choose(mix, library).into_iter();
    let cues = cues.filter_map(|voice| Some(part(voice, false, library.clip(voice.cue)?)));
    let layers = best(&mix.layers, mix.listener, LAYERS, |voice| layers::cue(voice.cue));
    let layers = layers.into_iter().filter_map(|it| Some(part(it, true, layers::clip(it.cue)?)));
    cues.chain(layers).collect()
}
