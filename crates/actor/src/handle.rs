//! One actor as the runner sees it. This is where its types are erased.

use std::any::{Any, TypeId};
use std::sync::Arc;
use std::thread::Thread;
use std::time::Duration;

use sixfold_core::{Shared, Tick};
use sixfold_document::{Faults, Node};

use crate::checkpoint::UNDELIVERED;
use crate::implementation::{Implementation, Rests};
use crate::link::Link;
use crate::relay::Relay;
use crate::section::{AnySection, SectionOf};
use crate::snapshot::AnyView;
use crate::tap::{Tap, Traffic, Turn};
use crate::worker::{Job, Task, Worker};
use crate::{Board, Cause, RunOptions, Snapshot, Stage, Subsystem, Threading, Wiring};

/// An output of any subsystem, on its way to the wiring of whoever hears it.
pub(crate) struct AnyOutput {
    pub(crate) source: TypeId,
    pub(crate) name: &'static str,
    pub(crate) output: Box<dyn Any + Send>,
}

impl AnyOutput {
    pub(crate) fn of<S: Subsystem>(output: S::Output) -> Self {
        Self { source: TypeId::of::<S>(), name: S::NAME, output: Box::new(output) }
    }
}

/// An actor of any subsystem. Each `begin_*` may start a job, and `finish` ends it.
/// In between, other handles can begin theirs.
pub(crate) trait Handle<F>: Any + Send {
    fn name(&self) -> &'static str;
    fn stage(&self) -> Stage;
    /// How long its last step took, or zero if it rested.
    fn took(&self) -> Duration;
    fn is_off(&self) -> bool;
    /// Takes its place in the snapshot, and returns its section of a new game.
    fn open(&mut self, index: usize, options: &RunOptions, relay: &Relay) -> AnySection;
    /// Stops stepping, and shows a new game's state from now on.
    fn switch_off(&mut self, snapshot: &mut Snapshot);

    fn begin_step(&mut self, feeder: &'static str, board: &Board<'_, F>, tap: &mut Tap);
    /// `last` is the commit before, whose view is kept if the state is the same.
    fn begin_restore(&mut self, snapshot: &mut Snapshot, last: &Snapshot);
    fn begin_refresh(&mut self, board: &Board<'_, F>);
    /// The thread to wake, if it has a job.
    fn sleeper(&self) -> Option<&Thread>;
    /// Whether it has a job, and hasn't answered yet.
    fn is_at_work(&self) -> bool;
    fn finish(&mut self, awake: bool, outcome: &mut Outcome<'_>) -> Result<(), Cause>;

    /// Turns another actor's output into inputs for this one, and keeps them to be posted.
    fn hear(&mut self, said: &AnyOutput, board: &Board<'_, F>, tap: &mut Tap);
    /// Puts all that it has heard in its inbox. That copies the inbox, so it is done once a stage.
    fn post(&mut self, snapshot: &mut Snapshot);
    /// Reads its section from a save, and fits it to the setup.
    fn read(&self, save: &Node, warnings: &mut Vec<String>) -> Result<AnySection, Faults>;
}

/// Where a finished job's results go.
pub(crate) struct Outcome<'a> {
    pub(crate) snapshot: &'a mut Snapshot,
    pub(crate) outputs: &'a mut Vec<AnyOutput>,
    pub(crate) tap: &'a mut Tap,
}

pub(crate) struct HandleOf<S: Subsystem, F> {
    pub(crate) setup: S::Setup,
    wiring: Wiring<S, F>,
    rests: Rests<S>,
    link: Link<S>,
    watchdog: Option<Duration>,
    index: usize,
    busy: bool,
    off: bool,
    took: Duration,
    heard: Vec<S::Input>,
    /// The state that the actor's workspace was built for, if it is known.
    workspace_of: Option<Shared<S::State>>,
    /// The state and view of a new game.
    start: (Shared<S::State>, Option<AnyView>),
}

impl<S: Subsystem, F> HandleOf<S, F> {
    pub(crate) fn new(setup: S::Setup, made: Implementation<S>, wiring: Wiring<S, F>) -> Self {
        Self {
            start: (Shared::new(S::start(&setup)), None),
            setup,
            wiring,
            rests: made.rests,
            link: Link::Inline { worker: Worker { actor: made.actor, hook: None }, reply: None },
            watchdog: None,
            index: 0,
            busy: false,
            off: false,
            took: Duration::ZERO,
            heard: Vec::new(),
            workspace_of: None,
        }
    }

    fn section<'a>(&self, snapshot: &'a Snapshot) -> &'a SectionOf<S> {
        SectionOf::of(&*snapshot.sections[self.index])
            .expect("a section stands at its handle's index")
    }

    fn fresh_section(&self) -> AnySection {
        Arc::new(SectionOf::<S>::new(self.start.0.clone(), Vec::new()))
    }

    fn begin(&mut self, task: Task<S>, state: Shared<S::State>, view: Option<Shared<S::View>>) {
        (self.busy, self.workspace_of) = (true, None);
        self.link.send(Job { task, state, view, outputs: Vec::new(), took: Duration::ZERO });
    }

    /// Its section with these inputs added to the inbox, unless there are none or it is off.
    pub(crate) fn told(&self, inputs: Vec<S::Input>, snapshot: &Snapshot) -> Option<AnySection> {
        (!inputs.is_empty() && !self.off).then(|| {
            let section = self.section(snapshot);
            let inbox = section.inbox.iter().cloned().chain(inputs).collect();
            Arc::new(SectionOf::<S>::new(section.state.clone(), inbox)) as _
        })
    }
}

fn note_heard<S: Subsystem>(from: &'static str, inputs: &[S::Input], tick: Tick, tap: &mut Tap) {
    for input in inputs {
        tap.note(tick, S::NAME, Traffic::Heard { from }, || input.clone());
    }
}

