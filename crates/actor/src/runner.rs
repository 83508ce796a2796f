use std::any::Any;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;
use std::thread::Thread;
use std::time::Duration;

use sixfold_core::{Span, Tick};
use sixfold_document::{Faults, Node, unknown};

use crate::checkpoint::{TIME, UNDELIVERED};
use crate::handle::{AnyOutput, Handle, HandleOf, Outcome};
use crate::relay::Relay;
use crate::snapshot::AnyView;
use crate::tap::{Tap, Tapped, Traffic};
use crate::{ActorError, ActorSet, Board, Cause, Checkpoint, RunOptions, Snapshot, Subsystem};

/// A step that is shorter than this takes less time than being woken for its reply.
const BRIEF: Duration = Duration::from_micros(50);

/// Ticks an [`ActorSet`], and holds its last commit.
///
/// A tick is all or nothing. If an actor panics, every actor returns to the last commit and the
/// tick runs once more; if that fails too, or a thread hangs, the commit stays as it was.
pub struct Runner<F> {
    feeder: &'static str,
    handles: Vec<Box<dyn Handle<F>>>,
    stages: Vec<Range<usize>>,
    start: Checkpoint,
    committed: Snapshot,
    /// The tick being made.
    working: Snapshot,
    /// The outputs of the last tick, then of the one being made.
    outputs: Vec<AnyOutput>,
    /// Whether a failure has left some workspaces ahead of the commit.
    torn: bool,
    tap: Tap,
    relay: Relay,
    /// The threads of a stage, each with how long its last step took. Kept to avoid allocating.
    sleepers: Vec<(Duration, Thread)>,
}

