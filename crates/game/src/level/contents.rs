//! Checks a zone's guards, critters, rails and hints.

use std::collections::BTreeSet;

use sixfold_core::{Floor, Location, Name, Vec2, Walls};
use sixfold_document::Node;
use sixfold_rails::{Passage, View};
use sixfold_zones::{Link, Plan};

use super::{Level, Zone, plans};
use crate::check::{Check, each};

/// Calls them "guard 1" and so on, by their place in the list.
pub(super) fn name_the_nameless(zone: &mut Zone) {
    fn number<'a>(what: &str, names: impl Iterator<Item = &'a mut Name>) {
        for (number, name) in (1..).zip(names).filter(|(_, name)| **name == "") {
            *name = Name::new(&format!("{what} {number}"));
        }
    }
    number("guard", zone.guards.iter_mut().map(|it| &mut it.name));
    number("critter", zone.critters.iter_mut().map(|it| &mut it.name));
    number("object", zone.objects.iter_mut().map(|it| &mut it.name));
    number("rail", zone.rails.iter_mut().map(|it| &mut it.name));
}

/// The node of a field such as `actions[0].range`, or the closest that the file has.
pub(super) fn field<'a>(node: &'a Node, path: &str) -> &'a Node {
    let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
    steps.fold(node, |node, step| {
        step.parse().map_or_else(|_| node.near(step), |index| node.near_item(index))
    })
}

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
    check.names(node.near("guards"), "guard", zone.guards.iter().map(|it| Some(it.name)));
    for (guard, node) in each(&zone.guards, node.near("guards")) {
        for flaw in guard.flaws() {
            check
                .fault(field(node, &flaw.field), format!("guard {:?}: {}", guard.name, flaw.cause));
        }
        stands(check, guard.name, guard.position, node.near("position"), "from there");
        for (stop, node) in each(&guard.patrol, node.near("patrol")) {
            stands(check, guard.name, stop.at, node, "there");
        }
    }
    let guards: BTreeSet<_> = zone.guards.iter().map(|guard| guard.name).collect();
    check.names(node.near("critters"), "critter", zone.critters.iter().map(|it| Some(it.name)));
    for (critter, node) in each(&zone.critters, node.near("critters")) {
        for flaw in critter.flaws() {
            check.fault(
                field(node, &flaw.field),
                format!("critter {:?}: {}", critter.name, flaw.cause),
            );
        }
        if guards.contains(&critter.name) {
            check.fault(node.near("name"), format!("a guard is also named {:?}", critter.name));
        }
        stands(check, critter.name, critter.position, node.near("position"), "from there");
    }
}

fn rails(zone: &Zone, list: &Node, check: &mut Check) {
    check.names(list, "rail", zone.rails.iter().map(|rail| Some(rail.name)));
    for (rail, node) in each(&zone.rails, list) {
        if rail.points.iter().all(|point| check.point(node, "points", point.as_ref())) {
            for flaw in rail.spline().err().into_iter().flatten() {
                check.fault(node.near(flaw.field()), format!("rail {:?}: {flaw}", rail.name));
            }
        }
    }
}

fn hints(level: &Level, zone: &Zone, plan: &Plan, list: &Node, check: &mut Check) {
    for (hint, node) in each(&zone.hints, list) {
        for flaw in hint.flaws() {
            check.fault(field(node, &flaw.field), flaw.cause);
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
            check.unknown(field(node, "unless.gate"), "gate", gate, known);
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
    let view = View::new(&crate::wiring::rails::setup(level));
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
