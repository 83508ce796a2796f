use std::collections::BTreeMap;

use bevy_ecs::entity::Entity;
use sixfold_core::{Heading, Name, Shared, Vec3, Whole, lift};

use super::components::{DueEffects, Objects, Occasion};
use crate::catalog::Blueprint;
use crate::state::Holder;
use crate::{After, Call, Effect, Kind, Look, Outcome, Pending, Spawn, Thing};

/// The most spawned objects that a zone holds.
const MOST_SPAWNED: usize = 4096;
/// The most delays that an object keeps.
const MOST_PENDING: usize = 64;
/// The most that the triggers of a zone keep together.
const MOST_PENDING_OF_TRIGGERS: usize = 1024;
/// How deep registered effects may name each other.
const MOST_NESTED: u8 = 4;

/// What a list of effects is applied as.
#[derive(Clone, Copy)]
struct Doer {
    /// The object, unless they are a trigger's.
    entity: Option<Entity>,
    cause: Option<(Holder, Heading)>,
    occasion: Occasion,
    /// How many registered effects they are within.
    depth: u8,
}

/// Applies the effects of this tick, in order.
pub(super) fn apply(mut objects: Objects<'_, '_>) {
    while let Some(due) = objects.turn.due_effects.pop_front() {
        let DueEffects { object: entity, cause, effects, occasion } = due;
        objects.apply_all(Doer { entity, cause, occasion, depth: 0 }, effects);
    }
}

fn entering(kind: &Kind) -> f32 {
    kind.enter.iter().map(|motion| motion.seconds).fold(0.0, f32::max)
}

impl Objects<'_, '_> {
    fn apply_all(&mut self, doer: Doer, effects: Vec<Effect>) {
        let is_there = |entity| self.read(entity).is_some_and(|object| !object.look.0.gone);
        if doer.occasion == Occasion::Delay || doer.entity.is_none_or(is_there) {
            effects.into_iter().for_each(|effect| _ = self.apply(doer, effect));
        }
    }

    fn apply(&mut self, doer: Doer, effect: Effect) -> Option<()> {
        let (name, at, look, blueprint) = match doer.entity {
            Some(entity) => {
                let it = self.read(entity)?;
                (it.identity.name, it.place.0, it.look.0, it.blueprint.clone())
            }
            None => {
                (Name::default(), self.turn.facts.centre, Look::default(), Blueprint::default())
            }
        };
        (!effect.needs_its_object() || doer.entity.is_some() && !look.gone).then_some(())?;
        let (cause, by, now) = (doer.cause, doer.cause.map(|cause| cause.0), self.turn.zone.clock);
        let outcome = match effect {
            Effect::Health(amount) => Outcome::Health(amount),
            Effect::Mana(amount) => Outcome::Mana(amount),
            Effect::Noise(radius) => Outcome::Noise(radius),
            Effect::Sound(cue) => Outcome::Sound(cue),
            Effect::Carry => Outcome::Carried,
            Effect::Finish => Outcome::Finished,
            Effect::Guard(orders) => Outcome::Guard(orders),
            Effect::Alarm(seconds) => Outcome::Alarm(seconds),
            Effect::Say(words) => Outcome::Say(words),
            Effect::Music(cue) => Outcome::Music(cue),
            Effect::Checkpoint => Outcome::Checkpoint,
            Effect::Lose(cause) => Outcome::Lost(cause),
            Effect::Gate(change) => Outcome::Gate(change.name.or(blueprint.target)?, change.set),
            Effect::Set(values) => return self.change(name, at, by, values, Outcome::Set),
            Effect::Add(values) => return self.change(name, at, by, values, Outcome::Add),
            Effect::Multiply(values) => {
                return self.change(name, at, by, values, Outcome::Multiply);
            }
            Effect::Object(other) => {
                let entity = Some(self.named(other.name)?);
                self.apply_all(Doer { entity, occasion: Occasion::Now, ..doer }, other.effects);
                return None;
            }
            Effect::Push(push) => {
                let heading = cause.map_or(blueprint.heading, |cause| cause.1);
                Outcome::Pushed(lift(heading.unit() * push.speed, push.lift))
            }
            Effect::Advertise(change) => {
                let entity = change.object.map_or(doer.entity, |other| self.named(other))?;
                let mut object = self.edit(entity)?;
                let adverts = object.adverts.0.edit();
                adverts.iter_mut().find(|it| it.action == change.action)?.on = change.on;
                self.review(entity);
                return None;
            }
            Effect::Stage(stage) if stage == look.stage => return None,
            Effect::Stage(stage) => {
                let mut object = self.edit(doer.entity?)?;
                let since = (doer.occasion != Occasion::Drag).then_some(now);
                (object.look.0.stage, object.look.0.since) = (stage, since);
                self.keep_time(entering(&blueprint.kind));
                self.review(doer.entity?);
                return None;
            }
            Effect::Spawn(spawn) => {
                let origin = if doer.entity.is_some() { at } else { Vec3::ZERO };
                return self.spawn(name, origin + blueprint.offset(spawn.offset), by, spawn);
            }
            Effect::After(after) => return self.put_off(doer, name, after),
            Effect::Remove => {
                let mut object = self.edit(doer.entity?)?;
                object.look.0.gone = true;
                self.turn.prune |= !self.rules.catalog.places(name);
                self.review(doer.entity?);
                Outcome::Removed
            }
            Effect::Custom(custom) => {
                let user = by.map(|it| it.user);
                let call = Call { object: name, at, stage: look.stage, user, with: &custom.with };
                let effects = self.rules.effects.expand(custom.name, call);
                for effect in effects.into_iter().filter(|_| doer.depth < MOST_NESTED) {
                    self.apply(Doer { depth: doer.depth + 1, ..doer }, effect);
                }
                Outcome::Custom(custom)
            }
        };
        self.cause(name, at, by, outcome);
        Some(())
    }