impl<S: Subsystem, F: 'static> Handle<F> for HandleOf<S, F> {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn stage(&self) -> Stage {
        self.wiring.stage
    }

    fn took(&self) -> Duration {
        self.took
    }

    fn is_off(&self) -> bool {
        self.off
    }

    fn open(&mut self, index: usize, options: &RunOptions, relay: &Relay) -> AnySection {
        (self.index, self.watchdog) = (index, options.watchdog);
        if let Link::Inline { worker, .. } = &mut self.link {
            worker.hook.clone_from(&options.hook);
        }
        if options.threading == Threading::Threaded {
            self.link.spawn(relay.clone());
        }
        self.fresh_section()
    }

    fn switch_off(&mut self, snapshot: &mut Snapshot) {
        (self.off, self.took) = (true, Duration::ZERO);
        self.link.close();
        snapshot.checkpoint.sections[self.index] = self.fresh_section();
        if let Some(view) = &self.start.1 {
            snapshot.views[self.index] = Arc::clone(view);
        }
    }

    fn begin_step(&mut self, feeder: &'static str, board: &Board<'_, F>, tap: &mut Tap) {
        let (section, tick) = (self.section(board), board.tick);
        let mut inputs = section.inbox.clone();
        self.wiring.fed.iter().for_each(|make| make(board, &mut inputs));
        note_heard::<S>(feeder, &inputs[section.inbox.len()..], tick, tap);
        if self.off {
            return;
        }
        let (state, view) = (&section.state, board.view_at::<S>(self.index));
        let facts = (self.wiring.facts)(board);
        tap.note(tick, S::NAME, Traffic::Turn, || Turn::<S> {
            state: state.clone(),
            facts: facts.clone(),
            inputs: inputs.clone(),
        });
        if inputs.is_empty() && (self.rests)(state, view, &facts) {
            self.took = Duration::ZERO;
        } else {
            self.begin(Task::Step { tick, facts, inputs }, state.clone(), Some(view.clone()));
        }
    }

    fn begin_restore(&mut self, snapshot: &mut Snapshot, last: &Snapshot) {
        if self.off {
            return self.switch_off(snapshot);
        }
        let state = &self.section(snapshot).state;
        let in_place = self.workspace_of.as_ref().is_some_and(|built| built.same(state));
        if !(in_place && self.section(last).state.same(state)) {
            self.begin(Task::Restore, state.clone(), None);
        }
    }

    fn begin_refresh(&mut self, board: &Board<'_, F>) {
        if !self.off {
            let (state, view) = (&self.section(board).state, board.view_at::<S>(self.index));
            let task = Task::Refresh((self.wiring.facts)(board));
            self.begin(task, state.clone(), Some(view.clone()));
        }
    }

    fn sleeper(&self) -> Option<&Thread> {
        self.link.thread().filter(|_| self.busy)
    }

    fn is_at_work(&self) -> bool {
        self.busy && self.link.is_silent()
    }

    fn finish(&mut self, awake: bool, outcome: &mut Outcome<'_>) -> Result<(), Cause> {
        let Outcome { snapshot, outputs: said, tap } = outcome;
        if !std::mem::take(&mut self.busy) {
            return Ok(());
        }
        let Job { task, state, view, outputs, took } = self.link.receive(awake, self.watchdog)?;
        let shown = snapshot.views[self.index].downcast_ref::<Shared<S::View>>();
        if let Some(view) = view.filter(|view| !shown.is_some_and(|shown| shown.same(view))) {
            snapshot.views[self.index] = Arc::new(view);
            self.start.1.get_or_insert_with(|| Arc::clone(&snapshot.views[self.index]));
        }
        if let Task::Step { tick, .. } = task {
            self.took = took;
            let section = self.section(snapshot);
            if !(section.state.same(&state) && section.inbox.is_empty()) {
                let section = SectionOf::<S>::new(state.clone(), Vec::new());
                snapshot.checkpoint.sections[self.index] = Arc::new(section);
            }
            for output in outputs {
                tap.note(tick, S::NAME, Traffic::Said, || output.clone());
                said.push(AnyOutput::of::<S>(output));
            }
        }
        self.workspace_of = Some(state);
        Ok(())
    }

    fn hear(&mut self, said: &AnyOutput, board: &Board<'_, F>, tap: &mut Tap) {
        let mut inputs = Vec::new();
        for (_, route) in self.wiring.routes.iter().filter(|route| route.0 == said.source) {
            route(&*said.output, board, &mut inputs);
        }
        note_heard::<S>(said.name, &inputs, board.tick, tap);
        self.heard.append(&mut inputs);
    }

    fn post(&mut self, snapshot: &mut Snapshot) {
        let heard = std::mem::take(&mut self.heard);
        if let Some(section) = self.told(heard, snapshot) {
            snapshot.checkpoint.sections[self.index] = section;
        }
    }

    fn read(&self, save: &Node, warnings: &mut Vec<String>) -> Result<AnySection, Faults> {
        let Some(node) = save.get(S::NAME) else { return Ok(self.fresh_section()) };
        let state = S::fit(&self.setup, node.decode()?, warnings)
            .map_err(|error| node.fault(format!("in \"{}\": {error}", S::NAME)))?;
        let inbox = save.get(UNDELIVERED).and_then(|inboxes| inboxes.get(S::NAME));
        let inbox = inbox.map(Node::decode).transpose()?.unwrap_or_default();
        Ok(Arc::new(SectionOf::<S>::new(state.into(), inbox)))
    }
}

impl<S: Subsystem, F> Drop for HandleOf<S, F> {
    fn drop(&mut self) {
        self.link.close();
    }
}
