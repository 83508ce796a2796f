use std::io;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

/// An actor outside the lock-step, such as a disk or a speaker. It has its own thread and takes as
/// long as it likes, so it can't stall a frame.
pub trait Service: 'static {
    /// What it can be asked.
    type Request: Send + 'static;
    /// What it can answer.
    type Reply: Send + 'static;

    /// Handles one request, and gives any number of replies.
    fn serve(&mut self, request: Self::Request, replies: &mut Vec<Self::Reply>);
}

enum Envelope<Request> {
    Request(Request),
    Flush(Sender<()>),
}

/// A running [`Service`]. Dropping it waits for the requests that were sent.
pub struct ServiceHandle<Request, Reply> {
    requests: Option<Sender<Envelope<Request>>>,
    replies: Receiver<Reply>,
    thread: Option<JoinHandle<()>>,
}

impl<Request: Send + 'static, Reply: Send + 'static> ServiceHandle<Request, Reply> {
    /// Starts a named thread that makes the service and serves it. At most `backlog` requests
    /// wait.
    ///
    /// # Errors
    /// If the system has no thread to give.
    pub fn spawn<S: Service<Request = Request, Reply = Reply>>(
        name: &str,
        backlog: usize,
        make: impl FnOnce() -> S + Send + 'static,
    ) -> io::Result<Self> {
        // Replies are bounded by the requests. A bound of their own could deadlock a flush.
        let ((requests, inbox), (outbox, replies)) = (bounded(backlog), unbounded());
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || {
            let (mut service, mut replies) = (make(), Vec::new());
            for envelope in inbox {
                match envelope {
                    Envelope::Request(request) => service.serve(request, &mut replies),
                    Envelope::Flush(done) => drop(done),
                }
                replies.drain(..).for_each(|reply| drop(outbox.send(reply)));
            }
        })?;
        Ok(Self { requests: Some(requests), replies, thread: Some(thread) })
    }

    /// Sends a request that must not be lost, and waits if the backlog is full. Returns `false` if
    /// the service has died.
    pub fn send(&self, request: Request) -> bool {
        self.requests.as_ref().is_some_and(|to| to.send(Envelope::Request(request)).is_ok())
    }

    /// Sends a request unless the backlog is full, and returns whether it was sent.
    pub fn offer(&self, request: Request) -> bool {
        self.requests.as_ref().is_some_and(|to| to.try_send(Envelope::Request(request)).is_ok())
    }

    /// Waits until every request so far has been served and its replies can be had.
    pub fn flush(&self) {
        let (done, served) = bounded(0);
        if self.requests.as_ref().is_some_and(|to| to.send(Envelope::Flush(done)).is_ok()) {
            // Nothing is ever sent: the service drops its end when it gets there.
            served.recv().unwrap_or(());
        }
    }

    /// The replies that have come, without waiting.
    pub fn replies(&self) -> impl Iterator<Item = Reply> {
        self.replies.try_iter()
    }
}

impl<Request, Reply> Drop for ServiceHandle<Request, Reply> {
    fn drop(&mut self) {
        self.requests = None;
        // A service's panic has been printed, and nothing is left to undo.
        drop(self.thread.take().map(JoinHandle::join));
    }
}
