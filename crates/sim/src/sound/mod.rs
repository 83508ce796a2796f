//! What is heard in a frame. All of it is worked out anew from the frame, so it follows a load, a
//! rewind and a replay's seek, and changes no hash.

mod earshot;
mod guards;
mod music;
mod room;

use sixfold_audio::{Mix, Voice};
use sixfold_core::Name;

use crate::{Frame, Rewind, TimeMode, here};
use earshot::Earshot;

/// How loud the world is under the sound of a rewind.
const REWOUND: f32 = 0.7;

impl Frame {
    /// What is heard.
    pub fn mix(&self) -> Mix {
        let (mut mix, present) = (Mix::new(self.dt, self.head()), &self.present);
        if self.config.chooses("audio", "silent") {
            return mix;
        }
        (mix.volume, mix.device) = (self.config.audio.volume, self.config.audio.device);
        // Each frame of a rewind is a jump of time, and yet its sounds must run on.
        let rewinds = present.flow == TimeMode::Rewinding;
        mix.take = if rewinds { present.flow_since.elapsed().nanos() as u32 } else { present.take };
        match present.flow {
            TimeMode::Playing | TimeMode::Restored if !present.is_paused() => {
                self.add_world(&mut mix, 1.0, 1.0);
                let zone = here(&self.world);
                mix.room = Some(room::of(zone, self.level.style(zone.name())));
            }
            TimeMode::Rewinding if present.rewind.as_ref().is_none_or(Rewind::is_moving) => {
                if let Some(rewind) = present.rewind.as_ref().filter(|_| !present.rewound_out) {
                    self.add_world(&mut mix, -rewind.speed, REWOUND);
                }
                let offset = present.clock - present.flow_since;
                mix.voices.push(Voice::drone("rewind", Name::default(), None, offset));
            }
            _ => {}
        }
        mix.voices.extend(present.chimes.iter().map(|&(cue, since)| {
            let mut voice = Voice::new(cue, present.clock - since);
            voice.number = since.elapsed().nanos() as u32;
            voice
        }));
        mix
    }

    /// Adds the sounds of game time, which runs at that speed.
    fn add_world(&self, mix: &mut Mix, speed: f32, gain: f32) {
        let (earshot, zone) = (Earshot::of(self), here(&self.world).name());
        guards::add(self, &earshot, mix);

        let mut others = Vec::new();
        let hooks = self.registry.hooks().filter_map(|hooks| hooks.voices);
        hooks.for_each(|add| add(self, &mut others));
        let carries = |voice: &Voice| {
            let reach = self.level.cues().cues.get(&voice.cue).map_or(f32::MAX, |it| it.reach);
            voice.place.is_none_or(|place| earshot.distance(zone, place) / 2.0 < reach)
        };
        others.retain(|voice| carries(voice) && !guards::is_layered(self, voice));
        mix.voices.extend(others.into_iter().filter_map(|voice| earshot.hear(zone, voice)));
        music::add(self, &earshot, mix);

        for voice in mix.voices.iter_mut().chain(&mut mix.layers) {
            (voice.take, voice.speed) = (mix.take, voice.speed * speed);
            voice.gain *= gain;
        }
    }
}
