use sixfold_core::{Heading, Name, Vec3, Vec3Swizzles};

use super::components::{Deed, Stall};
use crate::{Effect, Input, Offer, Output, User};

/// How many offers an agent gets for each need, in case it can't reach the closest.
const CHOICES: usize = 3;

/// Keeps loose objects where their bodies are.
pub(super) fn follow_bodies(mut stall: Stall<'_, '_>) {
    for (name, centre) in std::mem::take(&mut stall.turn.facts.moving) {
        let object = stall.named(name).and_then(|entity| stall.edit(entity));
        if let Some(mut object) =
            object.filter(|it| it.blueprint.kind.body.is_some() && centre.is_finite())
        {
            object.place.0 = centre;
        }
    }
    if let Some(carried) = stall.turn.facts.carried.and_then(|name| stall.named(name)) {
        stall.review(carried);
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

fn offers(
    stall: &Stall<'_, '_>,
    user: User,
    from: Vec3,
    radius: f32,
    needs: &[Name],
) -> Vec<Offer> {
    let mut found = Vec::new();
    for object in stall.near(from, radius) {
        for (index, action, advert) in object.offered(stall.turn.facts.carried) {
            let at = if action.internal { from } else { object.place_of(action) };
            let squared = at.distance_squared(from);
            if squared > radius * radius || advert.claim.is_some() || !action.admits(user) {
                continue;
            }
            for (need, amount) in action.needs.iter().filter(|(need, _)| needs.contains(need)) {
                let offer = Offer {
                    object: object.identity.name,
                    action: action.name,
                    at,
                    need: *need,
                    amount: *amount,
                };
                found.push(((squared.to_bits(), object.identity.slot, index), offer));
            }
        }
    }
    found.sort_by_key(|found| found.0);
    let closest = |need: &Name| {
        let need = *need;
        found.iter().map(|found| found.1).filter(move |offer| offer.need == need).take(CHOICES)
    };
    needs.iter().flat_map(closest).collect()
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
