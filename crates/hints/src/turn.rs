use sixfold_core::{Intent, Span, Spot, Tick, Vec3, Vec3Swizzles, lift};

use crate::guide::{self, Pointer};
use crate::machine::{HintMachine, Signal};
use crate::triggers::Triggers;
use crate::{
    Aim, Core, Errand, Facts, Guidance, Input, Leg, Mode, Output, Showing, State, Task, Visibility,
    Way,
};

/// How long the particles take to return to the body.
const HOMING: Span = Span::from_millis(1000);
/// How long a player who is being led may hesitate before they are shown the gesture.
const HESITATION: Span = Span::from_millis(1500);
/// A lost player who has used what they were led to counts as lost again after this long.
const LEAD_ON: Span = Span::from_millis(500);
/// An errand that no press ends is given up after this long at its place, and is then worked out anew.
const PATIENCE: Span = Span::from_millis(8000);
/// A player stands at a place within this many metres of it.
const ON_THE_SPOT: f32 = 0.3;
/// A thing on the next platform is shown itself if it is within this many metres.
const IN_SIGHT: f32 = 4.0;
/// A heading within this many degrees of a point faces it.
const FACING: f32 = 15.0;
/// A head this much lower than it has been is ducking.
const DUCK: f32 = 0.3;

/// One tick of the hint particles.
pub(crate) struct Turn<'a> {
    pub(crate) state: State,
    pub(crate) facts: &'a Facts,
    pub(crate) inputs: &'a [Input],
    pub(crate) outputs: &'a mut Vec<Output>,
    pub(crate) tick: Tick,
    pub(crate) triggers: &'a Triggers,
}

