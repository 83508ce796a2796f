use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sixfold_core::Span;

/// Each tick's length and feed. Bookmarks share them until the timeline changes them.
///
/// The lock is never contended. It lets a timeline be `Send` with a feed that is not `Sync`.
pub(crate) struct Ticks<F>(Arc<Mutex<Vec<(Span, F)>>>);

impl<F> Ticks<F> {
    pub(crate) fn new(ticks: Vec<(Span, F)>) -> Self {
        Self(Arc::new(Mutex::new(ticks)))
    }

    pub(crate) fn share(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    pub(crate) fn len(&self) -> usize {
        self.lock().len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn played(&self) -> Span {
        self.lock().iter().fold(Span::ZERO, |sum, (dt, _)| sum + *dt)
    }

    fn lock(&self) -> MutexGuard<'_, Vec<(Span, F)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<F: Clone> Ticks<F> {
    pub(crate) fn last(&self) -> Option<(Span, F)> {
        self.lock().last().cloned()
    }

    pub(crate) fn to_vec(&self) -> Vec<(Span, F)> {
        self.lock().clone()
    }

    /// The ticks, to change. They are copied first if a bookmark has them.
    pub(crate) fn edit(&mut self) -> MutexGuard<'_, Vec<(Span, F)>> {
        if Arc::strong_count(&self.0) > 1 {
            *self = Self::new(self.to_vec());
        }
        self.lock()
    }
}
