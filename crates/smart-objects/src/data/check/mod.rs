mod effects;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use sixfold_core::{Condition, FieldFault, Floor, Hull, Name, Shared, Vec3};

use crate::{Action, Effect, Form, Kind, Kinds, Loose, Motion, Object, Part};

/// Past this many, no more names are looked up: each fault of that sort lists all the right ones.
const MOST_FAULTS: usize = 40;
const METRES: RangeInclusive<f32> = 0.0..=1000.0;
const SECONDS: RangeInclusive<f32> = 0.0..=86_400.0;
const SIGNED: RangeInclusive<f32> = -1000.0..=1000.0;
/// The most characters that a notice or a board may have.
const LONGEST_TEXT: usize = 400;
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
    /// The objects of other zones that travel, and so are known in this one.
    pub travellers: BTreeMap<Name, &'a Object>,
    /// The guards of the zone.
    pub guards: BTreeSet<Name>,
    /// Its other agents.
    pub critters: BTreeSet<Name>,
    /// The states that a guard can be in.
    pub duties: BTreeSet<Name>,
    /// The names of its platforms.
    pub platforms: BTreeSet<Name>,
    /// The platforms of the zone.
    pub floor: Shared<Floor>,
    /// The variables of the level.
    pub variables: BTreeSet<Name>,
}

