//! What a designer means, as a patch. Nothing here changes a draft.

pub(crate) mod arranging;
pub(crate) mod clipboard;
pub(crate) mod keys;
pub(crate) mod placing;
pub(crate) mod shaping;
mod uses;
pub(crate) mod wiring;
pub(crate) mod zones;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::referent::Referent;
use crate::thing::{Sort, Thing};
use crate::values::{name, within};
use uses::Renamings;

/// An edit, or why there is none, in words for the designer.
pub(crate) type Attempt = Result<Edit, String>;

/// One step to undo. Things are known by where they are before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Edit {
    /// One past the end of its list is added to it.
    set: BTreeMap<Thing, Value>,
    removed: BTreeSet<Thing>,
    /// What changes outside the things.
    operations: Vec<Value>,
    /// Those of things are worked out, and needn't be here.
    renamings: Renamings,
    /// What goes after all else, such as a zone.
    dropped: Option<String>,
}

impl Edit {
    pub(crate) fn setting(thing: Thing, value: Value) -> Self {
        Self { set: [(thing, value)].into(), ..Self::default() }
    }

    pub(crate) fn adding(level: &Value, zone: usize, sort: Sort, value: Value) -> Self {
        let mut edit = Self::default();
        edit.add(level, zone, sort, value);
        edit
    }

    fn add(&mut self, level: &Value, zone: usize, sort: Sort, value: Value) {
        let end = Thing { zone, sort, index: Thing::all(level, zone, sort).len() };
        let last = self.set.range(end..Thing { index: usize::MAX, ..end }).next_back();
        let index = last.map_or(end.index, |(thing, _)| thing.index + 1);
        self.set.insert(Thing { index, ..end }, value);
    }

    /// Adds to a list, or under a key to a table, which it makes if need be. Once for each.
    fn put(&mut self, level: &Value, into: &str, key: Option<&str>, value: Value) {
        self.operations.push(match (level.pointer(into), key) {
            (None | Some(Value::Null), None) => add(into, json!([value])),
            (None | Some(Value::Null), Some(key)) => add(into, json!({ key: value })),
            (_, key) => add(&within(into, key.unwrap_or("-")), value),
        });
    }

    /// The things that it sets, and with no value those that it removes.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (Thing, Option<&Value>)> {
        let set = self.set.iter().map(|(thing, value)| (*thing, Some(value)));
        set.chain(self.removed.iter().map(|thing| (*thing, None)))
    }

    pub(crate) fn added(&self, level: &Value) -> impl Iterator<Item = Thing> {
        self.set.keys().copied().filter(|thing| thing.of(level).is_null())
    }

    /// The operations that make it, and that keep each use of a name or a cell with what it meant.
    pub(crate) fn patch(&self, level: &Value) -> Vec<Value> {
        let mut patch = Vec::new();
        for (thing, value) in self.set.iter().filter(|(thing, value)| thing.of(level) != *value) {
            let list = format!("/zones/{}/{}", thing.zone, thing.sort.list());
            patch.push(match level.pointer(&list) {
                None | Some(Value::Null) if thing.index == 0 => add(&list, json!([value])),
                _ if thing.of(level).is_null() => add(&within(&list, "-"), value.clone()),
                _ => json!({ "op": "replace", "path": thing.pointer(), "value": value }),
            });
        }
        patch.extend(self.operations.iter().cloned());
        patch.extend(self.all_renamings(level).follow(level, &patch));
        let removed = self.removed.iter().rev().map(|it| it.pointer()).chain(self.dropped.clone());
        patch.extend(removed.map(|path| json!({ "op": "remove", "path": path })));
        patch
    }

    fn all_renamings(&self, level: &Value) -> Renamings {
        let mut renamings = self.renamings.clone();
        let lists = BTreeSet::from_iter(self.changes().map(|(thing, _)| (thing.zone, thing.sort)));
        for (zone, sort) in lists {
            let mut rename =
                |old: &Value, new| renamings.add(Referent::Thing(sort), zone, old, new);
            let mut index = 0;
            for (thing, old) in Thing::all(level, zone, sort) {
                let (was, new) = (thing.name(old), self.set.get(&thing).unwrap_or(old));
                if self.removed.contains(&thing) {
                    // The next one may take its number, and mustn't take its wires with that.
                    let numbered = was.filter(|_| name(&old["name"]).is_none());
                    numbered.inspect(|was| rename(&json!(was), json!(format!("deleted {was}"))));
                    continue;
                }
                let is = Thing { index, ..thing }.name(new);
                if let Some(was) = was.filter(|was| Some(*was) != is) {
                    rename(&json!(was), is.map_or_else(|| new["at"].clone(), |is| json!(is)));
                }
                if old["at"] != new["at"] {
                    rename(&old["at"], new["at"].clone());
                }
                index += 1;
            }
        }
        renamings
    }
}

fn add(path: &str, value: Value) -> Value {
    json!({ "op": "add", "path": path, "value": value })
}

/// A value after some operations, if they apply.
fn patched(value: &Value, operations: &[Value]) -> Option<Value> {
    let patch: json_patch::Patch = serde_json::from_value(operations.into()).ok()?;
    let mut value = value.clone();
    json_patch::patch(&mut value, &patch).is_ok().then_some(value)
}
