use bevy_ecs::entity::Entity;
use sixfold_core::{Vec3, Vec3Swizzles, Walls};

use super::components::Stall;
use crate::{Action, Input, Reach, User};

/// Another action must be this much closer, in metres, to take the focus.
const HYSTERESIS: f32 = 0.06;
/// The hand may stray this much beyond the range of an action that is under way.
const LEEWAY: f32 = 0.4;

/// The cost of an action at a distance from the hand. The cheapest gets the focus.
pub(crate) type Weigh = fn(&Action, f32) -> f32;

/// Moves the player's focus, and takes the action if they ask.
pub(super) fn choose(mut stall: Stall<'_, '_>) {
    let facts = &stall.turn.facts;
    let free = |reach: &Reach| {
        facts.carried.is_none() && in_the_open(&facts.walls, reach.head, reach.hand)
    };
    let Some(reach) = facts.player.filter(free) else { return stall.release(User::Player) };
    let held = stall.held_by(User::Player);
    let current = held.and_then(|(entity, index, _)| {
        let object = stall.read(entity)?;
        let action = object.blueprint.kind.actions.get(index)?;
        Some((object.place_of(action), action.range))
    });
    let busy = held.is_some_and(|held| held.2.using.is_some());
    if busy
        && current.is_some_and(|(at, range)| at.xz().distance(reach.hand.xz()) <= range + LEEWAY)
    {
        return;
    }
    match best(&stall, reach.hand, current.map(|current| current.0)) {
        None => stall.release(User::Player),
        Some(best) if held.is_some_and(|held| (held.0, held.1) == best) && !busy => {}
        Some((entity, index)) => _ = stall.grant(User::Player, entity, index),
    }
    if stall.turn.inputs.contains(&Input::Interact) {
        stall.begin(User::Player, reach.heading);
    }
}

/// `favoured` is the place of the present focus. Of two actions in one place, the one with the
/// shorter range wins, so reaching further in gives another choice.
fn best(stall: &Stall<'_, '_>, hand: Vec3, favoured: Option<Vec3>) -> Option<(Entity, usize)> {
    let mut best: Option<((f32, f32, usize), Entity, usize)> = None;
    for object in stall.near(hand, HYSTERESIS) {
        for (index, action, advert) in object.offered(None) {
            let at = object.place_of(action);
            let distance =
                at.xz().distance(hand.xz()) - if Some(at) == favoured { HYSTERESIS } else { 0.0 };
            let mine = advert.claim.is_some_and(|claim| claim.user == User::Player);
            // Only the action in focus may be a little out of range.
            let in_range =
                if mine { distance } else { at.xz().distance(hand.xz()) } <= action.range;
            let rank = ((stall.rules.weigh)(action, distance), action.range, object.identity.slot);
            if in_range
                && action.admits(User::Player)
                && (mine || advert.claim.is_none_or(|claim| claim.using.is_none()))
                && best.is_none_or(|best| rank < best.0)
                && in_the_open(&stall.turn.facts.walls, hand, at)
            {
                best = Some((rank, object.entity, index));
            }
        }
    }
    best.map(|(_, entity, index)| (entity, index))
}

/// A thing that hangs on a wall is not behind it.
fn in_the_open(walls: &Walls, from: Vec3, to: Vec3) -> bool {
    !walls.across(from.xz(), to.xz()).any(|(wall, along)| along < 0.999 && wall.stops(from, to))
}
