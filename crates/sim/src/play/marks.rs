//! Which of a level's marks are earned, and their words.
//!
//! Each mark asks for one part of a score, and a level's bests keep the best of each part. So the
//! bests say which marks are earned, and nothing else is kept.

use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Name, Span};
use sixfold_level::Marks;

use crate::save::clock;
use crate::{Frame, Score};

/// Something to earn in a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// The part of the score that it asks for, by its key in the status.
    pub part: Name,
    /// What it asks, in a few words.
    pub words: String,
    /// Whether any game has earned it.
    pub earned: bool,
}

/// `loot` is how much to show as found.
pub(super) fn of(marks: Marks, best: Option<Score>, loot: Option<i32>) -> Vec<Mark> {
    let mark = |part: &str, words: String, earns: &dyn Fn(Score) -> bool| Mark {
        part: part.into(),
        words,
        earned: best.is_some_and(earns),
    };
    let seen = marks.seen.map(|most| {
        let words = match most {
            0 => "Go unseen".to_owned(),
            1 => "Be seen only once".to_owned(),
            _ => format!("Be seen at most {most} times"),
        };
        mark("seen", words, &|best| best.seen <= most)
    });
    let loot = marks.loot.map(|least| {
        let words = format!("Loot {} of {least}", loot.unwrap_or(0));
        mark("loot", words, &|best| best.loot >= Some(least))
    });
    let time = marks.time.map(|seconds| {
        let limit = Span::from_millis(u64::from(seconds) * 1000);
        mark("time", format!("Win in {}", clock(GameTime::START + limit)), &|best| {
            best.time < limit
        })
    });
    [seen, loot, time].into_iter().flatten().collect()
}

impl Frame {
    /// Those of the level that is being played.
    pub(super) fn marks(&self) -> Vec<Mark> {
        of(self.level.marks(), self.present.bests, self.score().loot)
    }
}
