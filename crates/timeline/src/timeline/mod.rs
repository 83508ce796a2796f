mod bookmark;
mod rewinding;

use std::collections::VecDeque;
use std::sync::Arc;

use sixfold_actor::{ActorError, Checkpoint, Runner, Snapshot};
use sixfold_core::Span;

use crate::resimulator::Resimulator;
use crate::stretch::{Joint, Kept, LENGTH, StartRunner, Stretch};
pub use bookmark::Bookmark;
use rewinding::Undone;

/// Bounds the history when ticks are very short, or jumps very many.
const MAX_STRETCHES: usize = 4096;
/// Spent snapshots are freed this many at a time, at the pace at which new ones are made. Many
/// more at once, and the allocator would give their pages to the system only to fetch them back.
const BATCH: usize = 16;

/// A runner, and the way back to every tick that it has played.
///
/// The snapshots of the last stretch or two are kept, so rewinding starts at once. While they are
/// shown, a second runner re-runs the stretch before on another thread. A rewind that
/// gets there first waits for it, so what is shown never depends on timing.
pub struct Timeline<F> {
    runner: Runner<F>,
    start_runner: StartRunner<F>,
    earlier: VecDeque<Stretch<F>>,
    /// The stretch that ends now. All its snapshots are ready.
    current: Stretch<F>,
    /// Snapshots that are no longer kept, and wait to be freed.
    spent: Vec<Snapshot>,
    /// The time played in `earlier`.
    played: Span,
    reach: Span,
    /// Time that was to be rewound, but was less than a tick, and the same for going forward.
    owed: Span,
    owed_forward: Span,
    /// What has been rewound since play last went on. The nearest is last.
    undone: Vec<Undone<F>>,
    jumps: usize,
    /// This must be the last field. Dropping it waits for its thread, and dropping the stretches
    /// first cancels what that thread is working on.
    resimulator: Resimulator<F>,
}

