//! Every claim begins in `grant` and ends in `release`.

use bevy_ecs::entity::Entity;
use sixfold_core::{Heading, Span};

use super::components::{DueEffects, Objects, Occasion};
use crate::state::Holder;
use crate::{Claim, Outcome, Output, Pending, User};

/// An agent that hasn't used its claim after this many seconds has forgotten it.
const LEASE: f32 = 30.0;

/// Ends the actions, leases and delays whose time has come.
pub(super) fn ring_alarms(mut objects: Objects<'_, '_>) {
    let now = objects.turn.zone.clock;
    let mut names = Vec::new();
    while objects.directory.alarms.first().is_some_and(|(due, _)| *due <= now) {
        names.extend(objects.directory.alarms.pop_first().map(|(_, name)| name));
    }
    // By name and not by time, or a stale alarm would change the order.
    names.sort_unstable();
    names.dedup();
    for name in names {
        let Some(object) = objects.named(name).and_then(|it| objects.read(it)) else { continue };
        let (entity, adverts, agenda) =
            (object.entity, object.adverts.0.clone(), object.agenda.0.clone());
        let spawned = object.identity.slot >= objects.rules.catalog.placed.len();
        let later = objects.take_due(Some(entity), &agenda);
        if let Some(mut object) = objects.edit(entity) {
            object.agenda.0.set(later);
            let gone = object.look.0.gone;
            objects.turn.prune |= gone && spawned;
        }
        for claim in adverts.iter().filter_map(|advert| advert.claim) {
            match claim.using {
                _ if claim.until.is_none_or(|until| until > now) => {}
                Some(heading) => _ = objects.finish(claim.holder(), heading, Occasion::Now),
                None => objects.deny(claim.holder()),
            }
        }
    }
    if objects.turn.zone.pending.iter().any(|it| it.due <= now) {
        let agenda = objects.turn.zone.pending.clone();
        objects.turn.zone.pending = objects.take_due(None, &agenda).into();
    }
}

/// Ends the claims on actions whose condition no longer holds.
pub(super) fn follow_conditions(mut objects: Objects<'_, '_>) {
    let lapsed = |(holder, (entity, index)): (&Holder, &(Entity, usize))| {
        let object = objects.read(*entity)?;
        let condition = object.blueprint.kind.actions.get(*index)?.condition?;
        // What was brought has been let go by the time that it is in use.
        object
            .adverts
            .0
            .get(*index)?
            .claim
            .filter(|it| it.brought.is_none() || it.using.is_none())?;
        (!objects.turn.facts.met_by(holder.body).contains(&condition)).then_some(*holder)
    };
    if objects.turn.running {
        let lapsed = Vec::from_iter(objects.directory.holders.iter().filter_map(lapsed));
        lapsed.into_iter().for_each(|holder| objects.deny(holder));
    }
}

impl Objects<'_, '_> {
    /// Queues the delays of an agenda that are over, and returns the rest.
    fn take_due(&mut self, object: Option<Entity>, agenda: &[Pending]) -> Vec<Pending> {
        let (due, later): (Vec<_>, _) =
            agenda.iter().cloned().partition(|it| it.due <= self.turn.zone.clock);
        self.turn.due_effects.extend(due.into_iter().map(|it| DueEffects {
            object,
            cause: it.cause.map(|(user, heading)| (Holder { user, body: it.body }, heading)),
            effects: it.effects,
            occasion: Occasion::Delay,
        }));
        later
    }

    /// A user's claim: the object, the index of the action, and the claim itself.
    pub(super) fn held_by(&self, holder: Holder) -> Option<(Entity, usize, Claim)> {
        let (entity, index) = *self.directory.holders.get(&holder)?;
        Some((entity, index, self.read(entity)?.adverts.0.get(index)?.claim?))
    }

    pub(super) fn write(&mut self, entity: Entity, index: usize, claim: Option<Claim>) {
        if let Some(mut object) = self.edit(entity) {
            object.adverts.0.edit()[index].claim = claim;
        }
    }

