use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Shared, Vec3, Walls};

use crate::{Sight, Viewer};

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
    /// The head that they look for, if there is one.
    pub target: Option<Vec3>,
}

/// Vision is told nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Input {}

/// What vision tells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A viewer sees the target. This is told in every tick that it holds, so a listener never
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
}
