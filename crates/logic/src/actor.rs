use std::collections::{BTreeMap, BTreeSet};

use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{Condition, Name};

use crate::{Facts, Input, Output, Setup, Standing, State, View};

/// The subsystem that owns the variables, and watches conditions.
#[derive(Debug)]
pub enum Logic {}

impl Subsystem for Logic {
    const NAME: &'static str = "logic";
    type Setup = Setup;
    type State = State;
    type View = View;
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(setup: &Setup) -> State {
        State::default().fit(setup, &mut Vec::new())
    }

    fn fit(setup: &Setup, saved: State, warnings: &mut Vec<String>) -> Result<State, StateError> {
        Ok(saved.fit(setup, warnings))
    }
}

/// Watches by zone, each as its place in that zone's list.
type Due = BTreeMap<Name, BTreeSet<usize>>;

/// The `watching` implementation: a condition is looked at only when something in it has changed.
#[derive(Debug)]
pub struct Watching {
    /// For each variable and each thing that is sensed, the watches that mention it.
    readers: BTreeMap<Condition, Due>,
}

impl Watching {
    /// With an index of that setup.
    pub fn new(setup: &Setup) -> Self {
        let mut readers = BTreeMap::<_, Due>::new();
        for (zone, watches) in &setup.zones {
            for (index, watch) in watches.iter().enumerate() {
                let variables = watch.condition.terms().filter_map(|term| match term {
                    Condition::Variable { name, .. } => Some(variable(name)),
                    _ => None,
                });
                for subject in variables.chain(watch.condition.sensed()) {
                    readers.entry(subject).or_default().entry(*zone).or_default().insert(index);
                }
            }
        }
        Self { readers }
    }
}

impl Actor<Logic> for Watching {
    fn step(&mut self, mut step: Step<'_, Logic>) {
        let (before, unsettled) = (step.state.running, step.state.unsettled);
        let mut due = Due::new();
        for (subject, within) in learn(&mut step) {
            let readers = self.readers.get(&subject).into_iter().flatten();
            for (zone, watches) in readers.filter(|(zone, _)| within.is_none_or(|it| it == **zone))
            {
                due.entry(*zone).or_default().extend(watches);
            }
        }
        let entered = step.state.running.filter(|zone| Some(*zone) != before);
        if unsettled || entered.is_some() {
            due.extend(all(step.state, |zone| unsettled || Some(zone) == entered));
        }
        look(step, before, due);
    }

    fn restore(&mut self, state: &State) -> View {
        View::of(state)
    }

    fn rests(state: &State, _: &View, facts: &Facts) -> bool {
        let Some(zone) = facts.zone else { return true };
        (state.running == facts.zone && !state.unsettled)
            && state.zones.get(&zone).is_none_or(|zone| zone.sensed == facts.sensed)
    }
}

/// The `polling` implementation: every condition is looked at in every tick. It gives the same
/// results by the plainest means, to hold [`Watching`] against.
#[derive(Debug)]
pub struct Polling;

impl Actor<Logic> for Polling {
    fn step(&mut self, mut step: Step<'_, Logic>) {
        if step.facts.zone.is_some() || !step.inputs.is_empty() {
            let before = step.state.running;
            learn(&mut step);
            let due = all(step.state, |_| true);
            look(step, before, due);
        }
    }

    fn restore(&mut self, state: &State) -> View {
        View::of(state)
    }
}

/// What stands for a variable among the things that can change.
fn variable(name: Name) -> Condition {
    Condition::Variable { name, at_least: None, at_most: None }
}

fn all(state: &State, wanted: impl Fn(Name) -> bool) -> Due {
    let zones = state.zones.iter().filter(|(name, _)| wanted(**name));
    zones.map(|(name, zone)| (*name, (0..zone.watches.len()).collect())).collect()
}

/// Takes in the inputs and the facts. Returns what has changed, each with the zone that it is of.
fn learn(step: &mut Step<'_, Logic>) -> Vec<(Condition, Option<Name>)> {
    let (before, mut changed) = (step.state.running, Vec::new());
    for input in step.inputs {
        let (Input::Set { variable: name, .. }
        | Input::Add { variable: name, .. }
        | Input::Multiply { variable: name, .. }) = *input;
        let Some(old) = step.state.value(name) else { continue };
        let value = match *input {
            Input::Set { value, .. } => value,
            Input::Add { amount, .. } => old.saturating_add(amount),
            Input::Multiply { factor, .. } => old.saturating_mul(factor),
        };
        if value != old {
            step.state.edit().variables.edit().insert(name, value);
            step.outputs.push(Output::Became { variable: name, value });
            changed.push((variable(name), None));
        }
    }

    let running = step.facts.zone.or(before);
    let left = before.filter(|_| running != before).map(|zone| (zone, &step.facts.left));
    for (name, sensed) in left.into_iter().chain(step.facts.zone.zip(Some(&step.facts.sensed))) {
        let Some(zone) = step.state.zones.get(&name).filter(|zone| zone.sensed != *sensed) else {
            continue;
        };
        let (old, new) =
            (BTreeSet::from_iter(zone.sensed.iter()), BTreeSet::from_iter(sensed.iter()));
        changed.extend(old.symmetric_difference(&new).map(|it| (**it, Some(name))));
        step.state.edit().zones.entry(name).or_default().edit().sensed.clone_from(sensed);
    }
    if running != before || step.state.unsettled {
        (step.state.edit().running, step.state.edit().unsettled) = (running, false);
    }
    changed
}

/// Looks at watches, and tells of those that have changed. `before` is the zone of the last step,
/// which gets one last look once the player has left it.
fn look(step: Step<'_, Logic>, before: Option<Name>, due: Due) {
    for (name, due) in due {
        let Some(zone) = step.state.zones.get(&name) else { continue };
        let present = [before, step.state.running].contains(&Some(name));
        let sensed = BTreeSet::from_iter(zone.sensed.iter());
        let value = |variable| step.state.value(variable).unwrap_or_default();
        let anew = |index: usize| {
            let old = zone.watches.get(index).filter(|it| present || it.watch.runs_unattended())?;
            let holds = old.watch.condition.holds(&value, &|it| sensed.contains(&it));
            let (seen, times) =
                (Some((holds, step.tick.now)), old.times.saturating_add(holds.into()));
            (old.seen.is_none() || old.holds() != holds)
                .then_some((index, Standing { seen, times, ..*old }))
        };
        let mut watches = Vec::new();
        for (index, standing) in Vec::from_iter(due.into_iter().filter_map(anew)) {
            step.state.edit().zones.entry(name).or_default().edit().watches.set(index, standing);
            if standing.watch.gate.is_some() {
                watches.push(standing);
            } else if standing.times > 0 && !standing.watch.timed {
                let met = step.view.edit().0.entry(name).or_default().edit();
                match standing.holds() {
                    true => met.insert(standing.watch.condition),
                    false => met.remove(&standing.watch.condition),
                };
                watches.push(standing);
            }
        }
        step.outputs
            .extend((!watches.is_empty()).then_some(Output::Changed { zone: name, watches }));
    }
}
