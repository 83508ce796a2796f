//! What can be picked on the map, and where the level has it.

use serde_json::Value;
use sixfold_core::Name;

use crate::values::{items, name};

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
    Platform,
    Bridge,
    Rail,
    Wall,
    Gate,
    Critter,
    Object,
    Guard,
}

impl Sort {
    pub(crate) const ALL: [Self; 8] = {
        use Sort::*;
        [Platform, Bridge, Rail, Wall, Gate, Critter, Object, Guard]
    };

    /// The key of its list in a zone.
    pub(crate) fn list(self) -> &'static str {
        const LISTS: [&str; 8] =
            ["platforms", "bridges", "rails", "walls", "gates", "critters", "objects", "guards"];
        LISTS[self as usize]
    }

    pub(crate) fn noun(self) -> &'static str {
        self.list().trim_end_matches('s')
    }

    /// Whether one without a name is called "gate 1" and so on, by its place in the list.
    pub(crate) fn is_numbered(self) -> bool {
        !matches!(self, Self::Platform | Self::Bridge | Self::Wall)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Thing {
    pub(crate) zone: usize,
    pub(crate) sort: Sort,
    pub(crate) index: usize,
}

impl Thing {
    pub(crate) fn all(
        level: &Value,
        zone: usize,
        sort: Sort,
    ) -> impl ExactSizeIterator<Item = (Self, &Value)> {
        let list = items(&level["zones"][zone][sort.list()]).iter().enumerate();
        list.map(move |(index, value)| (Self { zone, sort, index }, value))
    }

    /// The thing that a JSON Pointer leads into, and the rest of the pointer.
    pub(crate) fn at(pointer: &str) -> Option<(Self, &str)> {
        let mut steps = pointer.strip_prefix("/zones/")?.split('/');
        let (zone, list) = (steps.next()?.parse().ok()?, steps.next()?);
        let sort = Sort::ALL.into_iter().find(|sort| sort.list() == list)?;
        let thing = Self { zone, sort, index: steps.next()?.parse().ok()? };
        Some((thing, pointer.strip_prefix(&thing.pointer())?))
    }

    pub(crate) fn pointer(self) -> String {
        format!("/zones/{}/{}/{}", self.zone, self.sort.list(), self.index)
    }

    pub(crate) fn of(self, level: &Value) -> &Value {
        &level["zones"][self.zone][self.sort.list()][self.index]
    }

    /// What the game calls it, if it has this value.
    pub(crate) fn name(self, value: &Value) -> Option<Name> {
        let numbered = || Name::new(&format!("{} {}", self.sort.noun(), self.index + 1));
        name(&value["name"]).or_else(|| self.sort.is_numbered().then(numbered))
    }
}

/// The zone that a JSON Pointer leads into.
pub(crate) fn zone_at(pointer: &str) -> Option<usize> {
    pointer.strip_prefix("/zones/")?.split('/').next()?.parse().ok()
}

pub(crate) fn zone_named(level: &Value, wanted: Name) -> Option<usize> {
    items(&level["zones"]).iter().position(|zone| name(&zone["name"]) == Some(wanted))
}
