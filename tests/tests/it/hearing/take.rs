//! Measures of a WAV file.

use std::path::Path;

pub(super) const RATE: f64 = 48_000.0;

/// The left and the right channel, from -1 to 1.
#[derive(Clone, PartialEq)]
pub(super) struct Take([Vec<f64>; 2]);

fn decibels(samples: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = samples.fold((0.0, 0.0), |(sum, count), it| (sum + it * it, count + 1.0));
    10.0 * libm::log10(sum / count + 1e-20)
}

impl Take {
    pub(super) fn read(path: &Path) -> Self {
        let samples = hound::WavReader::open(path).unwrap().into_samples::<i16>();
        let samples = Vec::from_iter(samples.map(|it| f64::from(it.unwrap()) / 32_767.0));
        Self([0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().collect()))
    }

    /// Between two times, in seconds.
    pub(super) fn part(&self, from: f64, to: f64) -> Self {
        let range = (from * RATE).round() as usize..(to * RATE).round() as usize;
        Self(self.0.each_ref().map(|it| it[range.clone()].to_vec()))
    }

    /// The left ear alone for 0, and the right for 1.
    pub(super) fn ear(&self, side: usize) -> Self {
        Self([self.0[side].clone(), self.0[side].clone()])
    }

    pub(super) fn minus(&self, other: &Self) -> Self {
        Self([0, 1].map(|it| self.0[it].iter().zip(&other.0[it]).map(|(a, b)| a - b).collect()))
    }

    /// From each sample to the next, which weighs a frequency by its height.
    fn slope(&self) -> Self {
        Self(self.0.each_ref().map(|it| it.windows(2).map(|pair| pair[1] - pair[0]).collect()))
    }

    /// The power of both ears, in decibels.
    pub(super) fn level(&self) -> f64 {
        decibels(self.0.iter().flatten().copied())
    }

    /// In decibels. It falls by 6 when every frequency is halved.
    pub(super) fn brightness(&self) -> f64 {
        self.slope().level() - self.level()
    }

    /// The milliseconds by which the left ear is late, by the peak of the cross-correlation.
    pub(super) fn lag(&self) -> f64 {
        let [left, right] = &self.0;
        let likeness = |shift: usize| {
            left[shift..].iter().zip(&right[48..right.len() - 48]).map(|(a, b)| a * b).sum::<f64>()
        };
        let best = (0..=96).map(|it| (likeness(it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        (best.unwrap().1 as f64 - 48.0) * 1000.0 / RATE
    }

    /// The peak of the third difference, in steps of 16 bits. A jump in the wave shows at twice its
    /// size, a tone of 440 Hz at a five-thousandth, and rounding as at most 4.
    pub(super) fn click(&self) -> f64 {
        let third = self.slope().slope().slope();
        third.0.iter().flatten().fold(0.0, |peak, it| (it.abs() * 32_767.0).max(peak))
    }

    /// The level of each stretch of so many seconds.
    pub(super) fn levels(&self, seconds: f64) -> Vec<f64> {
        let count = (self.0[0].len() as f64 / RATE / seconds) as u32;
        let stretch = |it| self.part(f64::from(it) * seconds, f64::from(it + 1) * seconds);
        (0..count).map(|it| stretch(it).level()).collect()
    }

    /// When high notes first come within 12 dB of their peak, each time after 0.2 s without.
    pub(super) fn onsets(&self) -> Vec<f64> {
        let (levels, mut onsets) = (self.slope().levels(0.002), Vec::<f64>::new());
        let peak = levels.iter().copied().fold(f64::MIN, f64::max);
        let mut last = f64::MIN;
        for (index, _) in levels.iter().enumerate().filter(|(_, level)| **level > peak - 12.0) {
            let time = index as f64 * 0.002;
            onsets.extend((time - last > 0.2).then_some(time));
            last = time;
        }
        onsets
    }
}
