use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Floor, Heading, Location, Name, Shared, Vec2, Vec3, Walls};

use crate::{Bias, Rail};

/// The rails of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// By zone.
    pub zones: BTreeMap<Name, Yard>,
}

/// The rails of one zone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Yard {
    /// What a rider can land on.
    pub floor: Shared<Floor>,
    /// The rails. One with an error is left out.
    pub rails: Vec<Rail>,
}

/// How the player stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The platform that they are on, or last left.
    pub location: Location,
    /// The point of the room's floor that is under their head.
    pub feet: Vec2,
    /// The way that they face.
    pub heading: Heading,
    /// How far they have moved that point in this tick.
    pub stride: Vec2,
    /// The zone's walls, which stop a flight and turn a rider back.
    pub walls: Shared<Walls>,
    /// Whether something else has put them on a platform, or has hold of them. That ends a ride.
    pub taken: bool,
}

/// What rails can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// The player jumps: onto a rail, or off one.
    Jump,
}

/// What the player's feet are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Footing {
    /// A rail.
    Rail,
    /// Nothing.
    Air,
    /// A platform.
    Platform,
}

/// What rails tell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// Where the room should be. This is told in every tick that rails have hold of it.
    Carried {
        /// The platform that the player is on, or last left.
        location: Location,
        /// From that platform's centre to the room's.
        by: Vec3,
        /// What their feet are on.
        footing: Footing,
    },
    /// The player has mounted a rail, or been caught by one.
    Mounted {
        /// Its zone.
        zone: Name,
        /// The rail.
        rail: Name,
        /// Which way they ride.
        bias: Bias,
    },
    /// The player has left a rail for the air.
    Left {
        /// Its zone.
        zone: Name,
        /// The rail.
        rail: Name,
    },
    /// The rider has passed from one segment to the next.
    Clicked {
        /// The zone.
        zone: Name,
        /// Where.
        at: Vec3,
    },
    /// The player has come down on a platform.
    Landed(Location),
    /// The player has fallen, and is back on this platform.
    Fell(Location),
    /// A solid across the rail has turned the rider back, or made them drop off.
    Barred,
}