    /// Announces a change to each of some variables.
    fn change(
        &mut self,
        object: Name,
        at: Vec3,
        by: Option<Holder>,
        values: BTreeMap<Name, Whole>,
        how: fn(Name, i32) -> Outcome,
    ) -> Option<()> {
        values.into_iter().for_each(|(name, value)| self.cause(object, at, by, how(name, value.0)));
        Some(())
    }

    fn put_off(&mut self, doer: Doer, name: Name, after: After) -> Option<()> {
        let due = self.set_alarm(name, after.seconds);
        let body = doer.cause.map(|(by, _)| by.body).unwrap_or_default();
        let cause = doer.cause.map(|(by, heading)| (by.user, heading));
        let add = |agenda: &mut Shared<Vec<Pending>>, most| {
            (agenda.len() < most)
                .then(|| agenda.edit().push(Pending { due, cause, body, effects: after.effects }))
        };
        match doer.entity {
            Some(entity) => add(&mut self.edit(entity)?.agenda.0, MOST_PENDING),
            None => add(&mut self.turn.zone.pending, MOST_PENDING_OF_TRIGGERS),
        }
    }

    fn spawn(&mut self, parent: Name, place: Vec3, by: Option<Holder>, spawn: Spawn) -> Option<()> {
        let kind = self.rules.catalog.kinds.get(spawn.kind)?.clone();
        let older = self.directory.slots.iter().skip(self.rules.catalog.placed.len());
        // One that has gone and waits for a delay takes up a row, and is nobody's child.
        let older = older.filter_map(|listing| self.read(listing.entity));
        let older = older.map(|it| it.identity.parent.filter(|_| !it.look.0.gone));
        let parents: Vec<_> =
            older.chain(self.turn.born.iter().map(|thing| thing.parent)).collect();
        let siblings = parents.iter().filter(|it| **it == Some(parent)).count();
        (parents.len() < MOST_SPAWNED && siblings < spawn.most as usize).then_some(())?;
        let name = self.unused_name(&kind)?;
        // The golden angle: no two in a row land near each other.
        let aside =
            Heading::new((self.turn.zone.spawned % 1000) as f32 * 137.508).unit() * spawn.scatter;
        let mut thing = Thing::new(name, &kind, place + lift(aside, 0.0), self.turn.zone.clock);
        thing.position.is_finite().then_some(())?;
        (thing.parent, thing.look.since) = (Some(parent), Some(self.turn.zone.clock));
        self.keep_time(entering(&kind).max(1e-6));
        self.cause(name, thing.position, by, Outcome::Appeared(kind.body));
        self.turn.born.push(thing);
        Some(())
    }

    /// Numbers come round again, because every name that was ever made stays in memory.
    fn unused_name(&mut self, kind: &Kind) -> Option<Name> {
        const NUMBERS: u32 = 2 * MOST_SPAWNED as u32;
        // One that travels must not meet its namesake from another zone.
        let origin =
            if kind.travels() { format!(" of {}", self.turn.facts.zone) } else { String::new() };
        let kind = kind.name;
        (0..NUMBERS).find_map(|_| {
            self.turn.zone.spawned = self.turn.zone.spawned.wrapping_add(1);
            let name = Name::new(&format!("{kind} #{}{origin}", self.turn.zone.spawned % NUMBERS));
            self.named(name).is_none().then_some(name)
        })
    }
}
