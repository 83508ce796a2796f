use bevy_ecs::prelude::*;
use sixfold_core::Vec2;

use crate::components::{Audible, Identity, Roster, Turn};
use crate::passing::{Occupant, Passing};
use crate::walker::Pace;
use crate::{Output, Terrain, Walker};

/// When the searches of one tick have looked at this many places, the rest wait for the next.
const EFFORT_PER_TICK: u32 = 300;
/// How far the player hears a guard, in metres.
const EARSHOT: f32 = 12.0;

/// Finds routes, and moves everybody along theirs.
pub(crate) fn walk(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut agents: Query<(&Identity, &Pace, &mut Walker, Has<Audible>)>,
) {
    let Turn { now, ref facts, dt, ref mut outputs, .. } = *turn;
    let (dt, terrain) = (dt.unwrap_or_default(), Terrain::new(&roster.floor, &facts.walls));
    let heads = facts.heads().map(|(_, at)| Occupant { at, going: Vec2::ZERO });
    let bulky = agents.iter().filter(|(_, pace, ..)| pace.berth > 0.0).map(|(_, _, walker, _)| {
        let going = if walker.is_still() { Vec2::ZERO } else { walker.aim.unit() };
        Occupant { at: walker.position, going }
    });
    let passing = Passing::new(heads.chain(bulky).collect());
    let mut spent = 0;
    for &entity in &roster.all {
        let Ok((identity, pace, mut walker, audible)) = agents.get_mut(entity) else { continue };
        if spent < EFFORT_PER_TICK {
            spent += walker.plan(&terrain, pace);
        }
        let stepped = walker.advance(&terrain, pace, &passing, now, dt);
        let at = walker.position;
        if stepped && audible && facts.player.is_some_and(|head| head.distance(at) < EARSHOT) {
            outputs.push(Output::Stepped { zone: facts.zone, guard: identity.name, at });
        }
    }
}
