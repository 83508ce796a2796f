use std::collections::BTreeSet;

use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_core::{Direction, Hex, Location, Name, Span, Vec3, Vec3Swizzles, lift};
use sixfold_hints::{
    Clip, Facts, Hints, Input, Leg, Mode, Off, Output, Particles, Setup, Verdict, Visibility, Way,
};
use sixfold_player::{Mode as PlayerMode, Player};
use sixfold_portal::{Output as PortalOutput, Phase, Portal};
use sixfold_rails::Passage;
use sixfold_smart_objects::SmartObjects;
use sixfold_zones::{Layout, Link, Output as ZonesOutput, Via, Zones};

use super::{Board, here, stage};
use crate::{Config, Controls, Frame, Level, Module};

pub(super) fn module() -> Module<Hints> {
    Module::new(setup, wiring)
        .implementation("particles", Particles::new)
        .implementation("off", |_| Off)
        .optional()
        .scene(crate::scenery::hints)
        .status("hint", status)
}

fn setup(level: &Level, config: &Config) -> Setup {
    let mut setup = Setup::default();
    setup.zones.extend(level.zones().iter().map(|zone| (zone.name, zone.hints.clone())));
    setup.lost_after =
        config.hints.lead_when_lost.then(|| Span::from_secs(config.hints.lost_after));
    setup
}

