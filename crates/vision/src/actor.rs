use std::sync::Arc;

use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{Shared, Walls};

use crate::{Facts, Fan, Input, Optics, Output, Setup, Sight, State, View, Viewer};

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
    Exact, |walls| Arc::new(walls.clone())
}

implementation! {
    /// The `raycast` implementation: a [`Fan`] of rays.
    Raycast, |walls| Arc::new(Fan::new(walls))
}

struct Lookout {
    make: fn(&Walls) -> Arc<dyn Optics>,
    walls: Shared<Walls>,
    optics: Arc<dyn Optics>,
}

impl Lookout {
    fn new(make: fn(&Walls) -> Arc<dyn Optics>) -> Self {
        Self { make, walls: Shared::default(), optics: make(&Walls::default()) }
    }

    fn step(&mut self, step: Step<'_, Vision>) {
        let Step { facts, state, view, outputs, .. } = step;
        self.follow(&facts.walls);
        let (zone, viewers) = (facts.zone, facts.viewers.clone());
        let (sights, other_sights) = Default::default();
        let mut next = State { zone, viewers, sights, other_sights };
        for (body, at) in facts.targets() {
            let sights = facts.viewers.iter().map(|it| (it.name, it.sight(at, &*self.optics)));
            for (viewer, sight) in sights.filter(|(_, sight)| *sight != Sight::None) {
                next.sights_of(body).insert(viewer, sight);
                outputs.push(Output::Seen { zone, viewer, sight, at }.about(body));
            }
        }
        state.set(next);
        self.publish(state, facts, view);
    }

    fn follow(&mut self, walls: &Shared<Walls>) {
        if self.walls != *walls {
            self.optics = (self.make)(walls);
        }
        self.walls = walls.clone();
    }

    fn publish(&mut self, state: &State, facts: &Facts, view: &mut Shared<View>) {
        self.follow(&facts.walls);
        if !(view.viewers.same(&state.viewers) && view.walls.same(&self.walls)) {
            *view = Shared::new(self.view(state));
        }
    }

    fn view(&self, state: &State) -> View {
        View::new(state.viewers.clone(), self.walls.clone(), Arc::clone(&self.optics))
    }
}

fn rests(state: &State, view: &View, facts: &Facts) -> bool {
    let unseen =
        |at| facts.viewers.iter().all(|viewer| viewer.sight_in_the_open(at) == Sight::None);
    (state.zone == facts.zone && state.sights.is_empty() && state.viewers == facts.viewers)
        && (state.other_sights.is_empty() && view.walls.same(&facts.walls))
        && facts.targets().all(|(_, at)| unseen(at))
}
