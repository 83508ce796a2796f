use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{BodyId, Name, Span};

use crate::catalog::{self, Catalog, ZoneCatalog};
use crate::focus::{Pick, Survey, Verdict, Weigh};
use crate::scenery::Masonry;
use crate::travel::travel;
use crate::world::ZoneWorld;
use crate::{Effects, Facts, Input, Output, Setup, State, View, Zone, fit};

/// The subsystem that owns objects and the claims on them.
#[derive(Debug)]
pub enum SmartObjects {}

impl Subsystem for SmartObjects {
    const NAME: &'static str = "smart_objects";
    type Setup = Setup;
    type State = State;
    type View = View;
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(setup: &Setup) -> State {
        fit::fit(setup, State::default(), &mut Vec::new())
    }

    fn fit(setup: &Setup, saved: State, warnings: &mut Vec<String>) -> Result<State, StateError> {
        fit::check(&saved)?;
        Ok(fit::fit(setup, saved, warnings))
    }
}

/// The implementations differ only in how they weigh an action.
macro_rules! implementation {
    ($(#[$doc:meta])* $name:ident, $weigh:expr) => {
        $(#[$doc])*
        pub struct $name(Worlds);

        impl $name {
            /// With no registered effects.
            pub fn new(setup: &Setup) -> Self {
                Self::with_effects(setup, Effects::default())
            }

            /// With these registered effects.
            pub fn with_effects(setup: &Setup, effects: Effects) -> Self {
                let catalog = Arc::new(catalog::of(setup));
                let (open, masonry) = Default::default();
                Self(Worlds { catalog, effects, weigh: $weigh, open, masonry })
            }
        }

        impl Actor<SmartObjects> for $name {
            fn step(&mut self, step: Step<'_, SmartObjects>) {
                self.0.step(step);
            }

            fn restore(&mut self, state: &State) -> View {
                self.0.view(state)
            }

            fn rests(state: &State, view: &View, facts: &Facts) -> bool {
                rests(state, view, facts, $weigh)
            }
        }
    };
}

implementation! {
    /// The `nearest` implementation: the focus is the closest action.
    Nearest, |_, distance| distance
}

implementation! {
    /// The `priority` implementation: an important action wins the focus from further away.
    Priority, |action, distance| distance - 0.5 * action.priority
}

struct Worlds {
    catalog: Arc<Catalog>,
    effects: Effects,
    weigh: Weigh,
    /// One for each zone that has run. They are large, and are moved out and in for each step.
    open: BTreeMap<Name, Box<ZoneWorld>>,
    masonry: BTreeMap<Name, Masonry>,
}

impl Worlds {
    fn step(&mut self, step: Step<'_, SmartObjects>) {
        let Step { tick, facts, inputs, state, view, outputs, .. } = step;
        let zone_of = |input: &Input| match *input.split().1 {
            Input::Interact | Input::About(..) => facts.zone,
            Input::Browse { zone, .. }
            | Input::Claim { zone, .. }
            | Input::Use { zone, .. }
            | Input::Release { zone, .. }
            | Input::Apply { zone, .. }
            | Input::Crash { zone, .. }
            | Input::Travel { zone, .. }
            | Input::Vanish { zone, .. } => zone,
        };
        // The zone that was just left still lets go of the focus and hears its last messages.
        let zones: BTreeSet<_> =
            inputs.iter().map(zone_of).chain([state.running, facts.zone]).collect();
        let mut next = State { running: facts.zone, zones: state.zones.clone() };
        for input in inputs {
            if let Input::Travel { zone, object, to, at } = *input {
                travel(&self.catalog, &mut next, object, [zone, to], at);
            }
        }
        for name in zones {
            let opened = next.zones.get_mut(&name).zip(self.take(name));
            let Some((zone, mut world)) = opened else { continue };
            let dormant = || (Facts { zone: name, ..Facts::default() }, Span::ZERO);
            let (facts, dt) = if name == facts.zone { (facts.clone(), tick.dt) } else { dormant() };
            let inputs = inputs.iter().filter(|input| zone_of(input) == name).cloned().collect();
            if zone.clock < zone.busy_until {
                zone.clock += dt;
            }
            outputs.extend(world.run(zone, facts, inputs, name == next.running));
            self.open.insert(name, world);
        }
        state.set(next);
        let next = self.view(state);
        if (next.focus, &next.held, &next.solids) != (view.focus, &view.held, &view.solids) {
            *view = next.into();
        }
    }

    /// A world is out of the map while it is worked on, so a panic drops one that is half changed.
    fn take(&mut self, zone: Name) -> Option<Box<ZoneWorld>> {
        let catalog = self.catalog.get(&zone)?;
        let new = || ZoneWorld::new(Arc::clone(catalog), self.effects.clone(), self.weigh).into();
        Some(self.open.remove(&zone).unwrap_or_else(new))
    }

    fn view(&mut self, state: &State) -> View {
        let mut view = View::of(Arc::clone(&self.catalog));
        let running = state.zones.get(&state.running).zip(self.take(state.running));
        if let Some((zone, mut world)) = running {
            world.import(&zone.things);
            view.held = world.focused(zone);
            view.focus = view.focus_of(state, BodyId::Player);
            self.open.insert(state.running, world);
            let masonry = self.masonry.entry(state.running).or_default();
            view.solids = masonry.of(&self.catalog[&state.running], &zone.things);
        }
        view
    }
}

fn rests(state: &State, view: &View, facts: &Facts, weigh: Weigh) -> bool {
    let calm = |(zone, catalog): (&Zone, &Arc<ZoneCatalog>)| {
        let survey = |body| Survey { catalog, things: &zone.things, facts, weigh, body };
        let stays = |(body, _)| survey(body).verdict(view.held_by(body)) == Verdict::Stays;
        let present = view.held.iter().all(|(body, _)| facts.reach_of(*body).is_some());
        let grasps = |(_, pick): &(_, Pick)| {
            let advert = zone.things.get(pick.slot).and_then(|it| it.adverts.get(pick.action));
            advert.and_then(|advert| advert.claim?.grasp).is_some()
        };
        zone.clock >= zone.busy_until
            && present
            && !view.held.iter().any(grasps)
            && facts.reaches().all(stays)
    };
    (state.running == facts.zone && facts.moving.is_empty() && facts.all_carried().next().is_none())
        && state.zones.get(&facts.zone).zip(view.catalog.get(&facts.zone)).is_none_or(calm)
}
