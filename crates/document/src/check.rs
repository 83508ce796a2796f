//! Checks on values that have been decoded, reported at their place in the file.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Faults, Node};

/// Collects all that is wrong with a file, and all that is only doubtful.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Check {
    /// What is wrong.
    pub faults: Faults,
    /// What is allowed, but probably not meant.
    pub warnings: Faults,
}

impl Check {
    /// Adds a fault.
    pub fn fault(&mut self, at: &Node, cause: impl Into<String>) {
        self.faults.push(at.fault(cause));
    }

    /// Adds a warning.
    pub fn warn(&mut self, at: &Node, cause: impl Into<String>) {
        self.warnings.push(at.fault(cause));
    }

    /// The value under `key` of `table` must lie in a range. Returns whether it does.
    pub fn within<T: PartialOrd + Display>(
        &mut self,
        table: &Node,
        key: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> bool {
        let inside = range.contains(&value);
        if !inside {
            let (least, most) = (range.start(), range.end());
            let cause = format!("\"{key}\" must be from {least} to {most}, not {value}");
            self.fault(table.near(key), cause);
        }
        inside
    }

    /// The list or the table under `key` of `table` may be only so long.
    pub fn at_most(&mut self, table: &Node, key: &str, most: usize) {
        let Some(node) = table.get(key) else { return };
        let count = node.items().len() + node.entries().count();
        if count > most {
            self.fault(node, format!("there are {count} {key}; the limit is {most}"));
        }
    }
}

/// Each item of a decoded list with the node that it came from.
pub fn each<'a, T>(items: &'a [T], list: &'a Node) -> impl Iterator<Item = (&'a T, &'a Node)> {
    items.iter().enumerate().map(|(index, item)| (item, list.near_item(index)))
}

/// Refuses a file of a newer format before anything else, since its other keys may mean anything.
///
/// # Errors
/// If its `format` is not from 1 to `newest`.
pub fn check_format(root: &Node, what: &str, newest: u32) -> Result<(), Faults> {
    let Some(node) = root.get("format") else { return Ok(()) };
    let cause = match node.decode::<u32>()? {
        0 => "the first format is 1".to_owned(),
        format if format > newest => format!(
            "this {what} is of format {format}, which is newer than this Sixfold reads \
             (up to {newest}); update the game"
        ),
        _ => return Ok(()),
    };
    Err(node.fault(cause).into())
}
