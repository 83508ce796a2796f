use bevy_ecs::prelude::*;
use sixfold_core::{Heading, Span};

use super::{Idle, Needs, Roster, Strolls, Turn};
use crate::drive::whim;
use crate::walker::Pace;
use crate::{Phase, Terrain, Walker};

/// Sends each critter that has no errand for a short walk near its home, now and then.
pub(super) fn stroll(
    roster: Res<Roster>,
    turn: Res<Turn>,
    mut critters: Query<(&Needs, &mut Strolls, &mut Idle, &mut Walker, &mut Pace)>,
) {
    let (now, terrain) = (turn.zone.clock, Terrain::new(&roster.cast.floor, &turn.facts.walls));
    for (entity, critter) in roster.critters.iter().zip(&roster.cast.critters) {
        let Ok((needs, mut strolls, mut idle, mut walker, mut pace)) = critters.get_mut(*entity)
        else {
            continue;
        };
        let eager = needs.0.errand.is_some_and(|errand| errand.phase == Phase::Going);
        let speed = critter.speed * if eager { 1.0 } else { 0.6 };
        *pace = Pace {
            speed,
            turn_rate: 420.0,
            warning: Span::ZERO,
            stride: 0.22,
            effort: 150,
            distance: 0.0,
        };
        idle.0 = true;
        if now >= strolls.0 && walker.is_still() && needs.0.errand.is_none() {
            // Salted with when the stroll was due, so that the frame rate has no say in it.
            let whim = |salt: u64| whim(critter.name, strolls.0.elapsed().nanos() ^ salt);
            let spot = critter.position
                + Heading::new(360.0 * whim(1)).unit() * critter.roam * whim(2).sqrt();
            let far = walker.place().distance(critter.position) > critter.roam;
            if speed > 0.0
                && terrain.has_footing(spot)
                && (far || terrain.is_clear(walker.place(), spot))
            {
                walker.go(spot);
            }
            let (pause, overdue) = (Span::from_secs(2.0 + 5.0 * whim(3)), now - strolls.0);
            strolls.0 += pause + Span::from_secs(overdue.secs().floor());
        }
    }
}
