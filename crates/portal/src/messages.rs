use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, Heading, Location, Vec2, Vec3};

use crate::Passage;

/// How things stand, for the portal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The platform that the player is on.
    pub location: Location,
    /// The head's x and z, from that platform's centre.
    pub head: Vec2,
    /// Where the head faces. Only [`Blink`](crate::Blink) asks.
    pub gaze: Heading,
    /// Whether the head got here without walking, as after a load or lost tracking.
    pub jumped: bool,
    /// Whether the player holds the portal open, and is in a position to.
    pub held: bool,
    /// What lies in each direction, clockwise from north.
    pub exits: [Exit; 6],
}

/// What lies beyond one edge of the platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    /// A platform within reach.
    To(Location),
    /// An obstacle, at this point of the zone.
    Blocked(Vec3),
    /// Nothing.
    #[default]
    Void,
}

/// What the portal can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// The player has pressed for a portal. One press opens at most one.
    Open,
}

/// What the portal tells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// It has begun to open.
    Opening(Passage),
    /// It has begun to close.
    Closing(Passage),
    /// The player has gone through, and should now be at the passage's end.
    Crossed(Passage),
    /// It can't open.
    Refused {
        /// The player's platform.
        location: Location,
        /// The direction that was asked for.
        direction: Direction,
        /// What is in the way, or `None` if nothing is within reach.
        obstacle: Option<Vec3>,
    },
}
