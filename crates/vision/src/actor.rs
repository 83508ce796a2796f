use std::sync::Arc;

use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{BodyId, Shared, Vec3};

use crate::{
    Facts, Fan, Input, Occluders, Optics, Output, Setup, Sight, State, View, Viewer, beam,
};

/// The subsystem that tells who sees whom.
#[derive(Debug)]
pub enum Vision {}

impl Subsystem for Vision {
    const NAME: &'static str = "vision";
    type Setup = Setup;
    type State = State;
    type View = View;
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(_: &Setup) -> State {
        State::default()
    }

    fn fit(_: &Setup, saved: State, _: &mut Vec<String>) -> Result<State, StateError> {
        let finite = saved.viewers.iter().all(Viewer::is_finite);
        StateError::unless(finite, "a viewer's place and cone must be finite numbers")?;
        let finite = saved.surroundings.is_finite();
        StateError::unless(finite, "the places of lights and portals must be finite numbers")?;
        Ok(saved)
    }
}

/// The implementations differ only in their optics.
macro_rules! implementation {
    ($(#[$doc:meta])* $name:ident, $make:expr) => {
        $(#[$doc])*
        pub struct $name(Lookout);

        impl $name {
            /// With no walls yet.
            pub fn new(_: &Setup) -> Self {
                Self(Lookout::new($make))
            }
        }

        impl Actor<Vision> for $name {
            fn step(&mut self, step: Step<'_, Vision>) {
                self.0.step(step);
            }

            fn restore(&mut self, state: &State) -> View {
                self.0.view(state)
            }

            fn refresh(&mut self, state: &State, facts: &Facts, view: &mut Shared<View>) {
                self.0.publish(state, facts, view);
            }

            fn rests(state: &State, view: &View, facts: &Facts) -> bool {
                rests(state, view, facts)
            }
        }
    };
}

implementation! {
    /// The `exact` implementation: a sweep over wall corners.
    Exact, |solids| Arc::new(solids.clone())
}

implementation! {
    /// The `raycast` implementation: a [`Fan`] of rays.
    Raycast, |solids| Arc::new(Fan::new(&solids.walls).on(&solids.floor))
}

struct Lookout {
    make: fn(&Occluders) -> Arc<dyn Optics>,
    solids: Occluders,
    optics: Arc<dyn Optics>,
}

impl Lookout {
    fn new(make: fn(&Occluders) -> Arc<dyn Optics>) -> Self {
        Self { make, solids: Occluders::default(), optics: make(&Occluders::default()) }
    }

    fn step(&mut self, step: Step<'_, Vision>) {
        let Step { facts, inputs, state, view, outputs, .. } = step;
        self.follow(facts);
        let (zone, viewers, optics) = (facts.zone, facts.viewers.clone(), &*self.optics);
        // Lights seldom change, and history shares them for as long as they don't.
        let same = state.surroundings == facts.surroundings;
        let surroundings = if same { &state.surroundings } else { &facts.surroundings };
        let (sights, other_sights) = Default::default();
        let mut next =
            State { zone, viewers, sights, other_sights, surroundings: surroundings.clone() };
        for (body, from, to) in ways(facts) {
            let hop = inputs.iter().find_map(|input| match input.split() {
                (about, &Input::Hopped { from, to }) if about == body => Some((from, to)),
                _ => None,
            });
            for (index, it) in facts.viewers.iter().enumerate() {
                let mut seen = surroundings.sight_along(it, from, to, optics);
                if it.beam && seen.0 == Sight::None {
                    let earlier = state.earlier(zone, index, it.name);
                    let swept = || beam::swept(it, earlier?.heading, from, to, optics);
                    let hopped = hop.and_then(|(from, to)| beam::hopped(it, from, to, optics));
                    seen = hopped.or_else(swept).unwrap_or(seen);
                }
                if let (sight @ (Sight::Soft | Sight::Hard), at) = seen {
                    next.sights_of(body).insert(it.name, sight);
                    outputs.push(Output::Seen { zone, viewer: it.name, sight, at }.about(body));
                }
            }
        }
        for &(clue, at) in &facts.clues {
            let finds = |it| surroundings.sight_along(it, at, at, optics).0 != Sight::None;
            outputs.extend(facts.viewers.iter().any(finds).then_some(Output::Found { zone, clue }));
        }
        state.set(next);
        self.publish(state, facts, view);
    }

    fn follow(&mut self, facts: &Facts) {
        let solids = Occluders::new(&facts.floor, &facts.walls);
        if self.solids != solids {
            self.optics = (self.make)(&solids);
        }
        self.solids = solids;
    }

    fn publish(&mut self, state: &State, facts: &Facts, view: &mut Shared<View>) {
        self.follow(facts);
        if !(view.viewers.same(&state.viewers)
            && Arc::ptr_eq(&view.optics, &self.optics)
            && view.walls.same(&facts.walls)
            && view.surroundings == state.surroundings)
        {
            *view = Shared::new(self.view(state));
        }
    }

    fn view(&self, state: &State) -> View {
        View::new(state.viewers.clone(), self.solids.walls.clone(), Arc::clone(&self.optics))
            .within(state.surroundings.clone())
    }
}

/// Each target, where it was at the start of the tick, and where it is.
fn ways(facts: &Facts) -> impl Iterator<Item = (BodyId, Vec3, Vec3)> {
    facts.targets().map(|(body, at)| (body, at - facts.stride_of(body).unwrap_or_default(), at))
}

fn rests(state: &State, view: &View, facts: &Facts) -> bool {
    let unseen = |from, to| {
        let misses =
            |it: &Viewer| it.glimpses(from, to).all(|at| it.sight_in_the_open(at) == Sight::None);
        facts.viewers.iter().all(misses)
    };
    (state.zone == facts.zone && state.sights.is_empty() && state.viewers == facts.viewers)
        && (state.other_sights.is_empty() && view.walls.same(&facts.walls))
        && (state.surroundings == facts.surroundings && facts.surroundings.holes.is_empty())
        && ways(facts).all(|(_, from, to)| unseen(from, to))
        && facts.clues.iter().all(|&(_, at)| unseen(at, at))
}
