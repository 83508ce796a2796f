//! Changes one key, as the inspector does.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sixfold_core::Name;

use super::{Attempt, Edit, add, patched};
use crate::referent::Referent;
use crate::thing::{Sort, Thing, zone_at};
use crate::values::{name, within};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) pointer: String,
    pub(crate) to: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Value(Value),
    /// The same value, under another key of its table.
    Key(String),
    Nothing,
}

/// A change to a key of one thing is made to those of its sort among `others` too, unless that is
/// the key that tells them apart.
pub(crate) fn changed(level: &Value, change: &Change, others: &BTreeSet<Thing>) -> Attempt {
    let (Change { pointer, to }, mut edit) = (change, Edit::default());
    if let Some((what, old, new)) = renaming(level, change) {
        let zone = zone_at(pointer).unwrap_or(0);
        if Some(new) != old && what.names(level, zone).contains(&new) {
            return Err(format!("Another {} is named {new:?}.", what.noun()));
        } else if !matches!(what, Referent::Thing(_)) {
            edit.renamings.add(what, zone, &json!(old), json!(new));
        }
    }
    let Some((thing, rest)) = Thing::at(pointer) else {
        edit.operations.extend(operation(level, pointer, to)?);
        return Ok(edit);
    };
    let is_shared = rest.rfind('/') == Some(0)
        && !["/name", "/at", "/on", "/position", "/from", "/to"].contains(&rest);
    for thing in others.iter().filter(|it| is_shared && it.sort == thing.sort).chain([&thing]) {
        let old = thing.of(level);
        edit.set
            .extend(patched(old, operation(old, rest, to)?.as_slice()).map(|new| (*thing, new)));
    }
    Ok(edit)
}

/// What a change renames, from what and to what.
fn renaming(
    level: &Value,
    Change { pointer, to }: &Change,
) -> Option<(Referent, Option<Name>, Name)> {
    let steps = Vec::from_iter(pointer.split('/').skip(1));
    let key = |step: &str| {
        json_patch::jsonptr::Token::from_encoded(step).ok().map(|it| Name::new(&it.decoded()))
    };
    let old = level.pointer(pointer).and_then(name);
    match (&steps[..], to) {
        (["variables", old], Outcome::Key(new)) => {
            Some((Referent::Variable, key(old), Name::new(new)))
        }
        (["sounds", old], Outcome::Key(new)) => Some((Referent::Sound, key(old), Name::new(new))),
        (["zones", _, "name"], Outcome::Value(new)) => Some((Referent::Zone, old, name(new)?)),
        (["kinds", _, "name"], Outcome::Value(new)) => Some((Referent::Kind, old, name(new)?)),
        (["zones", _, _, _, "name"], Outcome::Value(new)) => {
            // Several platforms may share a name.
            let (thing, _) = Thing::at(pointer).filter(|(it, _)| it.sort != Sort::Platform)?;
            Some((Referent::Thing(thing.sort), thing.name(thing.of(level)), name(new)?))
        }
        _ => None,
    }
}

/// `None` if it is so already.
fn operation(root: &Value, path: &str, to: &Outcome) -> Result<Option<Value>, String> {
    Ok(match (to, root.pointer(path)) {
        (Outcome::Value(new), None) => Some(add(path, new.clone())),
        (Outcome::Value(new), Some(old)) => {
            (old != new).then(|| json!({ "op": "replace", "path": path, "value": new }))
        }
        (Outcome::Nothing, old) => old.map(|_| json!({ "op": "remove", "path": path })),
        (Outcome::Key(key), _) => {
            let new = within(path.rsplit_once('/').map_or("", |(table, _)| table), key);
            if new != path && root.pointer(&new).is_some() {
                return Err(format!("There is a {key:?} here already."));
            }
            (new != path).then(|| json!({ "op": "move", "from": path, "path": new }))
        }
    })
}
