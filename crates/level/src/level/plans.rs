//! Checks a zone's platforms, walls, gates and bridges, and makes its plan.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Condition, Floor, Hex, Location, Name, Wall, Whole};
use sixfold_document::{Check, Node, each};
use sixfold_zones::{Bridge, Gate, Plan};

use super::check::{CheckLevel, EXTENT};
use crate::{WallSpec, Zone};

/// Keeps every platform within [`EXTENT`].
const FURTHEST_CELL: i32 = 3000;

pub(super) fn plan(
    zone: &Zone,
    variables: &BTreeMap<Name, Whole>,
    node: &Node,
    check: &mut Check,
) -> Plan {
    let mut plan = Plan::new(zone.name, platforms(zone, node, check));
    let walls = each(&zone.walls, node.near("walls"));
    let walls: Vec<_> = walls.map(|(spec, node)| wall(*spec, node, &plan.floor, check)).collect();
    plan.walls = walls.into();

    for (number, (spec, node)) in (1..).zip(each(&zone.gates, node.near("gates"))) {
        let name = spec.name.unwrap_or_else(|| Name::new(&format!("gate {number}")));
        let wall = wall(spec.wall(), node, &plan.floor, check);
        plan.gates.push(Gate::new(
            name,
            wall,
            spec.open || spec.open_while.is_some_and(|it| holds_at_first(it, variables)),
        ));
    }
    check.names(node.near("gates"), "gate", plan.gates.iter().map(|gate| Some(gate.name)));

    let mut edges = BTreeSet::new();
    for (spec, node) in each(&zone.bridges, node.near("bridges")) {
        let (from, direction) = (spec.from, spec.direction);
        if plan.floor.height(from).is_none() {
            check.fault(
                node.near("from"),
                format!("zone {:?} has no platform at {from}", zone.name),
            );
        } else if !edges.insert((from, direction)) {
            check.fault(node, format!("the {direction} edge of {from} has a bridge already"));
        }
        plan.bridges.push(Bridge::new(from, direction, spec.to));
    }
    plan
}

/// Whether a condition is sure to hold in a new game, as far as that is known before play.
fn holds_at_first(condition: Condition, variables: &BTreeMap<Name, Whole>) -> bool {
    let value = |name| variables.get(&name).map_or(0, |it| it.0);
    condition.sensed().all(|it| matches!(it, Condition::Alarm(_) | Condition::Holding(_)))
        && condition.holds(&value, &|_| false)
}

fn platforms(zone: &Zone, node: &Node, check: &mut Check) -> Vec<(Hex, f32)> {
    if zone.platforms.is_empty() {
        check.fault(node.near("platforms"), format!("zone {:?} needs a platform", zone.name));
    }
    let mut cells = BTreeSet::new();
    for (platform, node) in each(&zone.platforms, node.near("platforms")) {
        let near = |value| check.within(node, "at", value, -FURTHEST_CELL..=FURTHEST_CELL);
        if [platform.at.q, platform.at.r].into_iter().all(near) && !cells.insert(platform.at) {
            check.fault(node.near("at"), format!("there is a platform at {} already", platform.at));
        }
        check.point(node, "height", &[platform.height]);
    }
    zone.platforms.iter().map(|platform| (platform.at, platform.height)).collect()
}

fn wall(spec: WallSpec, node: &Node, floor: &Floor, check: &mut Check) -> Wall {
    let WallSpec { from, to, height, base, .. } = spec;
    if check.point(node, "from", from.as_ref())
        && check.point(node, "to", to.as_ref())
        && from == to
    {
        check.fault(node, "\"from\" and \"to\" are the same point, so this has no length");
    }
    check.within(node, "height", height, 0.001..=EXTENT);
    check.point(node, "base", base.as_slice());
    spec.standing_on(floor)
}

/// A location that a level names must exist.
pub(super) fn check_location(location: Location, node: &Node, plans: &[Plan], check: &mut Check) {
    let Location { zone, platform } = location;
    match plans.iter().find(|plan| plan.name == zone) {
        None => check.unknown(node.near("zone"), "zone", zone, plans.iter().map(|it| it.name)),
        Some(plan) if plan.floor.height(platform).is_none() => {
            check.fault(
                node.near("platform"),
                format!("zone {zone:?} has no platform at {platform}"),
            );
        }
        Some(_) => {}
    }
}
