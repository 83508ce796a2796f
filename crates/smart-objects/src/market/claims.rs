//! Every claim begins in `grant` and ends in `release`.

use bevy_ecs::entity::Entity;
use sixfold_core::{Heading, Span};

use super::components::{Deed, Stall};
use crate::{Claim, Outcome, Output, User};

/// An agent that hasn't used its claim after this many seconds has forgotten it.
const LEASE: f32 = 30.0;

/// Ends the actions, leases and delays whose time has come.
pub(super) fn ring_alarms(mut stall: Stall<'_, '_>) {
    let now = stall.turn.zone.clock;
    let mut names = Vec::new();
    while stall.directory.alarms.first().is_some_and(|(due, _)| *due <= now) {
        names.extend(stall.directory.alarms.pop_first().map(|(_, name)| name));
    }
    // By name and not by time, or a stale alarm would change the order.
    names.sort_unstable();
    names.dedup();
    for name in names {
        let Some(object) = stall.named(name).and_then(|entity| stall.read(entity)) else {
            continue;
        };
        let (entity, adverts, agenda) =
            (object.entity, object.adverts.0.clone(), object.agenda.0.clone());
        let (due, later): (Vec<_>, Vec<_>) = agenda.iter().cloned().partition(|it| it.due <= now);
        if let Some(mut object) = stall.edit(entity) {
            object.agenda.0.set(later);
        }
        stall.turn.deeds.extend(due.into_iter().map(|it| Deed {
            object: entity,
            cause: it.cause,
            effects: it.effects,
        }));
        for claim in adverts.iter().filter_map(|advert| advert.claim) {
            match claim.using {
                _ if claim.until.is_none_or(|until| until > now) => {}
                Some(heading) => _ = stall.finish(claim.user, heading),
                None => stall.deny(claim.user),
            }
        }
    }
}

impl Stall<'_, '_> {
    /// A user's claim: the object, the index of the action, and the claim itself.
    pub(super) fn held_by(&self, user: User) -> Option<(Entity, usize, Claim)> {
        let (entity, index) = *self.directory.holders.get(&user)?;
        Some((entity, index, self.read(entity)?.adverts.0.get(index)?.claim?))
    }

    fn write(&mut self, entity: Entity, index: usize, claim: Option<Claim>) {
        if let Some(mut object) = self.edit(entity) {
            object.adverts.0.edit()[index].claim = claim;
        }
    }

    /// Gives a user an action, in place of any that they had, and of whoever had this one.
    pub(super) fn grant(&mut self, user: User, entity: Entity, index: usize) -> Option<()> {
        self.release(user);
        let object = self.read(entity)?;
        let (action, rival) =
            (object.blueprint.kind.actions.get(index)?, object.adverts.0.get(index)?.claim);
        let (zone, name) = (self.turn.facts.zone, object.identity.name);
        let at = (!action.internal).then(|| object.place_of(action));
        let facing = action.facing.map(|facing| facing.turned(object.blueprint.heading.degrees()));
        let granted = Output::Granted {
            zone,
            user,
            object: name,
            action: action.name,
            at,
            range: action.range,
            facing,
        };
        rival.into_iter().for_each(|rival| self.deny(rival.user));
        let until = (user != User::Player).then(|| self.set_alarm(name, LEASE));
        self.write(entity, index, Some(Claim { user, using: None, until }));
        self.directory.holders.insert(user, (entity, index));
        self.turn.outputs.push(granted);
        Some(())
    }

    /// Ends a user's claim, if they have one. An action that is cut short has no effect.
    pub(super) fn release(&mut self, user: User) {
        let Some((entity, index, claim)) = self.held_by(user) else { return };
        self.directory.holders.remove(&user);
        self.write(entity, index, None);
        let cut_short = claim.using.is_some() && claim.until > Some(self.turn.zone.clock);
        if let Some(mut object) = self.edit(entity).filter(|_| cut_short) {
            object.look.0.played = None;
        }
    }

    /// Ends a claim against its holder's will.
    pub(super) fn deny(&mut self, user: User) {
        self.release(user);
        if let User::Agent(agent) = user {
            let zone = self.turn.facts.zone;
            self.turn.outputs.push(Output::Denied { zone, agent });
        }
    }

    /// Ends the claims on whatever an object no longer offers.
    pub(super) fn review(&mut self, entity: Entity) {
        let Some(object) = self.read(entity) else { return };
        let offered =
            |index: usize| object.offered(self.turn.facts.carried).any(|it| it.0 == index);
        let withdrawn = object.adverts.0.iter().enumerate().filter(|(index, _)| !offered(*index));
        let users: Vec<_> = withdrawn.filter_map(|(_, advert)| Some(advert.claim?.user)).collect();
        users.into_iter().for_each(|user| self.deny(user));
    }

    /// Starts the action that a user has claimed, unless they are at it already.
    pub(super) fn begin(&mut self, user: User, heading: Heading) -> Option<()> {
        let (entity, index, _) = self.held_by(user).filter(|held| held.2.using.is_none())?;
        let (zone, now) = (self.turn.facts.zone, self.turn.zone.clock);
        let mut object = self.edit(entity)?;
        let (kind, name, at) =
            (object.blueprint.kind.clone(), object.identity.name, object.place.0);
        let action = kind.actions.get(index)?;
        object.look.0.played = Some((action.name, now));
        self.keep_time(action.showing());
        let duration = Span::from_secs(action.duration);
        self.turn.outputs.push(Output::Began {
            zone,
            user,
            object: name,
            action: action.name,
            duration,
        });
        if let Some(sound) = action.sound {
            self.cause(name, at, Some(user), Outcome::Sound(sound));
        }
        if duration == Span::ZERO {
            return self.finish(user, heading);
        }
        let until = Some(self.set_alarm(name, action.duration));
        self.write(entity, index, Some(Claim { user, using: Some(heading), until }));
        Some(())
    }

    fn finish(&mut self, user: User, heading: Heading) -> Option<()> {
        let (entity, index, _) = self.held_by(user)?;
        let object = self.read(entity)?;
        let (action, zone) = (object.blueprint.kind.actions.get(index)?, self.turn.facts.zone);
        let done = Output::Done {
            zone,
            user,
            object: object.identity.name,
            action: action.name,
            needs: action.needs.clone(),
        };
        let deed =
            Deed { object: entity, cause: Some((user, heading)), effects: action.effects.clone() };
        self.release(user);
        self.turn.outputs.push(done);
        self.turn.deeds.push_back(deed);
        Some(())
    }
}
