//! Finds the objects that can make a difference, spawned ones too. Scenery is left out.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Condition, Heading, Name, Vec3};
use sixfold_smart_objects::{Advertise, Effect, Kind, Object, Spawn};

use super::{Brood, Builder, Spec};
use crate::model::Thing;

/// How many of its spawn one object is given room for.
const COPIES: u32 = 3;
/// How many times what is spawned may spawn in turn.
const GENERATIONS: usize = 3;

pub(super) fn brood(parent: Option<usize>, zone: usize, spawn: &Spawn) -> Brood {
    (parent, zone, spawn.kind, spawn.offset.to_array().map(f32::to_bits))
}

/// Whether an effect reaches beyond its own object, in a way that a plan must know of.
fn tells(effect: &Effect) -> bool {
    use Effect::{After, Alarm, Carry, Guard, Mana, Music, Noise, Push, Remove, Say, Sound, Stage};
    match effect {
        Effect::Advertise(Advertise { object, .. }) => object.is_some(),
        Effect::Health(change) => *change < 0.0,
        Effect::Spawn(_) | After(_) | Stage(_) | Remove | Carry | Push(_) => false,
        Alarm(_) | Guard(_) | Mana(_) | Music(_) | Noise(_) | Say(_) | Sound(_) => false,
        _ => true,
    }
}

fn effects_of(kind: &Kind) -> impl Iterator<Item = (Option<Name>, &Effect)> {
    kind.effects().flat_map(Effect::walk)
}

fn named_by(condition: Condition) -> [Option<Name>; 2] {
    match condition {
        Condition::Pressed { object, by } => [Some(object), by],
        Condition::Near { what, by, .. } => [Some(what), Some(by)],
        Condition::Object { name, .. } | Condition::Holding(name) => [Some(name), None],
        _ => [None; 2],
    }
}

impl<'a> Builder<'a> {
    pub(super) fn take_census(&mut self) {
        let zones = 0..self.model.zones.len();
        let (mut named, mut pressed) = (BTreeSet::new(), vec![BTreeSet::new(); zones.len()]);
        for zone in zones.clone() {
            let watches = self.setup.logic.zones.get(&self.plan(zone).name).into_iter().flatten();
            for term in watches.flat_map(|watch| watch.condition.terms()) {
                named.extend(named_by(term).into_iter().flatten());
                if let Condition::Pressed { object, .. } = term {
                    pressed[zone].insert(object);
                }
            }
        }
        let own = zones.clone().flat_map(|zone| self.objects(zone)).flat_map(|it| &it.actions);
        let lists = (self.kinds.iter().flat_map(Kind::effects))
            .chain(own.map(|action| &action.effects[..]))
            .chain(zones.clone().flat_map(|zone| self.lists_of_triggers(zone)));
        named.extend(lists.flat_map(Effect::walk).filter_map(|(_, effect)| match effect {
            Effect::Object(other) => Some(other.name),
            Effect::Advertise(change) => change.object,
            _ => None,
        }));
        // Whether a loose object matters hangs on there being plates, whose places are known only later.
        for (zone, plates) in pressed.into_iter().enumerate() {
            self.model.zones[zone].plates.extend(plates.into_iter().map(|it| (it, Vec3::ZERO)));
        }
        zones.clone().for_each(|zone| self.count_placed(zone, &named));
        for zone in zones.clone() {
            let mut plates = std::mem::take(&mut self.model.zones[zone].plates);
            plates.retain_mut(|(name, at)| {
                self.named(zone, *name).map(|thing| *at = self.model.things[thing].home).is_some()
            });
            self.model.zones[zone].plates = plates;
        }
        for zone in zones {
            for list in self.lists_of_triggers(zone) {
                self.count_spawn(None, zone, Effect::walk(list));
            }
        }
        let mut counted = 0;
        for _ in 0..GENERATIONS {
            for thing in std::mem::replace(&mut counted, self.specs.len())..counted {
                let (kind, zone) = (self.specs[thing].kind.clone(), self.model.things[thing].zone);
                self.count_spawn(Some(thing), zone, effects_of(&kind));
            }
        }
    }

