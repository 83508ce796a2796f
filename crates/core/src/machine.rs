use serde::{Deserialize, Serialize};

use crate::{GameTime, Span};

/// The definition of a state machine. It is code, and is never saved; see [`Execution`].
///
/// ```
/// use sixfold_core::{Execution, GameTime, Machine, Span};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Lamp { Off, On }
///
/// /// A lamp that goes out after a minute, and counts how often it was lit.
/// struct Stairwell;
///
/// impl Machine for Stairwell {
///     type State = Lamp;
///     type Data = u32;
///     type Input = bool;
///
///     fn next(&self, state: Lamp, held: Span, lit: &mut u32, pressed: bool) -> Option<Lamp> {
///         match state {
///             Lamp::Off if pressed => { *lit += 1; Some(Lamp::On) }
///             Lamp::On if held >= Span::from_secs(60) => Some(Lamp::Off),
///             _ => None,
///         }
///     }
/// }
///
/// let mut lamp = Execution::new(Lamp::Off, 0);
/// assert_eq!(lamp.feed(&Stairwell, true, GameTime::START), Some(Lamp::On));
/// assert_eq!(lamp.feed(&Stairwell, false, GameTime::START + Span::from_secs(59)), None);
/// lamp.feed(&Stairwell, false, GameTime::START + Span::from_secs(60));
/// assert_eq!((lamp.state, lamp.previous, lamp.data), (Lamp::Off, Lamp::On, 1));
/// ```
pub trait Machine {
    /// The names of its states.
    type State: Copy;
    /// The data bound to an execution.
    type Data;
    /// What it reacts to.
    type Input;

    /// Reacts to an input in a state that has been `held` for so long, and names the state to
    /// enter, if any. Entering the current state again restarts its time.
    fn next(
        &self,
        state: Self::State,
        held: Span,
        data: &mut Self::Data,
        input: Self::Input,
    ) -> Option<Self::State>;
}

/// One run of a [`Machine`]: the part that is saved.
///
/// It keeps when a state began, not how long it has lasted, so a machine at rest doesn't change
/// and its snapshot stays shared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Execution<S, D> {
    /// The current state.
    pub state: S,
    /// The state before it.
    pub previous: S,
    /// When the current state was entered.
    pub since: GameTime,
    /// The bound data.
    pub data: D,
}

impl<S: Copy, D> Execution<S, D> {
    /// In `state` since the start of the game.
    pub fn new(state: S, data: D) -> Self {
        Self { state, previous: state, since: GameTime::START, data }
    }

    /// How long the current state has lasted.
    pub fn held(&self, now: GameTime) -> Span {
        now - self.since
    }

    /// Gives the machine an input, and returns the state that it entered, if any.
    pub fn feed<M>(&mut self, machine: &M, input: M::Input, now: GameTime) -> Option<S>
    where
        M: Machine<State = S, Data = D>,
    {
        let next = machine.next(self.state, self.held(now), &mut self.data, input)?;
        (self.previous, self.state, self.since) = (self.state, next, now);
        Some(next)
    }
}
