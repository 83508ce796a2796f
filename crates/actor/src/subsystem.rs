use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sixfold_core::{Shared, Tick};

/// Plain data that can cross threads, be compared, and be written and read back.
pub trait Message:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T> Message for T where
    T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

/// The contract of a subsystem, shared by all its implementations.
///
/// The implementing type is only a handle, usually an empty enum: `snapshot.state::<Portal>()`.
pub trait Subsystem: Sized + 'static {
    /// Its name in configs, saves and logs, in `snake_case`.
    const NAME: &'static str;

    /// What it is given once: its part of the level, and its settings.
    type Setup: Message;
    /// The truth: all that it must remember. This is saved, hashed and rewound.
    type State: Message;
    /// What it publishes for others and for drawing. It follows from the setup and the state.
    type View: Clone + Debug + Serialize + Send + Sync + 'static;
    /// How things stand now, in its own terms. Derived anew for each tick.
    type Facts: Message;
    /// What it can be told.
    type Input: Message;
    /// What it can tell.
    type Output: Message;

    /// The state of a new game.
    fn start(setup: &Self::Setup) -> Self::State;

    /// Fits a saved state to a setup that may have been edited since: matches things by name,
    /// starts new ones fresh, and warns of what is gone.
    ///
    /// A save is a file that anyone can edit. Whatever this returns must be safe to step.
    ///
    /// # Errors
    /// If the state could not have come from a game.
    fn fit(
        setup: &Self::Setup,
        saved: Self::State,
        warnings: &mut Vec<String>,
    ) -> Result<Self::State, StateError>;
}

/// Why a saved state can't be played on from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StateError(String);

impl StateError {
    /// With a cause that says what is wrong and what would be right.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    /// Fails with the cause unless the condition holds.
    ///
    /// # Errors
    /// If it doesn't.
    pub fn unless(holds: bool, cause: impl Into<String>) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(cause)) }
    }
}

/// An implementation of a subsystem: a plain synchronous step.
///
/// The runner owns the state and lends it to each step. The actor itself holds only a workspace
/// that [`restore`](Self::restore) can rebuild, such as an index or an ECS world.
pub trait Actor<S: Subsystem>: Send + 'static {
    /// Advances by one tick.
    fn step(&mut self, step: Step<'_, S>);

    /// Rebuilds the workspace for a state, and returns that state's view. Called before the first
    /// step, after a load or a rewind, and after a step has panicked halfway.
    fn restore(&mut self, state: &S::State) -> S::View;

    /// Completes a restored view that also depends on facts, as cones depend on walls. Those facts
    /// must come from earlier stages, or the view would differ from the one the step published.
    fn refresh(&mut self, _state: &S::State, _facts: &S::Facts, _view: &mut Shared<S::View>) {}

    /// Whether a step without inputs would change nothing and say nothing. The runner then lets
    /// the actor's thread sleep.
    fn rests(_state: &S::State, _view: &S::View, _facts: &S::Facts) -> bool
    where
        Self: Sized,
    {
        false
    }
}

/// What an actor is lent for one tick.
#[non_exhaustive]
pub struct Step<'a, S: Subsystem> {
    /// The time.
    pub tick: Tick,
    /// How things stand.
    pub facts: &'a S::Facts,
    /// What has happened since the last step, in order.
    pub inputs: &'a [S::Input],
    /// The state. Leave it untouched if nothing changes, and snapshots will share it.
    pub state: &'a mut Shared<S::State>,
    /// The view, which the step keeps in line with the state.
    pub view: &'a mut Shared<S::View>,
    /// Where the step puts what it has to tell.
    pub outputs: &'a mut Vec<S::Output>,
}
