//! Small motions that are functions of time alone.

use sixfold_core::Name;

/// From 0 to 1, starting and stopping gently.
pub(crate) fn ease(amount: f32) -> f32 {
    let amount = amount.clamp(0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}

/// From -1 to 1 and back, once in a period. The phase is in turns.
pub(crate) fn sway(time: f64, period: f64, phase: f32) -> f32 {
    libm::sinf(((time / period).fract() as f32 + phase) * std::f32::consts::TAU)
}

/// A hash of a name's text, which is the same in every run.
pub(crate) fn seed(name: Name) -> u32 {
    name.as_str().bytes().fold(7, |seed: u32, byte| seed.wrapping_mul(31).wrapping_add(byte.into()))
}
