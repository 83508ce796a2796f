//! The timeline's own thread. It re-runs history with a second runner while a rewind is shown, and
//! frees the snapshots that are no longer kept, so that no frame waits for either.

use std::io;
use std::sync::Arc;

use crossbeam_channel::{Sender, bounded};
use sixfold_actor::{ActorError, Cause, Checkpoint, Runner, Service, ServiceHandle, Snapshot};
use sixfold_core::Span;

use crate::stretch::{LENGTH, StartRunner, Stretch};

const NAME: &str = "timeline";

/// The timeline's side. The thread and its runner are each started when they are first needed.
#[derive(Default)]
pub(crate) struct Resimulator<F> {
    thread: Option<ServiceHandle<Job<F>, ()>>,
    /// The actors to leave out.
    pub(crate) switched_off: Vec<String>,
}

enum Job<F> {
    ReRun(Order<F>),
    Free(Vec<Snapshot>),
}

struct Order<F> {
    start_runner: StartRunner<F>,
    switched_off: Vec<String>,
    start: Checkpoint,
    ticks: Vec<(Span, F)>,
    snapshots: Sender<Result<Snapshot, ActorError>>,
}

impl<F: Clone + Default + Send + 'static> Resimulator<F> {
    /// Begins to work out a stretch's snapshots, unless it has them or they are on their way.
    pub(crate) fn order(&mut self, stretch: &mut Stretch<F>) -> Result<(), ActorError> {
        if !stretch.ready.is_empty() || stretch.coming.is_some() {
            return Ok(());
        }
        let (snapshots, coming) = bounded(stretch.ticks.len() + 1);
        let order = Order {
            start_runner: Arc::clone(&stretch.start_runner),
            switched_off: self.switched_off.clone(),
            start: stretch.start.clone(),
            ticks: stretch.ticks.to_vec(),
            snapshots,
        };
        self.thread().map_err(no_thread)?.send(Job::ReRun(order));
        stretch.coming = Some(coming);
        Ok(())
    }

    /// Has snapshots freed on the thread, or else frees them here.
    pub(crate) fn free(&mut self, snapshots: Vec<Snapshot>) {
        if let Ok(thread) = self.thread() {
            thread.offer(Job::Free(snapshots));
        }
    }

    fn thread(&mut self) -> io::Result<&ServiceHandle<Job<F>, ()>> {
        let spawn = || ServiceHandle::spawn(NAME, LENGTH, || Worker { last: None });
        let thread = self.thread.take().map_or_else(spawn, Ok)?;
        Ok(self.thread.insert(thread))
    }

    /// Waits until a stretch has its snapshots. A failure shows only here, when they are needed,
    /// so the frame that it shows in doesn't depend on the speed of a thread.
    pub(crate) fn complete(&mut self, stretch: &mut Stretch<F>) -> Result<(), ActorError> {
        self.order(stretch)?;
        if let Some(coming) = stretch.coming.take() {
            let next = |_| coming.recv().map_err(|_| no_thread("it has ended"))?;
            stretch.ready = (0..=stretch.ticks.len()).map(next).collect::<Result<_, _>>()?;
        }
        Ok(())
    }
}

fn no_thread(cause: impl ToString) -> ActorError {
    ActorError::new(NAME, Cause::NoThread(cause.to_string()))
}

/// The thread's side.
struct Worker<F> {
    /// The runner of the last order, unless it failed.
    last: Option<(StartRunner<F>, Runner<F>)>,
}

impl<F: Default + Send + 'static> Service for Worker<F> {
    type Request = Job<F>;
    type Reply = ();

    fn serve(&mut self, job: Job<F>, _: &mut Vec<()>) {
        match job {
            Job::Free(snapshots) => drop(snapshots),
            Job::ReRun(order) => {
                // The send fails only if the rewind ended before it needed this stretch.
                drop(self.run(&order).map_err(|failure| order.snapshots.send(Err(failure))));
            }
        }
    }
}

impl<F: Default + 'static> Worker<F> {
    fn run(&mut self, order: &Order<F>) -> Result<(), ActorError> {
        let known = self.last.take().filter(|last| Arc::ptr_eq(&last.0, &order.start_runner));
        let mut runner = known.map_or_else(&*order.start_runner, |(_, runner)| Ok(runner))?;
        for actor in &order.switched_off {
            runner.switch_off(actor);
        }
        let is_taken = |snapshot: &Snapshot| order.snapshots.send(Ok(snapshot.clone())).is_ok();
        let (mut wanted, mut ticks) = (is_taken(runner.restore(&order.start)?), order.ticks.iter());
        while wanted && let Some((dt, feed)) = ticks.next() {
            wanted = is_taken(runner.tick(*dt, feed)?);
        }
        self.last = Some((Arc::clone(&order.start_runner), runner));
        Ok(())
    }
}
