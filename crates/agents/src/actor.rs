use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sixfold_actor::{Actor, Step, Subsystem, Unfit};
use sixfold_core::Name;

use crate::crowd::Crowd;
use crate::{Cast, Facts, Input, Output, Setup, State, Zone};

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

    fn fit(setup: &Setup, saved: State, warnings: &mut Vec<String>) -> Result<State, Unfit> {
        saved.check()?;
        Ok(saved.matched_to(setup, warnings))
    }
}

/// The implementation on bevy_ecs, with a world for each zone.
pub struct Crowds {
    casts: BTreeMap<Name, Arc<Cast>>,
    /// One for each zone that has run.
    crowds: BTreeMap<Name, Crowd>,
}

impl Crowds {
    /// For a level.
    pub fn new(setup: &Setup) -> Self {
        let casts =
            setup.zones.iter().map(|(name, cast)| (*name, Arc::new(cast.clone()))).collect();
        Self { casts, crowds: BTreeMap::new() }
    }
}

fn is_peopled(zone: &Zone) -> bool {
    !(zone.guards.is_empty() && zone.critters.is_empty())
}

impl Actor<Agents> for Crowds {
    fn step(&mut self, step: Step<'_, Agents>) {
        let Step { tick, facts, inputs, state, outputs, .. } = step;
        for name in inputs.iter().map(Input::zone).chain([facts.zone]).collect::<BTreeSet<_>>() {
            let peopled = state.zones.get(&name).is_some_and(is_peopled);
            let Some(cast) = self.casts.get(&name).filter(|_| peopled) else { continue };
            // A crowd is out of the map while it runs, so a panic drops one that is half changed.
            let mut crowd =
                self.crowds.remove(&name).unwrap_or_else(|| Crowd::new(Arc::clone(cast)));
            let dormant = || (Facts { zone: name, ..Facts::default() }, None);
            let (facts, dt) =
                if name == facts.zone { (facts.clone(), Some(tick.dt)) } else { dormant() };
            let inputs = inputs.iter().filter(|input| input.zone() == name).cloned().collect();
            crowd.run(state.edit().zones.entry(name).or_default(), facts, dt, inputs, outputs);
            self.crowds.insert(name, crowd);
        }
    }

    /// Nothing to do: each step begins by taking over the rows that differ from its world.
    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), facts: &Facts) -> bool {
        !state.zones.get(&facts.zone).is_some_and(is_peopled)
    }
}