impl<F: Default + 'static> Runner<F> {
    /// Starts the actors on a new game.
    ///
    /// # Errors
    /// If an actor can't be started.
    pub fn start(actors: ActorSet<F>, options: RunOptions) -> Result<Self, ActorError> {
        let ActorSet { feeder, mut handles } = actors;
        let relay = Relay::new(handles.len());
        let numbered = handles.iter_mut().enumerate();
        let sections = numbered.map(|(index, handle)| handle.open(index, &options, &relay));
        let start = Checkpoint { sections: sections.collect(), ..Checkpoint::default() };
        let mut end = 0;
        let stages = handles.chunk_by(|a, b| a.stage() == b.stage()).map(|stage| {
            end += stage.len();
            end - stage.len()..end
        });
        let no_view: AnyView = Arc::new(());
        let blank = Snapshot { checkpoint: start.clone(), views: vec![no_view; handles.len()] };
        let mut runner = Self {
            feeder,
            stages: stages.collect(),
            handles,
            start: start.clone(),
            committed: blank,
            working: Snapshot::default(),
            outputs: Vec::new(),
            torn: false,
            tap: Tap::default(),
            relay,
            sleepers: Vec::new(),
        };
        runner.restore(&start)?;
        Ok(runner)
    }

    /// Runs one tick, of at most [`Span::MAX_TICK`], and commits it.
    ///
    /// # Errors
    /// If an actor panics twice or hangs. After [`switch_off`](Self::switch_off), the others can
    /// go on without it.
    pub fn tick(&mut self, dt: Span, feed: &F) -> Result<&Snapshot, ActorError> {
        let dt = dt.min(Span::MAX_TICK);
        let tick = Tick { now: self.committed.time + dt, dt };
        match self.attempt(tick, feed) {
            Err(failure) if matches!(failure.cause, Cause::Panicked(_)) => {
                tracing::warn!("{failure}; trying the tick once more");
                self.attempt(tick, feed)?;
            }
            outcome => outcome?,
        }
        Ok(&self.committed)
    }

    /// Goes on from a checkpoint of this set, and rebuilds the views.
    ///
    /// # Errors
    /// If an actor panics or hangs. The last commit then still stands.
    ///
    /// # Panics
    /// If the checkpoint is of another set.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<&Snapshot, ActorError> {
        self.torn = true;
        self.outputs.clear();
        self.working.clone_from(&self.committed);
        self.working.checkpoint.clone_from(checkpoint);
        for handle in &mut self.handles {
            handle.begin_restore(&mut self.working, &self.committed);
        }
        self.finish(0..self.handles.len())?;

        let (tick, feed) = (Tick { now: checkpoint.time, dt: Span::ZERO }, F::default());
        for stage in self.stages.clone() {
            let board = Board { tick, feed: &feed, snapshot: &self.working };
            self.handles[stage.clone()].iter_mut().for_each(|handle| handle.begin_refresh(&board));
            self.finish(stage)?;
        }
        self.commit();
        Ok(&self.committed)
    }

    fn attempt(&mut self, tick: Tick, feed: &F) -> Result<(), ActorError> {
        if self.torn {
            self.restore(&self.committed.checkpoint.clone())?;
        }
        self.torn = true;
        self.outputs.clear();
        self.working.clone_from(&self.committed);
        self.working.checkpoint.time = tick.now;
        let tapped = self.tap.log.len();
        for index in 0..self.stages.len() {
            let stage = self.stages[index].clone();
            let board = Board { tick, feed, snapshot: &self.working };
            for handle in &mut self.handles[stage.clone()] {
                handle.begin_step(self.feeder, &board, &mut self.tap);
            }
            let heard = self.outputs.len();
            self.finish(stage).inspect_err(|_| self.tap.log.truncate(tapped))?;
            self.deliver(heard, tick, feed);
        }
        self.commit();
        Ok(())
    }

    /// Wakes the handles that have a job, and returns whether all should be brief. The slowest go
    /// first, so that they find the free cores.
    fn wake(&mut self, handles: Range<usize>) -> bool {
        let handles = self.handles[handles].iter();
        self.sleepers
            .extend(handles.filter_map(|handle| Some((handle.took(), handle.sleeper()?.clone()))));
        self.sleepers.sort_by_key(|(took, _)| Reverse(*took));
        let brief = self.sleepers.iter().all(|(took, _)| *took < BRIEF);
        self.relay.wake(self.sleepers.drain(..).map(|(_, thread)| thread));
        brief
    }

    /// Collects the replies in the set's order, so that it never matters whose came first. All are
    /// collected even if one has failed, so that none is left in a channel.
    fn finish(&mut self, handles: Range<usize>) -> Result<(), ActorError> {
        let brief = self.wake(handles.clone());
        let mut outcome =
            Outcome { snapshot: &mut self.working, outputs: &mut self.outputs, tap: &mut self.tap };
        let mut first = Ok(());
        for index in handles.clone() {
            // Staying awake saves a wake-up. But while several actors have long steps ahead, the
            // system should see a free core to move one of them to.
            let at_work =
                || self.handles[handles.clone()].iter().filter(|it| it.is_at_work()).count();
            let (awake, handle) = (brief || at_work() <= 1, &mut self.handles[index]);
            let finished = handle.finish(awake, &mut outcome);
            first = first.and(finished.map_err(|cause| ActorError { actor: handle.name(), cause }));
        }
        first
    }

    fn deliver(&mut self, first: usize, tick: Tick, feed: &F) {
        if first == self.outputs.len() {
            return;
        }
        let board = Board { tick, feed, snapshot: &self.working };
        for said in &self.outputs[first..] {
            self.handles.iter_mut().for_each(|handle| handle.hear(said, &board, &mut self.tap));
        }
        self.handles.iter_mut().for_each(|handle| handle.post(&mut self.working));
    }

    fn commit(&mut self) {
        std::mem::swap(&mut self.committed, &mut self.working);
        self.torn = false;
    }

    /// Delivers an output as if `S` had given it at the end of the last tick.
    pub fn say<S: Subsystem>(&mut self, output: S::Output) {
        let tick = self.last_tick();
        self.tap.note(tick, S::NAME, Traffic::Said, || output.clone());
        self.outputs.push(AnyOutput::of::<S>(output));
        self.working.clone_from(&self.committed);
        self.deliver(self.outputs.len() - 1, tick, &F::default());
        std::mem::swap(&mut self.committed, &mut self.working);
    }

    /// Puts an input in the inbox of `S`, for its next step.
    ///
    /// # Panics
    /// If there is no such subsystem.
    pub fn tell<S: Subsystem>(&mut self, from: &'static str, input: S::Input) {
        let index = self.committed.find::<S>().0;
        self.tap.note(self.last_tick(), S::NAME, Traffic::Heard { from }, || input.clone());
        let handle = typed::<S, F>(&*self.handles[index]);
        if let Some(section) = handle.told(vec![input], &self.committed) {
            self.committed.checkpoint.sections[index] = section;
        }
    }

    fn last_tick(&self) -> Tick {
        Tick { now: self.committed.time, dt: Span::ZERO }
    }

    /// The last commit.
    pub fn snapshot(&self) -> &Snapshot {
        &self.committed
    }

    /// A new game.
    pub fn fresh(&self) -> &Checkpoint {
        &self.start
    }

    /// The setup that `S` was added with.
    ///
    /// # Panics
    /// If there is no such subsystem.
    pub fn setup<S: Subsystem>(&self) -> &S::Setup {
        &typed::<S, F>(&*self.handles[self.start.find::<S>().0]).setup
    }

    /// The outputs that `S` gave in the last tick.
    pub fn said<S: Subsystem>(&self) -> impl Iterator<Item = &S::Output> {
        let own = self.outputs.iter().filter(|said| said.name == S::NAME);
        own.filter_map(|said| said.output.downcast_ref())
    }

    /// Each subsystem's name and stage, and how long its last step took. One that rested took no
    /// time.
    pub fn timings(&self) -> impl Iterator<Item = (&'static str, crate::Stage, Duration)> {
        self.handles.iter().map(|handle| (handle.name(), handle.stage(), handle.took()))
    }

    /// Stops an actor for good. It shows the state of a new game from now on, and what it is told
    /// passes the tap and is dropped. Returns whether such an actor was running.
    pub fn switch_off(&mut self, name: &str) -> bool {
        let running =
            self.handles.iter_mut().find(|handle| handle.name() == name && !handle.is_off());
        running.map(|handle| handle.switch_off(&mut self.committed)).is_some()
    }

    /// Opens or shuts the tap, and returns whether it was open. While it is open, traffic collects
    /// until [`tapped`](Self::tapped) takes it.
    pub fn set_tap(&mut self, open: bool) -> bool {
        std::mem::replace(&mut self.tap.open, open)
    }

    /// Takes the traffic that has passed the tap. A dropped tick leaves none.
    pub fn tapped(&mut self) -> Vec<Tapped> {
        std::mem::take(&mut self.tap.log)
    }

    /// Reads what [`Checkpoint::to_json`] wrote, whose header had the keys in `header`, and fits it
    /// to this set. A missing section starts fresh. Nothing changes until it is restored.
    ///
    /// # Errors
    /// With every section that is unknown, can't be decoded, or doesn't fit.
    pub fn read(
        &self,
        document: &Node,
        header: &[&str],
        warnings: &mut Vec<String>,
    ) -> Result<Checkpoint, Faults> {
        let mut faults = Faults::default();
        let names = || self.handles.iter().map(|handle| handle.name());
        let keys = || names().chain([TIME, UNDELIVERED]).chain(header.iter().copied());
        for (key, _) in document.entries().filter(|(key, _)| keys().all(|known| known != *key)) {
            faults.push(document.key_fault(key, unknown("key", key, keys())));
        }
        if let Some(inboxes) = document.get(UNDELIVERED) {
            for (key, _) in inboxes.entries().filter(|(key, _)| names().all(|name| name != *key)) {
                faults.push(inboxes.key_fault(key, unknown("subsystem", key, names())));
            }
        }
        let time = document.get(TIME).and_then(|time| time.decode_into(&mut faults));
        let sections = self.handles.iter().filter_map(|handle| {
            let section = handle.read(document, warnings);
            section.map_err(|found| faults.extend(found.iter().cloned())).ok()
        });
        let checkpoint =
            Checkpoint { time: time.unwrap_or_default(), sections: sections.collect() };
        faults.or_value(Some(checkpoint))
    }
}

fn typed<S: Subsystem, F: 'static>(handle: &dyn Handle<F>) -> &HandleOf<S, F> {
    (handle as &dyn Any).downcast_ref().expect("a handle stands at its section's index")
}
