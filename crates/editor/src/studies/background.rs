//! A job on a thread of its own, which stops once nobody waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam_channel::{Receiver, Sender, TryRecvError, unbounded};

/// To ask anew, replace it.
pub(super) struct Background<T> {
    news: Receiver<T>,
    is_wanted: Arc<AtomicBool>,
    is_over: bool,
}

/// The job's end of it.
pub(super) struct Teller<T> {
    news: Sender<T>,
    is_wanted: Arc<AtomicBool>,
}

impl<T: Send + 'static> Background<T> {
    /// A job whose thread can't be started is over at once.
    pub(super) fn start(name: &str, job: impl FnOnce(&Teller<T>) + Send + 'static) -> Self {
        let ((sender, news), is_wanted) = (unbounded(), Arc::new(AtomicBool::new(true)));
        let teller = Teller { news: sender, is_wanted: Arc::clone(&is_wanted) };
        let thread = std::thread::Builder::new().name(name.to_owned()).spawn(move || job(&teller));
        Self { news, is_wanted, is_over: thread.is_err() }
    }

    pub(super) fn next(&mut self) -> Option<T> {
        let next = self.news.try_recv();
        self.is_over |= matches!(next, Err(TryRecvError::Disconnected));
        next.ok()
    }

    /// Whether all that it had to tell has been taken.
    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

impl<T> Teller<T> {
    pub(super) fn tell(&self, news: T) {
        drop(self.news.send(news));
    }

    pub(super) fn is_wanted(&self) -> bool {
        self.is_wanted.load(Ordering::Relaxed)
    }
}
