//! What makes one fork unlike another, for the search. Where a patrol has come to doesn't, so to wait is
//! to stay in the same situation, and to ring a bell is to make a new one.

use std::hash::{Hash, Hasher};

use sixfold_agents::{Agents, Duty};
use sixfold_core::Hex;
use sixfold_physics::Physics;
use sixfold_plan::Position;
use sixfold_player::Player;
use sixfold_sim::{Frame, here};
use sixfold_smart_objects::SmartObjects;
use xxhash_rust::xxh3::Xxh3Default;

use crate::moves::is_low;

/// What is further from the player than this, in metres, is no part of it.
pub(crate) const NEAR: f32 = 14.0;

pub(crate) fn of(frame: &Frame, position: &Position) -> u64 {
    let (world, mut hasher) = (&frame.game, Xxh3Default::new());
    let (player, agents) = (world.state::<Player>(), world.state::<Agents>());
    let (zone, head) = (player.location.zone, player.head().position);
    (position, is_low(frame), player.times_seen(), frame.echoes().count()).hash(&mut hasher);
    world.state::<Physics>().grip.is_some().hash(&mut hasher);
    // The plan knows no time, so to it a gate that has shut on a timer is the same after a rewind.
    if !frame.level.timeless().is_empty() {
        here(world).gates().iter().for_each(|gate| gate.open.hash(&mut hasher));
    }
    for guard in agents.guards(zone).filter(|it| it.walker.position.distance(head) < NEAR) {
        let lead =
            (guard.duty.state == Duty::Search).then(|| Hex::containing(guard.duty.data.lead / 1.5));
        (guard.duty.state as u8, lead, guard.orders.is_some()).hash(&mut hasher);
    }
    for figure in
        world.view::<SmartObjects>().figures(world.state::<SmartObjects>(), zone, head, NEAR)
    {
        // What only agents use, or what ripens by itself, would make every moment a new one.
        if figure.kind.body.is_none() && figure.thing.look.stage != figure.kind.stage {
            (figure.thing.name.as_str(), figure.thing.look.stage.as_str()).hash(&mut hasher);
        }
    }
    hasher.finish()
}
