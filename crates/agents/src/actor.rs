use std::collections::{BTreeMap, BTreeSet};

use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::Name;

use crate::components::Turn;
use crate::crowd::Crowd;
use crate::{Facts, Input, Output, Setup, State};

/// The subsystem that moves guards and critters.
#[derive(Debug)]
pub enum Agents {}

impl Subsystem for Agents {
    const NAME: &'static str = "agents";
    type Setup = Setup;
    type State = State;
    type View = ();
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(setup: &Setup) -> State {
        State::default().matched_to(setup, &mut Vec::new())
    }

    fn fit(setup: &Setup, saved: State, warnings: &mut Vec<String>) -> Result<State, StateError> {
        saved.check()?;
        Ok(saved.matched_to(setup, warnings))
    }
}

/// The implementation on bevy_ecs, with a world for each zone.
pub struct Crowds {
    setup: Setup,
    /// One for each zone that has run.
    crowds: BTreeMap<Name, Box<Crowd>>,
}

impl Crowds {
    /// For a level.
    pub fn new(setup: &Setup) -> Self {
        Self { setup: setup.clone(), crowds: BTreeMap::new() }
    }
}

impl Actor<Agents> for Crowds {
    fn step(&mut self, step: Step<'_, Agents>) {
        let Step { tick, facts, inputs, state, outputs, .. } = step;
        for name in inputs.iter().map(Input::zone).chain([facts.zone]).collect::<BTreeSet<_>>() {
            let population = self.setup.zones.get(&name);
            let has_agents = state.all(name).next().is_some();
            let Some(population) = population.filter(|_| has_agents) else { continue };
            // A crowd is out of the map while it runs, so a panic drops one that is half changed.
            let new = || Box::new(Crowd::new(population));
            let mut crowd = self.crowds.remove(&name).unwrap_or_else(new);
            let dt = (name == facts.zone).then_some(tick.dt);
            let facts =
                dt.map_or_else(|| Facts { zone: name, ..Facts::default() }, |_| facts.clone());
            let inputs = inputs.iter().filter(|input| input.zone() == name).cloned().collect();
            let turn = Turn { now: tick.now, facts, dt, inputs, outputs: Vec::new() };
            outputs.extend(crowd.run(state.edit().zones.entry(name).or_default(), turn));
            self.crowds.insert(name, crowd);
        }
    }

    /// Nothing to do: a step notices rows that its world did not write, and reads those.
    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), facts: &Facts) -> bool {
        state.all(facts.zone).next().is_none()
    }
}
