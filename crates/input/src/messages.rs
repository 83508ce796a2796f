use serde::{Deserialize, Serialize};
use sixfold_core::{Intent, Sample, Shared, Side, Vec3, Walls};

use crate::Gesture;

/// How things stand, for input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// What the devices report.
    pub sample: Sample,
    /// Whether `interact` has something to act on, so that holding it shouldn't open the wheel.
    pub occupied: bool,
    /// The walls that stop a seated glide.
    pub walls: Shared<Walls>,
    /// Where the room's centre lies among them.
    pub room: Vec3,
}

/// What input can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Measure a seated player's height again.
    Calibrate,
    /// Bring the head to the platform's centre. A seated player is also measured again, and turned
    /// to the north.
    Recentre,
}

/// What input tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A hand has begun a gesture.
    Gestured(Side, Gesture),
    /// An intent has gone down.
    Pressed(Intent),
    /// An intent has come up.
    Released(Intent),
    /// The head got where it is without walking: tracking came back, or the room was recentred.
    Jumped,
}