impl<F: Clone + Default + Send + 'static> Timeline<F> {
    /// Starts at the runner's last commit, and remembers at least `reach` of play. `start_runner`
    /// starts another runner of the same actors, when a rewind needs one.
    pub fn new(
        runner: Runner<F>,
        start_runner: impl Fn() -> Result<Runner<F>, ActorError> + Send + Sync + 'static,
        reach: Span,
    ) -> Self {
        let start_runner: StartRunner<F> = Arc::new(start_runner);
        Self {
            current: Stretch::new(
                runner.snapshot().clone(),
                Joint::Seamless,
                Arc::clone(&start_runner),
            ),
            runner,
            start_runner,
            earlier: VecDeque::new(),
            spent: Vec::new(),
            played: Span::ZERO,
            reach,
            owed: Span::ZERO,
            owed_forward: Span::ZERO,
            undone: Vec::new(),
            jumps: 0,
            resimulator: Resimulator::default(),
        }
    }

    /// The present moment.
    pub fn snapshot(&self) -> &Snapshot {
        &self.current.ready[self.current.ticks.len()]
    }

    /// The runner. After a rewind it is still where the rewind began.
    pub fn runner(&self) -> &Runner<F> {
        &self.runner
    }

    /// The runner, to tap it or to play ticks that are no part of history. The timeline brings it
    /// back when it next needs it.
    pub fn runner_mut(&mut self) -> &mut Runner<F> {
        &mut self.runner
    }

    /// Plays a tick from the present moment.
    ///
    /// # Errors
    /// If an actor fails. Nothing has changed then.
    pub fn tick(&mut self, dt: Span, feed: F) -> Result<&Snapshot, ActorError> {
        self.play(dt, feed)?;
        self.forget_undone();
        Ok(self.snapshot())
    }

    fn play(&mut self, dt: Span, feed: F) -> Result<(), ActorError> {
        let present = self.current.ready[self.current.ticks.len()].checkpoint();
        // After a change of actors, the views were made by the old ones.
        let replaced = !Arc::ptr_eq(&self.current.start_runner, &self.start_runner);
        if replaced || !self.runner.snapshot().same(present) {
            self.runner.restore(present)?;
        }
        if replaced || self.current.ticks.len() == LENGTH {
            self.begin_stretch(Joint::Seamless);
        }
        self.current.ready.push(self.runner.tick(dt, &feed)?.clone());
        self.current.ticks.edit().push((dt.min(Span::MAX_TICK), feed));
        if self.current.ticks.len().is_multiple_of(BATCH) && !self.spent.is_empty() {
            self.resimulator.free(self.spent.split_off(self.spent.len().saturating_sub(BATCH)));
        }
        self.owed = Span::ZERO;
        Ok(())
    }

    /// Takes the last tick out of history, but leaves the runner where that tick brought it.
    pub fn forget_tick(&mut self) {
        if self.current.ticks.edit().pop().is_some() {
            self.current.ready.pop();
        }
    }

    /// Goes to a checkpoint, as in a load. Rewinding undoes it.
    ///
    /// # Errors
    /// If an actor fails. Nothing has changed then.
    pub fn jump(&mut self, to: &Checkpoint) -> Result<&Snapshot, ActorError> {
        self.runner.restore(to)?;
        self.adopt();
        Ok(self.snapshot())
    }

    /// Goes to a checkpoint, and forgets all history.
    ///
    /// # Errors
    /// If an actor fails. Nothing has changed then.
    pub fn restart(&mut self, at: &Checkpoint) -> Result<&Snapshot, ActorError> {
        let first = self.runner.restore(at)?.clone();
        self.current = Stretch::new(first, Joint::Seamless, Arc::clone(&self.start_runner));
        self.earlier.clear();
        self.forget_undone();
        (self.played, self.owed, self.owed_forward, self.jumps) = Default::default();
        Ok(self.snapshot())
    }

    /// Jumps to wherever the runner is.
    pub fn adopt(&mut self) {
        self.begin_stretch(Joint::Jump);
        self.forget_undone();
        self.jumps += 1;
    }

    /// Goes on from a changed copy of the present moment. A rewind undoes the change in passing,
    /// unless it `stops` there; see [`pass_stop`](Self::pass_stop).
    ///
    /// # Errors
    /// If an actor fails. Nothing has changed then.
    pub fn amend(&mut self, to: &Checkpoint, stops: bool) -> Result<&Snapshot, ActorError> {
        self.runner.restore(to)?;
        self.begin_stretch(if stops { Joint::Stop } else { Joint::Amended });
        self.forget_undone();
        Ok(self.snapshot())
    }

    /// How many jumps have been made and not rewound.
    pub fn jumps(&self) -> usize {
        self.jumps
    }

    /// Plays on with other actors for the same subsystems, as after a change of settings. What has
    /// been played is still re-run by the old ones.
    pub fn replace_runner(
        &mut self,
        runner: Runner<F>,
        start_runner: impl Fn() -> Result<Runner<F>, ActorError> + Send + Sync + 'static,
    ) {
        (self.runner, self.start_runner) = (runner, Arc::new(start_runner));
    }

    /// The released name of [`replace_runner`](Self::replace_runner).
    #[deprecated = "use `replace_runner`"]
    pub fn recast(
        &mut self,
        runner: Runner<F>,
        start_runner: impl Fn() -> Result<Runner<F>, ActorError> + Send + Sync + 'static,
    ) {
        self.replace_runner(runner, start_runner);
    }

    /// Stops an actor for good, as [`Runner::switch_off`] does, also in what is re-run from now on.
    pub fn switch_off(&mut self, name: &str) -> bool {
        let was_running = self.runner.switch_off(name);
        if was_running {
            for stretch in self.earlier.iter_mut().chain([&mut self.current]) {
                if stretch.kept == Kept::LeftOut {
                    // If this fails, a rewind re-runs the stretch without the actor.
                    _ = self.resimulator.complete(stretch);
                }
                if !stretch.ready.is_empty() {
                    stretch.kept = Kept::Irreplaceable;
                }
                stretch.coming = None;
            }
            self.resimulator.switched_off.push(name.to_owned());
        }
        was_running
    }

    /// How many of the earlier stretches end at least `LENGTH` ticks back. A rewind takes long
    /// enough to reach those that their snapshots need not be kept ready.
    fn far(&self) -> usize {
        let mut ahead = self.current.ticks.len();
        let near = self.earlier.iter().rev().take_while(|stretch| {
            let near = ahead < LENGTH;
            ahead += stretch.ticks.len().max(1);
            near
        });
        self.earlier.len() - near.count()
    }

    /// Ends the current stretch, and begins one where the runner is.
    fn begin_stretch(&mut self, joint: Joint) {
        let next =
            Stretch::new(self.runner.snapshot().clone(), joint, Arc::clone(&self.start_runner));
        let mut ended = std::mem::replace(&mut self.current, next);
        ended.ticks.edit().shrink_to_fit();
        self.played += ended.played();
        self.earlier.push_back(ended);
        self.trim();

        if !self.spent.is_empty() {
            self.resimulator.free(std::mem::take(&mut self.spent));
        }
        let far = self.far();
        for stretch in self.earlier.range_mut(..far) {
            self.spent.extend(std::mem::take(&mut stretch.ready));
            (stretch.kept, stretch.coming) = (Kept::Plainly, None);
        }
    }

    fn trim(&mut self) {
        while let Some(oldest) = self.earlier.front() {
            let rest = self.played - oldest.played();
            if rest < self.reach && self.earlier.len() <= MAX_STRETCHES {
                break;
            }
            self.played = rest;
            self.earlier.pop_front();
        }
    }
}
