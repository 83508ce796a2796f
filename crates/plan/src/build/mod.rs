//! Turns a level into a model.

mod actions;
mod census;
mod conditions;
mod effects;
mod handling;
mod index;
mod obstacles;
mod rides;
mod rules;
mod sites;
mod ways;

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Floor, Heading, Hex, Location, Name, Shared, Vec3};
use sixfold_smart_objects::{Kind, Kinds};

use crate::model::{Fact, Model, Op, PlaceInfo, Rule, SlotInfo, ZoneInfo, presence};
use crate::test::{Place, Slot, Test, Value};
use crate::{Deed, Setup};

/// A level with more things that matter than this, or more conditions and effects with each copy
/// counted, is not looked into: anything counts as possible in it.
const MOST_THINGS: usize = 20_000;
const MOST_PARTS: usize = 400_000;

/// What the level says of one of the model's things.
#[derive(Clone)]
struct Spec {
    kind: Shared<Kind>,
    heading: Heading,
    target: Option<Name>,
    /// How far from its home it may appear, or `None` for anywhere in its zone.
    scatter: Option<f32>,
}

/// Who spawns it, unless a trigger does; in which zone; its kind; and the bits of its offset.
type Brood = (Option<usize>, usize, Name, [u32; 3]);

struct Builder<'a> {
    setup: &'a Setup,
    model: Model,
    kinds: Kinds,
    specs: Vec<Spec>,
    /// The things that the level names, by zone, or with `None` if they travel.
    names: BTreeMap<(Option<usize>, Name), usize>,
    broods: BTreeMap<Brood, Vec<usize>>,
    /// By the thing that waits, its zone if that is a trigger, and the effects.
    delays: BTreeMap<(Result<usize, usize>, String), usize>,
    /// The delays that have their rule, each with its zone and whether it runs out at once.
    delayed: BTreeSet<(usize, usize, bool)>,
    /// The first of the two rules of each trigger's slot.
    triggers: BTreeMap<Slot, usize>,
    /// The platforms where an echo makes a condition hold, each with where it must stand.
    posts: BTreeMap<Place, Option<Vec3>>,
    parts: usize,
}

pub(crate) fn model(setup: &Setup) -> Model {
    let (model, specs, names, broods, delays, delayed, triggers, posts) = Default::default();
    let kinds = Kinds::new(&setup.objects.kinds);
    let mut builder = Builder {
        setup,
        model,
        kinds,
        specs,
        names,
        broods,
        delays,
        delayed,
        triggers,
        posts,
        parts: 0,
    };
    builder.slot(Fact::Entrance);
    builder.add_zones();
    builder.take_census();
    let grounds = builder.add_ways();
    grounds.iter().enumerate().for_each(|(zone, ground)| builder.add_rules(zone, ground));
    builder.add_echoes();
    builder.add_rewind();
    if setup.custom || builder.is_full() {
        for zone in 0..builder.model.zones.len() {
            builder.model.rules.push(Rule::new(Deed::Luck, zone, Test::YES, vec![Op::Wild], 0));
        }
    }
    index::finish(builder.model)
}

impl<'a> Builder<'a> {
    fn add_zones(&mut self) {
        for (zone, plan) in self.setup.zones.zones.iter().enumerate() {
            self.model.zones.push(ZoneInfo { name: plan.name, ..ZoneInfo::default() });
            for (cell, _) in plan.floor.platforms() {
                let place = self.add_place(zone, *cell);
                self.model.platforms.insert(Location::new(plan.name, *cell), place);
            }
        }
    }

    fn add(&mut self, rule: Rule) {
        self.parts += 1;
        self.model.rules.extend((!rule.ops.is_empty()).then_some(rule));
    }

    fn add_place(&mut self, zone: usize, cell: Hex) -> Place {
        let location = Location::new(self.model.zones[zone].name, cell);
        self.model.places.push(PlaceInfo { zone, location, ..PlaceInfo::default() });
        self.model.places.len() - 1
    }

    fn plan(&self, zone: usize) -> &'a sixfold_zones::Plan {
        &self.setup.zones.zones[zone]
    }

    fn floor(&self, zone: usize) -> &'a Floor {
        &self.plan(zone).floor
    }

    fn place(&self, zone: usize, cell: Hex) -> Option<Place> {
        self.model.platforms.get(&Location::new(self.plan(zone).name, cell)).copied()
    }

    fn named(&self, zone: usize, name: Name) -> Option<usize> {
        [Some(zone), None].into_iter().find_map(|zone| self.names.get(&(zone, name))).copied()
    }

    fn is_full(&self) -> bool {
        self.parts > MOST_PARTS || self.specs.len() >= MOST_THINGS
    }

    fn slot(&mut self, fact: Fact) -> Slot {
        if let Some(slot) = self.model.facts.get(&fact) {
            return *slot;
        }
        let initial = self.initial(fact);
        self.model.slots.push(SlotInfo { fact, initial, bound: None, matters: false });
        self.model.facts.insert(fact, self.model.slots.len() - 1);
        self.model.slots.len() - 1
    }

    fn initial(&mut self, fact: Fact) -> Value {
        match fact {
            Fact::Entrance => -1,
            Fact::Variable(name) => {
                self.setup.logic.variables.get(&name).map_or(0, |it| (*it).into())
            }
            Fact::Gate(zone, name) => {
                self.plan(zone).gates.iter().any(|gate| gate.name == name && gate.open).into()
            }
            Fact::Presence(thing) if self.model.things[thing].is_spawned => presence::NOWHERE,
            Fact::Presence(thing) => presence::home(self.model.things[thing].zone),
            Fact::Stage(thing) => self.stage(self.specs[thing].kind.stage),
            Fact::Advert(thing, name) => {
                let mut actions = self.specs[thing].kind.actions.iter();
                actions.any(|action| action.name == name && action.advertising).into()
            }
            _ => 0,
        }
    }

    fn stage(&mut self, name: Name) -> Value {
        let stages = &mut self.model.stages;
        let index = stages.iter().position(|it| *it == name).unwrap_or(stages.len());
        if index == stages.len() {
            stages.push(name);
        }
        index as Value
    }

    /// Whether a thing is in a zone, and hasn't been removed.
    fn is_there(&mut self, thing: usize, zone: usize) -> Test {
        let slot = self.slot(Fact::Presence(thing));
        let lies = Test::Is(slot, presence::home(zone), presence::last(zone));
        match self.model.things[thing].is_loose {
            true => Test::any([lies, Test::all([Test::is(slot, presence::HELD), Test::In(zone)])]),
            false => lies,
        }
    }

    /// The platforms that come within so many metres of a point, the nearest first.
    fn platforms_near(&self, zone: usize, at: Vec3, metres: f32) -> Vec<(Place, Vec3)> {
        let near = sites::platforms_near(self.floor(zone), at, metres);
        near.into_iter()
            .filter_map(|(cell, centre)| Some((self.place(zone, cell)?, centre)))
            .collect()
    }
}
