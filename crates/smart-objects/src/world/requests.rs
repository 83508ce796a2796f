use bevy_ecs::entity::Entity;
use sixfold_core::{BodyId, Heading, Name, Vec3, Vec3Swizzles};

use super::components::{DueEffects, Objects, Occasion};
use crate::state::Holder;
use crate::{AsObject, Effect, Input, Output, User};

/// How far above its feet an agent's hand counts as being.
const AGENTS_HAND: f32 = 1.3;

/// Keeps loose objects where physics has them.
pub(super) fn follow_loose_objects(mut objects: Objects<'_, '_>) {
    for (name, centre) in std::mem::take(&mut objects.turn.facts.moving) {
        let object = objects.named(name).and_then(|entity| objects.edit(entity));
        let Some(mut object) = object else { continue };
        if object.blueprint.kind.body.is_some() && centre.is_finite() {
            object.place.0 = centre;
            let slot = object.identity.slot;
            objects.directory.slots[slot].at = centre.xz();
        }
    }
    for (_, name) in Vec::from_iter(objects.turn.facts.all_carried()) {
        objects.named(name).into_iter().for_each(|carried| objects.review(carried));
    }
}

/// Answers agents in the order in which they asked.
pub(super) fn answer(mut objects: Objects<'_, '_>) {
    for input in std::mem::take(&mut objects.turn.inputs) {
        match input {
            Input::Interact | Input::About(..) | Input::Travel { .. } => {}
            Input::Browse { zone, agent, at, radius, needs } => {
                let offers = objects.offers(User::Agent(agent), at, radius, &needs);
                objects.turn.outputs.push(Output::Offers { zone, agent, offers });
            }
            Input::Claim { agent, object, action, .. } => {
                if claim(&mut objects, Holder::agent(agent), object, action).is_none() {
                    objects.deny(Holder::agent(agent));
                }
            }
            Input::Use { agent, at, heading, .. } => {
                if take(&mut objects, Holder::agent(agent), at, heading).is_none() {
                    objects.deny(Holder::agent(agent));
                }
            }
            Input::Release { agent, .. } => objects.release(Holder::agent(agent)),
            Input::Vanish { object, .. } => {
                let effects = vec![Effect::Object(AsObject::new(object, vec![Effect::Remove]))];
                let due =
                    DueEffects { object: None, cause: None, effects, occasion: Occasion::Now };
                objects.turn.due_effects.push_back(due);
            }
            Input::Apply { effects, .. } => objects.blame_the_player(None, effects),
            Input::Crash { object, .. } => {
                let entity = objects.named(object);
                let kind = entity.and_then(|it| Some(objects.read(it)?.blueprint.kind.clone()));
                objects
                    .blame_the_player(entity, kind.map(|it| it.crash.clone()).unwrap_or_default());
            }
        }
    }
}

fn claim(objects: &mut Objects<'_, '_>, holder: Holder, object: Name, action: Name) -> Option<()> {
    let object = objects.read(objects.named(object)?)?;
    let (index, action, advert) =
        object.offered(&objects.turn.facts).find(|it| it.1.name == action)?;
    (action.admits(holder.user) && advert.claim.is_none_or(|claim| claim.holder() == holder))
        .then_some(())?;
    objects.grant(holder, object.entity, index)
}

fn take(objects: &mut Objects<'_, '_>, holder: Holder, from: Vec3, heading: Heading) -> Option<()> {
    let (entity, index, claim) = objects.held_by(holder)?;
    let object = objects.read(entity)?;
    let action = object.blueprint.kind.actions.get(index)?;
    if claim.using.is_some() {
        Some(())
    } else if action.internal
        || crate::Action::gap(from + Vec3::Y * AGENTS_HAND, object.place_of(action)) <= action.range
    {
        objects.begin(holder, heading, Occasion::Now)
    } else {
        objects.grant(holder, entity, index)
    }
}

impl Objects<'_, '_> {
    /// Applies effects in this tick, with the player as their user.
    fn blame_the_player(&mut self, object: Option<Entity>, effects: Vec<Effect>) {
        let heading = self.turn.facts.player.map(|it| it.heading).unwrap_or_default();
        let cause = Some((Holder::body(BodyId::Player), heading));
        self.turn.due_effects.push_back(DueEffects {
            object,
            cause,
            effects,
            occasion: Occasion::Now,
        });
    }
}
