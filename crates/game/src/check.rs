//! Checks on values that have been decoded, reported at their place in the file.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use sixfold_core::Name;
use sixfold_document::{Faults, Node, unknown};

/// No coordinate is further from the origin than this, in metres. An `f32` there still resolves a
/// millimetre.
pub(crate) const EXTENT: f32 = 10_000.0;

/// Collects all that is wrong with a file, and all that is only doubtful.
#[derive(Default)]
pub(crate) struct Check {
    pub(crate) faults: Faults,
    pub(crate) warnings: Faults,
}

impl Check {
    pub(crate) fn fault(&mut self, at: &Node, cause: impl Into<String>) {
        self.faults.push(at.fault(cause));
    }

    pub(crate) fn warn(&mut self, at: &Node, cause: impl Into<String>) {
        self.warnings.push(at.fault(cause));
    }

    /// A name means nothing. Finding the nearest that does is slow, so it is done only to be told.
    pub(crate) fn unknown(
        &mut self,
        at: &Node,
        what: &str,
        found: Name,
        known: impl IntoIterator<Item = Name>,
    ) {
        if !self.faults.is_full() {
            self.fault(at, unknown(what, found.as_str(), known.into_iter().map(Name::as_str)));
        }
    }

    /// The value under `key` of `table` must lie in a range. Returns whether it does.
    pub(crate) fn within<T: PartialOrd + Display>(
        &mut self,
        table: &Node,
        key: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> bool {
        let inside = range.contains(&value);
        if !inside {
            let (least, most) = (range.start(), range.end());
            self.fault(
                table.near(key),
                format!("\"{key}\" must be from {least} to {most}, not {value}"),
            );
        }
        inside
    }

    /// The coordinates under `key` of `table` must lie in the world.
    pub(crate) fn point(&mut self, table: &Node, key: &str, coordinates: &[f32]) -> bool {
        coordinates.iter().all(|value| self.within(table, key, *value, -EXTENT..=EXTENT))
    }

    /// The list or the table under `key` of `table` may be only so long.
    pub(crate) fn at_most(&mut self, table: &Node, key: &str, most: usize) {
        let Some(node) = table.get(key) else { return };
        let count = node.items().len() + node.entries().count();
        if count > most {
            self.fault(node, format!("there are {count} {key}; the limit is {most}"));
        }
    }

    /// The items of `list` must have names that aren't empty, and no two the same.
    pub(crate) fn names(
        &mut self,
        list: &Node,
        what: &str,
        names: impl Iterator<Item = Option<Name>>,
    ) {
        let mut seen = BTreeMap::new();
        for (index, name) in names.enumerate() {
            let (Some(name), at) = (name, list.near_item(index).near("name")) else { continue };
            if name == "" {
                self.fault(at, format!("a {what}'s name can't be empty"));
            } else if let Some(first) = seen.insert(name, at) {
                self.fault(
                    at,
                    format!("the {what} on line {} is also named {name:?}", first.line()),
                );
            }
        }
    }
}

/// Each item of a decoded list with the node that it came from.
pub(crate) fn each<'a, T>(
    items: &'a [T],
    list: &'a Node,
) -> impl Iterator<Item = (&'a T, &'a Node)> {
    items.iter().enumerate().map(|(index, item)| (item, list.near_item(index)))
}

/// Refuses a file of a newer format before anything else, since its other keys may mean anything.
pub(crate) fn format(root: &Node, what: &str, newest: u32) -> Result<(), Faults> {
    let Some(node) = root.get("format") else { return Ok(()) };
    match node.decode()? {
        0 => Err(node.fault("the first format is 1").into()),
        format if format > newest => Err(node
            .fault(format!(
                "this {what} is of format {format}, which is newer than this Sixfold reads \
                 (up to {newest}); update the game"
            ))
            .into()),
        _ => Ok(()),
    }
}
