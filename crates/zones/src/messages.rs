use serde::{Deserialize, Serialize};
use sixfold_core::{Location, Name, Shared, Vec3, Walls};

/// What the zones can be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Open or shut a gate. One that doesn't exist is ignored.
    WorkGate {
        /// The gate's zone.
        zone: Name,
        /// The gate.
        gate: Name,
        /// Whether it should be open, or `None` for the opposite of what it is.
        open: Option<bool>,
    },
    /// The player has come to this platform from another zone.
    Enter(Location),
    /// The solid objects of a zone have changed.
    Props {
        /// The zone.
        zone: Name,
        /// The walls that they now stand for.
        walls: Shared<Walls>,
    },
}

/// What the zones tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A gate has opened or shut.
    GateMoved {
        /// The gate's zone.
        zone: Name,
        /// The gate.
        gate: Name,
        /// Whether it is open now.
        open: bool,
        /// Its middle.
        position: Vec3,
    },
    /// The player has entered a zone.
    Entered {
        /// Where.
        location: Location,
        /// Whether they have never entered it before.
        first: bool,
    },
}
