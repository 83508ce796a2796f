use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Floor, Location, Name, Shared, Vec3};

/// Where the player can be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Where a new game begins.
    pub start: Location,
    /// The platforms of each zone.
    pub floors: BTreeMap<Name, Shared<Floor>>,
}

impl Setup {
    /// With a start, and each zone's name and platforms.
    pub fn new(start: Location, floors: impl IntoIterator<Item = (Name, Shared<Floor>)>) -> Self {
        Self { start, floors: floors.into_iter().collect() }
    }

    pub(crate) fn centre(&self, location: Location) -> Option<Vec3> {
        self.floors.get(&location.zone)?.centre(location.platform)
    }
}
