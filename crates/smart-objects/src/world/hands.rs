//! Each body's focus. That is a claim, but for a body that defers it is a glance until it acts.

use sixfold_core::{BodyId, Name};

use super::components::{Objects, Occasion, Rules, Turn};
use crate::focus::{Pick, Survey, Verdict};
use crate::state::{Glance, Holder};
use crate::{Claim, Input};

/// Moves each body's focus, and takes the action if it asks.
pub(super) fn follow_hands(mut objects: Objects<'_, '_>) {
    let Turn { zone, facts, .. } = &mut *objects.turn;
    // One that is no longer able to act lets go of its focus.
    zone.glances.retain(|name, _| facts.defers(BodyId::Other(*name)));
    let mut bodies = Vec::from_iter(facts.reaches().map(|(body, _)| body));
    let gone = |body: &BodyId| objects.turn.facts.reach_of(*body).is_none();
    bodies.extend(objects.directory.of_bodies().map(|(body, _)| body).filter(gone));
    bodies.into_iter().for_each(|body| follow_hand(&mut objects, body));
}

fn follow_hand(objects: &mut Objects<'_, '_>, body: BodyId) {
    // The survey reads the rows, which must show the claims that other bodies have just made.
    objects.export();
    let holder = Holder::body(body);
    let empty_handed = objects.turn.facts.carried_by(body).is_none();
    let free_hand = objects.turn.facts.reach_of(body).filter(|_| empty_handed);
    if let Some(reach) = free_hand.filter(|_| objects.brought_by(body).is_some()) {
        objects.claim_glance(body);
        objects.begin(holder, reach.heading, Occasion::Now);
        objects.export();
    }
    let held = objects.focus_of(body);
    let (Rules { catalog, weigh, .. }, Turn { zone, facts, .. }) =
        (&*objects.rules, &*objects.turn);
    let survey = Survey { catalog, things: &zone.things, facts, weigh: *weigh, body };
    if let Verdict::Moves(pick) = survey.verdict(held) {
        objects.move_focus(body, pick);
    }
    let asks = objects.turn.inputs.iter().any(|it| it.split() == (body, &Input::Interact));
    if let Some(reach) = free_hand {
        if asks {
            objects.claim_glance(body);
        }
        if objects.drag(holder, reach, asks).is_none() && asks {
            objects.begin(holder, reach.heading, Occasion::Now);
        }
    }
    if objects.turn.facts.defers(body) && objects.held_by(holder).is_some_and(|it| !it.2.is_busy())
    {
        objects.release(holder);
    }
}

impl Objects<'_, '_> {
    fn glance_of(&self, body: BodyId) -> Option<Glance> {
        let BodyId::Other(name) = body else { return None };
        self.turn.zone.glances.get(&name).copied()
    }

    fn focus_of(&self, body: BodyId) -> Option<Pick> {
        let glanced =
            || self.glance_of(body).and_then(|it| Some((self.named(it.object)?, it.action)));
        let (entity, action) =
            self.held_by(Holder::body(body)).map(|it| (it.0, it.1)).or_else(glanced)?;
        Some(Pick { slot: self.read(entity)?.identity.slot, action })
    }

    fn brought_by(&self, body: BodyId) -> Option<Name> {
        let claimed = self.held_by(Holder::body(body)).and_then(|it| it.2.brought);
        claimed.or_else(|| self.glance_of(body)?.brought)
    }

    fn move_focus(&mut self, body: BodyId, to: Option<Pick>) {
        let holder = Holder::body(body);
        self.release(holder);
        match (body, to) {
            (BodyId::Player, None) => {}
            (BodyId::Other(name), None) => _ = self.turn.zone.glances.remove(&name),
            (BodyId::Other(name), Some(Pick { slot, action })) if self.turn.facts.defers(body) => {
                let (object, brought) =
                    (self.turn.zone.things[slot].name, self.turn.facts.carried_by(body));
                self.turn.zone.glances.insert(name, Glance { object, action, brought });
            }
            (_, Some(Pick { slot, action })) => {
                self.grant(holder, self.directory.slots[slot].entity, action);
            }
        }
    }

    /// Turns a body's glance into a claim, unless the action has gone or somebody is at it.
    fn claim_glance(&mut self, body: BodyId) -> Option<()> {
        let BodyId::Other(name) = body else { return None };
        let Glance { object, action, brought } = self.turn.zone.glances.remove(&name)?;
        let (object, holder) = (self.read(self.named(object)?)?, Holder::body(body));
        let entity = object.entity;
        let mut advertised = object.blueprint.advertised(object.look.0, &object.adverts.0);
        let (.., advert) = advertised.find(|it| it.0 == action)?;
        advert.claim.is_none_or(|it| !it.is_busy()).then_some(())?;
        drop(advertised);
        self.grant(holder, entity, action)?;
        let (.., claim) = self.held_by(holder)?;
        self.write(entity, action, Some(Claim { brought, ..claim }));
        Some(())
    }
}
