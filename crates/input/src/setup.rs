use serde::{Deserialize, Serialize};
use sixfold_core::Side;

/// How the player likes to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// The hand that opens portals and uses things.
    pub main_hand: Side,
    /// Whether the sticks glide, turn and crouch.
    pub seated: bool,
    /// Whether the main hand does everything, and the other is ignored.
    pub one_handed: bool,
    /// The height of the player's real eyes, which is raised or lowered to a standing height.
    /// Without it, a seated player is measured, and a standing one is left as they are.
    pub eye_height: Option<f32>,
}

/// Which devices are listened to. Keys always are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Devices {
    /// Whatever each hand has.
    #[default]
    Auto,
    /// Only controllers.
    Controllers,
    /// Only tracked hands.
    Hands,
}
