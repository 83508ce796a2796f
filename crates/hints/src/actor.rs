use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{GameTime, Span, Vec3};

use crate::triggers::Triggers;
use crate::turn::Turn;
use crate::{Facts, Input, Output, Probe, Setup, State};

/// The subsystem that teaches and guides.
#[derive(Debug)]
pub enum Hints {}

impl Subsystem for Hints {
    const NAME: &'static str = "hints";
    type Setup = Setup;
    type State = State;
    type View = ();
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(_: &Setup) -> State {
        State::default()
    }

    fn fit(setup: &Setup, mut saved: State, _: &mut Vec<String>) -> Result<State, StateError> {
        let cause = "the hint is out of the world, or its task doesn't suit its state";
        StateError::unless(saved.is_sound(), cause)?;
        saved.due = Triggers::new(setup).due(&saved);
        Ok(saved)
    }
}

/// The `particles` implementation.
pub struct Particles {
    triggers: Triggers,
}

/// The `off` implementation: no hints. Probes still fly, because they belong to the portal.
pub struct Off;

impl Particles {
    /// For a level.
    pub fn new(setup: &Setup) -> Self {
        Self { triggers: Triggers::new(setup) }
    }
}

impl Actor<Hints> for Particles {
    fn step(&mut self, step: Step<'_, Hints>) {
        let Step { tick, facts, inputs, state, outputs, .. } = step;
        if !facts.viewpoint.is_sound() {
            return;
        }
        let triggers = &self.triggers;
        let mut turn = Turn { state: (**state).clone(), facts, inputs, outputs, tick, triggers };
        probe(&mut turn.state, facts, inputs, tick.now);
        turn.follow_player();
        turn.begin();
        turn.watch();
        turn.steer();
        turn.state.due = triggers.due(&turn.state);
        state.set(turn.state);
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), facts: &Facts) -> bool {
        (state.core.is_none() && state.task().is_none() && !facts.carried)
            && state.stay.is_some_and(|stay| stay.0 == facts.location)
            // The facts may be as of the tick's start.
            && state.due.is_none_or(|due| facts.now.is_some_and(|now| now + Span::MAX_TICK < due))
    }
}

impl Actor<Hints> for Off {
    fn step(&mut self, step: Step<'_, Hints>) {
        let (last_probe, played) = (step.state.probe, step.state.played.clone());
        let mut state = State { probe: last_probe, played, ..State::default() };
        probe(&mut state, step.facts, step.inputs, step.tick.now);
        step.state.set(state);
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), _: &Facts) -> bool {
        state.stay.is_none() && state.task().is_none()
    }
}

fn probe(state: &mut State, facts: &Facts, inputs: &[Input], now: GameTime) {
    for input in inputs {
        if let Input::Probe { direction, to, verdict } = *input {
            let from = facts.viewpoint.room + Vec3::Y;
            let probe =
                Probe { location: facts.location, direction, from, to, verdict, since: now };
            state.probe = (from + to).is_finite().then_some(probe);
        }
    }
}
