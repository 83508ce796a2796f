use crate::{Actor, Subsystem};

pub(crate) type Rests<S> =
    fn(&<S as Subsystem>::State, &<S as Subsystem>::View, &<S as Subsystem>::Facts) -> bool;

/// Any one of a subsystem's actors, so that a config can choose among them.
pub struct Implementation<S: Subsystem> {
    pub(crate) actor: Box<dyn Actor<S>>,
    /// Kept apart because it is asked on the runner's thread, while the actor lives on its own.
    pub(crate) rests: Rests<S>,
}

impl<S: Subsystem> Implementation<S> {
    /// Wraps an actor.
    pub fn new<A: Actor<S>>(actor: A) -> Self {
        Self { actor: Box::new(actor), rests: A::rests }
    }
}
