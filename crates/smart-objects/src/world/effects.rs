use bevy_ecs::entity::Entity;
use sixfold_core::{Heading, Name, Vec3, lift};

use super::components::Objects;
use crate::state::Holder;
use crate::{Call, Effect, Kind, Outcome, Pending, Spawn, Thing};

/// The most spawned objects that a zone holds.
const MOST_SPAWNED: usize = 4096;
/// The most delays that an object keeps.
const MOST_PENDING: usize = 64;
/// How deep registered effects may name each other.
const MOST_NESTED: u8 = 4;

type Cause = Option<(Holder, Heading)>;

/// Applies the effects of this tick, in order.
pub(super) fn apply(mut objects: Objects<'_, '_>) {
    while let Some(due) = objects.turn.due_effects.pop_front() {
        if objects.read(due.object).is_some_and(|object| !object.look.0.gone) {
            for effect in due.effects {
                objects.apply(due.object, due.cause, effect, 0);
            }
        }
    }
}

fn entering(kind: &Kind) -> f32 {
    kind.enter.iter().map(|motion| motion.seconds).fold(0.0, f32::max)
}

impl Objects<'_, '_> {
    fn apply(&mut self, entity: Entity, cause: Cause, effect: Effect, depth: u8) -> Option<()> {
        let object = self.read(entity)?;
        let (name, at, look, blueprint) =
            (object.identity.name, object.place.0, object.look.0, object.blueprint.clone());
        let (by, now) = (cause.map(|cause| cause.0), self.turn.zone.clock);
        let outcome = match effect {
            Effect::Health(amount) => Outcome::Health(amount),
            Effect::Mana(amount) => Outcome::Mana(amount),
            Effect::Noise(radius) => Outcome::Noise(radius),
            Effect::Sound(cue) => Outcome::Sound(cue),
            Effect::Carry => Outcome::Carried,
            Effect::Finish => Outcome::Finished,
            Effect::Gate(change) => Outcome::Gate(change.name.or(blueprint.target)?, change.set),
            Effect::Push(push) => {
                let heading = cause.map_or(blueprint.heading, |cause| cause.1);
                Outcome::Pushed(lift(heading.unit() * push.speed, push.lift))
            }
            Effect::Advertise(change) => {
                let entity = change.object.map_or(Some(entity), |other| self.named(other))?;
                let mut object = self.edit(entity)?;
                let adverts = object.adverts.0.edit();
                adverts.iter_mut().find(|it| it.action == change.action)?.on = change.on;
                self.review(entity);
                return None;
            }
            Effect::Stage(stage) if stage == look.stage => return None,
            Effect::Stage(stage) => {
                let mut object = self.edit(entity)?;
                (object.look.0.stage, object.look.0.since) = (stage, Some(now));
                self.keep_time(entering(&blueprint.kind));
                self.review(entity);
                return None;
            }
            Effect::Spawn(spawn) => {
                return self.spawn(name, at + blueprint.offset(spawn.offset), by, spawn);
            }
            Effect::After(after) => {
                let due = self.set_alarm(name, after.seconds);
                let mut object = self.edit(entity)?;
                (object.agenda.0.len() < MOST_PENDING && !look.gone).then_some(())?;
                let body = by.map(|it| it.body).unwrap_or_default();
                let cause = cause.map(|(by, heading)| (by.user, heading));
                object.agenda.0.edit().push(Pending { due, cause, body, effects: after.effects });
                return None;
            }
            Effect::Remove => {
                let mut object = self.edit(entity)?;
                object.look.0.gone = true;
                object.agenda.0.set(Vec::new());
                let spawned = object.identity.parent.is_some();
                self.turn.prune |= spawned;
                self.review(entity);
                Outcome::Removed
            }
            Effect::Custom(custom) => {
                let user = by.map(|it| it.user);
                let call = Call { object: name, at, stage: look.stage, user, with: &custom.with };
                let effects = self.rules.effects.expand(custom.name, call);
                for effect in effects.into_iter().filter(|_| depth < MOST_NESTED) {
                    self.apply(entity, cause, effect, depth + 1);
                }
                Outcome::Custom(custom)
            }
        };
        self.cause(name, at, by, outcome);
        Some(())
    }

    fn spawn(&mut self, parent: Name, place: Vec3, by: Option<Holder>, spawn: Spawn) -> Option<()> {
        let kind = self.rules.catalog.kinds.get(spawn.kind)?.clone();
        let older = self.directory.slots.iter().skip(self.rules.catalog.placed.len());
        let older =
            older.filter_map(|listing| self.read(listing.entity)).map(|it| it.identity.parent);
        let parents: Vec<_> =
            older.chain(self.turn.born.iter().map(|thing| thing.parent)).collect();
        let siblings = parents.iter().filter(|it| **it == Some(parent)).count();
        (parents.len() < MOST_SPAWNED && siblings < spawn.most as usize).then_some(())?;
        let name = self.unused_name(kind.name)?;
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
    fn unused_name(&mut self, kind: Name) -> Option<Name> {
        const NUMBERS: u32 = 2 * MOST_SPAWNED as u32;
        (0..NUMBERS).find_map(|_| {
            self.turn.zone.spawned = self.turn.zone.spawned.wrapping_add(1);
            let name = Name::new(&format!("{kind} #{}", self.turn.zone.spawned % NUMBERS));
            self.named(name).is_none().then_some(name)
        })
    }
}
