use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{BodyId, Floor, Name, Shared, Span, Vec3};

use crate::encounter::Encounters;
use crate::motion::TOP_SPEED;
use crate::solver::Solver;
use crate::{Body, Facts, Fate, Grip, Hand, Input, Output, STEP, Setup, State, Zone, ball};

/// A change of velocity below this, in metres a second, is no hit at all.
const GRAZE: f32 = 0.2;
/// One below this makes no noise.
const QUIET_IMPACT: f32 = 2.0;
/// One above this makes all the noise that the body can.
const HARD_IMPACT: f32 = 6.0;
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
    /// The bodies of the running zone, but for those that are carried.
    free: Vec<Body>,
    /// Where each was before the last step.
    before: Vec<Vec3>,
    /// The last floor that was seen, and the height of its lowest platform.
    lowest: (Shared<Floor>, f32),
}

impl Actor<Physics> for Rapier {
    fn step(&mut self, step: Step<'_, Physics>) {
        let Step { tick, facts, inputs, state, outputs, .. } = step;
        let (state, mut turn) = (state.edit(), Turn { facts, dt: tick.dt, outputs });
        if let Some(zone) =
            state.zones.get_mut(&facts.zone).filter(|zone| is_unsettled(zone, facts))
        {
            zone.settle_among(facts.solids(), &facts.floor);
        }
        for (carrier, grip) in Vec::from_iter(state.grips()) {
            let kept = turn.carry(state, carrier, grip);
            state.set_grip(carrier, kept);
        }
        inputs.iter().for_each(|input| hear(state, facts, input));
        let carried = Vec::from_iter(state.grips().map(|(_, grip)| grip.body));
        if let Some(zone) = state.zones.get_mut(&facts.zone) {
            self.advance(zone, &carried, turn);
        }
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), facts: &Facts) -> bool {
        let calm = |zone: &Zone| !is_unsettled(zone, facts) && zone.bodies.iter().all(Body::asleep);
        state.grips().next().is_none() && state.zones.get(&facts.zone).is_none_or(calm)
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
            before: Vec::new(),
            lowest: (Shared::default(), 0.0),
        }
    }

    fn advance(&mut self, zone: &mut Zone, carried: &[Name], mut turn: Turn<'_>) {
        let is_free = |body: &Body| !carried.contains(&body.ball.name);
        self.free.clear();
        self.free.extend(zone.bodies.iter().copied().filter(is_free));
        if self.free.iter().all(Body::asleep) {
            return;
        }
        let mut impacts = vec![0.0_f32; self.free.len()];
        zone.remainder += turn.dt.min(Span::MAX_TICK);
        let encounters = Encounters::new(turn.facts);
        while zone.remainder >= STEP {
            zone.remainder = zone.remainder - STEP;
            self.before.clear();
            self.before.extend(self.free.iter().map(|body| body.pose.position));
            self.solver.step(&mut self.free, turn.facts, &mut impacts);
            for ((body, before), impact) in self.free.iter_mut().zip(&self.before).zip(&mut impacts)
            {
                if body.pose.position != *before {
                    *impact = impact.max(encounters.meet(body, *before, turn.outputs));
                }
            }
        }
        let bottom = self.lowest(&turn.facts.floor) - ABYSS;
        let rows = zone.bodies.clone();
        let free_rows = rows.iter().enumerate().filter(|(_, body)| is_free(body));
        let mut ended = Vec::new();
        for ((index, _), (body, impact)) in free_rows.zip(self.free.iter().zip(impacts)) {
            match turn.outcome(*body, impact, bottom) {
                Some(body) => zone.bodies.set(index, body),
                None => ended.push(index),
            }
        }
        ended.into_iter().rev().for_each(|index| zone.remove(index));
    }

    fn lowest(&mut self, floor: &Shared<Floor>) -> f32 {
        if !self.lowest.0.same(floor) {
            let heights = floor.platforms().iter().map(|platform| platform.1);
            self.lowest = (floor.clone(), heights.reduce(f32::min).unwrap_or(0.0));
        }
        self.lowest.1
    }
}

/// What goes into one tick, and what comes out.
struct Turn<'a> {
    facts: &'a Facts,
    dt: Span,
    outputs: &'a mut Vec<Output>,
}

impl Turn<'_> {
    /// Keeps a carried body in its hand. Returns the grip, unless the hand has let go.
    fn carry(&mut self, state: &mut State, carrier: BodyId, mut grip: Grip) -> Option<Grip> {
        let zone = state.zones.get_mut(&grip.zone)?;
        let body = zone.bodies.edit(zone.find(grip.body)?);
        (body.velocity, body.spin, body.still) = (Vec3::ZERO, Vec3::ZERO, 0);
        // A body stays in its own zone: it drops there when the hand leaves.
        if grip.zone != self.facts.zone {
            self.outputs.push(Output::KeptBack { zone: grip.zone, body: grip.body }.about(carrier));
            return None;
        }
        let hand = self.facts.hand_of(carrier).filter(Hand::is_sound)?;
        let held_out = |head| self.facts.held_out(head, hand.position, body.ball.radius);
        body.pose.position = hand.head.map_or(hand.position, held_out);
        let Some(velocity) = grip.follow(&hand, self.dt) else { return Some(grip) };
        body.velocity = (velocity + hand.drift).clamp_length_max(TOP_SPEED);
        let (zone, at, speed) = (grip.zone, body.pose.position, velocity.length().min(TOP_SPEED));
        self.outputs.push(Output::Thrown { zone, body: grip.body, at, speed }.about(carrier));
        None
    }

    /// Tells what became of a body in this tick, and returns it unless that was its end.
    fn outcome(&mut self, moved: Body, impact: f32, bottom: f32) -> Option<Body> {
        let (zone, ball, at) = (self.facts.zone, moved.ball, moved.pose.position);
        let burst = ball.fate == Fate::Bursts && impact > GRAZE;
        if burst || impact > QUIET_IMPACT {
            let noise = ball.loudness * if burst { 1.0 } else { (impact / HARD_IMPACT).min(1.0) };
            self.outputs.push(Output::Landed { zone, body: ball.name, at, noise, burst });
        }
        if at.y >= bottom {
            return (!burst).then_some(moved);
        }
        if ball.fate == Fate::Returns && ball.home.y > bottom {
            self.outputs.push(Output::Returned { zone, body: ball.name, at: ball.home });
            return Some(Body::new(ball, moved.added));
        }
        self.outputs.push(Output::Lost { zone, body: ball.name });
        None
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
            let free = state.grip_of(carrier).is_none() && !state.is_carried(name, body);
            let hand = facts.hand_of(carrier).filter(|it| it.is_sound() && name == facts.zone);
            if free && let Some((hand, (zone, index))) = hand.zip(find(state, name, body)) {
                let taken = zone.bodies[index];
                zone.disturb(&taken);
                state.set_grip(carrier, Some(Grip::new(name, body, &hand)));
            }
        }
        Input::Launch { .. } | Input::About(..) => {}
    }
}
