use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Floor, Name, Shared, Vec3, Walls};

use crate::{Ball, Hand};

/// The bodies of a new game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// By zone.
    pub zones: BTreeMap<Name, Vec<Ball>>,
}

/// What bodies collide with, and the hands that may carry one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The zone that runs.
    pub zone: Name,
    /// Its platforms.
    pub floor: Shared<Floor>,
    /// Its walls.
    pub walls: Shared<Walls>,
    /// The player's hand. When a hand is gone, whatever it carried drops.
    pub hand: Option<Hand>,
    /// The hands of those who play beside them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_hands: BTreeMap<Name, Hand>,
}

sixfold_core::per_body!(Facts { hand, other_hands }: Hand => hands, hand_of, set_hand);
sixfold_core::about_bodies!(Input, Output);

/// What physics can be told. What names no body, or makes no sense, is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A new body appears, at rest.
    Add {
        /// Its zone.
        zone: Name,
        /// What it is.
        ball: Ball,
    },
    /// A body is no more.
    Remove {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
    },
    /// A body is sent flying.
    Launch {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
        /// Its new velocity, in metres a second.
        velocity: Vec3,
    },
    /// The hand takes a body.
    Grab {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
}

/// What physics tells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A body hit something hard enough to be heard.
    Landed {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
        /// Where its centre is.
        at: Vec3,
        /// How far the noise carries, in metres.
        noise: f32,
        /// Whether that was the end of it.
        burst: bool,
    },
    /// The hand let a body go.
    Thrown {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
        /// Where its centre is.
        at: Vec3,
        /// In metres a second.
        speed: f32,
    },
    /// A body fell off the world, and is gone.
    Lost {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
    },
    /// A body fell off the world, and came back.
    Returned {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
        /// Where its centre is now.
        at: Vec3,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
}
