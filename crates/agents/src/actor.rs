use std::collections::{BTreeMap, BTreeSet};

use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{BodyId, Name, Shared, Span, Vec3Swizzles};

use crate::alarm::{Call, is_near};
use crate::components::Turn;
use crate::crowd::Crowd;
use crate::{Alarm, Duty, Facts, Input, Output, Setup, State};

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
            let dt = (name == facts.zone).then_some(tick.dt);
            let facts =
                dt.map_or_else(|| Facts { zone: name, ..Facts::default() }, |_| facts.clone());
            let inputs = inputs.iter().filter(|input| input.zone() == name).cloned().collect();
            let mut turn = Turn { now: tick.now, facts, dt, inputs, ..Turn::default() };
            turn.blows = blows(state, &turn.inputs);
            work_alarm(state, &mut turn);
            let has_agents = state.all(name).next().is_some();
            if let Some(population) = self.setup.zones.get(&name).filter(|_| has_agents) {
                // A crowd is out of the map while it runs, so a panic drops one that is half changed.
                let new = || Box::new(Crowd::new(population));
                let mut crowd = self.crowds.remove(&name).unwrap_or_else(new);
                turn = crowd.run(state.edit().zones.entry(name).or_default(), turn);
                self.crowds.insert(name, crowd);
            }
            if dt.is_some() {
                offer_stuns(state, &mut turn);
            }
            outputs.append(&mut turn.outputs);
        }
    }

    /// Nothing to do: a step notices rows that its world did not write, and reads those.
    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), facts: &Facts) -> bool {
        state.all(facts.zone).next().is_none()
            && !state.alarms.contains_key(&facts.zone)
            && state.stuns().next().is_none()
    }
}

/// Runs, raises and ends the alarm of a turn's zone, and tells the turn where to search.
fn work_alarm(state: &mut Shared<State>, turn: &mut Turn) {
    let zone = turn.facts.zone;
    let before = state.alarms.get(&zone).copied();
    let mut alarm = before.and_then(|it| it.after(turn.dt.unwrap_or_default()));
    for input in &turn.inputs {
        let is_stunned =
            |name| state.guards(zone).any(|it| it.name == name && it.duty.state == Duty::Stunned);
        let left = match *input {
            Input::Alarm { span, .. } => span,
            Input::StandDown { .. } => Span::ZERO,
            Input::Found { guard, .. } if is_stunned(guard) => {
                alarm.map_or(Span::ZERO, |it| it.left).max(Alarm::ON_A_FIND)
            }
            _ => continue,
        };
        alarm = (left > Span::ZERO).then_some(Alarm { left, place: None });
    }
    if let Some(Alarm { place, .. }) = &mut alarm {
        let is_new = place.is_none();
        *place = place.or(turn.facts.player.map(Vec3Swizzles::xz).filter(|it| is_near(*it)));
        turn.alarm = place.map(|place| Call { place, is_new });
    }
    if alarm.is_some() != before.is_some() {
        turn.outputs.push(Output::Alarm { zone, on: alarm.is_some() });
    }
    if alarm != before {
        let alarms = &mut state.edit().alarms;
        alarms.remove(&zone);
        alarms.extend(alarm.map(|alarm| (zone, alarm)));
    }
}

/// The stuns that were on offer and are now taken.
fn blows(state: &State, inputs: &[Input]) -> Vec<(BodyId, Name)> {
    let presses =
        inputs.iter().map(Input::split).filter(|it| matches!(it.1, Input::Interact { .. }));
    presses.filter_map(|(body, _)| Some((body, state.stun_of(body)?))).collect()
}

/// Keeps the stuns that are on offer after the turn of the zone that runs.
fn offer_stuns(state: &mut Shared<State>, turn: &mut Turn) {
    if state.stuns().eq(turn.stuns.iter().copied()) {
        return;
    }
    let (zone, state) = (turn.facts.zone, state.edit());
    let new = turn.stuns.iter().filter(|(body, guard)| state.stun_of(*body) != Some(*guard));
    turn.outputs.extend(new.map(|&(body, guard)| Output::CanStun { zone, guard }.about(body)));
    (state.stun, state.other_stuns) = Default::default();
    turn.stuns.iter().for_each(|&(body, guard)| state.set_stun(body, Some(guard)));
}
