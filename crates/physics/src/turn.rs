//! What becomes of a body in one tick: in a hand, and after the solver has moved it.

use sixfold_core::{BodyId, Bulk, Name, Span, Vec3, Vec3Swizzles, lift};

use crate::motion::TOP_SPEED;
use crate::travel::Departure;
use crate::{Body, Facts, Fate, Grip, Hand, Output, State};

/// A change of velocity below this, in metres a second, is no hit at all.
const GRAZE: f32 = 0.2;
/// One below this makes no noise.
const QUIET_IMPACT: f32 = 2.0;
/// One above this makes all the noise that the body can.
const HARD_IMPACT: f32 = 6.0;

/// What goes into one tick of a zone, and what comes out.
pub(crate) struct Turn<'a> {
    pub(crate) facts: &'a Facts,
    pub(crate) dt: Span,
    pub(crate) outputs: &'a mut Vec<Output>,
}

impl Turn<'_> {
    /// Keeps a carried body in its hand. Returns the grip, unless the hand has let go.
    pub(crate) fn carry(
        &mut self,
        state: &mut State,
        carrier: BodyId,
        mut grip: Grip,
    ) -> Option<Grip> {
        let body = edit(state, grip.zone, grip.body)?;
        (body.velocity, body.spin, body.still) = (Vec3::ZERO, Vec3::ZERO, 0);
        let hand = self.facts.hand_of(carrier).filter(Hand::is_sound);
        if grip.zone != self.facts.zone {
            grip = self.bring(state, carrier, grip, hand)?;
        }
        let (hand, body) = (hand?, edit(state, grip.zone, grip.body)?);
        body.pose.position = self.place_in(&hand, body);
        let Some(velocity) = grip.follow(&hand, self.dt) else { return Some(grip) };
        body.velocity = (velocity + hand.drift).clamp_length_max(TOP_SPEED);
        let (zone, at, speed) = (grip.zone, body.pose.position, velocity.length().min(TOP_SPEED));
        self.outputs.push(Output::Thrown { zone, body: grip.body, at, speed }.about(carrier));
        let handed = self.handed_through(&hand, *body);
        self.outputs.extend(handed.map(|departure| state.travel(departure)));
        None
    }

    fn place_in(&self, hand: &Hand, body: &Body) -> Vec3 {
        let held_out = |head| self.facts.held_out(head, hand.position, body.ball.radius);
        hand.head.map_or(hand.position, held_out)
    }

    /// The carrier has stepped into another zone. A body that doesn't travel drops in its own.
    fn bring(
        &mut self,
        state: &mut State,
        carrier: BodyId,
        grip: Grip,
        hand: Option<Hand>,
    ) -> Option<Grip> {
        let (from, to, mut body) =
            (grip.zone, self.facts.zone, *edit(state, grip.zone, grip.body)?);
        if !body.ball.travels {
            self.outputs.push(Output::KeptBack { zone: from, body: grip.body }.about(carrier));
            return None;
        }
        let hand = hand.filter(|_| !self.facts.sealed)?;
        body.pose.position = self.place_in(&hand, &body);
        self.outputs.push(state.travel(Departure { body, from, to, arrival: hand.room }));
        // This zone runs, so nothing in it moves unwatched.
        state.zones.get_mut(&to)?.thrown_into = false;
        state.bodies(from).all(|it| it.ball.name != grip.body).then_some(Grip { zone: to, ..grip })
    }

    /// A body is held up at a portal to another zone, but one that is let go with the hand on the
    /// far side falls there.
    fn handed_through(&self, hand: &Hand, mut body: Body) -> Option<Departure> {
        let head = hand.head?;
        let reached = self.facts.solids().stop(head, hand.position, Bulk::default());
        let (hole, beyond, met) = self.facts.crossing(head, reached)?;
        body.pose.position += hole.forward() * (body.ball.radius - hole.depth(body.pose.position));
        body.pose.position.y = body.pose.position.y.max(met.y);
        Departure::through_portal(body, self.facts.zone, hole, beyond)
    }

    /// Tells of the noise of a body's hardest hit in this tick, and returns whether it has burst.
    pub(crate) fn tell_of_impact(&mut self, body: &Body, impact: f32) -> bool {
        let (zone, ball, at) = (self.facts.zone, body.ball, body.pose.position);
        let burst = ball.fate == Fate::Bursts && impact > GRAZE;
        if burst || impact > QUIET_IMPACT {
            let noise = ball.loudness * if burst { 1.0 } else { (impact / HARD_IMPACT).min(1.0) };
            self.outputs.push(Output::Landed { zone, body: ball.name, at, noise, burst });
        }
        if ball.fragile.is_some_and(|speed| impact >= speed) {
            self.outputs.push(Output::Crashed { zone, body: ball.name });
        }
        burst
    }

    /// Tells what became of a body in this tick, and returns it unless that was its end. Below
    /// `bottom` it has fallen off the world.
    pub(crate) fn outcome(
        &mut self,
        moved: Body,
        impact: f32,
        bottom: f32,
        departures: &mut Vec<Departure>,
    ) -> Option<Body> {
        let burst = self.tell_of_impact(&moved, impact);
        let (zone, ball) = (self.facts.zone, moved.ball);
        if moved.pose.position.y >= bottom {
            return (!burst).then_some(moved);
        }
        let mut fresh = Body { journey: moved.journey, ..Body::new(ball, moved.added) };
        match moved.journey {
            Some(journey) if ball.fate == Fate::Returns => {
                let spot = journey.arrival.xz();
                let Some(ground) = self.facts.floor.height_at(spot) else {
                    // An edit has taken away the platform where it came in, so it goes home.
                    let (to, arrival) = (journey.from, ball.home);
                    departures.push(Departure { body: fresh, from: zone, to, arrival });
                    return Some(moved);
                };
                fresh.pose.position = lift(spot, ground + fresh.extent(Vec3::Y));
            }
            None if ball.fate == Fate::Returns && ball.home.y > bottom => {}
            _ => {
                self.outputs.push(Output::Lost { zone, body: ball.name });
                return None;
            }
        }
        self.outputs.push(Output::Returned { zone, body: ball.name, at: fresh.pose.position });
        Some(fresh)
    }
}

fn edit(state: &mut State, zone: Name, body: Name) -> Option<&mut Body> {
    let zone = state.zones.get_mut(&zone)?;
    Some(zone.bodies.edit(zone.find(body)?))
}
