use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Direction, Hex, Name};

/// A platform of a zone.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(deny_unknown_fields)]
pub struct Location {
    /// The zone's name.
    pub zone: Name,
    /// The platform's cell.
    pub platform: Hex,
}

impl Location {
    /// That platform of that zone.
    pub fn new(zone: impl Into<Name>, platform: impl Into<Hex>) -> Self {
        Self { zone: zone.into(), platform: platform.into() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in zone {:?}", self.platform, self.zone)
    }
}

/// A place to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    /// The platform.
    pub location: Location,
    /// The slice of it, or `None` for its centre.
    pub slice: Option<Direction>,
}
