//! Copies things as the text of a zone, and pastes such text.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};
use sixfold_core::{Hex, Vec2, Vec3};
use sixfold_document::JsonText;

use super::arranging::{Motion, cells_of, keep_to_cells, moved, place, with_riders};
use super::placing::taken_names;
use super::{Attempt, Edit, patched};
use crate::namer::Namer;
use crate::referent::Referent;
use crate::sketch::{Detail, Figure, Sketch};
use crate::thing::{Sort, Thing};
use crate::values::{cell, name, set_key};

/// What doesn't stand on a copied platform is written as if the ground were at 0.
pub(crate) fn copied(level: &Value, sketch: &Sketch, things: &BTreeSet<Thing>) -> String {
    let figures = with_riders(sketch, things);
    let cells = cells_of(figures.iter().copied());
    let mut texts = BTreeSet::new();
    figures.iter().for_each(|it| gather_texts(it.thing.of(level), &mut texts));
    let mut zone = Map::from_iter([("name".to_owned(), json!(sketch.name))]);
    for figure in figures {
        let mut value = figure.thing.of(level).clone();
        if figure.thing.sort > Sort::Bridge && figure.cell.is_none_or(|it| !cells.contains(&it)) {
            let is_carried = cells.contains(&Hex::containing(figure.foot()));
            let ground = if is_carried { 0.0 } else { sketch.ground.height(figure.foot()) };
            set_key(&mut value, "on", None);
            place(figure, &mut value, Motion::default(), Vec3::ZERO, -ground);
        }
        // Its number won't last, so one that the others name keeps that as its name.
        if let Some(name) = figure.name.filter(|name| texts.contains(name.as_str())) {
            value["name"] = json!(name);
        }
        let list = zone.entry(figure.thing.sort.list()).or_insert(json!([]));
        list.as_array_mut().into_iter().for_each(|list| list.push(value.clone()));
    }
    Value::from(zone).to_string()
}

fn gather_texts<'a>(value: &'a Value, texts: &mut BTreeSet<&'a str>) {
    match value {
        Value::String(text) => drop(texts.insert(text)),
        Value::Array(list) => list.iter().for_each(|it| gather_texts(it, texts)),
        Value::Object(table) => table.values().for_each(|it| gather_texts(it, texts)),
        _ => {}
    }
}

/// With its middle at a point, as near as `snap` and the cells allow. Each thing gets a name of its
/// own, and wires among them are kept. Where there is a platform or a bridge already, that one stays.
pub(crate) fn pasted(
    level: &Value,
    into: &Sketch,
    text: &str,
    at: Vec2,
    snap: fn(Vec2) -> Vec2,
) -> Attempt {
    let nothing = || "There is nothing to paste.".to_owned();
    let zone = JsonText::new("the clipboard", text.as_bytes()).map_err(|_| nothing())?.value();
    let piece = json!({ "zones": [zone] });
    let sketch = Sketch::of(&piece, 0);
    let things = BTreeSet::from_iter(sketch.figures().map(|it| it.thing));
    let shift = at - middle(sketch.figures()).ok_or_else(nothing)?;
    let shift = if keep_to_cells(&things) { Hex::containing(shift).centre() } else { snap(shift) };

    let mut arrival = moved(&piece, &sketch, &things, Motion::by(shift))?;
    let mut namer = Namer::avoiding(taken_names(level, into.zone));
    let named = arrival.set.values_mut().filter_map(|value| Some((name(&value["name"])?, value)));
    // Those that can keep their names do so first.
    for (old, value) in Vec::from_iter(named.filter(|(name, _)| !namer.take(*name))) {
        value["name"] = json!(namer.name(old.as_str()));
    }
    arrival.renamings.add(Referent::Zone, 0, &json!(sketch.name), json!(into.name));
    let piece =
        patched(&piece, &inward(&sketch, arrival.patch(&piece), &piece)).ok_or_else(nothing)?;

    let (sketch, mut edit) = (Sketch::of(&piece, 0), Edit::default());
    for figure in sketch.figures() {
        let mut value = figure.thing.of(&piece).clone();
        match (&figure.detail, figure.cell) {
            (Detail::Platform { .. }, Some(cell)) if into.has(cell) => continue,
            (Detail::Bridge { direction, .. }, Some(cell)) if into.has_bridge(cell, *direction) => {
                continue;
            }
            (_, None) if !sketch.has(Hex::containing(figure.foot())) => {
                place(
                    figure,
                    &mut value,
                    Motion::default(),
                    Vec3::ZERO,
                    into.ground.height(figure.foot()),
                );
            }
            _ => {}
        }
        edit.add(level, into.zone, figure.thing.sort, value);
    }
    Ok(edit)
}

/// A place in the zone that was copied from is in the new zone only if its platform came along.
fn inward(sketch: &Sketch, mut patch: Vec<Value>, piece: &Value) -> Vec<Value> {
    patch.retain(|operation| {
        let place =
            operation["path"].as_str().and_then(|path| piece.pointer(path.strip_suffix("/zone")?));
        place.is_none_or(|it| cell(&it["platform"]).is_some_and(|it| sketch.has(it)))
    });
    patch
}

/// Of the box round where some things stand.
pub(crate) fn middle<'a>(figures: impl Iterator<Item = &'a Figure>) -> Option<Vec2> {
    let boxes = figures.map(|it| (it.foot(), it.foot()));
    let (low, high) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some(low.midpoint(high))
}
