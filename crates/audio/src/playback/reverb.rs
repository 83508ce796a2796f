//! Reverberation, by a feedback delay network.
//!
//! Each ear has a network of its own, and the two are alike. So the reverberation of a sound keeps
//! that sound's lag between the ears, its loudness and its dullness, and can't mislead a player. Only
//! high notes differ between the ears, which is enough to give a room its width.

use kira::Frame;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::effect::Effect;
use kira::info::Info;

use super::ears::{TINY, low_pass};
use crate::Room;

/// The lengths of the lines in seconds, in no simple ratio, so that their echoes don't coincide.
const LINES: [f32; 8] = [0.0193, 0.0239, 0.0293, 0.0347, 0.0413, 0.0479, 0.0563, 0.0659];
/// The all-pass filters that smear a sound before it enters them.
const DIFFUSERS: [f32; 3] = [0.0017, 0.0047, 0.0079];
/// How the lines add up to what both ears hear, and to what they hear with opposite signs.
const SHARED: [f32; 8] = [1.0, -1.0, 1.0, 1.0, -1.0, 1.0, -1.0, -1.0];
const OPPOSED: [f32; 8] = [0.6, 0.6, -0.6, 0.6, 0.6, -0.6, -0.6, 0.6];
/// Below about this many hertz, people find a direction by the lag between their ears.
const WIDE_FROM: f32 = 1400.0;
/// The time constant of a change of room, in seconds.
const CHANGE: f32 = 0.15;

/// Makes the sound that came before the present moment, at a sample rate.
pub(super) type Prelude = Box<dyn FnOnce(u32) -> Vec<Frame> + Send>;

/// The effect on the room's track. It gives only the reverberation.
pub(super) struct Reverb {
    news: CommandReader<Room>,
    target: Room,
    room: Room,
    prelude: Option<Prelude>,
    diffusers: [Delay; 3],
    lines: [Delay; 8],
    /// The states of the filters: one in each line, and two on the opposed sum.
    damped: [Frame; 8],
    narrow: [Frame; 2],
    /// The factor on the output in the last sample.
    gain: Option<f32>,
}

impl Reverb {
    pub(super) fn new(room: Room, prelude: Prelude) -> (Self, CommandWriter<Room>) {
        let (writer, news) = command_writer_and_reader();
        let reverb = Self {
            news,
            target: playable(room),
            room: playable(room),
            prelude: Some(prelude),
            diffusers: Default::default(),
            lines: Default::default(),
            damped: [Frame::ZERO; 8],
            narrow: [Frame::ZERO; 2],
            gain: None,
        };
        (reverb, writer)
    }

    fn ring(&mut self, frames: &mut [Frame], dt: f32) {
        let Room { decay, brightness, level } = self.room;
        let kept = LINES.map(|seconds| libm::powf(0.001, seconds / decay));
        let (damping, widening) = (low_pass(brightness, dt), low_pass(WIDE_FROM, dt));
        // A longer decay gathers more energy, and this takes it out again.
        let power = kept.iter().map(|it| it * it).sum::<f32>() / 8.0;
        let wanted = level * ((1.0 - power) / power).sqrt();
        let mut gain = self.gain.replace(wanted).unwrap_or(wanted);
        let step = (wanted - gain) / frames.len() as f32;
        let unit = 8.0_f32.sqrt().recip();
        for frame in frames {
            let smear = |sound, delay: &mut Delay| delay.all_pass(sound);
            let entering = self.diffusers.iter_mut().fold(*frame + Frame::from_mono(TINY), smear);
            let (mut shared, mut opposed) = (Frame::ZERO, Frame::ZERO);
            let mut leaving = [Frame::ZERO; 8];
            for (line, damped) in self.damped.iter_mut().enumerate() {
                *damped += (self.lines[line].oldest() - *damped) * damping;
                leaving[line] = *damped * kept[line];
                shared += leaving[line] * SHARED[line];
                opposed += leaving[line] * OPPOSED[line];
            }
            for (line, mixed) in self.lines.iter_mut().zip(hadamard(leaving)) {
                line.push((mixed + entering) * unit);
            }
            for low in &mut self.narrow {
                *low += (opposed - *low) * widening;
                opposed -= *low;
            }
            gain += step;
            *frame = (shared + Frame::new(opposed.left, -opposed.right)) * gain;
        }
    }
}

impl Effect for Reverb {
    /// Kira calls this before it hands the effect to the audio thread.
    fn init(&mut self, sample_rate: u32, _: usize) {
        self.on_change_sample_rate(sample_rate);
        if let Some(prelude) = self.prelude.take() {
            self.ring(&mut prelude(sample_rate), 1.0 / sample_rate as f32);
        }
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.diffusers = DIFFUSERS.map(|seconds| Delay::new(seconds, sample_rate));
        self.lines = LINES.map(|seconds| Delay::new(seconds, sample_rate));
    }

    fn on_start_processing(&mut self) {
        self.target = self.news.read().map_or(self.target, playable);
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let share = (frames.len() as f32 * dt as f32 / CHANGE).min(1.0);
        self.room.decay += (self.target.decay - self.room.decay) * share;
        self.room.brightness += (self.target.brightness - self.room.brightness) * share;
        self.room.level += (self.target.level - self.room.level) * share;
        self.ring(frames, dt as f32);
    }
}

/// The nearest room in which the network is stable.
fn playable(room: Room) -> Room {
    let within = |it: f32, low: f32, high| low.max(it).min(high);
    Room::new(
        within(room.decay, 0.1, 10.0),
        within(room.brightness, 100.0, 20_000.0),
        within(room.level, TINY, 1.0),
    )
}

/// Spreads each line over all the others. Divided by the root of eight, it keeps their energy.
fn hadamard(mut lines: [Frame; 8]) -> [Frame; 8] {
    for bit in [1, 2, 4] {
        for low in (0..8).filter(|line| line & bit == 0) {
            let (a, b) = (lines[low], lines[low | bit]);
            (lines[low], lines[low | bit]) = (a + b, a - b);
        }
    }
    lines
}

#[derive(Default)]
struct Delay {
    frames: Vec<Frame>,
    next: usize,
}

impl Delay {
    fn new(seconds: f32, sample_rate: u32) -> Self {
        Self { frames: vec![Frame::ZERO; (seconds * sample_rate as f32) as usize | 1], next: 0 }
    }

    fn oldest(&self) -> Frame {
        self.frames[self.next]
    }

    fn push(&mut self, frame: Frame) {
        self.frames[self.next] = frame;
        self.next = if self.next + 1 == self.frames.len() { 0 } else { self.next + 1 };
    }

    fn all_pass(&mut self, sound: Frame) -> Frame {
        const FEEDBACK: f32 = 0.6;
        let (oldest, fed) = (self.oldest(), sound + self.oldest() * FEEDBACK);
        self.push(fed);
        oldest - fed * FEEDBACK
    }
}