    /// Gives a user an action, in place of any that they had, and of whoever had this one.
    pub(super) fn grant(&mut self, holder: Holder, entity: Entity, index: usize) -> Option<()> {
        self.release(holder);
        let object = self.read(entity)?;
        let (action, rival) =
            (object.blueprint.kind.actions.get(index)?, object.adverts.0.get(index)?.claim);
        let (zone, Holder { user, body }, range) = (self.turn.facts.zone, holder, action.range);
        let at = (!action.internal).then(|| object.place_of(action));
        let facing = action.facing.map(|facing| facing.turned(object.blueprint.heading.degrees()));
        let (object, action) = (object.identity.name, action.name);
        let granted = Output::Granted { zone, user, object, action, at, range, facing };
        rival.into_iter().for_each(|rival| self.deny(rival.holder()));
        let until = (user != User::Player).then(|| self.set_alarm(object, LEASE));
        let brought = self.turn.facts.carried_by(body).filter(|_| user == User::Player);
        self.write(
            entity,
            index,
            Some(Claim { user, body, using: None, until, grasp: None, brought }),
        );
        self.directory.holders.insert(holder, (entity, index));
        self.turn.outputs.push(granted.about(holder.body));
        Some(())
    }

    /// Ends a user's claim, if they have one. An action that is cut short has no effect.
    pub(super) fn release(&mut self, holder: Holder) {
        let Some((entity, index, claim)) = self.held_by(holder) else { return };
        self.directory.holders.remove(&holder);
        self.write(entity, index, None);
        let cut_short = claim.using.is_some() && claim.until > Some(self.turn.zone.clock);
        if let Some(mut object) = self.edit(entity).filter(|_| cut_short) {
            object.look.0.played = None;
        }
    }

    /// Ends a claim against its holder's will.
    pub(super) fn deny(&mut self, holder: Holder) {
        self.release(holder);
        if let User::Agent(agent) = holder.user {
            let zone = self.turn.facts.zone;
            self.turn.outputs.push(Output::Denied { zone, agent });
        }
    }

    /// Ends the claims on whatever an object no longer offers.
    pub(super) fn review(&mut self, entity: Entity) {
        let Some(object) = self.read(entity) else { return };
        let facts = &self.turn.facts;
        let is_withdrawn = |&(index, Holder { user, body }): &(usize, Holder)| match user {
            User::Player if facts.withholds(object.identity.name, body) => true,
            User::Player => {
                let met = facts.met_by(body);
                object
                    .blueprint
                    .offered(object.look.0, &object.adverts.0, met)
                    .all(|it| it.0 != index)
            }
            _ => object.offered(facts).all(|it| it.0 != index),
        };
        let claims = object.adverts.0.iter().enumerate();
        let claims = claims.filter_map(|(index, advert)| Some((index, advert.claim?.holder())));
        let holders = Vec::from_iter(claims.filter(is_withdrawn).map(|(_, holder)| holder));
        holders.into_iter().for_each(|holder| self.deny(holder));
    }

    /// Starts the action that a user has claimed, unless they are at it already.
    pub(super) fn begin(
        &mut self,
        holder: Holder,
        heading: Heading,
        occasion: Occasion,
    ) -> Option<()> {
        let (entity, index, claim) = self.held_by(holder).filter(|held| held.2.using.is_none())?;
        let (zone, now) = (self.turn.facts.zone, self.turn.zone.clock);
        let mut object = self.edit(entity)?;
        let (kind, name, at) =
            (object.blueprint.kind.clone(), object.identity.name, object.place.0);
        let action = kind.actions.get(index)?;
        object.look.0.played = Some((action.name, now));
        self.keep_time(action.showing());
        let duration = Span::from_secs(action.duration);
        let Holder { user, body } = holder;
        let began = Output::Began { zone, user, object: name, action: action.name, duration };
        self.turn.outputs.push(began.about(body));
        if let Some(sound) = action.sound {
            self.cause(name, at, Some(holder), Outcome::Sound(sound));
        }
        if duration == Span::ZERO {
            return self.finish(holder, heading, occasion);
        }
        let until = Some(self.set_alarm(name, action.duration));
        self.write(
            entity,
            index,
            Some(Claim { using: Some(heading), until, grasp: None, ..claim }),
        );
        Some(())
    }

    fn finish(&mut self, holder: Holder, heading: Heading, occasion: Occasion) -> Option<()> {
        let (entity, index, _) = self.held_by(holder)?;
        let object = self.read(entity)?;
        let (action, zone) = (object.blueprint.kind.actions.get(index)?, self.turn.facts.zone);
        let (user, object, needs) = (holder.user, object.identity.name, action.needs.clone());
        let done = Output::Done { zone, user, object, action: action.name, needs };
        let (cause, effects) = (Some((holder, heading)), action.effects.clone());
        self.release(holder);
        self.turn.outputs.push(done.about(holder.body));
        self.turn.due_effects.push_back(DueEffects {
            object: Some(entity),
            cause,
            effects,
            occasion,
        });
        Some(())
    }
}
