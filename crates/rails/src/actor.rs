use sixfold_actor::{Actor, PerBody, StateError, Step, Subsystem};
use sixfold_core::{Hex, Location, Solids, Span, Vec3, lift};

use crate::barrier::{Survey, bars};
use crate::state::FADE;
use crate::travel::{Next, ease};
use crate::{Course, Facts, Flight, Footing, Grind, Input, Motion, Output, Setup, State, View};

/// How long the room takes to ease onto the centre of the platform that was landed on.
const SETTLE: Span = Span::from_millis(300);
/// The rider feels a click this often, in metres.
const CLICK: f64 = 0.5;

/// The subsystem that carries the room along rails and through the air.
#[derive(Debug)]
pub enum Rails {}

impl Subsystem for Rails {
    const NAME: &'static str = "rails";
    type Setup = Setup;
    type State = State;
    type View = View;
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(_: &Setup) -> State {
        State::default()
    }

    /// A rider whose rail is gone is put back on their platform by the next step.
    fn fit(setup: &Setup, saved: State, warnings: &mut Vec<String>) -> Result<State, StateError> {
        StateError::unless(saved.is_sound(), "the ride is out of the world, or too fast")?;
        let rails = || setup.zones.get(&saved.zone).into_iter().flat_map(|yard| &yard.rails);
        let gone = saved.grind().filter(|grind| rails().all(|rail| rail.name != grind.rail));
        let warning = |rail| format!("zone {:?} no longer has rail {rail:?}", saved.zone);
        warnings.extend(gone.map(|grind| warning(grind.rail)));
        Ok(saved)
    }
}

impl PerBody for Rails {
    const OTHERS: &str = "echo_rails";
}

