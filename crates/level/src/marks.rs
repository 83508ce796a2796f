//! The marks that a level offers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_document::{Check, Node};

use crate::LevelFile;

/// The scores that earn a level's marks. Each that is given is one mark, and any game may earn it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Marks {
    /// For being seen at most this often.
    #[serde(default)]
    pub seen: Option<u32>,
    /// For at least this much in the variable `loot`.
    #[serde(default)]
    pub loot: Option<i32>,
    /// For a game that takes less than this many seconds.
    #[serde(default)]
    pub time: Option<u32>,
}

const SECONDS_A_DAY: u32 = 86_400;

pub(crate) fn check(file: &LevelFile, node: &Node, check: &mut Check) {
    if let Some(time) = file.marks.time {
        check.within(node, "time", time, 1..=SECONDS_A_DAY);
    }
    if file.marks.loot.is_some() && !file.variables.contains_key(&"loot".into()) {
        check.fault(node.near("loot"), "a mark for loot needs a variable named \"loot\"");
    }
}
