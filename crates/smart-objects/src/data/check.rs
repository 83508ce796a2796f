use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use sixfold_core::{FieldFault, Name, Vec3};

use crate::{Action, Effect, Kind, Kinds, Motion, Object, Part};

/// Past this many, no more names are looked up: each fault of that sort lists all the right ones.
const MOST_FAULTS: usize = 40;
const METRES: RangeInclusive<f32> = 0.0..=1000.0;
const SECONDS: RangeInclusive<f32> = 0.0..=86_400.0;
const SIGNED: RangeInclusive<f32> = -1000.0..=1000.0;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;

/// Something wrong with a kind or an object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectFault {
    /// The field that it is about, such as `actions[0].range`.
    pub field: String,
    /// What is wrong, and what would be right.
    pub cause: String,
    /// If it is that a name means nothing, that name.
    pub unknown: Option<Unknown>,
}

/// A name that means nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unknown {
    /// What it should have named, such as "gate".
    pub what: &'static str,
    /// The name.
    pub name: Name,
    /// Those that would have been right.
    pub known: Vec<Name>,
}

impl Unknown {
    /// What a `custom` effect should name.
    pub const EFFECT: &'static str = "registered effect";
}

/// The names that kinds and objects may use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scope<'a> {
    /// The kinds.
    pub kinds: &'a Kinds,
    /// The registered effects.
    pub effects: BTreeSet<Name>,
    /// The cues, if they are to be checked.
    pub sounds: Option<BTreeSet<Name>>,
    /// The gates of the zone.
    pub gates: BTreeSet<Name>,
    /// The objects of the zone.
    pub objects: BTreeMap<Name, &'a Object>,
}

impl<'a> Scope<'a> {
    /// With nothing but kinds.
    pub fn new(kinds: &'a Kinds) -> Self {
        let (effects, sounds, gates, objects) = Default::default();
        Self { kinds, effects, sounds, gates, objects }
    }

    /// Every fault that a kind has in any zone.
    pub fn check_kind(&self, kind: &Kind) -> Vec<ObjectFault> {
        let mut check = Check { scope: self, kind, faults: Vec::new() };
        if kind.name == "" {
            check.fault("name", "a kind needs a name");
        }
        check.shape(&kind.shape);
        check.motions("idle", &kind.idle, true);
        check.motions("enter", &kind.enter, true);
        if let Some(body) = kind.body {
            check.number("body.radius", body.radius, 0.05..=1.0);
            check.number("body.bounce", body.bounce, SHARE);
            check.number("body.drag", body.drag, METRES);
            check.number("body.loudness", body.loudness, METRES);
        }
        check.effects("start", &kind.start);
        check.actions(&kind.actions);
        check.faults
    }

    /// Every fault of an object, and of its kind in this zone.
    pub fn check_object(&self, object: &Object) -> Vec<ObjectFault> {
        let kind = self.kinds.of(object);
        let mut check = Check { scope: self, kind: &kind, faults: Vec::new() };
        if let Some(name) = object.kind {
            check.known("kind", "kind", name, self.kinds.iter().map(|kind| kind.name));
        }
        check.vector("position", object.position, 100_000.0);
        if let Some(target) = object.target {
            check.known("target", "gate", target, self.gates.iter().copied());
        }
        check.shape(&object.shape);
        check.actions(&object.actions);
        let lists = kind.actions.iter().map(|action| &action.effects).chain([&kind.start]);
        lists.flat_map(|list| Effect::walk(list)).for_each(|it| check.in_zone(it, object));
        check.faults.dedup();
        check.faults
    }
}

struct Check<'a> {
    scope: &'a Scope<'a>,
    kind: &'a Kind,
    faults: Vec<ObjectFault>,
}