/// The implementations differ only in whether the journey is seen.
macro_rules! implementation {
    ($(#[$doc:meta])* $name:ident, blinks: $blinks:expr) => {
        $(#[$doc])*
        pub struct $name(View);

        impl $name {
            /// For a level.
            pub fn new(setup: &Setup) -> Self {
                Self(View::new(setup))
            }
        }

        impl Actor<Rails> for $name {
            fn step(&mut self, step: Step<'_, Rails>) {
                advance(&self.0, step, $blinks);
            }

            fn restore(&mut self, _: &State) -> View {
                self.0.clone()
            }

            fn rests(state: &State, _: &View, _: &Facts) -> bool {
                state.motion == Motion::Still
            }
        }
    };
}

implementation! {
    /// The `ride` implementation: the room travels the whole way.
    Ride, blinks: false
}

implementation! {
    /// The `blink` implementation: a fade to where the ride would end. The room is never seen to move.
    Blink, blinks: true
}

fn advance(view: &View, step: Step<'_, Rails>, blinks: bool) {
    let location = step.facts.location;
    let ground =
        view.course(location.zone).and_then(|it| Some((it, it.floor.centre(location.platform)?)));
    let moving = step.state.motion != Motion::Still;
    let cut_short = moving && (step.facts.taken || step.state.zone != location.zone);
    match ground.filter(|_| !cut_short) {
        Some((course, centre)) => Journey { step, course, centre }.advance(blinks),
        _ if moving => step.state.set(State::default()),
        _ => {}
    }
}

struct Journey<'a> {
    step: Step<'a, Rails>,
    course: &'a Course,
    /// The centre of the platform that the player last stood on.
    centre: Vec3,
}

impl Journey<'_> {
    fn advance(mut self, blinks: bool) {
        let (course, facts, tick) = (self.course, self.step.facts, self.step.tick);
        let (jumps, held) =
            (self.step.inputs.contains(&Input::Jump), tick.now - self.step.state.since);
        let (solids, feet) = (Solids::new(&course.floor, &facts.walls), lift(facts.feet, 0.0));
        let next = match self.step.state.motion {
            Motion::Still => {
                let grind = jumps.then(|| {
                    course.mount(self.centre, facts.feet, facts.heading.unit(), None, solids)
                });
                let Some(grind) = grind.flatten() else { return };
                let state = self.step.state.edit();
                (state.zone, state.set_out) = (facts.location.zone, tick.now);
                Next::Riding(grind)
            }
            Motion::Riding(grind) => match course.track(grind.rail) {
                Some(track) => {
                    let leave = |velocity| {
                        let flight =
                            track.leave(&grind, held - tick.dt, facts.feet, solids, velocity);
                        course.fly(flight, facts.feet, solids, tick.dt, tick.dt)
                    };
                    let ridden = track.advance(grind, solids, tick.dt);
                    let barred = !jumps && ridden.bias != grind.bias;
                    self.step.outputs.extend(barred.then_some(Output::Barred));
                    if jumps {
                        leave(track.leap(&grind))
                    } else if barred && track.shuts_in(&ridden, solids) {
                        leave(Vec3::ZERO)
                    } else {
                        course.arrive(track, ridden, held)
                    }
                }
                None => return self.put_down(facts.location.platform, true),
            },
            Motion::Airborne(mut flight) => {
                // Nor can one walk through a wall in the air: the room gives way.
                let (now, stride) = (flight.room + feet, lift(facts.stride, 0.0));
                if bars(solids, now - stride, now + stride.normalize_or_zero() * 0.01).is_some() {
                    flight.room -= stride;
                }
                course.fly(flight, facts.feet, solids, held, tick.dt)
            }
            Motion::Settling { platform, .. } if held >= SETTLE => {
                return self.put_down(platform, false);
            }
            Motion::Settling { platform, from } => return self.settle(platform, from, held),
            Motion::Fading { to, .. } if held >= FADE => {
                let at = self.location(to.unwrap_or(facts.location.platform));
                self.put_down(at.platform, true);
                let ended = if to.is_some() { Output::Landed(at) } else { Output::Fell(at) };
                return self.step.outputs.push(ended);
            }
            Motion::Fading { room, velocity, to } => {
                let footing = if to.is_some() { Footing::Rail } else { Footing::Air };
                return self.carry(room + velocity * held.secs(), footing);
            }
        };
        if blinks { self.blink(next) } else { self.go_on(next) }
    }

    fn go_on(&mut self, next: Next) {
        let (zone, before) = (self.step.facts.location.zone, self.step.state.grind().copied());
        match next {
            Next::Riding(grind) => self.ride(grind, before.filter(|it| it.rail == grind.rail)),
            Next::Flying(flight) => {
                let left = before.map(|grind| Output::Left { zone, rail: grind.rail });
                self.step.outputs.extend(left);
                self.enter(Motion::Airborne(flight), before.is_some());
                self.carry(flight.room, Footing::Air);
            }
            Next::Landed(platform, from) => {
                self.step.outputs.push(Output::Landed(self.location(platform)));
                self.enter(Motion::Settling { platform, from }, true);
                self.settle(platform, from, Span::ZERO);
            }
            Next::Falling(Flight { room, velocity, .. }) => {
                self.enter(Motion::Fading { room, velocity, to: None }, true);
                self.carry(room, Footing::Air);
            }
        }
    }

    fn ride(&mut self, grind: Grind, before: Option<Grind>) {
        let Some(track) = self.course.track(grind.rail) else { return };
        let (zone, Grind { rail, bias, distance, .. }) = (self.step.state.zone, grind);
        self.step.outputs.extend(match before {
            None => Some(Output::Mounted { zone, rail, bias }),
            Some(before) => ((before.distance / CLICK).floor() != (distance / CLICK).floor())
                .then(|| Output::Clicked { zone, at: track.spline.point(distance as f32) }),
        });
        self.enter(Motion::Riding(grind), before.is_none());
        self.carry(track.room(&grind, self.step.tick.now - self.step.state.since), Footing::Rail);
    }

    /// A save made under `ride` may be in mid-journey. The room then waits at its platform.
    fn blink(&mut self, next: Next) {
        let (facts, zone) = (self.step.facts, self.step.state.zone);
        if let Next::Riding(Grind { rail, bias, .. }) = next {
            self.step.outputs.push(Output::Mounted { zone, rail, bias });
        }
        let mut survey = Survey::new(Solids::new(&self.course.floor, &facts.walls));
        if let Next::Riding(grind) = next
            && let Some(track) = self.course.track(grind.rail)
        {
            let barred =
                !track.rail.looped && survey.run(track, grind.distance, grind.bias).is_some();
            self.step.outputs.extend(barred.then_some(Output::Barred));
        }
        let to = self.course.outcome(next, facts.location.platform, &mut survey);
        self.enter(Motion::Fading { room: self.centre, velocity: Vec3::ZERO, to }, true);
        self.carry(self.centre, Footing::Rail);
    }

    fn enter(&mut self, motion: Motion, anew: bool) {
        let state = self.step.state.edit();
        state.motion = motion;
        if anew {
            state.since = self.step.tick.now;
        }
    }

    fn location(&self, platform: Hex) -> Location {
        Location { platform, ..self.step.facts.location }
    }

    fn carry(&mut self, room: Vec3, footing: Footing) {
        let location = self.step.facts.location;
        self.step.outputs.push(Output::Carried { location, by: room - self.centre, footing });
    }

    fn settle(&mut self, platform: Hex, from: Vec3, held: Span) {
        let centre = self.course.floor.centre(platform).unwrap_or(from);
        self.stand(platform, (from - centre) * (1.0 - ease(held, SETTLE)));
    }

    fn stand(&mut self, platform: Hex, by: Vec3) {
        let location = self.location(platform);
        self.step.outputs.push(Output::Carried { location, by, footing: Footing::Platform });
    }

    /// Ends the journey on a platform, or on the last one if the level no longer has that.
    fn put_down(&mut self, platform: Hex, faded: bool) {
        let exists = self.course.floor.index(platform).is_some();
        self.enter(Motion::Still, true);
        self.step.state.edit().faded = Some(faded);
        self.stand(if exists { platform } else { self.step.facts.location.platform }, Vec3::ZERO);
    }
}
