use crate::handle::{Handle, HandleOf};
use crate::{Implementation, Subsystem, Wiring};

/// The actors that will run together, fed an `F` from outside each tick.
pub struct ActorSet<F> {
    pub(crate) feeder: &'static str,
    /// By stage, and within a stage in the order they were added, which is the order that their
    /// replies merge in.
    pub(crate) handles: Vec<Box<dyn Handle<F>>>,
}

impl<F: 'static> ActorSet<F> {
    /// An empty set. The tap will say that messages made from the feed come from `feeder`.
    pub fn new(feeder: &'static str) -> Self {
        Self { feeder, handles: Vec::new() }
    }

    /// Adds an actor, in place of any of the same name.
    pub fn add<S: Subsystem>(
        &mut self,
        setup: S::Setup,
        implementation: Implementation<S>,
        wiring: Wiring<S, F>,
    ) {
        self.handles.retain(|handle| handle.name() != S::NAME);
        let after = self.handles.partition_point(|handle| handle.stage() <= wiring.stage);
        self.handles.insert(after, Box::new(HandleOf::new(setup, implementation, wiring)));
    }
}
