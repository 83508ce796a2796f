use std::f32::consts::{PI, TAU};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Pose, Span, Vec3};

use super::shape::rotation;

/// How much of a motion applies as its time goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Wave {
    /// To and fro, again and again.
    #[default]
    Swing,
    /// Out and back, again and again.
    Hop,
    /// Evenly from none to all, again and again.
    Spin,
    /// Smoothly from none to all, and it stays.
    Ease,
    /// Slowly, then quickly, from none to all, and it stays.
    Topple,
    /// From all to none, with a little overshoot.
    Settle,
    /// Four swings that die away.
    Shiver,
}

impl Wave {
    fn amount(self, cycles: f64) -> f32 {
        let (looped, once) = (cycles.fract() as f32, cycles.min(1.0) as f32);
        let left = 1.0 - once;
        match self {
            Self::Swing => libm::sinf(looped * TAU),
            Self::Hop => libm::sinf(looped * PI),
            Self::Spin => looped,
            Self::Ease => once * once * (3.0 - 2.0 * once),
            Self::Topple => once * once * once * once,
            Self::Settle => left * left * (2.7 * left - 1.7),
            Self::Shiver => libm::sinf(once * 4.0 * TAU) * left,
        }
    }
}

/// A movement of some parts of an object, or of the whole of a user.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Motion {
    /// The group of parts that moves, instead of all of them.
    pub group: Option<Name>,
    /// How it goes.
    pub wave: Wave,
    /// How long one cycle takes.
    pub seconds: f32,
    /// The point that stays put while it turns and grows.
    #[schemars(with = "[f32; 3]")]
    pub pivot: Vec3,
    /// The axis that it turns about, as long as the whole turn is in degrees.
    #[schemars(with = "[f32; 3]")]
    pub turn: Vec3,
    /// How far it moves.
    #[schemars(with = "[f32; 3]")]
    pub shift: Vec3,
    /// How much larger it gets: 1 doubles it, and -1 leaves nothing.
    pub grow: f32,
}

impl Default for Motion {
    fn default() -> Self {
        let [pivot, turn, shift] = [Vec3::ZERO; 3];
        Self { group: None, wave: Wave::Swing, seconds: 1.0, pivot, turn, shift, grow: 0.0 }
    }
}

impl Motion {
    /// Where this motion has taken a pose after some time, and by what factor it has grown.
    pub fn apply(&self, pose: Pose, elapsed: Span) -> (Pose, f32) {
        self.partly(pose, self.wave.amount(elapsed.secs_f64() / f64::from(self.seconds.max(0.001))))
    }

    /// The same after a share of it, from 0 to 1.
    pub(crate) fn partly(&self, pose: Pose, amount: f32) -> (Pose, f32) {
        let (turn, scale) = (rotation(self.turn * amount), (1.0 + self.grow * amount).max(0.0));
        let position =
            self.pivot + turn * (pose.position - self.pivot) * scale + self.shift * amount;
        (Pose::new(position, turn * pose.orientation), scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_leaves_its_pivot_in_place_and_stays_when_it_is_over() {
        let motion =
            Motion { wave: Wave::Ease, pivot: Vec3::Y, turn: Vec3::Z * 90.0, ..Motion::default() };
        let late = Span::from_secs(9);
        assert!(motion.apply(Pose::at(Vec3::Y), late).0.position.abs_diff_eq(Vec3::Y, 1e-6));
        let tip = motion.apply(Pose::at(Vec3::Y * 2.0), late).0.position;
        assert!(tip.abs_diff_eq(Vec3::new(-1.0, 1.0, 0.0), 1e-6));
    }

    #[test]
    fn a_loop_is_as_smooth_after_a_day() {
        let day = 86_400.0;
        assert!((Wave::Swing.amount(day + 0.001) - Wave::Swing.amount(0.001)).abs() < 1e-6);
    }
}
