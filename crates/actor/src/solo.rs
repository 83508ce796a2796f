use sixfold_core::{GameTime, Shared, Span, Tick};

use crate::{Actor, Implementation, Step, Subsystem};

/// One actor, stepped by hand: for tests, and for programs that take a single crate.
pub struct Solo<S: Subsystem> {
    implementation: Implementation<S>,
    time: GameTime,
    state: Shared<S::State>,
    view: Shared<S::View>,
}

impl<S: Subsystem> Solo<S> {
    /// Starts an actor on a new game.
    pub fn new(setup: &S::Setup, actor: impl Actor<S>) -> Self {
        Self::of(setup, Implementation::new(actor))
    }

    /// Starts an implementation that was chosen at run time.
    pub fn of(setup: &S::Setup, mut implementation: Implementation<S>) -> Self {
        let state = Shared::new(S::start(setup));
        let view = Shared::new(implementation.actor.restore(&state));
        Self { implementation, time: GameTime::START, state, view }
    }

    /// Advances by `dt`, and returns what the actor told.
    pub fn step(&mut self, dt: Span, facts: &S::Facts, inputs: &[S::Input]) -> Vec<S::Output> {
        self.time += dt;
        let mut outputs = Vec::new();
        if !(inputs.is_empty() && (self.implementation.rests)(&self.state, &self.view, facts)) {
            self.implementation.actor.step(Step {
                tick: Tick { now: self.time, dt },
                facts,
                inputs,
                state: &mut self.state,
                view: &mut self.view,
                outputs: &mut outputs,
            });
        }
        outputs
    }

    /// Goes on from another moment, as after a load.
    pub fn restore(&mut self, time: GameTime, state: S::State, facts: &S::Facts) {
        self.view = Shared::new(self.implementation.actor.restore(&state));
        self.implementation.actor.refresh(&state, facts, &mut self.view);
        (self.time, self.state) = (time, Shared::new(state));
    }

    /// The time at the end of the last step.
    pub fn time(&self) -> GameTime {
        self.time
    }

    /// The state.
    pub fn state(&self) -> &S::State {
        &self.state
    }

    /// The view.
    pub fn view(&self) -> &S::View {
        &self.view
    }
}
