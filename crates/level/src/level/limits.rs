//! How large a level may be. These checks come first, since all the others take time and memory in
//! proportion.

use sixfold_document::{Check, Faults, Node, each};
use sixfold_smart_objects::{Action, Effect, Kind, Kinds, Object, Part};

use super::{Level, LevelFile};

const IN_A_LEVEL: [(&str, usize); 5] =
    [("zones", 1000), ("kinds", 1000), ("sounds", 256), ("variables", 1000), ("timeless", 1000)];
const IN_A_ZONE: [(&str, usize); 8] = [
    ("platforms", 200_000),
    ("walls", 50_000),
    ("gates", 1000),
    ("bridges", 10_000),
    ("objects", 200_000),
    ("rails", 2000),
    ("hints", 10_000),
    ("triggers", 2000),
];
const LONGEST_NAME: usize = 200;
/// The keys under which text is not a name.
const FREE_TEXT: [&str; 6] = ["about", "$schema", "sounds", "custom", "say", "text"];

/// The parts, motions, actions and effects of one kind or object.
const MOST_PIECES: usize = 1000;
/// Of all objects together, each with those of its kind.
const MOST_PIECES_IN_ALL: usize = 5_000_000;
/// The conditions that are watched in all zones together, and all that they are made of.
const MOST_TERMS: usize = 100_000;
/// In a zone. In a heap, each touches every other.
const MOST_LOOSE: usize = 1000;
/// Of all rails together. A curve is kept as up to a thousand straight pieces.
const MOST_RAIL_POINTS: usize = 30_000;
/// Of all rails together, from point to point, in metres.
const LONGEST_RAILS: usize = 100_000;

/// What can be counted before the level is decoded.
pub(super) fn of_text(root: &Node) -> Result<(), Faults> {
    let mut check = Check::default();
    IN_A_LEVEL.into_iter().for_each(|(key, most)| check.at_most(root, key, most));
    for zone in root.near("zones").items() {
        let agents = sixfold_agents::Kind::ALL.iter().map(|kind| (kind.key, kind.most));
        IN_A_ZONE.into_iter().chain(agents).for_each(|(key, most)| check.at_most(zone, key, most));
    }
    root.near("sounds").entries().for_each(|(name, node)| check_name(name, node, &mut check));
    check_names(root, &mut check);
    check.faults.or_value(Some(()))
}

fn check_names(node: &Node, check: &mut Check) {
    check_name(node.as_str().unwrap_or_default(), node, check);
    node.items().iter().for_each(|item| check_names(item, check));
    for (key, value) in node.entries().filter(|(key, _)| !FREE_TEXT.contains(key)) {
        check_name(key, value, check);
        check_names(value, check);
    }
}

fn check_name(name: &str, node: &Node, check: &mut Check) {
    if name.chars().nth(LONGEST_NAME).is_some() {
        check.fault(node, format!("this name is over the limit of {LONGEST_NAME} characters"));
    }
}

/// What grows beyond its text when it is played. Returns whether all is within the limits.
pub(super) fn of_contents(file: &LevelFile, root: &Node, check: &mut Check) -> bool {
    let mut within = true;
    let mut limit = |node: &Node, what: &str, count: usize, most: usize| {
        if count > most {
            check.fault(node, format!("{count} {what}; the limit is {most}"));
        }
        within &= count <= most;
        within
    };
    const PIECES: &str = "parts, motions, actions and effects";
    let (own, in_all) = (format!("{PIECES} are here"), format!("{PIECES} are in all objects"));
    for (kind, node) in each(&file.kinds, root.near("kinds")) {
        limit(node, &own, kind_pieces(kind), MOST_PIECES);
    }
    let (kinds, zones, mut pieces) = (Kinds::new(&file.kinds), root.near("zones"), 0);
    for (zone, node) in each(&file.zones, zones) {
        let (list, mut loose) = (node.near("objects"), 0);
        for (object, node) in each(&zone.objects, list) {
            if limit(node, &own, object_pieces(object), MOST_PIECES) {
                let kind = object.kind.and_then(|name| kinds.get(name));
                pieces += object_pieces(object) + kind.map_or(0, |kind| kind_pieces(kind));
                loose += usize::from(kind.is_some_and(|kind| kind.body.is_some()));
            }
        }
        for (trigger, node) in each(&zone.triggers, node.near("triggers")) {
            let count =
                trigger.when.terms().count() + effects(&trigger.then) + effects(&trigger.otherwise);
            limit(node, "conditions and effects are here", count, MOST_PIECES);
        }
        limit(list, "loose objects are here", loose, MOST_LOOSE);
    }
    limit(zones, &in_all, pieces, MOST_PIECES_IN_ALL);

    let rails = || file.zones.iter().flat_map(|zone| &zone.rails).map(|rail| &rail.points);
    limit(zones, "points are in all rails", rails().map(Vec::len).sum(), MOST_RAIL_POINTS);
    let legs = rails().flat_map(|points| points.windows(2)).map(|leg| leg[0].distance(leg[1]));
    limit(zones, "metres are in all rails", legs.sum::<f32>() as usize, LONGEST_RAILS)
}

/// What is watched, once the level's names have been checked. Returns whether it is within the limit.
pub(super) fn of_logic(level: &Level, root: &Node, check: &mut Check) -> bool {
    let terms =
        level.watches().flat_map(|(_, watches)| watches).flat_map(|it| it.condition.terms());
    let within = terms.take(MOST_TERMS + 1).count() <= MOST_TERMS;
    if !within {
        let cause = format!("the conditions of all zones are over the limit of {MOST_TERMS}");
        check.fault(root.near("zones"), cause);
    }
    within
}

fn kind_pieces(kind: &Kind) -> usize {
    let motions = kind.idle.len() + kind.enter.len();
    let own = [&kind.start, &kind.press, &kind.release, &kind.crash].map(|list| effects(list));
    let lit = kind.light.as_ref().map_or(0, |light| light.stages.len());
    parts(&kind.shape) + motions + own.iter().sum::<usize>() + lit + actions(&kind.actions)
}

fn object_pieces(object: &Object) -> usize {
    parts(&object.shape) + actions(&object.actions)
}

fn parts(list: &[Part]) -> usize {
    list.iter().map(|part| 1 + part.stages.len()).sum()
}

fn actions(list: &[Action]) -> usize {
    let lists = |it: &Action| {
        let terms = it.condition.map_or(0, |it| it.terms().count());
        terms + it.animation.len() + it.user_animation.len() + it.stages.len() + it.needs.len()
    };
    list.iter().map(|action| 1 + lists(action) + effects(&action.effects)).sum()
}

fn effects(list: &[Effect]) -> usize {
    let inner = |effect: &Effect| match effect {
        Effect::Custom(custom) => custom.with.len(),
        Effect::Set(values) | Effect::Add(values) | Effect::Multiply(values) => values.len(),
        Effect::Guard(orders) => orders.patrol.as_ref().map_or(0, Vec::len),
        _ => effects(effect.inner()),
    };
    list.len() + list.iter().map(inner).sum::<usize>()
}
