//! How well a level was played, and the file that keeps the best.

use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Span};
use sixfold_document::{Faults, Node, indent};

/// The version of the file of bests.
const FORMAT: u32 = 1;

/// How well a level was played. As a level's bests, it has the best of each from any game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The game time that it took.
    pub time: Span,
    /// How many times the player was seen.
    pub seen: u32,
    /// How many times they rewound.
    pub rewinds: u32,
    /// The variable `loot`, if the level has one.
    #[serde(default)]
    pub loot: Option<i32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BestsFile {
    format: u32,
    level: Name,
    best: Score,
}

impl Score {
    /// The better of the two in each part: the least time, sightings and rewinds, and the most loot.
    #[must_use]
    pub fn best_with(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self {
            time: self.time.min(other.time),
            seen: self.seen.min(other.seen),
            rewinds: self.rewinds.min(other.rewinds),
            loot: self.loot.max(other.loot),
        }
    }

    /// The text of a file that keeps it as a level's bests.
    pub fn to_bests(self, level: Name) -> String {
        let file = BestsFile { format: FORMAT, level, best: self };
        indent(&serde_json::to_string(&file).expect("names and whole numbers can be written"))
    }

    /// Reads such a file.
    ///
    /// # Errors
    /// If it is damaged, of a newer format, or another level's.
    pub fn from_bests(document: &Node, level: Name) -> Result<Self, Faults> {
        sixfold_document::check_format(document, "file of bests", FORMAT)?;
        let file: BestsFile = document.decode()?;
        if file.level != level {
            let cause = format!("these are the bests of {:?}, and not of {level:?}", file.level);
            return Err(document.near("level").fault(cause).into());
        }
        Ok(file.best)
    }
}