impl Check<'_> {
    fn fault(&mut self, field: &str, cause: &str) {
        self.faults.push(ObjectFault { field: field.into(), cause: cause.into(), unknown: None });
    }

    fn number(&mut self, field: &str, number: f32, range: RangeInclusive<f32>) {
        if let Some(fault) = FieldFault::of_range(field, number, range) {
            self.fault(field, &fault.cause);
        }
    }

    fn vector(&mut self, field: &str, vector: Vec3, most: f32) {
        vector.to_array().into_iter().for_each(|number| self.number(field, number, -most..=most));
    }

    fn known(
        &mut self,
        field: &str,
        what: &'static str,
        name: Name,
        known: impl Iterator<Item = Name> + Clone,
    ) {
        if self.faults.len() < MOST_FAULTS && known.clone().all(|known| known != name) {
            let known = Vec::from_iter(BTreeSet::from_iter(known));
            let cause = format!("there is no {what} {name:?}");
            let unknown = Some(Unknown { what, name, known });
            self.faults.push(ObjectFault { field: field.into(), cause, unknown });
        }
    }

    fn sound(&mut self, field: &str, name: Name) {
        if let Some(sounds) = self.scope.sounds.as_ref().filter(|sounds| !sounds.contains(&name)) {
            self.known(field, "sound", name, sounds.iter().copied());
        }
    }

    fn shape(&mut self, parts: &[Part]) {
        for (index, part) in parts.iter().enumerate() {
            for (field, vector) in [("at", part.at), ("size", part.size), ("turn", part.turn)] {
                self.vector(&format!("shape[{index}].{field}"), vector, 1000.0);
            }
            self.number(&format!("shape[{index}].size"), part.size.min_element(), 0.001..=1000.0);
            self.number(&format!("shape[{index}].glow"), part.glow, SHARE);
        }
    }

    fn motions(&mut self, list: &str, motions: &[Motion], of_parts: bool) {
        for (index, motion) in motions.iter().enumerate() {
            let field = |name: &str| format!("{list}[{index}].{name}");
            self.number(&field("seconds"), motion.seconds, 0.001..=86_400.0);
            self.number(&field("grow"), motion.grow, SIGNED);
            self.vector(&field("pivot"), motion.pivot, 100_000.0);
            self.vector(&field("turn"), motion.turn, 100_000.0);
            self.vector(&field("shift"), motion.shift, 100_000.0);
            if let Some(group) = motion.group.filter(|_| of_parts) {
                let groups = self.kind.shape.iter().filter_map(|part| part.group);
                self.known(&field("group"), "group of parts", group, groups);
            }
        }
    }

    fn actions(&mut self, actions: &[Action]) {
        let mut names = BTreeSet::new();
        for (index, action) in actions.iter().enumerate() {
            let field = |name: &str| format!("actions[{index}].{name}");
            if !names.insert(action.name) {
                let cause = format!("another action is already named {:?}", action.name);
                self.fault(&field("name"), &cause);
            }
            self.vector(&field("offset"), action.offset, 1000.0);
            self.number(&field("range"), action.range, METRES);
            self.number(&field("priority"), action.priority, SIGNED);
            self.number(&field("duration"), action.duration, SECONDS);
            action.needs.values().for_each(|amount| self.number(&field("needs"), *amount, SHARE));
            action.sound.into_iter().for_each(|sound| self.sound(&field("sound"), sound));
            self.effects(&field("effects"), &action.effects);
            self.motions(&field("animation"), &action.animation, true);
            self.motions(&field("user_animation"), &action.user_animation, false);
        }
    }

    fn effects(&mut self, list: &str, effects: &[Effect]) {
        for (index, effect) in effects.iter().enumerate() {
            let field = &format!("{list}[{index}]");
            match effect {
                Effect::Health(gain) | Effect::Mana(gain) => self.number(field, *gain, SIGNED),
                Effect::Noise(radius) => self.number(field, *radius, METRES),
                Effect::Sound(name) => self.sound(field, *name),
                Effect::Advertise(it) if it.object.is_none() => {
                    self.known(field, "action", it.action, actions(self.kind))
                }
                Effect::Spawn(it) => {
                    let kinds = self.scope.kinds.iter().map(|kind| kind.name);
                    self.known(field, "kind", it.kind, kinds);
                    self.vector(field, it.offset, 1000.0);
                    self.number(field, it.scatter, METRES);
                }
                Effect::Push(_) | Effect::Carry if self.kind.body.is_none() => {
                    self.fault(field, "only a loose object can be moved; give its kind a `body`")
                }
                Effect::Push(it) => self.vector(field, Vec3::new(it.speed, it.lift, 0.0), 1000.0),
                Effect::After(it) => {
                    self.number(&format!("{field}.after.seconds"), it.seconds, SECONDS);
                    self.effects(&format!("{field}.after.effects"), &it.effects);
                }
                Effect::Custom(it) => {
                    self.known(field, Unknown::EFFECT, it.name, self.scope.effects.iter().copied())
                }
                _ => {}
            }
        }
    }

    /// The names that only a zone can give a meaning.
    fn in_zone(&mut self, effect: &Effect, object: &Object) {
        let field = if object.actions.is_empty() { "kind" } else { "actions" };
        match *effect {
            Effect::Gate(change) => match change.name {
                Some(gate) => self.known(field, "gate", gate, self.scope.gates.iter().copied()),
                None if object.target.is_none() => {
                    self.fault(field, "this works a gate; name one as the object's `target`")
                }
                None => {}
            },
            Effect::Advertise(crate::Advertise { object: Some(other), action, .. }) => {
                match self.scope.objects.get(&other) {
                    Some(it) => {
                        self.known(field, "action", action, actions(&self.scope.kinds.of(it)))
                    }
                    None => self.known(field, "object", other, self.scope.objects.keys().copied()),
                }
            }
            _ => {}
        }
    }
}

fn actions(kind: &Kind) -> impl Iterator<Item = Name> + Clone {
    kind.actions.iter().map(|action| action.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_kinds_have_no_faults() {
        let kinds = Kinds::new(&[]);
        assert_eq!(kinds.iter().count(), 7);
        kinds.iter().for_each(|kind| assert_eq!(Scope::new(&kinds).check_kind(kind), []));
    }

    #[test]
    fn every_fault_of_an_object_is_told_with_its_field() {
        let text = r#"{ "kind": "lever", "position": [0, 0, 0], "actions": [{ "range": -1, "effects": [
            { "after": { "effects": [{ "spawn": { "kind": "friut" } }] } }, "carry"] }] }"#;
        let faults =
            Scope::new(&Kinds::new(&[])).check_object(&serde_json::from_str(text).unwrap());
        let fields: Vec<_> = faults.iter().map(|fault| fault.field.as_str()).collect();
        let nested = "actions[0].effects[0].after.effects[0]";
        assert_eq!(fields, ["actions[0].range", nested, "actions[0].effects[1]", "actions"]);
    }
}