impl<'a> Scope<'a> {
    /// With nothing but kinds.
    pub fn new(kinds: &'a Kinds) -> Self {
        let (effects, sounds, gates, objects) = Default::default();
        let (critters, duties, platforms, travellers, guards, floor, variables) =
            Default::default();
        Self {
            kinds,
            effects,
            sounds,
            gates,
            objects,
            travellers,
            guards,
            critters,
            duties,
            platforms,
            floor,
            variables,
        }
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
        kind.body.into_iter().for_each(|body| check.body(body));
        if let Some(light) = &kind.light {
            check.number("light.radius", light.radius, METRES);
            let others = Kind { light: None, ..kind.clone() };
            // A bare light has nothing else to list its stages.
            let stages = light.stages.iter().filter(|_| others.listed_stages().next().is_some());
            stages.for_each(|stage| check.stage("light.stages", *stage, &others));
        }
        for (list, effects) in kind.reactions() {
            check.effects(list, effects, Some(kind));
        }
        if !kind.crash.is_empty() && kind.body.is_none_or(|body| body.fragile.is_none()) {
            check.fault("crash", r#"nothing makes it crash; give it a body with "fragile": 3"#);
        }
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
        if let Some(text) = &object.text {
            check.text("text", text);
            if kind.shape.iter().all(|part| part.form != Form::Text) {
                check.fault("text", "this has no part of the form `text`; make its kind \"sign\"");
            }
        }
        if object.solid == Some(true) && kind.body.is_some() {
            check.fault("solid", "a loose object can't be solid");
        }
        // Other kinds were released without this check, so for them it is only a doubt.
        if let Some(stage) = object.stage.filter(|_| kind.light.is_some() || !kind.press.is_empty())
        {
            check.stage("stage", stage, &self.kinds.of(&Object { stage: None, ..object.clone() }));
        }
        check.names_of(object);
        check.faults.dedup();
        check.faults
    }

    /// The stages that an object begins in or enters, though none of its parts and actions lists them.
    /// That is allowed, and it is also what a slip looks like.
    pub fn doubt_stages(&self, object: &Object) -> Vec<Unknown> {
        let kind = self.kinds.of(object);
        let first = object.kind.and_then(|name| self.kinds.get(name)).map(|kind| kind.stage);
        let unlisted =
            |name: &Name| Some(*name) != first && kind.listed_stages().all(|it| it != *name);
        let doubted = object.stage.into_iter().chain(kind.entered_stages()).filter(unlisted);
        doubted
            .map(|name| Unknown { what: "stage", name, known: kind.listed_stages().collect() })
            .collect()
    }

    /// Every fault of a condition in this zone. `field` is where it is written.
    pub fn check_condition(&self, field: &str, condition: Condition) -> Vec<ObjectFault> {
        let kind = Kind::default();
        let mut check = Check { scope: self, kind: &kind, faults: Vec::new() };
        check.condition(field, condition, 0);
        check.names_in_condition(field, condition);
        check.faults
    }

    /// Every fault of a trigger's effects in this zone. `field` is where they are written.
    pub fn check_effects(&self, field: &str, effects: &[Effect]) -> Vec<ObjectFault> {
        let kind = Kind::default();
        let mut check = Check { scope: self, kind: &kind, faults: Vec::new() };
        check.effects(field, effects, None);
        check.names_in(field, effects, None);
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

    fn stage(&mut self, field: &str, stage: Name, of: &Kind) {
        let known = Vec::from_iter(of.listed_stages().chain(of.entered_stages()).chain([of.stage]));
        if !known.contains(&stage) {
            self.known(field, "stage", stage, known.into_iter().filter(|it| *it != ""));
        }
    }

    fn text(&mut self, field: &str, text: &str) {
        if text.chars().nth(LONGEST_TEXT).is_some() {
            self.fault(field, &format!("this is over the limit of {LONGEST_TEXT} characters"));
        }
    }

    fn body(&mut self, body: Loose) {
        self.number("body.radius", body.radius, 0.015..=1.0);
        if let Some(written) = body.size {
            self.number("body.size[0]", written.x, 0.03..=2.0);
            self.number(
                "body.size[1]",
                written.y,
                if body.shape == Hull::Disc { 0.003 } else { 0.03 }..=2.0,
            );
            self.number("body.size[2]", written.z, 0.03..=2.0);
            if written != body.size() {
                let cause = "a ball is as high and deep as it is wide, and a disc as deep; a \"box\" needn't be";
                self.fault("body.size", cause);
            }
        }
        self.number("body.bounce", body.bounce, SHARE);
        self.number("body.drag", body.drag, METRES);
        body.fragile.into_iter().for_each(|speed| self.number("body.fragile", speed, 1.0..=11.0));
        self.number("body.loudness", body.loudness, METRES);
        if self.kind.solid {
            self.fault("solid", "a loose object can't be solid");
        }
    }

    fn shape(&mut self, parts: &[Part]) {
        for (index, part) in parts.iter().enumerate() {
            for (field, vector) in [("at", part.at), ("size", part.size), ("turn", part.turn)] {
                self.vector(&format!("shape[{index}].{field}"), vector, 1000.0);
            }
            self.number(&format!("shape[{index}].size"), part.size.min_element(), 0.001..=1000.0);
            self.number(&format!("shape[{index}].glow"), part.glow, SHARE);
            self.text(&format!("shape[{index}].text"), &part.text);
            if part.form != Form::Text && !part.text.is_empty() {
                self.fault(&format!("shape[{index}].text"), "only the form `text` shows words");
            }
            match (part.form == Form::Model, part.file.is_some()) {
                (true, false) => {
                    self.fault(&format!("shape[{index}].form"), "a model needs a `file`")
                }
                (false, true) => self
                    .fault(&format!("shape[{index}].file"), "only the form `model` shows a file"),
                _ => {}
            }
        }
    }

    fn motions(&mut self, list: &str, motions: &[Motion], of_parts: bool) {
        for (index, motion) in motions.iter().enumerate() {
            self.motion(&format!("{list}[{index}]"), motion, of_parts);
        }
    }

    fn motion(&mut self, path: &str, motion: &Motion, of_parts: bool) {
        let field = |name: &str| format!("{path}.{name}");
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
            self.effects(&field("effects"), &action.effects, Some(self.kind));
            action.condition.into_iter().for_each(|it| self.condition(&field("if"), it, 0));
            if let Some(drag) = &action.drag {
                self.vector(&field("drag.handle"), drag.handle, 1000.0);
                self.motion(&field("drag.motion"), &drag.motion, true);
                if !(0.03..=0.8).contains(&drag.stroke().length()) {
                    self.fault(
                        &field("drag"),
                        "the motion must take the handle from 0.03 to 0.8 m",
                    );
                }
            }
            self.motions(&field("animation"), &action.animation, true);
            self.motions(&field("user_animation"), &action.user_animation, false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_kinds_have_no_faults() {
        let kinds = Kinds::new(&[]);
        assert_eq!(kinds.iter().count(), 14);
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
        assert_eq!(fields, ["actions[0].range", nested, "actions[0].effects[1]", "kind"]);
    }
}
