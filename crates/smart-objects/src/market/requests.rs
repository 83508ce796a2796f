use sixfold_core::{Heading, Name, Vec3, Vec3Swizzles};

use super::components::{Deed, Rules, Stall, Turn};
use super::offers::offers;
use crate::focus::{Pick, Survey, Verdict};
use crate::{Effect, Input, Output, User};

/// Keeps loose objects where their bodies are.
pub(super) fn follow_bodies(mut stall: Stall<'_, '_>) {
    for (name, centre) in std::mem::take(&mut stall.turn.facts.moving) {
        let object = stall.named(name).and_then(|entity| stall.edit(entity));
        if let Some(mut object) =
            object.filter(|it| it.blueprint.kind.body.is_some() && centre.is_finite())
        {
            object.place.0 = centre;
            let slot = object.identity.slot;
            stall.directory.slots[slot].at = centre.xz();
        }
    }
    if let Some(carried) = stall.turn.facts.carried.and_then(|name| stall.named(name)) {
        stall.review(carried);
    }
}

/// Moves the player's focus, and takes the action if they ask.
pub(super) fn follow_hand(mut stall: Stall<'_, '_>) {
    let held = stall.held_by(User::Player).and_then(|(entity, action, _)| {
        Some(Pick { slot: stall.read(entity)?.identity.slot, action })
    });
    let (Rules { shelf, weigh, .. }, Turn { zone, facts, .. }) = (&*stall.rules, &*stall.turn);
    match (Survey { shelf, things: &zone.things, facts, weigh: *weigh }).verdict(held) {
        Verdict::Stays => {}
        Verdict::Moves(None) => stall.release(User::Player),
        Verdict::Moves(Some(Pick { slot, action })) => {
            let entity = stall.directory.slots[slot].entity;
            stall.grant(User::Player, entity, action);
        }
    }
    let asks = stall.turn.inputs.contains(&Input::Interact);
    if let Some(reach) = stall.turn.facts.player.filter(|_| asks) {
        stall.begin(User::Player, reach.heading);
    }
}

/// Answers agents in the order in which they asked.
pub(super) fn answer(mut stall: Stall<'_, '_>) {
    for input in std::mem::take(&mut stall.turn.inputs) {
        match input {
            Input::Interact => {}
            Input::Browse { zone, agent, at, radius, needs } => {
                let offers = offers(&stall, User::Agent(agent), at, radius, &needs);
                stall.turn.outputs.push(Output::Offers { zone, agent, offers });
            }
            Input::Claim { agent, object, action, .. } => {
                if claim(&mut stall, User::Agent(agent), object, action).is_none() {
                    stall.deny(User::Agent(agent));
                }
            }
            Input::Use { agent, at, heading, .. } => {
                if take(&mut stall, User::Agent(agent), at, heading).is_none() {
                    stall.deny(User::Agent(agent));
                }
            }
            Input::Release { agent, .. } => stall.release(User::Agent(agent)),
            Input::Vanish { object, .. } => {
                let deed = stall.named(object).map(|object| Deed {
                    object,
                    cause: None,
                    effects: vec![Effect::Remove],
                });
                stall.turn.deeds.extend(deed);
            }
        }
    }
}

fn claim(stall: &mut Stall<'_, '_>, user: User, object: Name, action: Name) -> Option<()> {
    let object = stall.read(stall.named(object)?)?;
    let (index, action, advert) =
        object.offered(stall.turn.facts.carried).find(|it| it.1.name == action)?;
    (action.admits(user) && advert.claim.is_none_or(|claim| claim.user == user)).then_some(())?;
    stall.grant(user, object.entity, index)
}

fn take(stall: &mut Stall<'_, '_>, user: User, from: Vec3, heading: Heading) -> Option<()> {
    let (entity, index, claim) = stall.held_by(user)?;
    let object = stall.read(entity)?;
    let action = object.blueprint.kind.actions.get(index)?;
    if claim.using.is_some() {
        Some(())
    } else if action.internal || object.place_of(action).xz().distance(from.xz()) <= action.range {
        stall.begin(user, heading)
    } else {
        stall.grant(user, entity, index)
    }
}
