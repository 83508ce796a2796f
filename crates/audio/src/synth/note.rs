use std::f32::consts::{PI, TAU};

use super::SAMPLE_RATE;

/// Long enough that a strike doesn't click, and short enough that it is still a strike.
const ATTACK: f32 = 0.004;

#[derive(Clone, Copy)]
pub(super) enum Instrument {
    /// A struck glass: nearly pure, and slow to fade.
    Glass,
    /// A struck bell, with the partials of a real one.
    Bell,
    /// A plucked or knocked piece of wood.
    Wood,
    /// A soft tone that swells and fades.
    Pad,
    /// Noise around a pitch that swells and fades: wind and whooshes.
    Breath,
    /// A burst of noise around a pitch.
    Hit,
    /// A voice on the vowel with these two formants, in hertz.
    #[cfg_attr(not(feature = "playback"), expect(dead_code, reason = "only layers have voices"))]
    Throat(f32, f32),
}

impl Instrument {
    /// Each partial's ratio to the pitch, its strength, and how much faster it fades.
    fn partials(self) -> &'static [(f32, f32, f32)] {
        match self {
            Self::Glass => &[(1.0, 0.8, 1.0), (2.0, 0.12, 1.8), (3.01, 0.06, 3.0)],
            Self::Bell => &[
                (0.5, 0.25, 0.7),
                (1.0, 0.35, 1.0),
                (1.19, 0.2, 1.4),
                (1.5, 0.1, 1.8),
                (2.0, 0.2, 2.2),
                (3.0, 0.06, 3.5),
            ],
            Self::Wood => &[(1.0, 0.8, 1.0), (3.9, 0.18, 3.5)],
            Self::Pad => &[(1.0, 0.5, 0.0), (1.004, 0.3, 0.0), (2.0, 0.14, 0.0), (3.0, 0.04, 0.0)],
            Self::Breath | Self::Hit | Self::Throat(..) => &[],
        }
    }
}

/// An instrument, when it starts and how long it lasts in seconds, its first and last pitch in
/// hertz, and its gain.
#[derive(Clone, Copy)]
pub(super) struct Note(
    pub(super) Instrument,
    pub(super) [f32; 2],
    pub(super) [f32; 2],
    pub(super) f32,
);

impl Note {
    pub(super) fn first_sample(&self) -> usize {
        (self.1[0] * SAMPLE_RATE as f32) as usize
    }

    pub(super) fn samples(&self, seed: u64) -> impl Iterator<Item = f32> {
        let Self(instrument, [_, seconds], [first, last], gain) = *self;
        let count = (seconds * SAMPLE_RATE as f32) as usize;
        let (mut cycles, mut noise) = (0.0_f64, Noise::new(seed));
        let mut mouth = [Resonator::default(); 2];
        (0..count).map(move |index| {
            let progress = index as f32 / count as f32;
            let pitch = (first + (last - first) * progress) / SAMPLE_RATE as f32;
            cycles += f64::from(pitch);

            let swell = || libm::sinf(PI * progress) * libm::sinf(PI * progress);
            let strike = (progress * seconds / ATTACK).min(1.0) * (1.0 - progress);
            let fade = |speed: f32| libm::expf(-4.0 * speed * progress);
            let partial = |&(ratio, strength, speed): &(f32, f32, f32)| {
                let phase = (cycles * f64::from(ratio)).fract() as f32;
                libm::sinf(TAU * phase) * strength * fade(speed)
            };
            let tone: f32 = instrument.partials().iter().map(partial).sum();
            gain * match instrument {
                Instrument::Glass | Instrument::Bell | Instrument::Wood => tone * strike,
                Instrument::Pad => tone * swell(),
                Instrument::Breath => noise.next(pitch) * swell(),
                Instrument::Hit => noise.next(pitch) * strike * fade(1.0),
                Instrument::Throat(first, second) => {
                    let buzz = 1.0 - 2.0 * cycles.fract() as f32 + 0.15 * noise.next(0.04);
                    mouth[0].feed(buzz, tuning(first / SAMPLE_RATE as f32), 0.22);
                    mouth[1].feed(buzz, tuning(second / SAMPLE_RATE as f32), 0.12);
                    // A syllable swells faster than it fades.
                    let syllable = libm::sinf(PI * progress.sqrt());
                    (0.4 * mouth[0].low + 0.3 * mouth[1].band) * syllable * syllable
                }
            }
        })
    }
}

/// White noise through a band-pass filter.
struct Noise {
    random: fastrand::Rng,
    filter: Resonator,
}

impl Noise {
    const DAMPING: f32 = 0.6;

    fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), filter: Resonator::default() }
    }

    /// `pitch` is in cycles a sample.
    fn next(&mut self, pitch: f32) -> f32 {
        let (white, tuning) = (self.random.f32() * 2.0 - 1.0, tuning(pitch));
        self.filter.feed(white, tuning, Self::DAMPING);
        // A lower band is narrower and so quieter, which this makes up for.
        self.filter.band * 0.6 / tuning.sqrt()
    }
}

/// A state-variable filter, with its low-pass and band-pass outputs.
#[derive(Clone, Copy, Default)]
struct Resonator {
    low: f32,
    band: f32,
}

impl Resonator {
    fn feed(&mut self, sample: f32, tuning: f32, damping: f32) {
        self.low += tuning * self.band;
        self.band += tuning * (sample - self.low - damping * self.band);
    }
}

/// What sets a resonator to a pitch in cycles a sample.
fn tuning(pitch: f32) -> f32 {
    2.0 * libm::sinf(PI * pitch)
}
