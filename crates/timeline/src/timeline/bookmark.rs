//! Keeping a moment together with its history, and returning to it.

use std::collections::VecDeque;
use std::sync::Arc;

use sixfold_actor::{ActorError, Snapshot};
use sixfold_core::Span;

use super::{Timeline, Undone};
use crate::resimulator::Resimulator;
use crate::stretch::{StartRunner, Stretch};

/// A [`Timeline`] as it stood at one moment. It shares the ticks of history with the timeline and
/// with other bookmarks, and as a rule keeps only one snapshot.
pub struct Bookmark<F> {
    start_runner: StartRunner<F>,
    earlier: VecDeque<Stretch<F>>,
    current: Stretch<F>,
    present: Snapshot,
    played: Span,
    owed: Span,
    owed_forward: Span,
    undone: Vec<Undone<F>>,
    jumps: usize,
    switched_off: Vec<String>,
}

impl<F: Clone + Default + Send + 'static> Timeline<F> {
    /// The present moment and all the history behind it.
    pub fn bookmark(&self) -> Bookmark<F> {
        Bookmark {
            start_runner: Arc::clone(&self.start_runner),
            earlier: self.earlier.iter().map(Stretch::for_bookmark).collect(),
            current: self.current.for_bookmark(),
            present: self.snapshot().clone(),
            played: self.played,
            owed: self.owed,
            owed_forward: self.owed_forward,
            undone: self.undone.clone(),
            jumps: self.jumps,
            switched_off: self.resimulator.switched_off.clone(),
        }
    }

    /// Goes back or forward to a bookmark, from which play and rewinds go on as they did then. The
    /// runner must have the actors that it had then; see [`replace_runner`](Self::replace_runner).
    ///
    /// # Errors
    /// If an actor fails while the last stretch is re-run.
    pub fn return_to(&mut self, bookmark: &Bookmark<F>) -> Result<&Snapshot, ActorError> {
        if self.resimulator.switched_off != bookmark.switched_off {
            // Its thread keeps a runner, in which an actor can't be switched on again.
            self.resimulator = Resimulator::default();
            self.resimulator.switched_off.clone_from(&bookmark.switched_off);
        }
        let mut current = bookmark.current.for_bookmark();
        if !current.ticks.is_empty() {
            self.resimulator.complete(&mut current)?;
        }
        // Callers compare snapshots by pointer, so an equal one would not do.
        current.ready.pop();
        current.ready.push(bookmark.present.clone());

        self.spent.append(&mut std::mem::replace(&mut self.current, current).ready);
        self.resimulator.free(std::mem::take(&mut self.spent));
        self.earlier = bookmark.earlier.iter().map(Stretch::for_bookmark).collect();
        self.start_runner = Arc::clone(&bookmark.start_runner);
        (self.played, self.jumps) = (bookmark.played, bookmark.jumps);
        (self.owed, self.owed_forward) = (bookmark.owed, bookmark.owed_forward);
        self.undone.clone_from(&bookmark.undone);
        Ok(self.snapshot())
    }
}
