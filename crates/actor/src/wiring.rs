use std::any::{Any, TypeId};
use std::ops::Deref;

use sixfold_core::Tick;

use crate::{Snapshot, Subsystem};

/// When in a tick an actor runs. Lower stages run first, and the actors of one stage run at once.
///
/// An actor hears earlier stages in the same tick, and everyone else in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stage(pub u8);

/// What wiring can read: the feed from outside and, through `Deref`, the snapshot so far. The
/// stages that have run show this tick, and the others show the last.
#[non_exhaustive]
pub struct Board<'a, F> {
    /// The time.
    pub tick: Tick,
    /// What the world outside gave for this tick.
    pub feed: &'a F,
    pub(crate) snapshot: &'a Snapshot,
}

impl<F> Deref for Board<'_, F> {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        self.snapshot
    }
}

type MakeFacts<S, F> = Box<dyn Fn(&Board<'_, F>) -> <S as Subsystem>::Facts + Send>;
type FromFeed<S, F> = Box<dyn Fn(&Board<'_, F>, &mut Vec<<S as Subsystem>::Input>) + Send>;
type Route<S, F> = Box<dyn Fn(&dyn Any, &Board<'_, F>, &mut Vec<<S as Subsystem>::Input>) + Send>;

/// How the facts and inputs of subsystem `S` are made from the feed `F` and the other subsystems.
///
/// Its functions must be pure, or the game won't replay.
pub struct Wiring<S: Subsystem, F> {
    pub(crate) stage: Stage,
    pub(crate) facts: MakeFacts<S, F>,
    pub(crate) fed: Vec<FromFeed<S, F>>,
    pub(crate) routes: Vec<(TypeId, Route<S, F>)>,
}

impl<S: Subsystem, F> Wiring<S, F> {
    /// With a stage, and a function that makes the facts just before each step.
    pub fn new(stage: Stage, facts: impl Fn(&Board<'_, F>) -> S::Facts + Send + 'static) -> Self {
        Self { stage, facts: Box::new(facts), fed: Vec::new(), routes: Vec::new() }
    }

    /// Makes inputs from the feed, just before each step.
    #[must_use]
    pub fn fed(
        mut self,
        make: impl Fn(&Board<'_, F>, &mut Vec<S::Input>) + Send + 'static,
    ) -> Self {
        self.fed.push(Box::new(make));
        self
    }

    /// Makes inputs from each output of another subsystem, as soon as its stage has ended.
    #[must_use]
    pub fn hears<Source: Subsystem>(
        mut self,
        make: impl Fn(&Source::Output, &Board<'_, F>, &mut Vec<S::Input>) + Send + 'static,
    ) -> Self {
        let route: Route<S, F> = Box::new(move |output, board, inbox| {
            if let Some(output) = output.downcast_ref() {
                make(output, board, inbox);
            }
        });
        self.routes.push((TypeId::of::<Source>(), route));
        self
    }
}
