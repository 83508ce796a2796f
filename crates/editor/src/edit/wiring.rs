//! Makes a gate hang on another thing.

use serde_json::{Value, json};
use sixfold_smart_objects::{Effect, Kind, Kinds, Object};

use super::{Attempt, Edit};
use crate::namer::Namer;
use crate::referent::Referent;
use crate::thing::{Sort, Thing};
use crate::values::{decode, items, name};

/// Wires two things, one of which is a gate. The other may be in another zone.
pub(crate) fn wired(level: &Value, kinds: &Kinds, ends: [Thing; 2]) -> Attempt {
    let ([source, gate @ Thing { sort: Sort::Gate, .. }]
    | [gate @ Thing { sort: Sort::Gate, .. }, source]) = ends
    else {
        return Err("A wire ends at a gate.".to_owned());
    };
    let (mut value, from) = (gate.of(level).clone(), source.of(level));
    let [cause, door] = [source, gate].map(|it| it.name(it.of(level)).unwrap_or_default());
    let kind =
        decode::<Object>(from).filter(|_| source.sort == Sort::Object).map(|it| kinds.of(&it));
    if kind.as_ref().is_some_and(|kind| works_its_target(kind)) {
        let mut lever = from.clone();
        lever["target"] = json!(door);
        return match value["open_while"] {
            _ if source.zone != gate.zone => Err(format!(
                "{cause:?} works only a gate of its own zone. A switch reaches further."
            )),
            Value::Null => Ok(Edit::setting(source, lever)),
            _ => Err(format!(
                "{door:?} follows its open_while, so {cause:?} can't work it. A switch can join in."
            )),
        };
    }
    let is_its_lever = |(_, it): &(Thing, &Value)| name(&it["target"]) == Some(door);
    if let Some((lever, value)) = Thing::all(level, gate.zone, Sort::Object).find(is_its_lever) {
        let lever = lever.name(value).unwrap_or_default();
        return Err(format!("{lever:?} works {door:?} already. Clear its target first."));
    }
    let mut condition = match source.sort {
        _ if source == gate => None,
        Sort::Platform => Some(json!({ "on": from["at"] })),
        Sort::Gate => Some(json!({ "gate": cause })),
        _ => kind.and_then(|kind| condition_of(&kind, cause.as_str())),
    }
    .ok_or("Nothing about that changes, so it can't open a gate. Try a plate, a lever, a switch or a card.")?;

    let mut edit = Edit::default();
    if source.zone != gate.zone && condition["variable"].is_null() {
        let taken = Referent::Variable.names(level, source.zone);
        let wanted = if cause == "" { door } else { cause };
        let variable = Namer::avoiding(taken).name(wanted.as_str()).as_str();
        let set = |to: bool| json!([{ "set": { variable: to } }]);
        let trigger = json!({ "when": condition, "then": set(true), "otherwise": set(false) });
        edit.put(level, "/variables", Some(variable), json!(false));
        edit.put(level, &format!("/zones/{}/triggers", source.zone), None, trigger);
        condition = json!({ "variable": variable });
    }
    let old = &value["open_while"];
    let mut all = match old.as_object().map(|it| it.len()) {
        None => Vec::new(),
        Some(1) if old["all"].is_array() => items(&old["all"]).to_vec(),
        Some(_) => vec![old.clone()],
    };
    if all.contains(&condition) {
        return Err("These two are wired already.".to_owned());
    }
    all.push(condition);
    value["open_while"] = if let [only] = &all[..] { only.clone() } else { json!({ "all": all }) };
    edit.set.insert(gate, value);
    Ok(edit)
}

fn own_effects(kind: &Kind) -> impl Iterator<Item = &Effect> {
    let all = kind.effects().flat_map(Effect::walk);
    all.filter_map(|(other, effect)| other.is_none().then_some(effect))
}

fn works_its_target(kind: &Kind) -> bool {
    own_effects(kind).any(|effect| matches!(effect, Effect::Gate(change) if change.name.is_none()))
}

/// What holds once an object has been used as it is meant to be.
fn condition_of(kind: &Kind, object: &str) -> Option<Value> {
    if !kind.press.is_empty() {
        return Some(json!({ "pressed": object }));
    }
    let ranked = own_effects(kind).filter_map(|effect| match effect {
        Effect::Set(values) | Effect::Add(values) => {
            let (variable, _) = values.iter().find(|(_, value)| value.0 > 0)?;
            Some((0, json!({ "variable": variable })))
        }
        Effect::Carry => Some((1, json!({ "holding": object }))),
        Effect::Stage(stage) if *stage != kind.stage => {
            Some((2, json!({ "object": object, "stage": stage })))
        }
        Effect::Remove => Some((3, json!({ "not": { "object": object } }))),
        _ => None,
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, condition)| condition)
}
