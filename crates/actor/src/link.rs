//! The runner's side of the channel to one actor.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, TryRecvError, bounded};

use crate::worker::{Job, Worker};
use crate::{Cause, Subsystem};

type Reply<S> = Result<Job<S>, Cause>;

/// The watchdog counts its patience in this many waits. A process that was stopped or suspended
/// uses up only one of them, however long it was away, so it finds no false hang on waking.
const WAITS: u32 = 8;

pub(crate) enum Link<S: Subsystem> {
    Inline { worker: Worker<S>, reply: Option<Reply<S>> },
    Thread { jobs: Sender<Job<S>>, replies: Receiver<Reply<S>>, thread: JoinHandle<()> },
    Broken(Cause),
}

impl<S: Subsystem> Link<S> {
    /// Moves an inline actor to a thread of its own.
    pub(crate) fn spawn(&mut self) {
        let Self::Inline { mut worker, .. } = self.take() else { return };
        // One job is in flight at a time, so neither side ever blocks on sending.
        let ((jobs, inbox), (outbox, replies)) = (bounded(1), bounded(1));
        let thread = thread::Builder::new().name(S::NAME.to_owned()).spawn(move || {
            while inbox.recv().is_ok_and(|job| outbox.send(worker.work(job)).is_ok()) {}
        });
        *self = match thread {
            Ok(thread) => Self::Thread { jobs, replies, thread },
            Err(error) => Self::Broken(Cause::NoThread(error.to_string())),
        };
    }

    pub(crate) fn send(&mut self, job: Job<S>) {
        match self {
            Self::Inline { worker, reply } => *reply = Some(worker.work(job)),
            // A thread that is gone shows when its reply is missed.
            Self::Thread { jobs, .. } => drop(jobs.send(job)),
            Self::Broken(_) => {}
        }
    }

    pub(crate) fn receive(&mut self, watchdog: Option<Duration>) -> Reply<S> {
        let cause = match self {
            Self::Inline { reply, .. } => return reply.take().unwrap_or_else(|| Err(ended())),
            Self::Thread { replies, .. } => match wait(replies, watchdog) {
                Ok(reply) => return reply,
                Err(cause) => cause,
            },
            Self::Broken(cause) => cause.clone(),
        };
        // Dropping the handle detaches the thread, which may never end.
        *self = Self::Broken(cause.clone());
        Err(cause)
    }

    /// Ends the actor's thread and waits for it, unless it was given up on.
    pub(crate) fn close(&mut self) {
        if let Self::Thread { jobs, thread, .. } = self.take() {
            drop(jobs);
            // A panic while dropping the actor has been printed, and nothing is left to undo.
            drop(thread.join());
        }
    }

    fn take(&mut self) -> Self {
        std::mem::replace(self, Self::Broken(ended()))
    }
}

fn ended() -> Cause {
    Cause::NoThread("it has ended".to_owned())
}

fn wait<T>(replies: &Receiver<T>, watchdog: Option<Duration>) -> Result<T, Cause> {
    let patience = match (replies.try_recv(), watchdog) {
        (Ok(reply), _) => return Ok(reply),
        (Err(TryRecvError::Empty), Some(patience)) => patience,
        _ => return replies.recv().map_err(|_| ended()),
    };
    for _ in 0..WAITS {
        match replies.recv_timeout(patience / WAITS) {
            Ok(reply) => return Ok(reply),
            Err(RecvTimeoutError::Disconnected) => return Err(ended()),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(Cause::Hung(patience))
}
