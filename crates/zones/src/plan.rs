use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, Floor, Hex, Location, Name, Shared, Wall, Walls};

/// The zones of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// In the level's order.
    pub zones: Vec<Plan>,
}

impl Setup {
    /// Of these zones.
    pub fn new(zones: Vec<Plan>) -> Self {
        Self { zones }
    }
}

/// A zone as it was built.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Plan {
    /// Its name.
    pub name: Name,
    /// Its platforms.
    pub floor: Shared<Floor>,
    /// The walls that always stand.
    pub walls: Shared<Vec<Wall>>,
    /// The walls that its solid objects stand for, as a new game finds them.
    pub props: Shared<Walls>,
    /// Its gates, as a new game finds them.
    pub gates: Vec<Gate>,
    /// The bridges that lead from it.
    pub bridges: Vec<Bridge>,
}

impl Plan {
    /// A zone of bare platforms, each with its height.
    pub fn new(name: impl Into<Name>, platforms: impl IntoIterator<Item = (Hex, f32)>) -> Self {
        Self { name: name.into(), floor: Floor::from_iter(platforms).into(), ..Self::default() }
    }
}

/// A wall that an action opens or shuts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gate {
    /// Its name, unique in its zone.
    pub name: Name,
    /// The wall that it is while shut.
    pub wall: Wall,
    /// Whether it is open.
    pub open: bool,
}

impl Gate {
    /// With all that a gate needs.
    pub fn new(name: impl Into<Name>, wall: Wall, open: bool) -> Self {
        Self { name: name.into(), wall, open }
    }
}

/// Ties one edge of a platform to a platform in any zone, one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bridge {
    /// The platform that it leads from.
    pub from: Hex,
    /// The edge.
    pub direction: Direction,
    /// Where it leads.
    pub to: Location,
}

impl Bridge {
    /// From one edge of a platform.
    pub fn new(from: Hex, direction: Direction, to: Location) -> Self {
        Self { from, direction, to }
    }
}