impl Turn<'_> {
    fn signal(&mut self, signal: Signal) {
        let (mode, obeyed) = (self.state.mode(), matches!(signal, Signal::Observe { .. }));
        if let Some(next) = self.state.machine.feed(&HintMachine, signal, self.tick.now) {
            self.outputs.extend((mode != Mode::Idle).then_some(Output::Ended { mode, obeyed }));
            self.outputs.extend((next != Mode::Idle).then_some(Output::Began(next)));
            self.state.stirred = self.tick.now;
        }
    }

    /// Keeps track of the player's platform and the route, and drops a hint that has lost its point.
    pub(crate) fn follow_player(&mut self) {
        let (facts, here) = (self.facts, self.facts.location);
        let moved = self.state.stay.is_none_or(|stay| stay.0 != here);
        if moved {
            self.state.stay = Some((here, self.tick.now));
        }
        if moved || facts.carried || self.inputs.iter().any(is_a_deed) {
            self.state.stirred = self.tick.now;
        }
        let Some(task) = &mut self.state.machine.data else { return };
        let at_home = task.zone == here.zone;
        let mut pointless = facts.finished
            || at_home && task.unless.is_some_and(|gate| facts.open_gates.contains(&gate));
        match task.aim {
            Aim::Captivate | Aim::Look(_) | Aim::Show(_) => pointless |= !at_home,
            Aim::Move { to: Spot { location: to, .. }, .. } => {
                for input in self.inputs {
                    if let Input::Route { to: end, legs } = input
                        && *end == to
                    {
                        task.route = Some(legs.clone().into());
                    }
                }
                let misses = |route: &Vec<Leg>| route.iter().all(|leg| leg.from != here);
                let astray = here != to && task.route.as_deref().is_some_and(misses);
                // One who was lost and goes their own way isn't lost any more.
                pointless |= astray && task.is_a_rescue();
                if moved && astray || self.inputs.contains(&Input::Rerouted) {
                    task.route = None;
                }
            }
        }
        if pointless {
            self.signal(Signal::Drop);
        }
    }

    /// The hints of one platform play in turn. One from an earlier platform gives way.
    pub(crate) fn begin(&mut self) {
        let (facts, triggers, now) = (self.facts, self.triggers, self.tick.now);
        for input in self.inputs {
            let Input::Did(intent) = *input else { continue };
            triggers.spare(intent, &mut self.state, now);
        }
        let began_here = self.state.stay.is_some_and(|stay| stay.1 <= self.state.machine.since);
        let busy = self.state.task().is_some_and(|task| began_here && !task.is_a_rescue());
        if facts.finished || facts.carried {
            self.state.stirred = now;
        } else if let Some((name, task)) = triggers.fire(&self.state, facts, now).filter(|_| !busy)
        {
            self.state.played.edit().entry(facts.location.zone).or_default().insert(name);
            self.start(task);
        } else if self.state.task().is_none() {
            if let Some(task) = self.inputs.iter().find_map(|input| rescue(input, facts)) {
                self.start(task);
            } else if triggers.lost_after.is_some_and(|after| now - self.state.stirred >= after) {
                self.state.stirred = now;
                self.outputs.push(Output::Lost(facts.location));
            }
        }
    }

    fn start(&mut self, task: Task) {
        self.signal(Signal::Begin(task));
        self.beckon();
    }

    fn beckon(&mut self) {
        let (zone, at) = (self.facts.location.zone, self.facts.viewpoint.ahead());
        self.outputs.push(Output::Beckoned { zone, at });
    }

    /// Sees whether the player is looking, and whether they obey.
    pub(crate) fn watch(&mut self) {
        let (facts, view) = (self.facts, self.facts.viewpoint);
        let arrived =
            self.state.stay.map_or(self.tick.now, |stay| stay.1).max(self.state.machine.since);
        let Some(task) = &mut self.state.machine.data else { return };
        let height = view.head.position.y - view.room.y;
        task.stature = task.stature.max(height);
        let did = |intent: Intent| self.inputs.contains(&Input::Did(intent));
        let obeys = match task.aim {
            Aim::Captivate => false,
            Aim::Look(point) => view.turn_to(point).abs() <= FACING,
            Aim::Show(clip) => clip.intent().map_or(height < task.stature - DUCK, did),
            Aim::Move { to, .. } if to.location != facts.location || facts.carried => false,
            Aim::Move { point: Some(point), .. } => match task.errand {
                Errand::Use => did(Intent::Interact),
                Errand::Go => true,
                Errand::Stand => point.xz().distance(view.head.position.xz()) <= ON_THE_SPOT,
                _ => self.tick.now - arrived >= PATIENCE,
            },
            Aim::Move { to, point: None } => {
                to.slice.is_none_or(|slice| guide::slice(facts) == Some(slice))
            }
        };
        let (attended, rescued) =
            (task.attended, obeys && task.is_a_rescue() && task.errand.leads_on());
        let in_view = self.state.core.is_some_and(|core| core.visible != Visibility::Outside);
        self.signal(Signal::Observe { dt: self.tick.dt, in_view, obeys });
        if let Some(lost_after) = self.triggers.lost_after.filter(|_| rescued) {
            // They have opened a gate, which may not stay open, and still don't know the way.
            self.state.stirred = self.tick.now - (lost_after - LEAD_ON);
        }
        if attended && self.state.task().is_some_and(|task| !task.attended) {
            self.beckon();
        }
    }

    pub(crate) fn steer(&mut self) {
        let (view, Tick { now, dt }) = (self.facts.viewpoint, self.tick);
        let hands = view.head.position + lift(view.head.heading().unit() * 0.6, -0.2);
        let pointer = self.pointer(hands);
        let homing = self.state.core.is_some() && self.state.machine.held(now) < HOMING;
        let goal = pointer.map(|pointer| view.raised(pointer.0)).or(homing.then(|| view.chest()));
        self.state.core = goal.map(|goal| {
            let mut core = self.state.core.unwrap_or_else(|| Core::at(view.chest(), view.room));
            core.steer(goal, view.room, dt);
            core.visible = view.sees(core.position);
            core
        });
        let delay = if self.state.mode() == Mode::ShowAnim { Span::ZERO } else { HESITATION };
        self.state.showing = pointer.and_then(|pointer| pointer.1).map(|clip| {
            let (at, heading) = (hands - view.room, view.head.heading());
            let fresh = Showing { clip, since: now + delay, at, heading };
            // The hands drift after the head, so they aren't pinned to it.
            let last = self.state.showing.filter(|it| it.clip == clip).unwrap_or(fresh);
            let ease = 1.0 - libm::expf(-3.0 * dt.secs());
            let heading = last.heading.turned(last.heading.turn_to(fresh.heading) * ease);
            Showing { at: last.at.lerp(fresh.at, ease), heading, ..last }
        });
    }

    fn pointer(&mut self, hands: Vec3) -> Option<Pointer> {
        let (facts, task) = (self.facts, self.state.machine.data.as_mut()?);
        let ahead = (facts.viewpoint.ahead(), None);
        // The swarm floats beyond the hands, so that it doesn't hide them.
        let beyond = (hands - facts.viewpoint.head.position).with_y(0.0);
        let pointer = match task.aim {
            Aim::Captivate => ahead,
            Aim::Show(clip) => (hands + Vec3::Y * 0.1 + beyond, Some(clip)),
            Aim::Look(point) => {
                let (goal, side) = facts.viewpoint.toward(point, task.side);
                task.side = Some(side);
                (goal, None)
            }
            Aim::Move { to, point } if to.location == facts.location => {
                guide::arrive(facts, to, point, task.errand)
            }
            Aim::Move { to, point } => match &task.route {
                None => {
                    self.outputs.push(Output::WantsRoute { from: facts.location, to: to.location });
                    ahead
                }
                Some(route) => {
                    let leg = route.iter().find(|leg| leg.from == facts.location);
                    let head = facts.viewpoint.head.position;
                    let thing = point.filter(|point| {
                        let is_next = leg.is_some()
                            && leg == route.last()
                            && to.location.zone == facts.location.zone;
                        is_next && task.errand == Errand::Use && point.distance(head) <= IN_SIGHT
                    });
                    if point.is_some() {
                        task.lesson = thing.is_some();
                    }
                    match leg.map(|leg| leg.way) {
                        // The ring and the words teach the last hop, so the swarm can show its reason.
                        Some(way @ Way::Portal(_)) if let Some(thing) = thing => {
                            (guide::above(thing), guide::lead(facts, way).1)
                        }
                        // The place to open a portal from is behind one who faces the way that it
                        // leads. So in a lesson the swarm shows that way, and words the place.
                        Some(way @ Way::Portal(direction)) if task.lesson => {
                            let view = facts.viewpoint;
                            let far = view.room + lift(direction.unit() * 4.0, 0.0);
                            let (goal, side) = view.toward(far, task.side);
                            task.side = Some(side);
                            (goal, guide::lead(facts, way).1)
                        }
                        way => way.map_or(ahead, |way| guide::lead(facts, way)),
                    }
                }
            },
        };
        Some(if task.attended { pointer } else { ahead })
    }
}

/// The task of leading a lost player, if an input asks for one.
fn rescue(input: &Input, facts: &Facts) -> Option<Task> {
    let (location, point, errand, route) = match *input {
        Input::Lead { to, point } => (to, point, Errand::Use, None),
        Input::Guide(Guidance { errand, to, point, ref legs }) => {
            (to, point, errand, Some(legs.clone().into()))
        }
        _ => return None,
    };
    let aim = Aim::Move { to: Spot { location, slice: None }, point: Some(point) };
    (point.length() < 1e7).then(|| Task {
        errand,
        route,
        ..Task::new(aim, facts.location.zone, None)
    })
}

/// Pausing and rewinding happen outside game time, so they say nothing of being lost in it.
fn is_a_deed(input: &Input) -> bool {
    matches!(input, Input::Did(intent) if !matches!(intent, Intent::Pause | Intent::Rewind))
}
