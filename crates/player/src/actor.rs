use sixfold_actor::{Actor, PerBody, StateError, Step, Subsystem};
use sixfold_core::{Location, Solids, Vec3, Walls};

use crate::machine::{PlayerMachine, Signal};
use crate::state::{CAST_COST, SLACK};
use crate::{Facts, Input, Mode, Output, Setup, State};

/// The subsystem that owns the player.
pub enum Player {}

impl Subsystem for Player {
    const NAME: &str = "player";
    type Setup = Setup;
    type State = State;
    type View = ();
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(setup: &Setup) -> State {
        State::new(setup)
    }

    fn fit(setup: &Setup, saved: State, warnings: &mut Vec<String>) -> Result<State, StateError> {
        saved.check()?;
        Ok(saved.matched_to(setup, warnings))
    }
}

impl PerBody for Player {
    const OTHERS: &str = "echo_player";
}

/// The actor of [`Player`].
pub struct Avatar {
    setup: Setup,
}

impl Avatar {
    /// For a level.
    pub fn new(setup: &Setup) -> Self {
        Self { setup: setup.clone() }
    }

    fn move_to(&self, step: &mut Step<'_, Player>, to: Location) {
        let from = step.state.location;
        if step.state.edit().place(&self.setup, to) {
            step.outputs.push(Output::Moved { from, to });
        }
    }

    fn carry(&self, step: &mut Step<'_, Player>, to: Location, by: Vec3, mode: Mode) {
        let crossed = step.inputs.iter().any(|input| matches!(input, Input::Cross(_)));
        if crossed || to.zone != step.state.location.zone || !by.is_finite() {
            return;
        }
        if to != step.state.location {
            self.move_to(step, to);
        }
        let state = step.state.edit();
        (state.carried, state.aloft, state.strayed_from) = (by, mode != Mode::Normal, None);
        signal(step, Signal::Travel(mode));
    }

    fn hear(&self, step: &mut Step<'_, Player>, input: Input) {
        match input {
            Input::Return if step.state.mode() == Mode::Caught => {
                let back = step.state.checkpoint.unwrap_or(step.state.entrance);
                self.move_to(step, back);
                if step.state.health == 0.0 {
                    step.state.edit().health = 1.0;
                }
                step.state.edit().lost = None;
                signal(step, Signal::Release);
                step.outputs.push(Output::Returned(back.zone));
            }
            _ if step.state.mode() == Mode::Caught => {}
            Input::Cross(to) => self.move_to(step, to),
            Input::Carry { location, by, mode } => self.carry(step, location, by, mode),
            Input::Cast if step.state.is_able() => cast(step),
            Input::Mana(change) => step.state.edit().mana = add(step.state.mana, change),
            Input::Health(change) => {
                step.state.edit().health = add(step.state.health, change);
                step.outputs.extend((change < 0.0).then_some(Output::Hurt));
                if step.state.health == 0.0 {
                    signal(step, Signal::Catch);
                }
            }
            Input::Arrest(zone) if zone == step.state.location.zone => signal(step, Signal::Catch),
            Input::Lose(cause) => {
                signal(step, Signal::Catch);
                step.state.edit().lost = (step.state.mode() == Mode::Caught).then_some(cause);
            }
            Input::Finish => signal(step, Signal::Finish),
            Input::Checkpoint(zone) if zone == step.state.location.zone => {
                let here = step.state.location;
                step.state.edit().checkpoint = Some(here);
                step.outputs.push(Output::Checkpoint(here));
            }
            Input::Cast | Input::Arrest(_) | Input::Return | Input::Checkpoint(_) => {}
        }
    }
}

impl Actor<Player> for Avatar {
    fn step(&mut self, mut step: Step<'_, Player>) {
        let (before, set_down) = (step.state.head().position, step.facts.set_down);
        let floor = self.setup.floors.get(&step.state.location.zone).cloned().unwrap_or_default();
        let walls = Walls::from(step.facts.walls.clone());
        step.state.edit().follow(step.facts.body, Solids::new(&floor, &walls));
        if step.state.mode() != Mode::Finished {
            let state = step.state.edit();
            state.sightings.watch(state.location.zone, step.facts, step.tick.now);
        }
        // Inputs sent before the player was caught come ahead of `Return`, so they are dropped.
        for input in step.inputs {
            self.hear(&mut step, *input);
        }
        let hopped = step.inputs.iter().any(|it| matches!(it, Input::Cross(_) | Input::Return));
        let state = step.state.edit();
        state.stride = if hopped || set_down { Vec3::ZERO } else { state.head().position - before };
    }

    fn restore(&mut self, _: &State) {}
}

fn add(gauge: f32, change: f32) -> f32 {
    let sum = gauge + change;
    if sum < SLACK { 0.0 } else { sum.min(1.0) }
}

fn cast(step: &mut Step<'_, Player>) {
    if !step.state.can_cast() {
        return step.outputs.push(Output::Fizzled);
    }
    let state = step.state.edit();
    state.mana = add(state.mana, -CAST_COST);
    // A palm pushed forward points its fingers up, so the gaze aims for every kind of hand.
    let head = state.head();
    let hand = state.body.hands[step.facts.main_hand];
    let from = hand.map_or(head.position, |hand| hand.position + state.room());
    step.outputs.push(Output::Spark { zone: state.location.zone, from, toward: head.forward() });
}

fn signal(step: &mut Step<'_, Player>, signal: Signal) {
    let entered = step.state.edit().machine.feed(&PlayerMachine, signal, step.tick.now);
    step.outputs.extend(entered.map(Output::Became));
}
