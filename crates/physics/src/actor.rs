use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{BodyId, Floor, Name, Shared, Span, Vec3};

use crate::encounter::Encounters;
use crate::motion::TOP_SPEED;
use crate::solver::Solver;
use crate::turn::Turn;
use crate::{Body, Facts, Grip, Input, Output, STEP, Setup, State, Zone, ball};

/// A body this far below the lowest platform has fallen off the world.
const ABYSS: f32 = 10.0;

/// The subsystem that moves loose bodies.
#[derive(Debug)]
pub enum Physics {}

impl Subsystem for Physics {
    const NAME: &'static str = "physics";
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

/// The implementation on rapier3d.
pub struct Rapier {
    solver: Solver,
    /// The bodies of the zone that is being moved, but for those that are carried.
    free: Vec<Body>,
    /// The index of each in its zone.
    rows: Vec<usize>,
    /// Where each was before the last step.
    before: Vec<Vec3>,
    /// The last floor that was seen, and the height of its lowest platform.
    lowest: (Shared<Floor>, f32),
}

impl Actor<Physics> for Rapier {
    fn step(&mut self, step: Step<'_, Physics>) {
        let Step { tick, facts, inputs, state, outputs, .. } = step;
        let (state, mut turn) = (state.edit(), Turn { facts, dt: tick.dt, outputs });
        if let Some(zone) = state.zones.get_mut(&facts.zone) {
            // What has moved unwatched wakes, since only moving bodies' places are passed on.
            if std::mem::take(&mut zone.thrown_into) {
                (0..zone.bodies.len()).for_each(|index| zone.bodies.edit(index).still = 0);
            }
            if is_unsettled(zone, facts) {
                zone.settle_among(facts);
            }
        }
        for (carrier, grip) in Vec::from_iter(state.grips()) {
            let kept = turn.carry(state, carrier, grip);
            state.set_grip(carrier, kept);
        }
        inputs.iter().for_each(|input| hear(state, facts, input));
        let others = facts.elsewhere.iter().filter(|it| it.zone != facts.zone);
        for facts in others.chain([facts]) {
            self.advance(state, Turn { facts, dt: tick.dt, outputs: &mut *turn.outputs });
        }
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), facts: &Facts) -> bool {
        let calm = |zone: &Zone| {
            !zone.thrown_into && !is_unsettled(zone, facts) && zone.bodies.iter().all(Body::asleep)
        };
        state.grips().next().is_none()
            && facts.elsewhere.is_empty()
            && state.zones.get(&facts.zone).is_none_or(calm)
    }
}

fn is_unsettled(zone: &Zone, facts: &Facts) -> bool {
    zone.solids != facts.solids().fingerprint()
}

impl Rapier {
    /// With nothing in its buffers.
    pub fn new(_: &Setup) -> Self {
        Self {
            solver: Solver::new(),
            free: Vec::new(),
            rows: Vec::new(),
            before: Vec::new(),
            lowest: (Shared::default(), 0.0),
        }
    }

    /// Moves the free bodies of the turn's zone.
    fn advance(&mut self, state: &mut State, mut turn: Turn<'_>) {
        let here = turn.facts.zone;
        let grips = state.grips().filter(|(_, grip)| grip.zone == here);
        let carried = Vec::from_iter(grips.map(|(_, grip)| grip.body));
        let Some(zone) = state.zones.get_mut(&here) else { return };
        self.rows.clear();
        self.free.clear();
        for (row, body) in zone.bodies.iter().enumerate() {
            if !carried.contains(&body.ball.name) {
                self.rows.push(row);
                self.free.push(*body);
            }
        }
        if self.free.iter().all(Body::asleep) {
            return;
        }
        let (mut impacts, mut departures) = (vec![0.0_f32; self.free.len()], Vec::new());
        zone.remainder += turn.dt.min(Span::MAX_TICK);
        let encounters = Encounters::new(turn.facts);
        while zone.remainder >= STEP {
            zone.remainder = zone.remainder - STEP;
            self.before.clear();
            self.before.extend(self.free.iter().map(|body| body.pose.position));
            self.solver.step(&mut self.free, turn.facts, &mut impacts);
            let mut index = 0;
            for before in &self.before {
                let body = &mut self.free[index];
                if let Some(departure) = encounters.departure(body, *before) {
                    turn.tell_of_impact(body, impacts.remove(index));
                    departures.push(departure);
                    self.free.remove(index);
                    self.rows.remove(index);
                    continue;
                }
                if body.pose.position != *before {
                    impacts[index] =
                        impacts[index].max(encounters.meet(body, *before, turn.outputs));
                }
                index += 1;
            }
        }
        let bottom = self.lowest(&turn.facts.floor) - ABYSS;
        let mut ended = Vec::new();
        for ((row, body), impact) in self.rows.iter().zip(&self.free).zip(impacts) {
            match turn.outcome(*body, impact, bottom, &mut departures) {
                Some(body) => zone.bodies.set(*row, body),
                None => ended.push(*row),
            }
        }
        ended.into_iter().rev().for_each(|row| zone.remove(row));
        turn.outputs.extend(departures.into_iter().map(|departure| state.travel(departure)));
    }

    fn lowest(&mut self, floor: &Shared<Floor>) -> f32 {
        if !self.lowest.0.same(floor) {
            let heights = floor.platforms().iter().map(|platform| platform.1);
            self.lowest = (floor.clone(), heights.reduce(f32::min).unwrap_or(0.0));
        }
        self.lowest.1
    }
}

fn hear(state: &mut State, facts: &Facts, input: &Input) {
    fn find(state: &mut State, zone: Name, body: Name) -> Option<(&mut Zone, usize)> {
        let zone = state.zones.get_mut(&zone)?;
        zone.find(body).map(|index| (zone, index))
    }
    let (carrier, input) = input.split();
    match *input {
        Input::Add { zone, ball } => {
            if ball.is_sound() && find(state, zone, ball.name).is_none() {
                state.zones.entry(zone).or_default().bodies.push(Body::new(ball, true));
            }
        }
        Input::Remove { zone, body } => {
            let zone = state.whereabouts(zone, body);
            if let Some((zone, index)) = find(state, zone, body) {
                zone.remove(index);
            }
        }
        Input::Launch { zone, body, velocity } if ball::in_the_world(velocity) => {
            if let Some((zone, index)) = find(state, zone, body) {
                let body = zone.bodies.edit(index);
                (body.velocity, body.still) = (velocity.clamp_length_max(TOP_SPEED), 0);
            }
        }
        Input::Grab { zone: name, body } => {
            let holder = state.grips().find(|(_, grip)| (grip.zone, grip.body) == (name, body));
            let gives_way = |holder: BodyId| {
                !holder.is_player() && facts.hand_of(holder).is_none_or(|hand| hand.defers)
            };
            let free = state.grip_of(carrier).is_none() && holder.is_none_or(|it| gives_way(it.0));
            let hand = facts.hand_of(carrier).filter(|it| it.is_sound() && name == facts.zone);
            if free && let Some((hand, (zone, index))) = hand.zip(find(state, name, body)) {
                let taken = zone.bodies[index];
                zone.disturb(&taken);
                holder.into_iter().for_each(|(holder, _)| state.set_grip(holder, None));
                state.set_grip(carrier, Some(Grip::new(name, body, &hand)));
            }
        }
        Input::Launch { .. } | Input::About(..) => {}
    }
}
