//! Turns a sound at a place into what reaches each ear.

use std::f32::consts::TAU;

use kira::Frame;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::effect::Effect;
use kira::info::Info;
use sixfold_core::Pose;

use crate::Voice;

/// How many seconds later a sound from the side reaches the far ear. The head's shadow adds an eighth
/// of a millisecond to that for low notes.
const LAG: f32 = 0.72e-3;
/// Enough samples for that lag at 384 kHz.
const MEMORY: usize = 512;
/// Within this many metres of the head's centre, a sound loses its direction by degrees.
const INSIDE: f32 = 0.15;
/// Added to what would otherwise decay into subnormal numbers, which are slow to work with.
pub(super) const TINY: f32 = 1e-12;

/// What something in the way does to a sound, at its full effect.
struct Shade {
    /// The frequency in hertz above which it takes more.
    corner: f32,
    /// The share that it takes of the highest notes, beyond that of all notes.
    treble: f32,
    /// The share that it takes of all notes.
    all: f32,
}

/// A wall's share of all notes is in [`Voice::strength`].
const WALL: Shade = Shade { corner: 500.0, treble: 1.0, all: 0.0 };
const BACK_OF_THE_EAR: Shade = Shade { corner: 1500.0, treble: 0.6, all: 0.2 };
const HEAD: Shade = Shade { corner: 1100.0, treble: 0.85, all: 0.45 };
/// What the ear that faces a sound gains.
const FACING: f32 = 0.2;

/// How a sound reaches the head.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arrival {
    strength: f32,
    /// From -1 on the left to 1 on the right.
    side: f32,
    /// From -1 ahead to 1 behind.
    back: f32,
    muffled: f32,
}

impl Arrival {
    /// `None` for a sound that is all around.
    pub(super) fn of(voice: &Voice, head: Pose) -> Option<Self> {
        let offset = head.inverse().transform(voice.place?);
        let toward = offset / offset.length().max(INSIDE);
        // One NaN would stay in the filters for good.
        let within = |it: f32, low, high| if it.is_nan() { 0.0 } else { it.clamp(low, high) };
        Some(Self {
            strength: within(voice.strength(head.position), 0.0, 4.0),
            side: within(toward.x, -1.0, 1.0),
            back: within(toward.z, -1.0, 1.0),
            muffled: within(voice.muffled, 0.0, 1.0),
        })
    }
}

/// The effect on the track of one voice.
pub(super) struct Ears {
    news: CommandReader<Arrival>,
    target: Arrival,
    /// Strength, side, back and muffled, on their way to the target.
    glides: [Glide; 4],
    /// The low notes that each shade lets through: the wall, the back, the left and the right.
    lows: [f32; 4],
    past: [f32; MEMORY],
    newest: usize,
}

impl Ears {
    /// The time constant of each glide. A wall is slowest, since its edge is sharp.
    const SECONDS: [f32; 4] = [0.015, 0.01, 0.01, 0.025];

    pub(super) fn new(from: Arrival) -> (Self, CommandWriter<Arrival>) {
        let (writer, news) = command_writer_and_reader();
        let glides = [from.strength, from.side, from.back, from.muffled].map(|it| Glide([it; 2]));
        (
            Self { news, target: from, glides, lows: [0.0; 4], past: [0.0; MEMORY], newest: 0 },
            writer,
        )
    }

    /// The sound of so many samples ago, and one more, which leaves room to interpolate.
    fn delayed(&self, samples: f32) -> f32 {
        let whole = samples as usize;
        let at = |ago| self.past[self.newest.wrapping_sub(whole + ago) % MEMORY];
        let [a, b, c, d] = [0, 1, 2, 3].map(|ago| Frame::from_mono(at(ago)));
        kira::interpolate_frame(a, b, c, d, samples - whole as f32).left
    }
}

impl Effect for Ears {
    fn on_start_processing(&mut self) {
        self.target = self.news.read().unwrap_or(self.target);
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let dt = dt as f32;
        let Arrival { strength, side, back, muffled } = self.target;
        let (targets, rates) = ([strength, side, back, muffled], Self::SECONDS.map(|it| dt / it));
        let [wall, ear, head] = [WALL, BACK_OF_THE_EAR, HEAD].map(|it| low_pass(it.corner, dt));
        let lag = (LAG / dt).min((MEMORY - 4) as f32);
        for frame in frames {
            let [strength, side, back, muffled] =
                std::array::from_fn(|it| self.glides[it].toward(targets[it], rates[it]));
            let sound = frame.left.midpoint(frame.right) * strength + TINY;
            let sound = WALL.cast(sound, muffled, &mut self.lows[0], wall);
            let sound = BACK_OF_THE_EAR.cast(sound, back.max(0.0), &mut self.lows[1], ear);
            self.newest = (self.newest + 1) % MEMORY;
            self.past[self.newest] = sound;

            let mut hear = |away: f32, low: usize| {
                let sound = self.delayed(lag * away.midpoint(1.0));
                let sound = HEAD.cast(sound, away.max(0.0), &mut self.lows[low], head);
                sound * (1.0 - FACING * away.min(0.0))
            };
            *frame = Frame::new(hear(side, 2), hear(-side, 3));
        }
    }
}

impl Shade {
    /// One sample under so much of it, from 0 to 1. `low` is the state of its filter.
    fn cast(&self, sound: f32, amount: f32, low: &mut f32, rate: f32) -> f32 {
        *low += (sound - *low) * rate;
        (sound - (sound - *low) * self.treble * amount) * (1.0 - self.all * amount)
    }
}

/// The share of the way to its input that a one-pole filter goes in each sample.
pub(super) fn low_pass(hertz: f32, dt: f32) -> f32 {
    1.0 - libm::expf(-TAU * hertz * dt)
}

/// A value that is smoothed twice, so that neither it nor its slope jumps with each frame. The
/// slope of a delay is heard as pitch.
struct Glide([f32; 2]);

impl Glide {
    fn toward(&mut self, target: f32, rate: f32) -> f32 {
        let [first, second] = &mut self.0;
        *first += (target + TINY - *first) * rate;
        *second += (*first - *second) * rate;
        *second
    }
}
