use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use sixfold_core::Shared;

use crate::{Checkpoint, Subsystem};

pub(crate) type AnyView = Arc<dyn Any + Send + Sync>;

/// A committed tick: a [`Checkpoint`], which it dereferences to, and each actor's view.
///
/// It holds only pointers, and shares all that didn't change with the snapshots around it.
#[derive(Default)]
pub struct Snapshot {
    pub(crate) checkpoint: Checkpoint,
    /// Each is a `Shared<View>`, in the order of the sections.
    pub(crate) views: Vec<AnyView>,
}

impl Snapshot {
    /// A subsystem's view.
    ///
    /// # Panics
    /// If there is no such subsystem.
    #[track_caller]
    pub fn view<S: Subsystem>(&self) -> &Shared<S::View> {
        self.view_at::<S>(self.find::<S>().0)
    }

    /// The part that is saved.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.checkpoint
    }

    /// The same moment with one state replaced, by one that has the same view.
    ///
    /// # Panics
    /// If there is no such subsystem.
    #[must_use]
    pub fn amended<S: Subsystem>(self, state: S::State) -> Self {
        Self { checkpoint: self.checkpoint.with_state::<S>(state), ..self }
    }

    pub(crate) fn view_at<S: Subsystem>(&self, index: usize) -> &Shared<S::View> {
        self.views[index].downcast_ref().expect("a view stands at its section's index")
    }
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        Self { checkpoint: self.checkpoint.clone(), views: self.views.clone() }
    }

    /// Reuses the lists, so a tick needn't allocate them.
    fn clone_from(&mut self, other: &Self) {
        self.checkpoint.time = other.time;
        self.checkpoint.sections.clone_from(&other.sections);
        self.views.clone_from(&other.views);
    }
}

impl Deref for Snapshot {
    type Target = Checkpoint;

    fn deref(&self) -> &Checkpoint {
        &self.checkpoint
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.checkpoint.fmt(f)
    }
}
