//! Warns of platforms and goals that a player can't get to.

use std::collections::BTreeSet;

use sixfold_core::{Hex, Location, Name, Vec3, Vec3Swizzles};
use sixfold_document::{Check, Node, each};
use sixfold_smart_objects::{Effect, View};
use sixfold_zones::Layout;

use super::Level;

/// Each round opens the gates that the last one found the keys to. After this many, all that have
/// a key are opened, which keeps a long chain of them quick to check.
const MOST_ROUNDS: usize = 16;
/// How far beyond a platform's edge something can still be used, in metres.
const ARM: f32 = 0.9;

pub(super) fn check(level: &Level, root: &Node, check: &mut Check) {
    let objects = View::new(&level.objects());
    let reached = explore(level, &objects);
    for (zone, node) in
        each(level.zones(), root.near("zones")).filter(|it| it.0.name != level.menu())
    {
        let platforms = each(&zone.platforms, node.near("platforms"));
        let mut cut_off =
            platforms.filter(|it| !reached.contains(&Location::new(zone.name, it.0.at)));
        if let Some((first, node)) = cut_off.next() {
            let others = match cut_off.count() {
                0 => String::new(),
                more => format!(", nor can {more} more of its platforms"),
            };
            let first = Location::new(zone.name, first.at);
            check.warn(
                node,
                format!("platform {first} can't be reached by portal, bridge or rail{others}"),
            );
        }
        for (_, goal) in objects
            .goals()
            .filter(|(name, at)| *name == zone.name && !within_reach(*name, *at, &reached))
        {
            check.warn(
                node.near("objects"),
                format!("the goal at {goal} in zone {:?} can't be reached", zone.name),
            );
        }
    }
}

/// Every platform that can be reached by a player who opens each gate that they can.
fn explore(level: &Level, objects: &View) -> BTreeSet<Location> {
    let mut layout = Layout::new(&level.plans);
    let mut opened = opened_by_logic(level);
    layout.set_gates(|zone, gate| gate.open || opened.contains(&(zone, gate.name)));
    let mut round = 0;
    loop {
        round += 1;
        let reached = layout.reachable(level.start(), level.links());
        let found = objects
            .keys()
            .filter(|(zone, at, _)| round >= MOST_ROUNDS || within_reach(*zone, *at, &reached));
        let known = opened.len();
        opened.extend(found.map(|(zone, _, gate)| (zone, gate)));
        if opened.len() == known {
            return reached;
        }
        layout.set_gates(|zone, gate| gate.open || opened.contains(&(zone, gate.name)));
    }
}

/// The gates that follow a condition, or that a trigger, a plate or an `object` effect may work.
/// Whether the player can bring that about is not looked into.
fn opened_by_logic(level: &Level) -> BTreeSet<(Name, Name)> {
    let mut gates = BTreeSet::new();
    for ((zone, plan), (_, triggers)) in level.planned().zip(level.triggers()) {
        let followers = zone.gates.iter().zip(&plan.gates).filter(|it| it.0.open_while.is_some());
        gates.extend(followers.map(|(_, gate)| (zone.name, gate.name)));
        let lists = triggers.iter().flat_map(|it| [&it.then, &it.otherwise]);
        let of_actions =
            zone.objects.iter().flat_map(|it| &it.actions).flat_map(|it| Effect::walk(&it.effects));
        let mut targeting = BTreeSet::new();
        for (object, effect) in
            lists.flat_map(|it| Effect::walk(it)).chain(of_actions.filter(|it| it.0.is_some()))
        {
            if let Effect::Gate(change) = effect {
                gates.extend(change.name.map(|gate| (zone.name, gate)));
                targeting.extend(object.filter(|_| change.name.is_none()));
            }
        }
        let targets = zone.objects.iter().filter(|it| targeting.contains(&it.name));
        gates.extend(targets.filter_map(|it| Some((zone.name, it.target?))));
    }
    gates
}

fn within_reach(zone: Name, at: Vec3, reached: &BTreeSet<Location>) -> bool {
    let cell = Hex::containing(at.xz());
    let mut near = cell
        .neighbours()
        .into_iter()
        .chain([cell])
        .filter(|it| Hex::overhang(at.xz() - it.centre()) < ARM);
    near.any(|cell| reached.contains(&Location::new(zone, cell)))
}
