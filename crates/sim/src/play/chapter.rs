//! The levels that the page of heists lists.

use serde::{Deserialize, Serialize};
use sixfold_core::Name;
use sixfold_level::{Level, Marks};

use super::marks::{self, Mark};
use crate::{Frame, Score};

/// A level that can be chosen by its title.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub(super) level: Name,
    pub(super) title: String,
    marks: Marks,
    best: Option<Score>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_own: bool,
}

impl Chapter {
    /// With the bests that have been kept for it.
    pub fn new(title: &str, level: &Level, best: Option<Score>) -> Self {
        Self {
            level: level.id(),
            title: title.to_owned(),
            marks: level.marks(),
            best,
            is_own: false,
        }
    }

    /// The same as one of the player's own levels, which have pages of their own.
    #[must_use]
    pub fn own(self) -> Self {
        Self { is_own: true, ..self }
    }

    pub(super) fn marks(&self) -> Vec<Mark> {
        marks::of(self.marks, self.best, self.best.and_then(|it| it.loot))
    }
}

impl Frame {
    pub(super) fn chapter(&self, level: Name) -> Option<&Chapter> {
        self.present.chapters.iter().find(|it| it.level == level)
    }
}
