//! A level's end: the score, and how it stands against the best.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sixfold_core::Span;
use sixfold_logic::Logic;
use sixfold_player::{Mode, Player};

use crate::{Effect, Frame, Mark, Row, Score, Simulation};

/// The variable that a level counts its loot in.
const LOOT: &str = "loot";

/// A score as it was at the goal, where play goes on but no longer counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finish {
    score: Score,
    /// The bests that it had to beat.
    before: Option<Score>,
}

/// A score beside the bests.
pub(crate) struct Standing {
    score: Score,
    best: Option<Score>,
    /// Whether it has set a new best, in the order of [`PARTS`].
    new: [bool; 4],
    marks: Vec<Mark>,
}

/// Each part of a score: its key in the status, and its label on the panel.
const PARTS: [(&str, &str); 4] =
    [("time", "Time"), ("seen", "Times seen"), ("rewinds", "Rewinds"), ("loot", "Loot")];

impl Frame {
    /// The score so far, or as it was at the goal.
    pub fn score(&self) -> Score {
        self.present.finish.map_or_else(|| self.running_score(), |finish| finish.score)
    }

    fn running_score(&self) -> Score {
        let player = self.game.state::<Player>();
        let end =
            if player.mode() == Mode::Finished { player.machine.since } else { self.game.time() };
        Score {
            time: end.elapsed(),
            seen: player.times_seen(),
            rewinds: self.present.history.rewinds,
            loot: self.game.state::<Logic>().value(LOOT.into()),
        }
    }

    /// Whether this game is, or goes on from, a [trial](sixfold_level::Level::is_trial).
    pub(crate) fn is_trial(&self) -> bool {
        self.level.is_trial() || self.present.history.trial
    }

    pub(crate) fn standing(&self) -> Standing {
        let (score, best) = (self.score(), self.present.bests);
        let new = match self.present.finish.filter(|_| !self.is_trial()).map(|it| it.before) {
            None => [false; 4],
            Some(None) => [true, true, true, score.loot.is_some()],
            Some(Some(old)) => [
                score.time < old.time,
                score.seen < old.seen,
                score.rewinds < old.rewinds,
                score.loot > old.loot,
            ],
        };
        Standing { score, best, new, marks: self.marks() }
    }
}

impl Simulation {
    /// After the tick in which the player has reached the goal.
    pub(super) fn finish(&mut self) {
        let (score, counts) = (self.frame.running_score(), !self.frame.is_trial());
        let present = &mut self.frame.present;
        present.finish = Some(Finish { score, before: present.bests });
        if counts {
            present.bests = Some(score.best_with(present.bests));
            self.effects.push(Effect::Scored(score));
        }
    }

    /// Takes in the bests that have been kept from other games.
    pub(super) fn learn_bests(&mut self, kept: Score) {
        let present = &mut self.frame.present;
        present.bests = Some(kept.best_with(present.bests));
        if let Some(finish) = &mut present.finish {
            finish.before = Some(kept.best_with(finish.before));
        }
    }
}

impl Standing {
    /// The table on the end panel, with its heading.
    pub(super) fn rows(&self) -> Vec<Row> {
        let texts = |score: Score| {
            let Score { time, seen, rewinds, loot } = score;
            [
                Some(time.stopwatch()),
                Some(seen.to_string()),
                Some(rewinds.to_string()),
                loot.map(|it| it.to_string()),
            ]
        };
        let parts = texts(self.score).into_iter().zip(self.best.map(texts).unwrap_or_default());
        let rows = parts.zip(PARTS).zip(self.new).filter_map(|(((own, best), (_, label)), new)| {
            let best = if new { "New best!".to_owned() } else { best.unwrap_or("-".to_owned()) };
            Some(Row { cells: [label.to_owned(), own?, best], stressed: new })
        });
        let heading = Row { cells: ["", "This game", "Best"].map(str::to_owned), stressed: false };
        [heading].into_iter().chain(rows).collect()
    }

    pub(crate) fn status(&self) -> Value {
        let parts = |Score { time, seen, rewinds, loot }| json!({ "time": Span::secs_f64(time), "seen": seen, "rewinds": rewinds, "loot": loot });
        let mut status = parts(self.score);
        status["best"] = self.best.map(parts).into();
        let new = PARTS.into_iter().zip(self.new).filter(|(_, new)| *new);
        status["new_bests"] = new.map(|((key, _), _)| key).collect();
        status["marks"] = self.marks.iter().map(|it| (it.part.as_str(), it.earned)).collect();
        status
    }
}
