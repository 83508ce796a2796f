//! Every claim begins in `grant` and ends in `release`.

use bevy_ecs::entity::Entity;
use sixfold_core::{Heading, Span};

use super::components::{DueEffects, Objects};
use crate::state::Holder;
use crate::{Claim, Outcome, Output, User};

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
        let (due, later): (Vec<_>, Vec<_>) = agenda.iter().cloned().partition(|it| it.due <= now);
        if let Some(mut object) = objects.edit(entity) {
            object.agenda.0.set(later);
        }
        objects.turn.due_effects.extend(due.into_iter().map(|it| DueEffects {
            object: entity,
            cause: it.cause.map(|(user, heading)| (Holder { user, body: it.body }, heading)),
            effects: it.effects,
        }));
        for claim in adverts.iter().filter_map(|advert| advert.claim) {
            match claim.using {
                _ if claim.until.is_none_or(|until| until > now) => {}
                Some(heading) => _ = objects.finish(claim.holder(), heading),
                None => objects.deny(claim.holder()),
            }
        }
    }
}

impl Objects<'_, '_> {
    /// A user's claim: the object, the index of the action, and the claim itself.
    pub(super) fn held_by(&self, holder: Holder) -> Option<(Entity, usize, Claim)> {
        let (entity, index) = *self.directory.holders.get(&holder)?;
        Some((entity, index, self.read(entity)?.adverts.0.get(index)?.claim?))
    }

    fn write(&mut self, entity: Entity, index: usize, claim: Option<Claim>) {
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
        self.write(entity, index, Some(Claim { user, body, using: None, until }));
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
        let offered = |index: usize| object.offered(&self.turn.facts).any(|it| it.0 == index);
        let withdrawn = object.adverts.0.iter().enumerate().filter(|(index, _)| !offered(*index));
        let holders: Vec<_> =
            withdrawn.filter_map(|(_, advert)| Some(advert.claim?.holder())).collect();
        holders.into_iter().for_each(|holder| self.deny(holder));
    }

    /// Starts the action that a user has claimed, unless they are at it already.
    pub(super) fn begin(&mut self, holder: Holder, heading: Heading) -> Option<()> {
        let (entity, index, _) = self.held_by(holder).filter(|held| held.2.using.is_none())?;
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
            return self.finish(holder, heading);
        }
        let until = Some(self.set_alarm(name, action.duration));
        self.write(entity, index, Some(Claim { user, body, using: Some(heading), until }));
        Some(())
    }

    fn finish(&mut self, holder: Holder, heading: Heading) -> Option<()> {
        let (entity, index, _) = self.held_by(holder)?;
        let object = self.read(entity)?;
        let (action, zone) = (object.blueprint.kind.actions.get(index)?, self.turn.facts.zone);
        let (user, object, needs) = (holder.user, object.identity.name, action.needs.clone());
        let done = Output::Done { zone, user, object, action: action.name, needs };
        let (cause, effects) = (Some((holder, heading)), action.effects.clone());
        self.release(holder);
        self.turn.outputs.push(done.about(holder.body));
        self.turn.due_effects.push_back(DueEffects { object: entity, cause, effects });
        Some(())
    }
}
