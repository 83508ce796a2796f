//! Keeps each use of a name or a cell with the thing that it meant.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use sixfold_core::Name;

use crate::referent::Referent;
use crate::schema::Form;
use crate::thing::{Sort, Thing, zone_at, zone_named};
use crate::values::{cell, items, name, within};

/// What each thing is called from now on, by what it was called and by its zone.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Renamings(BTreeMap<(Referent, String), BTreeMap<usize, Value>>);

/// A place in a level that names something.
struct Use<'a> {
    pointer: &'a str,
    of: &'static [Referent],
    named: &'a Value,
    /// Whether the name is the last step of the pointer, and not the value there.
    is_key: bool,
}

impl Renamings {
    /// The zone matters only for a zone's things.
    pub(super) fn add(&mut self, what: Referent, zone: usize, old: &Value, new: Value) {
        if let Some(old) = spelling(what, old) {
            self.0.entry((what, old)).or_default().insert(zone, new);
        }
    }

    /// The operations to come after a patch that moves nothing. A use that it has changed stays so.
    pub(super) fn follow(&self, level: &Value, patch: &[Value]) -> Vec<Value> {
        let mut operations = Vec::new();
        if self.0.is_empty() {
            return operations;
        }
        let after = std::cell::LazyCell::new(|| super::patched(level, patch).unwrap_or_default());
        let mut census = Census { level, names: BTreeMap::new() };
        walk(Form::level(), level, &mut String::new(), &[], &mut |found| {
            let Some(new) = self.new_name(&found, &mut census) else { return };
            let (path, table) = (found.pointer, parent(found.pointer));
            match new.as_str() {
                _ if after.pointer(path) != level.pointer(path) => {}
                Some(key) if found.is_key => {
                    operations
                        .push(json!({ "op": "move", "from": path, "path": within(table, key) }));
                }
                _ => operations.push(json!({ "op": "replace", "path": path, "value": new })),
            }
        });
        operations
    }

    fn new_name(&self, found: &Use<'_>, census: &mut Census<'_>) -> Option<&Value> {
        let renamed = |(rank, what): (usize, &Referent)| {
            Some((rank, *what, self.0.get(&(*what, spelling(*what, found.named)?))?))
        };
        found.of.iter().enumerate().filter_map(renamed).find_map(|(rank, what, by_zone)| {
            let Referent::Thing(sort) = what else { return by_zone.values().next() };
            let is_meant = |(home, _): &(&usize, &Value)| census.means(found, rank, sort, **home);
            by_zone.iter().find(is_meant).map(|(_, new)| new)
        })
    }
}

/// The same for all ways to write one name or cell.
fn spelling(what: Referent, named: &Value) -> Option<String> {
    match (what, name(named)) {
        (Referent::Kind | Referent::Sound, Some(name)) => Some(name.as_str().to_lowercase()),
        (_, Some(name)) => Some(format!("{name:?}")),
        (_, None) => cell(named).map(|cell| cell.to_string()),
    }
}

fn parent(pointer: &str) -> &str {
    pointer.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// What the zones have, looked up as it is needed.
struct Census<'a> {
    level: &'a Value,
    names: BTreeMap<(Referent, usize), BTreeSet<String>>,
}

impl Census<'_> {
    fn has(&mut self, what: Referent, zone: usize, named: &Value) -> bool {
        let level = self.level;
        let all = self.names.entry((what, zone)).or_insert_with(|| {
            let names = what.names(level, zone).into_iter().map(|it| json!(it));
            let platforms = Thing::all(level, zone, Sort::Platform);
            let cells = platforms
                .filter(|it| what == Referent::Thing(it.0.sort))
                .map(|it| it.1["at"].clone());
            names.chain(cells).filter_map(|it| spelling(what, &it)).collect()
        });
        spelling(what, named).is_some_and(|it| all.contains(&it))
    }

    /// Whether a use means the thing that the zone `home` has. `rank` is its place in [`Use::of`].
    fn means(&mut self, found: &Use<'_>, rank: usize, sort: Sort, home: usize) -> bool {
        let (level, named) = (self.level, found.named);
        let stated = level.pointer(parent(found.pointer)).and_then(|table| name(&table["zone"]));
        let zone = match stated {
            Some(zone) => return zone_named(level, zone) == Some(home),
            None => zone_at(found.pointer),
        };
        if zone == Some(home) {
            return !found.of[..rank].iter().any(|likelier| self.has(*likelier, home, named));
        }
        let others = (0..items(&level["zones"]).len()).filter(|zone| *zone != home);
        let rivals = Vec::from_iter(
            others.filter(|zone| found.of.iter().any(|it| self.has(*it, *zone, named))),
        );
        if zone.is_some() {
            // An object that travels is known in every zone.
            return sort == Sort::Object && rivals.is_empty();
        }
        // A kind means what the zones of its objects have.
        let index = found.pointer.split('/').nth(2).and_then(|it| it.parse::<usize>().ok());
        let kind: Option<Name> = index.and_then(|index| name(&level["kinds"][index]["name"]));
        let has_kind =
            |zone| Thing::all(level, zone, Sort::Object).any(|it| name(&it.1["kind"]) == kind);
        (rivals.is_empty() || has_kind(home)) && !rivals.into_iter().any(has_kind)
    }
}

/// Finds the uses within a value. `of` is what the key that it stands under refers to.
fn walk(
    form: &Form,
    value: &Value,
    pointer: &mut String,
    of: &'static [Referent],
    visit: &mut impl FnMut(Use<'_>),
) {
    let form = form.choice(value).unwrap_or(form.resolved());
    let (length, members) = (pointer.len(), value.as_object().into_iter().flatten());
    match form {
        Form::Table(_) => {
            for (field, value) in members.filter_map(|(key, it)| Some((form.field(key)?, it))) {
                pointer.extend(["/", &field.key]);
                walk(field.form(), value, pointer, field.refers_to, visit);
                pointer.truncate(length);
            }
        }
        Form::List(item, None) => {
            for (index, value) in items(value).iter().enumerate() {
                pointer.extend(["/", &index.to_string()]);
                walk(item, value, pointer, of, visit);
                pointer.truncate(length);
            }
        }
        _ if of.is_empty() => {}
        Form::Map(_) => members.for_each(|(key, _)| {
            visit(Use { pointer: &within(pointer, key), of, named: &json!(key), is_key: true });
        }),
        _ => visit(Use { pointer, of, named: value, is_key: false }),
    }
}
