use serde::{Deserialize, Serialize};
use sixfold_core::{Body, Location, Name, Side, Vec3, Wall};

use crate::Mode;

/// How things stand, for the player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The body, in room coordinates.
    pub body: Body,
    /// The hand that casts.
    pub main_hand: Side,
    /// The walls on and around the player's platform.
    pub walls: Vec<Wall>,
    /// Whether the head gets where it is without passing the places between: after a rewind, lost
    /// tracking or a fade.
    pub set_down: bool,
    /// The guards of the player's zone who chase or arrest them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pursuers: Vec<Name>,
    /// Whether that zone's alarm is on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alarm: bool,
}

/// What the player can be told.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A portal was crossed, to this platform.
    Cross(Location),
    /// A rail proposes to move the room. A crossing in the same tick wins.
    Carry {
        /// The platform that the player is on, or last left. It must be in their zone.
        location: Location,
        /// From its centre to the room's.
        by: Vec3,
        /// `riding`, `airborne`, or `normal` from the landing on.
        mode: Mode,
    },
    /// The player wants to cast a spark.
    Cast,
    /// Add this much health, or take it away.
    Health(f32),
    /// Add this much mana, or take it away.
    Mana(f32),
    /// A guard of this zone arrests the player. It misses one who has just left.
    Arrest(Name),
    /// The goal is reached.
    Finish,
    /// A caught player goes back to the zone's last checkpoint, or else to where they entered it.
    Return,
    /// The player's platform becomes the checkpoint of this zone. It misses one who has just left.
    Checkpoint(Name),
    /// The level's own rules catch the player, and give this as the cause.
    Lose(Name),
}

/// What the player tells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// The location has changed.
    Moved {
        /// The old one.
        from: Location,
        /// The new one.
        to: Location,
    },
    /// A spark leaves the hand.
    Spark {
        /// The player's zone.
        zone: Name,
        /// Where it starts.
        from: Vec3,
        /// The way it flies, as a unit vector.
        toward: Vec3,
    },
    /// A cast has failed for want of mana.
    Fizzled,
    /// Health was lost.
    Hurt,
    /// The player is in a new mode.
    Became(Mode),
    /// A caught player is back at the entrance or the checkpoint of this zone.
    Returned(Name),
    /// This platform has become the checkpoint.
    Checkpoint(Location),
}
