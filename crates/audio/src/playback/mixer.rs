//! Makes kira's voices agree with a mix.

use std::cmp::Reverse;
use std::time::Duration;

use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
use kira::listener::ListenerHandle;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, SpatialTrackBuilder, SpatialTrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Tween};
use sixfold_core::{Pose, Span};

use super::Library;
use crate::{Mix, Voice};

/// The voices that play at once. Kira has room for several times as many, since those that were
/// stopped stay until its next buffer.
const POOL: usize = 24;
/// Every change takes this long, so that none clicks.
const GLIDE: Tween = Tween {
    start_time: kira::StartTime::Immediate,
    duration: Duration::from_millis(5),
    easing: Easing::Linear,
};
/// Closer than this, in metres, a sound is at its loudest.
const NEAR: f32 = 1.5;

pub(super) struct Mixer<B: Backend> {
    pub(super) manager: AudioManager<B>,
    listener: Option<ListenerHandle>,
    playing: Vec<Playing>,
}

struct Playing {
    voice: Voice,
    sound: StaticSoundHandle,
    track: Option<SpatialTrackHandle>,
}

impl<B: Backend> Mixer<B> {
    pub(super) fn new(backend_settings: B::Settings) -> Result<Self, B::Error> {
        // Many loud sounds at once are squeezed instead of clipped.
        let limiter = CompressorBuilder::new()
            .threshold(-6.0)
            .ratio(12.0)
            .attack_duration(Duration::from_millis(1));
        let manager = AudioManager::new(AudioManagerSettings {
            capacities: kira::Capacities::default(),
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            internal_buffer_size: 128,
            backend_settings,
        })?;
        Ok(Self { manager, listener: None, playing: Vec::new() })
    }

    pub(super) fn follow(&mut self, mix: &Mix, library: &mut Library) {
        let volume = Decibels((20.0 * libm::log10f(mix.volume)).max(Decibels::SILENCE.0));
        self.manager.main_track().set_volume(volume, GLIDE);
        self.listen_from(mix.listener);

        let wanted = choose(mix, library);
        self.playing.retain_mut(|playing| {
            let now = wanted.iter().find(|voice| voice.continues(&playing.voice));
            match (now.map(|voice| voice.place), &mut playing.track) {
                (Some(Some(place)), Some(track)) => track.set_position(place.to_array(), GLIDE),
                (None, _) => playing.sound.stop(GLIDE),
                _ => {}
            }
            now.is_some()
        });
        for voice in wanted {
            if !self.playing.iter().any(|playing| voice.continues(&playing.voice)) {
                let started = self.start(voice, library);
                self.playing.extend(started);
            }
        }
    }

    fn listen_from(&mut self, head: Pose) {
        let (position, orientation) = (head.position.to_array(), head.orientation.to_array());
        match &mut self.listener {
            Some(listener) => {
                listener.set_position(position, GLIDE);
                listener.set_orientation(mint::Quaternion::from(orientation), GLIDE);
            }
            None => self.listener = self.manager.add_listener(position, orientation).ok(),
        }
    }

    /// A voice that kira has no room for is tried again with the next mix.
    fn start(&mut self, voice: Voice, library: &mut Library) -> Option<Playing> {
        let cue = library.cue(voice.cue)?;
        let offset = voice.offset.nanos().checked_rem(cue.length.nanos()).map(Span::from_nanos)?;
        let mut data = library.clip(voice.cue)?.0.start_position(offset.secs_f64());
        if voice.looped {
            data = data.loop_region(..);
        }
        if offset > Span::ZERO {
            data = data.fade_in_tween(GLIDE);
        }
        let Some(place) = voice.place else {
            return Some(Playing { voice, sound: self.manager.play(data).ok()?, track: None });
        };
        let track = SpatialTrackBuilder::new()
            .distances((NEAR, cue.reach.max(2.0 * NEAR)))
            .sound_capacity(1)
            .sub_track_capacity(1)
            .persist_until_sounds_finish(true);
        let listener = self.listener.as_ref()?.id();
        let mut track =
            self.manager.add_spatial_sub_track(listener, place.to_array(), track).ok()?;
        Some(Playing { voice, sound: track.play(data).ok()?, track: Some(track) })
    }
}

/// The voices that get to play: the most important of those within earshot, and of equals the
/// nearest.
pub(super) fn choose(mix: &Mix, library: &Library) -> Vec<Voice> {
    let audible = mix.voices.iter().filter_map(|voice| {
        let cue = library.cue(voice.cue)?;
        let distance = voice.place.map_or(0.0, |place| place.distance(mix.listener.position));
        let heard = distance < cue.reach && (voice.looped || voice.offset < cue.length);
        heard.then_some((Reverse(cue.priority), distance, *voice))
    });
    let mut audible: Vec<_> = audible.collect();
    audible.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    audible.into_iter().take(POOL).map(|(_, _, voice)| voice).collect()
}
