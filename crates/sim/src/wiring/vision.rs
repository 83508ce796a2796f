use std::collections::BTreeMap;
use std::sync::Arc;

use sixfold_actor::{Snapshot, Wiring};
use sixfold_agents::{Agents, Duty, Guard, GuardState};
use sixfold_core::{Light, Name, Shared, Vec3};
use sixfold_level::{Level, viewer};
use sixfold_player::{Mode, Player};
use sixfold_portal::{Output as PortalOutput, Passage, Portal};
use sixfold_smart_objects::SmartObjects;
use sixfold_vision::{
    Exact, Facts, Input, Occluders, Raycast, Setup, Sight, Surroundings, View, Viewer, Vision,
};
use sixfold_zones::Zones;

use super::bodies::{HearsBodies, Someone, bodies, bodies_if};
use super::portal::{echoes_holes, hole};
use super::{Board, here, stage};
use crate::{Controls, Frame, Module};

/// The height of a stunned guard's head above its feet.
const SLUMPED: f32 = 0.9;

pub(super) fn module() -> Module<Vision> {
    Module::new(|_, _| Setup::default(), wiring)
        .implementation("exact", Exact::new)
        .implementation("raycast", Raycast::new)
        .holds_time(|world, head| world.view::<Vision>().exposure(head) == Sight::Hard)
}

/// What vision needs of a zone of the level.
struct Watched {
    guards: Vec<Guard>,
    dark: bool,
    /// Whether any guard sees through portals, and whether any can be stunned.
    portals: bool,
    stuns: bool,
}

impl Watched {
    fn of(zone: &sixfold_level::Zone) -> Self {
        let guards = zone.guards.clone();
        let (portals, stuns) =
            (guards.iter().any(|it| it.sees_portals), guards.iter().any(|it| it.stunnable));
        Self { guards, dark: zone.dark, portals, stuns }
    }
}

fn wiring(level: &Level) -> Wiring<Vision, Controls> {
    let zones = BTreeMap::from_iter(level.zones().iter().map(|it| (it.name, Watched::of(it))));
    Wiring::new(stage::WORLD, move |board: &Board<'_>| facts(board, &zones[&here(board).name()]))
        .hears_bodies::<Portal>(|id, output, board, inbox| {
        if let PortalOutput::Crossed(passage) = *output
            && let Some(body) = bodies(board).find(|it| it.id == id)
        {
            // The body has yet to move in this tick.
            let from = body.state.head().position;
            let to = landing(board, passage).map(|room| room + body.moves.body.head.position);
            inbox.extend(to.map(|to| Input::Hopped { from, to }.about(id)));
        }
    })
}

fn facts(board: &Board<'_>, zone: &Watched) -> Facts {
    let mut facts = Facts::default();
    (facts.zone, facts.walls) = (here(board).name(), here(board).walls().clone());
    facts.floor = here(board).floor().clone();
    facts.viewers = Shared::new(viewers(board, facts.zone, &zone.guards).collect());
    if zone.dark && !facts.viewers.is_empty() {
        facts.surroundings.lights = Some(lights(board, facts.zone));
    }
    if zone.portals {
        let holes = hole(board, board.state::<Portal>()).into_iter().chain(echoes_holes(board));
        facts.surroundings.holes.extend(holes.map(|it| it.0).filter(|it| it.exit.is_some()));
    }
    if zone.stuns {
        let guards = board.state::<Agents>().guards(facts.zone);
        let stunned = guards.filter(|it| it.duty.state == Duty::Stunned);
        facts.clues.extend(stunned.map(|it| (it.name, it.walker.position + Vec3::Y * SLUMPED)));
    }
    for someone @ Someone { id: body, state: player, returning, .. } in
        bodies_if(board, !facts.viewers.is_empty())
    {
        // In the tick that the player returns to the entrance, the guards have yet to go back too.
        let sought = player.mode() != Mode::Finished && !returning;
        facts.set_target(body, sought.then(|| someone.presence()));
        facts.set_stride(body, player.strayed_from.is_none().then_some(player.stride));
    }
    facts
}

fn lights(world: &Snapshot, zone: Name) -> Shared<Vec<Light>> {
    Shared::new(world.view::<SmartObjects>().lights(world.state::<SmartObjects>(), zone).collect())
}

/// The centre of the platform that a hop ends on, if the hop goes straight across its zone. One over
/// a bridge passes nothing on the way.
fn landing(world: &Snapshot, Passage { from, direction, to }: Passage) -> Option<Vec3> {
    let layout = world.view::<Zones>();
    let bridged = layout.zone(from.zone)?.bridge(from.platform, direction).is_some();
    layout.centre(to).filter(|_| to.zone == from.zone && !bridged)
}

/// The guards of a zone who can see, as they stand, in the level's order.
fn viewers<'a>(
    world: &'a Snapshot,
    zone: Name,
    guards: &'a [Guard],
) -> impl Iterator<Item = Viewer> {
    let all = world.state::<Agents>().guards(zone).zip(guards);
    let looks = |(state, guard): &(&GuardState, &Guard)| {
        let ordered = state.orders.as_ref().and_then(|it| it.ignores_player);
        state.duty.state.is_awake() && !ordered.unwrap_or(guard.ignores_player)
    };
    all.filter(looks).map(|(state, guard)| {
        viewer(guard, state.orders.as_deref(), state.walker.position, state.walker.heading)
    })
}

impl Frame {
    /// The guards of any zone as viewers, in the level's order. One that isn't awake, or that
    /// ignores the player, is no viewer.
    pub fn viewers(&self, zone: Name) -> impl Iterator<Item = Viewer> {
        viewers(&self.world, zone, self.level.zone(zone).map_or(&[], |zone| &zone.guards))
    }

    /// The lights that are on in a zone, if it is a dark one.
    pub fn lights(&self, zone: Name) -> Option<Shared<Vec<Light>>> {
        self.level.zone(zone).filter(|it| it.dark).map(|_| lights(&self.world, zone))
    }

    /// How well a guard would see the player if they stepped through the open portal now.
    pub fn watched(&self) -> Sight {
        let (layout, opening) =
            (self.world.view::<Zones>(), self.world.state::<Portal>().opening());
        let sight = opening.filter(|opening| !opening.crossed).and_then(|opening| {
            let Passage { from, direction, to } = opening.passage;
            // They arrive on the portal's plane, as far to the side as they are now.
            let head = self.world.state::<Player>().body.head.position;
            let ahead = sixfold_core::lift(direction.unit(), 0.0);
            let in_the_room = head - ahead * head.dot(ahead);
            let (start, arrival) =
                (layout.centre(from)? + in_the_room, layout.centre(to)? + in_the_room);
            let zone = layout.zone(to.zone)?;
            let mut surroundings = Surroundings::default();
            surroundings.lights = self.lights(to.zone);
            let solids = Arc::new(Occluders::new(zone.floor(), zone.walls()));
            let viewers = Shared::new(self.viewers(to.zone).collect());
            let view = View::new(viewers, zone.walls().clone(), solids).within(surroundings);
            let hop =
                landing(&self.world, opening.passage).map(|_| view.exposure_of_hop(start, arrival));
            [arrival, arrival + ahead * 0.4]
                .map(|at| view.exposure(at))
                .into_iter()
                .chain(hop)
                .max()
        });
        sight.unwrap_or_default()
    }
}
