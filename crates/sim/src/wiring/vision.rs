use std::collections::BTreeMap;

use sixfold_actor::{Snapshot, Wiring};
use sixfold_agents::{Agents, Guard};
use sixfold_core::{Name, Shared};
use sixfold_level::Level;
use sixfold_player::{Mode, Player};
use sixfold_portal::Portal;
use sixfold_vision::{Exact, Facts, Occluders, Raycast, Setup, Sight, Viewer, Vision};
use sixfold_zones::Zones;

use super::{Board, bodies, here, presence, stage};
use crate::{Controls, Frame, Module};

pub(super) fn module() -> Module<Vision> {
    Module::new(|_, _| Setup::default(), wiring)
        .implementation("exact", Exact::new)
        .implementation("raycast", Raycast::new)
        .holds_time(|world, head| world.view::<Vision>().exposure(head) == Sight::Hard)
}

fn wiring(level: &Level) -> Wiring<Vision, Controls> {
    let guards: BTreeMap<_, _> =
        level.zones().iter().map(|zone| (zone.name, zone.guards.clone())).collect();
    Wiring::new(stage::WORLD, move |board: &Board<'_>| {
        let mut facts = Facts::default();
        (facts.zone, facts.walls) = (here(board).name(), here(board).walls().clone());
        facts.floor = here(board).floor().clone();
        facts.viewers = Shared::new(viewers(board, facts.zone, &guards[&facts.zone]).collect());
        for (body, player, controls) in bodies(board) {
            // In the tick that the player returns to the entrance, the guards have yet to go back too.
            let sought = player.mode() != Mode::Finished && !controls.returning;
            facts.set_target(body, sought.then(|| presence(board, player)));
            facts.set_stride(body, player.strayed_from.is_none().then_some(player.stride));
        }
        facts
    })
}

/// The guards of a zone as they stand, in the level's order.
fn viewers<'a>(
    world: &'a Snapshot,
    zone: Name,
    guards: &'a [Guard],
) -> impl Iterator<Item = Viewer> {
    world.state::<Agents>().guards(zone).zip(guards).map(|(state, guard)| {
        let mut viewer = Viewer::new(guard.name, state.walker.position, state.walker.heading);
        let cone = &mut viewer.cone;
        (cone.angle, cone.eye_height, cone.near_radius) =
            (guard.angle, guard.eye_height, guard.near_radius);
        (cone.soft_range, cone.hard_range) = (guard.soft_range, guard.hard_range);
        viewer
    })
}

impl Frame {
    /// The guards of any zone as viewers, in the level's order.
    pub fn viewers(&self, zone: Name) -> impl Iterator<Item = Viewer> {
        viewers(&self.world, zone, self.level.zone(zone).map_or(&[], |zone| &zone.guards))
    }

    /// How well a guard would see the player if they stepped through the open portal now.
    pub fn watched(&self) -> Sight {
        let (layout, opening) =
            (self.world.view::<Zones>(), self.world.state::<Portal>().opening());
        let sight = opening.filter(|opening| !opening.crossed).and_then(|opening| {
            let (to, way) = (opening.passage.to, opening.passage.direction.unit());
            // They arrive on the portal's plane, as far to the side as they are now.
            let head = self.world.state::<Player>().body.head.position;
            let ahead = sixfold_core::lift(way, 0.0);
            let arrival = layout.centre(to)? + head - ahead * head.dot(ahead);
            let zone = layout.zone(to.zone)?;
            let solids = Occluders::new(zone.floor(), zone.walls());
            let steps = [arrival, arrival + ahead * 0.4];
            self.viewers(to.zone).flat_map(|viewer| steps.map(|at| viewer.sight(at, &solids))).max()
        });
        sight.unwrap_or_default()
    }
}
