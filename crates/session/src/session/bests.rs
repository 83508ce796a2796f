//! Keeps a level's bests.
//!
//! The file is read again before each write. So one that is damaged, or that a newer Sixfold wrote,
//! is never replaced, and nor is what another running game has added to it.

use sixfold_document::Faults;
use sixfold_persistence::{Error as StorageError, Request, Stored};
use sixfold_sim::Score;

use super::Written;
use super::slots::parsed;
use crate::Session;
use crate::saves::BESTS;

impl Session {
    /// Begins to read the bests, and to add a score to them if there is one.
    pub(super) fn update_bests(&mut self, score: Option<Score>) {
        self.unkept = score.map(|score| score.best_with(self.unkept)).or(self.unkept);
        self.ask(Request::ReadNote(BESTS.to_owned()));
    }

    /// Takes the file as it was read, and writes it again if a score has bettered it. Returns the
    /// bests that it had, or what to tell the player.
    pub(super) fn merge_bests(
        &mut self,
        stored: Result<Stored, StorageError>,
    ) -> Result<Option<Score>, String> {
        let (level, score) = (self.stored_level, self.unkept.take());
        let kept: Result<_, Faults> = match stored {
            Err(StorageError::Empty(_)) => Ok(None),
            stored => parsed(stored).and_then(|file| Score::from_bests(&file, level)).map(Some),
        };
        let kept = kept.map_err(|faults| {
            let cause = format!("No best is kept until this file is mended or moved: {faults}");
            self.unwritten.extend(score.map(|_| (Written::Bests(level), cause.clone())));
            cause
        })?;
        if let Some(best) = score.map(|it| it.best_with(kept)).filter(|it| Some(*it) != kept) {
            self.ask(Request::WriteNote { name: BESTS.to_owned(), text: best.to_bests(level) });
        }
        Ok(kept)
    }

    /// Remembers how the last write went, and returns why it failed if it did.
    pub(super) fn note_bests(&mut self, outcome: Result<(), StorageError>) -> Option<String> {
        let failure = outcome.err().map(|error| format!("The new best is not kept: {error}"));
        self.note_write(Written::Bests(self.stored_level), failure)
    }
}
