use std::sync::Arc;

use crossbeam_channel::Receiver;
use sixfold_actor::{ActorError, Checkpoint, Runner, Snapshot};
use sixfold_core::Span;

use crate::ticks::Ticks;

/// Starts a runner of one set of actors.
pub(crate) type StartRunner<F> = Arc<dyn Fn() -> Result<Runner<F>, ActorError> + Send + Sync>;

/// The most ticks between two checkpoints. Longer stretches make the history smaller, and the
/// snapshots that are kept ready for rewinding more numerous.
pub(crate) const LENGTH: usize = 256;

/// How a stretch follows the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Joint {
    /// It starts where that one ended.
    Seamless,
    /// It starts at that moment, with a change.
    Amended,
    /// The same, and a rewind stops here.
    Stop,
    /// It starts somewhere else, as after a load.
    Jump,
}

/// A checkpoint and the ticks that were played from it.
pub(crate) struct Stretch<F> {
    pub(crate) start: Checkpoint,
    pub(crate) joint: Joint,
    /// Starts a runner like the one that played it.
    pub(crate) start_runner: StartRunner<F>,
    pub(crate) ticks: Ticks<F>,
    /// The snapshots at `start` and after each tick: all of them, or none.
    pub(crate) ready: Vec<Snapshot>,
    pub(crate) kept: Kept,
    /// Where they arrive, while the stretch is re-run. Dropping this calls that off.
    pub(crate) coming: Option<Receiver<Result<Snapshot, ActorError>>>,
}

/// How a stretch's snapshots are kept. A re-run leaves out each actor that is switched off by then,
/// so it gives other snapshots than were made with that actor.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kept {
    Plainly,
    /// A bookmark has left them out, so they must be made again before an actor is switched off.
    LeftOut,
    /// An actor has been switched off since they were made.
    Irreplaceable,
}

impl<F> Stretch<F> {
    pub(crate) fn new(start: Snapshot, joint: Joint, start_runner: StartRunner<F>) -> Self {
        let (start, ready) = (start.checkpoint().clone(), vec![start]);
        Self {
            start,
            joint,
            start_runner,
            ticks: Ticks::new(Vec::new()),
            ready,
            kept: Kept::Plainly,
            coming: None,
        }
    }

    /// A copy that shares the ticks, and has only such snapshots as no re-run would give.
    pub(crate) fn for_bookmark(&self) -> Self {
        let (ready, kept) = match self.kept {
            Kept::Irreplaceable => (self.ready.clone(), Kept::Irreplaceable),
            _ if self.ready.is_empty() => (Vec::new(), self.kept),
            _ => (Vec::new(), Kept::LeftOut),
        };
        Self {
            start: self.start.clone(),
            joint: self.joint,
            start_runner: Arc::clone(&self.start_runner),
            ticks: self.ticks.share(),
            ready,
            kept,
            coming: None,
        }
    }

    pub(crate) fn played(&self) -> Span {
        self.ticks.played()
    }
}