fn wiring(level: &Level) -> Wiring<Hints, Controls> {
    let (menu, links, passages) = (level.menu(), level.links.clone(), level.passages.clone());
    Wiring::new(stage::WORLD, move |board: &Board<'_>| facts(board, menu))
        .fed(|board, inbox| inbox.extend(board.feed.pressed.iter().map(Input::Did)))
        .hears::<Portal>(|output, board, inbox| inbox.extend(probe(output, board.view::<Zones>())))
        .hears::<Zones>(|output, _, inbox| {
            inbox
                .extend(matches!(output, ZonesOutput::GateMoved { .. }).then_some(Input::Rerouted));
        })
        // Its questions are about the layout, so they are answered from that.
        .hears::<Hints>(move |output, board, inbox| match *output {
            Output::WantsRoute { from, to } => {
                inbox.push(Input::Route {
                    to,
                    legs: route(board.view::<Zones>(), from, to, &links, &passages),
                });
            }
            Output::Lost(location) => inbox.extend(lead(board, location, &links)),
            _ => {}
        })
}

fn facts(board: &Board<'_>, menu: Name) -> Facts {
    let (player, portal) = (board.state::<Player>(), board.state::<Portal>());
    let mut facts = Facts::default();
    (facts.location, facts.now) = (player.location, Some(board.tick.now));
    let view = &mut facts.viewpoint;
    (view.head, view.eyes, view.room) = (player.head(), board.feed.context.eyes, player.room());
    let open =
        portal.opening().filter(|_| matches!(portal.phase(), Phase::Opening | Phase::Opened));
    facts.portal = open.map(|opening| opening.passage.direction);
    facts.carried = !player.is_standing();
    facts.finished = player.mode() == PlayerMode::Finished || player.location.zone == menu;
    facts
        .open_gates
        .extend(here(board).gates().iter().filter(|gate| gate.open).map(|gate| gate.name));
    facts
}

fn probe(output: &PortalOutput, layout: &Layout) -> Option<Input> {
    let beyond = |from: Location, direction: Direction, cells: f32| {
        Some(layout.centre(from)? + lift(direction.unit() * 2.0 * cells, 1.0))
    };
    let (direction, to, verdict) = match *output {
        PortalOutput::Opening(passage) => {
            let (from, to, direction) = (passage.from, passage.to, passage.direction);
            // A bridge leads to nowhere that can be flown to, so its probe ends at the edge.
            let in_line = (1..=Layout::REACH)
                .any(|cells| to == Location::new(from.zone, from.platform.step(direction, cells)));
            let end =
                if in_line { layout.centre(to)? + Vec3::Y } else { beyond(from, direction, 0.5)? };
            (direction, end, Verdict::Open)
        }
        PortalOutput::Refused { direction, obstacle: Some(point), .. } => {
            (direction, point, Verdict::Blocked)
        }
        PortalOutput::Refused { location, direction, obstacle: None } => {
            (direction, beyond(location, direction, Layout::REACH as f32)?, Verdict::Void)
        }
        _ => return None,
    };
    Some(Input::Probe { direction, to, verdict })
}

fn route(
    layout: &Layout,
    from: Location,
    to: Location,
    links: &[Link],
    passages: &[Passage],
) -> Vec<Leg> {
    let leg = |leg: sixfold_zones::Leg| {
        let way = match leg.via {
            Via::Portal(direction) => Way::Portal(direction),
            Via::Link(index) => {
                let Passage { stand, heading, leap, .. } = *passages.get(index)?;
                Way::Rail { stand, heading, leap, end: layout.centre(leg.to)? }
            }
        };
        Some(Leg { from: leg.from, way })
    };
    layout.route(from, to, links).into_iter().flatten().filter_map(leg).collect()
}

/// To the nearest goal, or to what opens the first gate on the way there.
fn lead(board: &Board<'_>, from: Location, links: &[Link]) -> Option<Input> {
    let (layout, objects) = (board.view::<Zones>(), board.view::<SmartObjects>());
    objects.goals().next()?;
    let nearest = |places: &mut dyn Iterator<Item = (Name, Vec3)>, within: &BTreeSet<Location>| {
        let located =
            places.map(|(zone, point)| (Location::new(zone, Hex::containing(point.xz())), point));
        let cost = |to: &Location| (to.zone != from.zone, to.platform.distance(from.platform));
        located.filter(|(to, _)| within.contains(to)).min_by_key(|(to, _)| cost(to))
    };
    let reachable = layout.reachable(from, links);
    let (to, point) = nearest(&mut objects.goals(), &reachable).or_else(|| {
        let keyed: BTreeSet<_> = objects.keys().map(|(zone, _, gate)| (zone, gate)).collect();
        let mut unlocked = Layout::clone(layout);
        unlocked.set_gates(|zone, gate| gate.open || keyed.contains(&(zone, gate.name)));
        let (goal, _) = nearest(&mut objects.goals(), &unlocked.reachable(from, links))?;
        let barred = unlocked
            .route(from, goal, links)?
            .into_iter()
            .find(|leg| !reachable.contains(&leg.to))?;
        let (zone, ends) = (
            layout.zone(barred.from.zone)?,
            [barred.from, barred.to].map(|it| it.platform.centre()),
        );
        // The gates across that hop, or if their keys are locked away too, any shut one of the zone.
        [true, false].into_iter().find_map(|across| {
            let shut = zone.gates().iter().filter(|gate| !gate.open);
            let gates: BTreeSet<_> = shut
                .filter(|it| !across || it.wall.crossing(ends[0], ends[1]).is_some())
                .map(|it| (zone.name(), it.name))
                .collect();
            let keys = objects.keys().filter(|(zone, _, gate)| gates.contains(&(*zone, *gate)));
            nearest(&mut keys.map(|(zone, at, _)| (zone, at)), &reachable)
        })
    })?;
    Some(Input::Lead { to, point })
}

#[derive(Serialize)]
struct HintStatus {
    state: Mode,
    core: Option<Vec3>,
    goal: Option<Vec3>,
    visible: Visibility,
    clip: Option<Clip>,
}

fn status(frame: &Frame) -> HintStatus {
    let hints = frame.world.state::<Hints>();
    let playing = hints.showing.filter(|showing| showing.elapsed(frame.world.time()).is_some());
    HintStatus {
        state: hints.mode(),
        core: hints.core.map(|core| core.position),
        goal: hints.task().and(hints.core).map(|core| core.goal),
        visible: hints.core.map(|core| core.visible).unwrap_or_default(),
        clip: playing.map(|showing| showing.clip),
    }
}
