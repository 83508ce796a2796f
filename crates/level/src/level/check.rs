//! The checks that all parts of a level share.

use std::collections::BTreeMap;

use sixfold_core::Name;
use sixfold_document::{Check, Node, unknown};

/// No coordinate is further from the origin than this, in metres. An `f32` there still resolves a
/// millimetre.
pub(super) const EXTENT: f32 = 10_000.0;

pub(super) trait CheckLevel {
    /// A name means nothing. Finding the nearest that does is slow, so it is done only to be told.
    fn unknown(&mut self, at: &Node, what: &str, found: Name, known: impl Iterator<Item = Name>);
    /// The coordinates under `key` of `table` must lie in the world.
    fn point(&mut self, table: &Node, key: &str, coordinates: &[f32]) -> bool;
    /// The items of `list` must have names that aren't empty, and no two the same.
    fn names(&mut self, list: &Node, what: &str, names: impl Iterator<Item = Option<Name>>);
}

impl CheckLevel for Check {
    fn unknown(&mut self, at: &Node, what: &str, found: Name, known: impl Iterator<Item = Name>) {
        if !self.faults.is_full() {
            self.fault(at, unknown(what, found.as_str(), known.map(Name::as_str)));
        }
    }

    fn point(&mut self, table: &Node, key: &str, coordinates: &[f32]) -> bool {
        coordinates.iter().all(|value| self.within(table, key, *value, -EXTENT..=EXTENT))
    }

    fn names(&mut self, list: &Node, what: &str, names: impl Iterator<Item = Option<Name>>) {
        let mut seen = BTreeMap::new();
        for (index, name) in names.enumerate() {
            let (Some(name), at) = (name, list.near_item(index).near("name")) else { continue };
            if name == "" {
                self.fault(at, format!("a {what}'s name can't be empty"));
            } else if let Some(first) = seen.insert(name, at).map(Node::line) {
                self.fault(at, format!("the {what} on line {first} is also named {name:?}"));
            }
        }
    }
}
