//! The runner's side of the channel to one actor.

use std::thread::{self, JoinHandle, Thread};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::relay::Relay;
use crate::worker::{Job, Worker};
use crate::{Cause, Subsystem, wait};

type Reply<S> = Result<Job<S>, Cause>;

pub(crate) enum Link<S: Subsystem> {
    Inline { worker: Worker<S>, reply: Option<Reply<S>> },
    Thread { jobs: Sender<Job<S>>, replies: Receiver<Reply<S>>, thread: JoinHandle<()> },
    Broken(Cause),
}

impl<S: Subsystem> Link<S> {
    /// Moves an inline actor to a thread of its own.
    pub(crate) fn spawn(&mut self, relay: Relay) {
        let Self::Inline { mut worker, .. } = self.take() else { return };
        // One job is in flight at a time, so neither side ever blocks on sending.
        let ((jobs, inbox), (outbox, replies)) = (bounded(1), bounded(1));
        let thread = thread::Builder::new().name(S::NAME.to_owned()).spawn(move || {
            // Nobody takes the reply of a thread that was given up on.
            wait::for_jobs(&inbox, &relay, |job| drop(outbox.send(worker.work(job))));
        });
        *self = match thread {
            Ok(thread) => Self::Thread { jobs, replies, thread },
            Err(error) => Self::Broken(Cause::NoThread(error.to_string())),
        };
    }

    /// Hands over a job. A [`thread`](Self::thread) must then be woken for it.
    pub(crate) fn send(&mut self, job: Job<S>) {
        match self {
            Self::Inline { worker, reply } => *reply = Some(worker.work(job)),
            // A thread that is gone shows when its reply is missed.
            Self::Thread { jobs, .. } => drop(jobs.send(job)),
            Self::Broken(_) => {}
        }
    }

    pub(crate) fn thread(&self) -> Option<&Thread> {
        if let Self::Thread { thread, .. } = self { Some(thread.thread()) } else { None }
    }

    /// Whether a reply would have to be waited for.
    pub(crate) fn is_silent(&self) -> bool {
        matches!(self, Self::Thread { replies, .. } if replies.is_empty())
    }

    /// Waits for the reply: at first `awake` if asked to, and then asleep.
    pub(crate) fn receive(&mut self, awake: bool, watchdog: Option<Duration>) -> Reply<S> {
        let cause = match self {
            Self::Inline { reply, .. } => {
                return reply.take().unwrap_or_else(|| Err(Cause::ended()));
            }
            Self::Thread { replies, .. } => match wait::for_reply(replies, awake, watchdog) {
                Ok(reply) => return reply,
                Err(cause) => cause,
            },
            Self::Broken(cause) => cause.clone(),
        };
        // Dropping the handle detaches the thread, which may never end.
        drop(self.dismiss());
        *self = Self::Broken(cause.clone());
        Err(cause)
    }

    /// Ends the actor's thread and waits for it, unless it was given up on.
    pub(crate) fn close(&mut self) {
        // A panic while dropping the actor has been printed, and nothing is left to undo.
        drop(self.dismiss().map(JoinHandle::join));
    }

    /// Tells the thread, if there is one, that no more jobs will come.
    fn dismiss(&mut self) -> Option<JoinHandle<()>> {
        let Self::Thread { jobs, thread, .. } = self.take() else { return None };
        drop(jobs);
        thread.thread().unpark();
        Some(thread)
    }

    fn take(&mut self) -> Self {
        std::mem::replace(self, Self::Broken(Cause::ended()))
    }
}
