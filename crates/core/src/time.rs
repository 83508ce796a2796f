use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

const NANOS_PER_SECOND: f64 = 1e9;

/// A length of time, in whole nanoseconds. Arithmetic saturates, so it never panics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Span(u64);

impl Span {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// The longest tick. A longer frame slows the game down instead of tunnelling through it.
    pub const MAX_TICK: Self = Self::from_millis(50);

    /// That many nanoseconds.
    pub const fn from_nanos(nanos: u64) -> Self {
        Self(nanos)
    }

    /// That many milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(1_000_000))
    }

    /// The nearest span. Negative numbers and NaN give zero.
    pub fn from_secs(seconds: impl Into<f64>) -> Self {
        Self((seconds.into() * NANOS_PER_SECOND).round() as u64)
    }

    /// The length of one frame at a refresh rate.
    pub fn per_frame(hertz: impl Into<f64>) -> Self {
        Self::from_secs(1.0 / hertz.into())
    }

    /// In nanoseconds.
    pub const fn nanos(self) -> u64 {
        self.0
    }

    /// In seconds.
    #[inline]
    pub fn secs(self) -> f32 {
        self.secs_f64() as f32
    }

    /// In seconds, with the precision that long spans need.
    pub fn secs_f64(self) -> f64 {
        self.0 as f64 / NANOS_PER_SECOND
    }

    /// How much of `whole` this is, from 0 to 1. Anything is all of an empty whole.
    pub fn fraction_of(self, whole: Self) -> f32 {
        if self >= whole { 1.0 } else { (self.0 as f64 / whole.0 as f64) as f32 }
    }

    /// As minutes, seconds and tenths, such as `1:22.7`.
    pub fn stopwatch(self) -> String {
        let tenths = self.0 / 100_000_000;
        format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}

impl From<Duration> for Span {
    fn from(duration: Duration) -> Self {
        Self(u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX))
    }
}

impl From<Span> for Duration {
    fn from(span: Span) -> Self {
        Self::from_nanos(span.0)
    }
}

impl Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Span {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Span {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// A moment, counted in nanoseconds from the start of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameTime(Span);

impl GameTime {
    /// When a new game begins.
    pub const START: Self = Self(Span::ZERO);

    /// The time since [`START`](Self::START).
    pub const fn elapsed(self) -> Span {
        self.0
    }
}

impl Add<Span> for GameTime {
    type Output = Self;

    fn add(self, span: Span) -> Self {
        Self(self.0 + span)
    }
}

impl AddAssign<Span> for GameTime {
    fn add_assign(&mut self, span: Span) {
        self.0 += span;
    }
}

impl Sub<Span> for GameTime {
    type Output = Self;

    fn sub(self, span: Span) -> Self {
        Self(self.0 - span)
    }
}

/// The time since an earlier moment, or zero if that one is later.
impl Sub for GameTime {
    type Output = Span;

    fn sub(self, earlier: Self) -> Span {
        self.0 - earlier.0
    }
}

/// One step of the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tick {
    /// The time at the end of this tick.
    pub now: GameTime,
    /// The tick's length. It may be zero.
    pub dt: Span,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_frames_does_not_drift() {
        let dt = Span::per_frame(80);
        let end = (0..80 * 86_400).fold(GameTime::START, |time, _| time + dt);
        assert_eq!(end.elapsed().secs_f64(), 86_400.0);
    }

    #[test]
    fn nonsense_seconds_are_no_time() {
        assert_eq!(Span::from_secs(f32::NAN), Span::ZERO);
        assert_eq!(Span::from_secs(-1.0), Span::ZERO);
    }
}
