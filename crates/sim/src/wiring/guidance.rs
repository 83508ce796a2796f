//! What hints need to know of the layout, worked out in their own terms.

use std::collections::BTreeSet;

use sixfold_core::{Direction, Hex, Location, Name, Vec3, Vec3Swizzles, lift};
use sixfold_hints::{Input, Leg, Verdict, Way};
use sixfold_portal::Output as PortalOutput;
use sixfold_rails::Passage;
use sixfold_smart_objects::SmartObjects;
use sixfold_zones::{Layout, Link, Via, Zones};

use super::Board;

/// Where a portal that opens, or is refused, sends its probe.
pub(super) fn probe(output: &PortalOutput, layout: &Layout) -> Option<Input> {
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

/// The way between two platforms, with each rail as a hint would show it.
pub(super) fn route(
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
pub(super) fn lead(board: &Board<'_>, from: Location, links: &[Link]) -> Option<Input> {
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
