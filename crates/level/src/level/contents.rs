//! Checks a zone's agents, rails and hints.

use std::collections::BTreeMap;

use sixfold_agents::{Kind, Member};
use sixfold_core::{FieldFault, Floor, Location, Name, Vec2, Walls};
use sixfold_document::{Check, Node, each};
use sixfold_rails::{Passage, View};
use sixfold_zones::{Link, Plan};

use super::check::CheckLevel;
use super::plans;
use crate::{Level, Zone};

pub(super) fn check(level: &Level, zone: &Zone, node: &Node, check: &mut Check) {
    let Some(plan) = level.plans.zones.iter().find(|plan| plan.name == zone.name) else { return };
    agents(zone, &plan.floor, node, check);
    rails(zone, node.near("rails"), check);
    hints(level, zone, plan, node.near("hints"), check);
}

fn agents(zone: &Zone, floor: &Floor, node: &Node, check: &mut Check) {
    let stands = |check: &mut Check, name: Name, place: Vec2, node: &Node, what: &str| {
        if check.point(node, "position", place.as_ref()) && floor.height_at(place).is_none() {
            check.warn(
                node,
                format!("there is no platform at {place}, so {name:?} can't walk {what}"),
            );
        }
    };
    let (population, mut earlier) = (zone.population(), BTreeMap::new());
    for kind in Kind::ALL {
        let (members, list) = (kind.members(&population), node.near(kind.key));
        check.names(list, kind.name, members.iter().map(|it| Some(it.name)));
        for (member @ &Member { name, .. }, node) in each(&members, list) {
            for FieldFault { field, cause, .. } in member.faults() {
                check.fault(node.near_path(&field), format!("{} {name:?}: {cause}", kind.name));
            }
            if let Some(other) = earlier.get(&name) {
                check.fault(node.near("name"), format!("a {other} is also named {name:?}"));
            }
            if !member.walks {
                check.point(node.near("position"), "position", member.position.as_ref());
                continue;
            }
            stands(check, name, member.position, node.near("position"), "from there");
            for (stop, node) in each(member.patrol, node.near("patrol")) {
                stands(check, name, stop.at, node, "there");
            }
        }
        earlier.extend(members.iter().map(|it| (it.name, kind.name)));
    }
}

fn rails(zone: &Zone, list: &Node, check: &mut Check) {
    check.names(list, "rail", zone.rails.iter().map(|rail| Some(rail.name)));
    for (rail, node) in each(&zone.rails, list) {
        if rail.points.iter().all(|point| check.point(node, "points", point.as_ref())) {
            for fault in rail.spline().err().into_iter().flatten() {
                check.fault(node.near(fault.field()), format!("rail {:?}: {fault}", rail.name));
            }
        }
    }
}

fn hints(level: &Level, zone: &Zone, plan: &Plan, list: &Node, check: &mut Check) {
    for (hint, node) in each(&zone.hints, list) {
        for fault in hint.faults() {
            check.fault(node.near_path(&fault.field), fault.cause);
        }
        if plan.floor.height(hint.on).is_none() {
            check.fault(
                node.near("on"),
                format!("zone {:?} has no platform at {}", zone.name, hint.on),
            );
        }
        if let Some(gate) = hint
            .unless
            .map(|unless| unless.gate)
            .filter(|gate| plan.gates.iter().all(|it| it.name != *gate))
        {
            let known = plan.gates.iter().map(|gate| gate.name);
            check.unknown(node.near_path("unless.gate"), "gate", gate, known);
        }
        if let Some(target) = hint.guide_move {
            let location = Location::new(target.zone.unwrap_or(zone.name), target.platform);
            plans::check_location(location, node.near("guide_move"), &level.plans.zones, check);
        }
    }
}

/// Warns of rails that end in the void, and finds the ways that rails open, each in two forms.
pub(super) fn survey_rails(
    level: &Level,
    root: &Node,
    check: &mut Check,
) -> (Vec<Link>, Vec<Passage>) {
    let view = View::new(&level.rails());
    let mut ways = (Vec::new(), Vec::new());
    for (index, (zone, plan)) in
        level.planned().enumerate().filter(|(_, (zone, _))| !zone.rails.is_empty())
    {
        let Some(course) = view.course(zone.name) else { continue };
        for (track, node) in
            each(course.tracks(), root.near("zones").near_item(index).near("rails"))
        {
            let ends = [("head", 0.0), ("tail", track.spline.length())];
            for (end, distance) in ends.into_iter().filter(|_| !track.rail.looped) {
                if course.platform_under(track.spline.point(distance)).is_none() {
                    let cause = format!(
                        "the {end} of rail {:?} has no platform under it, so a rider flies off there",
                        track.rail.name
                    );
                    check.warn(node.near("points"), cause);
                }
            }
        }
        let at = |platform| Location::new(zone.name, platform);
        let link = |it: Passage| Link::new(at(it.from), at(it.to));
        ways.extend(
            course.passages(&Walls::from(plan.walls.to_vec())).into_iter().map(|it| (link(it), it)),
        );
    }
    ways
}
