//! Things that are placed from a platform. Each is moved here, once, and all that follows deals in
//! the zone's own coordinates.

use std::collections::BTreeMap;

use sixfold_core::{Anchor, Name, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_document::{Check, Node};

use super::check::CheckLevel;
use crate::Zone;

pub(super) fn resolve(zone: &mut Zone, node: &Node, check: &mut Check) {
    let (name, platforms) = (zone.name, &zone.platforms);
    let index = std::cell::LazyCell::new(|| {
        let mut named = BTreeMap::<Name, Vec<_>>::new();
        platforms.iter().for_each(|it| {
            it.name.into_iter().for_each(|name| named.entry(name).or_default().push(it.at))
        });
        (named, BTreeMap::from_iter(platforms.iter().map(|it| (it.at, it.height))))
    });
    // The middle of the top of the platform that item `at` of a list is on.
    let mut origin = |list: &str, at: usize, on: &mut Option<Anchor>| -> Option<Vec3> {
        let (anchor, node) = (on.take()?, node.near(list).near_item(at).near("on"));
        let (named, heights) = &*index;
        let cell = match anchor {
            Anchor::Cell(cell) => cell,
            Anchor::Named(wanted) => match named.get(&wanted).map(Vec::as_slice) {
                Some(&[cell]) => cell,
                Some(_) => {
                    check.fault(node, format!("more than one platform is named {wanted:?}"));
                    return None;
                }
                None => {
                    check.unknown(node, "platform", wanted, named.keys().copied());
                    return None;
                }
            },
            _ => return None,
        };
        if !heights.contains_key(&cell) {
            check.fault(node, format!("zone {name:?} has no platform at {cell}"));
        }
        Some(lift(cell.centre(), *heights.get(&cell)?))
    };
    let wall = |by: Vec3, from: &mut Vec2, to: &mut Vec2, base: &mut Option<f32>| {
        (*from, *to, *base) = (*from + by.xz(), *to + by.xz(), Some(base.unwrap_or(0.0) + by.y));
    };
    for (at, it) in zone.walls.iter_mut().enumerate() {
        origin("walls", at, &mut it.on)
            .inspect(|by| wall(*by, &mut it.from, &mut it.to, &mut it.base));
    }
    for (at, it) in zone.gates.iter_mut().enumerate() {
        origin("gates", at, &mut it.on)
            .inspect(|by| wall(*by, &mut it.from, &mut it.to, &mut it.base));
    }
    for (at, it) in zone.guards.iter_mut().enumerate() {
        let Some(by) = origin("guards", at, &mut it.on) else { continue };
        it.position += by.xz();
        it.patrol.iter_mut().for_each(|stop| stop.at += by.xz());
        it.runs_to.iter_mut().for_each(|place| *place += by.xz());
    }
    for (at, it) in zone.critters.iter_mut().enumerate() {
        origin("critters", at, &mut it.on).inspect(|by| it.position += by.xz());
    }
    for (at, it) in zone.objects.iter_mut().enumerate() {
        origin("objects", at, &mut it.on).inspect(|by| it.position += *by);
    }
    for (at, it) in zone.rails.iter_mut().enumerate() {
        origin("rails", at, &mut it.on)
            .inspect(|by| it.points.iter_mut().for_each(|point| *point += *by));
    }
}
