use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Vec3};

use crate::Track;

/// Where echoes may be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// How many each zone allows. One that isn't listed allows none.
    pub zones: BTreeMap<Name, u8>,
}

impl Setup {
    /// No zone allows more.
    pub const MOST: u8 = 8;

    /// How many a zone allows.
    pub fn allowed(&self, zone: Name) -> usize {
        self.zones.get(&zone).map_or(0, |it| *it.min(&Self::MOST)).into()
    }
}

/// What has become of the bodies in this tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The player's zone.
    pub zone: Name,
    /// The echoes' bodies. An echo that has none ends.
    pub bodies: Vec<Whereabouts>,
}

/// How an echo's body stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Whereabouts {
    /// The echo.
    pub echo: Name,
    /// The zone that it is in.
    pub zone: Name,
    /// Where its room lies there.
    pub room: Vec3,
    /// Whether it is arrested, or out of health.
    pub caught: bool,
    /// Whether it had something to use as the tick began.
    pub occupied: bool,
}

impl Whereabouts {
    /// Free, and with nothing to use.
    pub fn new(echo: Name, zone: Name, room: Vec3) -> Self {
        Self { echo, zone, room, caught: false, occupied: false }
    }
}

/// What echoes can be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// An echo begins at the end of this tick, as by [`State::begin`](crate::State::begin).
    Begin {
        /// Its zone.
        zone: Name,
        /// What it will do.
        track: Track,
    },
}

/// Why an echo has dissolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// It was arrested, or ran out of health.
    Caught,
    /// It or the player left the zone.
    Left,
    /// It was the oldest, and a new one was more than the zone allows.
    Replaced,
}

/// What echoes tell. Each names the echo, with its zone and the place of its head.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the same in each")]
pub enum Output {
    /// One has begun.
    Born { echo: Name, zone: Name, at: Vec3 },
    /// One has not got where the player did, or has found nothing where they used something.
    Stumbled { echo: Name, zone: Name, at: Vec3 },
    /// One's track has run out.
    Stands { echo: Name, zone: Name, at: Vec3 },
    /// One has dissolved.
    Ended { echo: Name, zone: Name, at: Vec3, end: End },
}
