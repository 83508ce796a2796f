//! Reads and writes a level's plain values. Any of them may be missing or of the wrong type.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sixfold_core::{Hex, Name, Vec2};
use sixfold_document::Node;

/// As a level's limits have them. Whatever lies further out is a fault, and isn't drawn.
pub(crate) const EXTENT: f32 = 10_000.0;
const FURTHEST_CELL: f32 = 3000.0;

pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn name(value: &Value) -> Option<Name> {
    value.as_str().filter(|text| !text.is_empty()).map(Name::new)
}

pub(crate) fn real(value: &Value) -> Option<f32> {
    value.as_f64().map(|it| it as f32).filter(|it| it.abs() <= EXTENT)
}

/// The x and z of `[x, z]` or `[x, y, z]`.
pub(crate) fn point(value: &Value) -> Option<Vec2> {
    let ([x, z] | [x, _, z]) = items(value) else { return None };
    Some(Vec2::new(real(x)?, real(z)?))
}

pub(crate) fn cell(value: &Value) -> Option<Hex> {
    let whole = |it| real(it).filter(|it| it.fract() == 0.0 && it.abs() <= FURTHEST_CELL);
    let [q, r] = items(value) else { return None };
    Some(Hex::new(whole(q)? as i32, whole(r)? as i32))
}

/// As the game would read it.
pub(crate) fn decode<T: DeserializeOwned>(value: &Value) -> Option<T> {
    Node::json("a value", value.to_string().as_bytes()).ok()?.decode().ok()
}

/// To the millimetre, and without a fraction if it is whole.
pub(crate) fn number(value: f32) -> Value {
    exact((f64::from(value) * 1000.0).round() / 1000.0)
}

/// Without a fraction if it is whole.
pub(crate) fn exact(value: f64) -> Value {
    if value == value as i64 as f64 { json!(value as i64) } else { json!(value) }
}

pub(crate) fn flat(point: Vec2) -> Value {
    json!([number(point.x), number(point.y)])
}

pub(crate) fn raised(point: Vec2, y: f32) -> Value {
    json!([number(point.x), number(y), number(point.y)])
}

/// Leaves a number alone that is right to the millimetre, so that it keeps its digits.
pub(crate) fn set_number(slot: &mut Value, value: f32) {
    if real(slot).is_none_or(|old| (old - value).abs() > 0.0005) {
        *slot = number(value);
    }
}

/// Sets the x and z of `[x, z]` or `[x, y, z]`, and raises the y.
pub(crate) fn set_point(slot: &mut Value, to: Vec2, rise: f32) {
    let Some([x, between @ .., z]) = slot.as_array_mut().map(Vec::as_mut_slice) else { return };
    set_number(x, to.x);
    set_number(z, to.y);
    between.iter_mut().for_each(|y| add_to(y, rise));
}

pub(crate) fn add_to(slot: &mut Value, more: f32) {
    real(slot).inspect(|old| set_number(slot, old + more));
}

/// Sets a key of a table, or removes it.
pub(crate) fn set_key(table: &mut Value, key: &str, value: Option<Value>) {
    let Some(table) = table.as_object_mut() else { return };
    match value {
        Some(value) => table.insert(key.to_owned(), value),
        None => table.shift_remove(key),
    };
}

/// The JSON Pointer of a key within another.
pub(crate) fn within(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", json_patch::jsonptr::Token::new(key).encoded())
}
