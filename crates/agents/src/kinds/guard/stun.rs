use bevy_ecs::prelude::*;
use sixfold_core::{Solids, Vec3, Vec3Swizzles};

use super::{Guard, OnDuty};
use crate::components::{Roster, Turn};
use crate::{Duty, Terrain, Walker};

/// How near a head must be to a guard's back, in metres on the floor.
const REACH: f32 = 1.0;
/// How far it may be above or below the guard's eye.
const RISE: f32 = 1.5;

/// Whether a guard in a duty can be taken by surprise.
pub(super) fn is_unwary(guard: &Guard, duty: Duty) -> bool {
    guard.stunnable && duty.is_awake() && !matches!(duty, Duty::Chase | Duty::Arrest)
}

fn is_at_its_back(guard: &Guard, walker: &Walker, head: Vec3, solids: Solids<'_>) -> bool {
    let eye = walker.position + Vec3::Y * guard.eye_height;
    let offset = head - eye;
    offset.xz().length() <= REACH
        && offset.y.abs() <= RISE
        && offset.xz().dot(walker.heading.unit()) < 0.0
        && !solids.part(head, eye)
}

/// Finds the nearest guard that each body could stun.
pub(super) fn offer(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    guards: Query<(&Guard, &OnDuty, &Walker)>,
) {
    let Turn { ref facts, ref mut stuns, .. } = *turn;
    let solids = Terrain::new(&roster.floor, &facts.walls).solids();
    for (body, head) in facts.heads().filter(|(body, _)| facts.free_handed.contains(body)) {
        let open = guards.iter().filter(|(guard, duty, walker)| {
            is_unwary(guard, duty.0.state) && is_at_its_back(guard, walker, head, solids)
        });
        let gaps = open.map(|(guard, _, walker)| (walker.place().distance(head.xz()), guard.name));
        stuns.extend(gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, guard)| (body, guard)));
    }
}
