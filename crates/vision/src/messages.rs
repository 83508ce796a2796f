use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Floor, Name, Shared, Vec3, Walls};

use crate::{Sight, Surroundings, Viewer};

/// Vision needs nothing beforehand: viewers and walls come as [`Facts`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {}

/// Who looks, past what, for whom.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The zone that runs.
    pub zone: Name,
    /// Its viewers.
    pub viewers: Shared<Vec<Viewer>>,
    /// Its walls.
    pub walls: Shared<Walls>,
    /// Its platforms, whose rock hides as walls do.
    pub floor: Shared<Floor>,
    /// The player's head, if they look for it.
    pub target: Option<Vec3>,
    /// The other heads that they look for.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_targets: BTreeMap<Name, Vec3>,
    /// How far the player's head has come in this tick. It is looked for all along that way, so that
    /// no speed and no refresh rate lets it skip a cone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stride: Option<Vec3>,
    /// The same of the other heads.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_strides: BTreeMap<Name, Vec3>,
    /// The zone's light, and its open portals.
    #[serde(skip_serializing_if = "Surroundings::is_plain")]
    pub surroundings: Surroundings,
    /// What else gives an intruder away, such as a stunned guard: the name and the place of each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<(Name, Vec3)>,
}

sixfold_core::per_body!(Facts { target, other_targets }: Vec3 => targets, target_of, set_target);
sixfold_core::per_body!(Facts { stride, other_strides }: Vec3 => strides, stride_of, set_stride);
sixfold_core::about_bodies!(Input, Output);

/// What vision can be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// The player has hopped straight across the zone that runs. Only a beam sees them on the way.
    Hopped {
        /// Where the head was.
        from: Vec3,
        /// Where it is.
        to: Vec3,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
}

/// What vision tells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A viewer sees a target. This is told in every tick that it holds, so a listener never
    /// learns of a place that wasn't seen.
    Seen {
        /// The viewer's zone.
        zone: Name,
        /// The viewer.
        viewer: Name,
        /// How well: soft or hard.
        sight: Sight,
        /// Where the target is.
        at: Vec3,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
    /// Some viewer sees one of the [clues](Facts::clues). This is told in every tick that it holds.
    Found {
        /// Its zone.
        zone: Name,
        /// The clue.
        clue: Name,
    },
}