    fn objects(&self, zone: usize) -> &'a [Object] {
        self.setup.objects.zones.get(&self.plan(zone).name).map_or(&[], |stock| &stock.objects)
    }

    fn lists_of_triggers(&self, zone: usize) -> impl Iterator<Item = &'a [Effect]> + use<'a> {
        let triggers = self.setup.triggers.get(&self.plan(zone).name).into_iter().flatten();
        triggers.flat_map(|trigger| [&trigger.then[..], &trigger.otherwise])
    }

    /// Whether one of a kind can make a difference in a zone by itself.
    fn is_telling(&self, kind: &Kind, zone: usize) -> bool {
        let has_plates = |zone: &crate::model::ZoneInfo| !zone.plates.is_empty();
        kind.body.is_some() && has_plates(&self.model.zones[zone])
            || kind.travels() && self.model.zones.iter().any(has_plates)
            || effects_of(kind).any(|(_, effect)| tells(effect))
    }

    /// Whether what a `spawn` makes can, or may make something that can.
    pub(super) fn is_worth_spawning(&self, spawn: &Spawn, zone: usize) -> bool {
        self.kinds.get(spawn.kind).is_some_and(|kind| {
            self.is_telling(kind, zone)
                || effects_of(kind).any(|it| matches!(it.1, Effect::Spawn(_)))
        })
    }

    fn count_placed(&mut self, zone: usize, named: &BTreeSet<Name>) {
        let mut plain_kinds = BTreeMap::new();
        for object in self.objects(zone) {
            let kind = self.kinds.of(object);
            let matters = || {
                let spawns = |effect: &Effect| matches!(effect, Effect::Spawn(it) if self.is_worth_spawning(it, zone));
                self.is_telling(&kind, zone) || effects_of(&kind).any(|(_, effect)| spawns(effect))
            };
            let matters = match object.actions.is_empty() {
                true => *plain_kinds.entry(object.kind).or_insert_with(matters),
                false => matters(),
            };
            if (matters || kind.solid || named.contains(&object.name)) && !self.is_full() {
                let (heading, target) = (object.heading, object.target);
                let spec = Spec { kind, heading, target, scatter: Some(0.0) };
                let thing = self.add_thing(object.name, zone, object.position, spec, false);
                let within = (!self.model.things[thing].travels).then_some(zone);
                self.names.insert((within, object.name), thing);
            }
        }
    }

    fn count_spawn<'e>(
        &mut self,
        owner: Option<usize>,
        zone: usize,
        effects: impl IntoIterator<Item = (Option<Name>, &'e Effect)>,
    ) {
        for (doer, effect) in effects {
            let Effect::Spawn(spawn) = effect else { continue };
            let parent = doer.map_or(owner, |name| self.named(zone, name));
            let key = brood(parent, zone, spawn);
            let Some(kind) = self.kinds.get(spawn.kind).cloned() else { continue };
            if self.is_full()
                || self.broods.contains_key(&key)
                || !self.is_worth_spawning(spawn, zone)
            {
                continue;
            }
            let (foot, scatter) = parent.map_or((spawn.offset, Some(0.0)), |parent| {
                let (thing, spec) = (self.model.things[parent], &self.specs[parent]);
                let foot = thing.home + spec.heading.rotation() * spawn.offset;
                (foot, spec.scatter.filter(|_| !thing.is_loose))
            });
            let scatter = scatter.map(|inherited| inherited + spawn.scatter.abs());
            let spec = Spec { kind, heading: Heading::NORTH, target: None, scatter };
            let copies = (0..spawn.most.clamp(1, COPIES))
                .map(|_| self.add_thing(spawn.kind, zone, foot, spec.clone(), true));
            let copies = copies.collect();
            self.broods.insert(key, copies);
        }
    }

    fn add_thing(
        &mut self,
        name: Name,
        zone: usize,
        foot: Vec3,
        spec: Spec,
        is_spawned: bool,
    ) -> usize {
        let (body, travels) = (spec.kind.body, spec.kind.travels());
        let home = foot + Vec3::Y * body.map_or(0.0, |body| body.size().y / 2.0);
        self.model.things.push(Thing {
            name,
            zone,
            home,
            is_spawned,
            is_loose: body.is_some(),
            travels,
        });
        self.specs.push(spec);
        self.specs.len() - 1
    }
}
