//! Adds, removes and links zones.

use serde_json::{Value, json};
use sixfold_core::{Direction, Hex, Location, Vec2};

use super::arranging::bridges;
use super::{Attempt, Edit, add};
use crate::namer::Namer;
use crate::referent::Referent;
use crate::sketch::Sketch;
use crate::thing::Sort;
use crate::values::{items, name};

/// A press this far from a platform's middle chooses the edge that it is near, in metres.
const NEAR_AN_EDGE: f32 = 0.55;

pub(crate) fn added(level: &Value) -> Edit {
    let (taken, mut edit) = (Referent::Zone.names(level, 0), Edit::default());
    let name = Namer::avoiding(taken).name("room");
    edit.put(level, "/zones", None, json!({ "name": name, "platforms": [{ "at": [0, 0] }] }));
    edit
}

/// The bridges that lead into it go too.
pub(crate) fn removed(level: &Value, zone: usize) -> Attempt {
    if items(&level["zones"]).len() < 2 {
        return Err("A level needs a zone.".to_owned());
    }
    let leads_in = |to: &Value| name(&to["zone"]) == name(&level["zones"][zone]["name"]);
    let mut edit = Edit { dropped: Some(format!("/zones/{zone}")), ..Edit::default() };
    edit.removed.extend(bridges(level, leads_in));
    if leads_in(&level["start"]) {
        edit.operations.push(json!({ "op": "remove", "path": "/start" }));
    }
    Ok(edit)
}

pub(crate) fn started_at(start: Location) -> Edit {
    Edit { operations: vec![add("/start", json!(start))], ..Edit::default() }
}

/// A bridge each way between the platforms under two points, each in its zone. A player who crosses
/// goes on in the same direction, so the two bridges are on opposite edges.
pub(crate) fn linked(level: &Value, ends: [(usize, Vec2); 2]) -> Attempt {
    let [here, there] = ends.map(|(zone, _)| Sketch::of(level, zone));
    let [from, to] = ends.map(|(_, point)| Hex::containing(point));
    if !here.has(from) || !there.has(to) || (here.zone, from) == (there.zone, to) {
        return Err("A link joins two platforms.".to_owned());
    }
    let pointed = |point: Vec2, cell: Hex| {
        let offset = point - cell.centre();
        (offset.length() > NEAR_AN_EDGE).then(|| Direction::nearest(offset))
    };
    let is_free =
        |it: &Direction| !here.has_bridge(from, *it) && !there.has_bridge(to, it.opposite());
    // A bridge takes the place of whatever way its edge had.
    let ways_lost = |it: &Direction| {
        let ways = [here.way(from, *it), there.way(to, it.opposite())];
        ways.iter().filter(|way| way.destination().is_some()).count()
    };
    let direction = pointed(ends[0].1, from).or(pointed(ends[1].1, to).map(Direction::opposite));
    let direction =
        direction.or_else(|| Direction::ALL.into_iter().filter(is_free).min_by_key(ways_lost));
    let direction = direction
        .filter(is_free)
        .ok_or("That edge, or the one that faces it, has a bridge already.")?;
    let mut edit = Edit::default();
    for (zone, from, direction, to) in [
        (here.zone, from, direction, Location::new(there.name, to)),
        (there.zone, to, direction.opposite(), Location::new(here.name, from)),
    ] {
        edit.add(
            level,
            zone,
            Sort::Bridge,
            json!({ "from": from, "direction": direction, "to": to }),
        );
    }
    Ok(edit)
}
