//! Going back, and forward again over what has been undone.

use sixfold_actor::{ActorError, Checkpoint, Snapshot};
use sixfold_core::Span;

use super::Timeline;
use crate::stretch::Joint;

/// What a rewind has passed.
#[derive(Clone)]
pub(super) enum Undone<F> {
    Tick(Span, F),
    Amendment(Checkpoint, Joint),
}

impl<F: Clone + Default + Send + 'static> Timeline<F> {
    /// Goes back by that much played time, or to a stop or the start of history. A jump takes a whole
    /// call to undo, so that the moments on both sides of it can be stopped at.
    ///
    /// # Errors
    /// If an actor fails while re-running.
    pub fn rewind(&mut self, amount: Span) -> Result<&Snapshot, ActorError> {
        self.rewind_watching(amount, |_, _| {})
    }

    /// The same, and shows the snapshots before and after each tick that is undone.
    ///
    /// # Errors
    /// If an actor fails while re-running.
    pub fn rewind_watching(
        &mut self,
        amount: Span,
        mut watch: impl FnMut(&Snapshot, &Snapshot),
    ) -> Result<&Snapshot, ActorError> {
        (self.owed, self.owed_forward) = (self.owed + amount, Span::ZERO);
        let mut rewound = false;
        while self.owed > Span::ZERO {
            match (self.current.ticks.last(), self.current.joint) {
                (Some((dt, _)), _) if dt > self.owed => break,
                (Some((dt, feed)), _) => {
                    self.owed = self.owed - dt;
                    self.undone.push(Undone::Tick(dt, feed));
                    watch(&self.current.ready[self.current.ticks.len() - 1], self.snapshot());
                    self.forget_tick();
                    rewound = true;
                }
                (None, Joint::Stop) => self.owed = Span::ZERO,
                (None, Joint::Jump) if rewound => self.owed = Span::ZERO,
                (None, joint) => {
                    if !self.reopen_earlier()? || joint == Joint::Jump {
                        self.owed = Span::ZERO;
                    }
                }
            }
        }
        let far = self.far();
        self.earlier.range_mut(far..).rev().try_for_each(|it| self.resimulator.order(it))?;
        Ok(self.snapshot())
    }

    /// Whether a rewind has come to an amendment that stops it.
    pub fn is_at_stop(&self) -> bool {
        self.current.ticks.is_empty() && self.current.joint == Joint::Stop && !self.is_at_start()
    }

    /// Undoes that amendment, so that a rewind can go on.
    ///
    /// # Errors
    /// If an actor fails while re-running.
    pub fn pass_stop(&mut self) -> Result<&Snapshot, ActorError> {
        if self.is_at_stop() {
            self.reopen_earlier()?;
        }
        Ok(self.snapshot())
    }

    /// Plays that much of what has been undone again, and calls `each` after each tick. An undone
    /// jump can't be done again, and nor can anything after it.
    ///
    /// # Errors
    /// If an actor fails. The ticks before that one have been played.
    pub fn redo(&mut self, amount: Span, mut each: impl FnMut()) -> Result<&Snapshot, ActorError> {
        self.owed_forward += amount;
        while self.owed_forward > Span::ZERO {
            match self.undone.last() {
                None => self.owed_forward = Span::ZERO,
                Some(Undone::Tick(dt, _)) if *dt > self.owed_forward => break,
                Some(Undone::Tick(dt, feed)) => {
                    let (dt, feed) = (*dt, feed.clone());
                    self.play(dt, feed)?;
                    self.owed_forward = self.owed_forward - dt;
                    each();
                }
                Some(&Undone::Amendment(ref to, joint)) => {
                    self.runner.restore(to)?;
                    self.begin_stretch(joint);
                }
            }
            self.undone.pop();
        }
        Ok(self.snapshot())
    }

    /// The ticks that [`redo`](Self::redo) would play, in order.
    pub fn undone(&self) -> impl Iterator<Item = (Span, &F)> {
        self.undone.iter().rev().filter_map(|it| match it {
            Undone::Tick(dt, feed) => Some((*dt, feed)),
            Undone::Amendment(..) => None,
        })
    }

    /// Makes what has been undone final, as a tick, a jump or an amendment does.
    pub fn forget_undone(&mut self) {
        (self.undone, self.owed_forward) = (Vec::new(), Span::ZERO);
    }

    /// Whether there is nothing left to rewind.
    pub fn is_at_start(&self) -> bool {
        self.current.ticks.is_empty() && self.earlier.is_empty()
    }

    /// Makes the latest of the earlier stretches the current one. Returns whether there was one.
    fn reopen_earlier(&mut self) -> Result<bool, ActorError> {
        self.earlier.back_mut().map_or(Ok(()), |stretch| self.resimulator.complete(stretch))?;
        let Some(stretch) = self.earlier.pop_back() else { return Ok(false) };
        self.played = self.played - stretch.played();
        let passed = std::mem::replace(&mut self.current, stretch);
        match passed.joint {
            Joint::Seamless => {}
            Joint::Jump => {
                self.jumps -= 1;
                self.forget_undone();
            }
            joint => self.undone.push(Undone::Amendment(passed.start, joint)),
        }
        Ok(true)
    }
}
