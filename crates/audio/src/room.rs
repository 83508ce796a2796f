use serde::{Deserialize, Serialize};

/// The reverberation of the place where the listener is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    /// The seconds in which it falls by 60 dB.
    pub decay: f32,
    /// The frequency in hertz above which it falls faster.
    pub brightness: f32,
    /// Its amplitude, as a share of the sound that causes it.
    pub level: f32,
}

impl Room {
    /// Of its three parts.
    pub fn new(decay: f32, brightness: f32, level: f32) -> Self {
        Self { decay, brightness, level }
    }
}
