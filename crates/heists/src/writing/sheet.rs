//! A zone as it is being written.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};
use sixfold_core::{Direction, Heading, Hex, Vec2};

use crate::ground::{Corner, Edge};
use crate::plot::Plot;
use crate::theme::{self, Tint};

/// To the millimetre, so that the file is easy on the eye and walls still meet.
pub(crate) fn number(value: f32) -> Value {
    let thousandths = (f64::from(value) * 1000.0).round() as i64;
    match thousandths % 1000 {
        0 => (thousandths / 1000).into(),
        _ => (thousandths as f64 / 1000.0).into(),
    }
}

pub(super) fn flat(point: Vec2) -> Value {
    json!([number(point.x), number(point.y)])
}

pub(super) fn raised(point: Vec2, y: f32) -> Value {
    json!([number(point.x), number(y), number(point.y)])
}

pub(super) fn degrees(heading: Heading) -> Value {
    number(heading.degrees().round() % 360.0)
}

/// The keys of both.
pub(super) fn merged(mut table: Value, more: Value) -> Value {
    if let (Some(table), Value::Object(more)) = (table.as_object_mut(), more) {
        table.extend(more);
    }
    table
}

pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) plot: Plot,
    /// The variables and kinds that it needs the level to have.
    pub(crate) variables: BTreeSet<String>,
    pub(crate) kinds: BTreeMap<String, Value>,
    taken: BTreeSet<Corner>,
    keys: Map<String, Value>,
}

impl Sheet {
    pub(crate) fn new(name: &str, plot: Plot) -> Self {
        let (variables, kinds, taken, keys) = Default::default();
        Self { name: name.to_owned(), plot, variables, kinds, taken, keys }
    }

    pub(crate) fn set(&mut self, key: &str, value: Value) {
        self.keys.insert(key.to_owned(), value);
    }

    pub(super) fn add(&mut self, list: &str, item: Value) {
        let list = self.keys.entry(list).or_insert_with(|| json!([]));
        list.as_array_mut().into_iter().for_each(|list| list.push(item.clone()));
    }

    /// The name of one of the generator's own kinds, which the level will then have.
    pub(super) fn kind(&mut self, name: &str, tint: Option<Tint>) -> Option<String> {
        Some(self.define(theme::kind(name, tint)?))
    }

    pub(super) fn define(&mut self, kind: Value) -> String {
        let name = kind["name"].as_str().unwrap_or_default().to_owned();
        self.kinds.insert(name.clone(), kind);
        name
    }

    /// Takes the free corner of a platform that is most nearly that way from its centre.
    pub(super) fn corner(&mut self, cell: Hex, toward: Heading) -> Option<Corner> {
        let free = Corner::all(cell).into_iter().filter(|it| self.is_free(*it));
        let corner = free.min_by_key(|it| it.outward().turn_to(toward).abs().round() as u32)?;
        self.take(corner);
        Some(corner)
    }

    pub(super) fn is_free(&self, corner: Corner) -> bool {
        !self.taken.contains(&corner)
    }

    pub(super) fn take(&mut self, corner: Corner) {
        self.taken.insert(corner);
    }

    /// Adds an object in a corner, so far above the floor, facing the platform's centre.
    pub(super) fn stand(&mut self, corner: Corner, y: f32, object: Value) {
        self.take(corner);
        let (position, heading) = (raised(corner.offset(), y), corner.outward().turned(180.0));
        let place = json!({ "on": corner.0, "position": position, "heading": degrees(heading) });
        self.add("objects", merged(object, place));
    }

    pub(super) fn sign(&mut self, cell: Hex, toward: Heading, text: &str) -> Option<()> {
        let corner = self.corner(cell, toward)?;
        let kind = self.kind("notice", None)?;
        self.stand(corner, 0.0, json!({ "kind": kind, "text": text }));
        Some(())
    }

    /// The keys of a wall or a gate on an edge.
    pub(super) fn wall((cell, direction): Edge, height: f32) -> Value {
        let [from, to] = direction.corners().map(flat);
        json!({ "on": cell, "from": from, "to": to, "height": number(height), "base": 0 })
    }

    /// The way that a player who comes to a platform from its nearest neighbour is going.
    pub(super) fn onward(&self, cell: Hex) -> Option<Direction> {
        let leads = |it: &Direction| self.plot.ground.way((cell, *it)).is_some();
        Direction::ALL.into_iter().find(leads).map(Direction::opposite)
    }

    pub(crate) fn into_zone(self) -> Value {
        let ground = &self.plot.ground;
        let platforms =
            ground.heights.iter().map(|(at, y)| json!({ "at": at, "height": number(*y) }));
        let walls = ground.walls.iter().map(|(edge, height)| Self::wall(*edge, *height));
        let (platforms, walls) = (Value::from_iter(platforms), Value::from_iter(walls));
        let zone = merged(json!({ "name": self.name }), self.keys.into());
        merged(zone, json!({ "platforms": platforms, "walls": walls }))
    }
}
