//! The names that only a zone can give a meaning.

use sixfold_core::{Anchor, Condition, Name, Orders};

use super::effects::parts;
use super::{Check, Scope};
use crate::{Advertise, Effect, Object};

/// The object that effects are applied as.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    object: &'a Object,
    /// Whether an `object` effect has named it, so that the effects are not its own.
    borrowed: bool,
}

impl<'a> Check<'a> {
    /// In all of an object's actions and effects. Those that it has from its kind are told there.
    pub(super) fn names_of(&mut self, object: &Object) {
        let (kind, subject) = (self.kind, Some(Subject { object, borrowed: false }));
        for action in &kind.actions {
            let own = object.actions.iter().position(|own| own.name == action.name);
            let path = own.map_or("kind".to_owned(), |index| format!("actions[{index}]"));
            self.names_in(&format!("{path}.effects"), &action.effects, subject);
            action
                .condition
                .into_iter()
                .for_each(|it| self.names_in_condition(&format!("{path}.if"), it));
        }
        for (_, effects) in kind.reactions() {
            self.names_in("kind", effects, subject);
        }
        for fault in self.faults.iter_mut().filter(|fault| fault.field.starts_with("kind")) {
            fault.field = "kind".to_owned();
        }
    }

    pub(super) fn names_in(
        &mut self,
        list: &str,
        effects: &[Effect],
        subject: Option<Subject<'_>>,
    ) {
        for (index, effect) in effects.iter().enumerate() {
            let field = &format!("{list}[{index}]");
            match subject {
                Some(Subject { object, borrowed: true }) => {
                    let kind = self.scope.kinds.of(object);
                    self.as_kind(field, effect, &kind);
                    if let Effect::Stage(stage) = effect {
                        self.stage(field, *stage, &kind);
                    }
                }
                None if effect.needs_its_object() => self.fault(
                    field,
                    r#"this changes an object; write { "object": { "name": ..., "effects": [...] } }"#,
                ),
                _ => {}
            }
            match effect {
                Effect::Gate(change) => match (change.name, subject) {
                    (Some(gate), _) => self.gate(field, gate),
                    (None, None) => self.fault(field, "this works a gate; give its `name`"),
                    (None, Some(it)) if it.object.target.is_none() => {
                        self.fault(field, "this works a gate; name one as the object's `target`")
                    }
                    _ => {}
                },
                Effect::Advertise(Advertise { object: Some(other), action, .. }) => {
                    if let Some(other) = self.object(field, *other) {
                        self.action(field, *action, &self.scope.kinds.of(other));
                    }
                }
                Effect::After(it) => {
                    self.names_in(&format!("{field}.after.effects"), &it.effects, subject)
                }
                Effect::Object(it) => {
                    if let Some(object) = self.object(&format!("{field}.object.name"), it.name) {
                        let subject = Some(Subject { object, borrowed: true });
                        self.names_in(&format!("{field}.object.effects"), &it.effects, subject);
                    }
                }
                Effect::Guard(it)
                    if [Orders::ALL_GUARDS, Orders::ALL_CAMERAS].contains(&it.name.as_str()) => {}
                Effect::Guard(orders) => self.guard(&format!("{field}.guard.name"), orders.name),
                _ => {}
            }
        }
    }

    pub(super) fn names_in_condition(&mut self, field: &str, condition: Condition) {
        match condition {
            Condition::Gate(gate) => self.gate(field, gate),
            Condition::SeenBy(guard) => self.guard(field, guard),
            Condition::InSight { guard, what } => {
                self.guard(field, guard);
                let Scope { objects, travellers, gates, .. } = self.scope;
                if !objects.contains_key(&what) && !gates.contains(&what) {
                    let known = objects.keys().chain(travellers.keys()).chain(gates).copied();
                    self.known(field, "object or gate", what, known);
                }
            }
            Condition::On(Anchor::Named(name)) if !self.scope.platforms.contains(&name) => {
                self.known(field, "platform's name", name, self.scope.platforms.iter().copied())
            }
            Condition::On(Anchor::Cell(cell)) if self.scope.floor.height(cell).is_none() => {
                self.fault(field, &format!("this zone has no platform at {cell}"))
            }
            Condition::Pressed { object, by } => {
                self.object(field, object);
                by.into_iter().for_each(|by| self.presser(field, by));
            }
            Condition::Near { what, by, .. } => {
                let Scope { objects, travellers, gates, guards, critters, .. } = self.scope;
                if !objects.contains_key(&what) && !gates.contains(&what) {
                    let things = objects.keys().chain(travellers.keys()).chain(gates);
                    let known = things.chain(guards).chain(critters).copied();
                    self.known(field, "object, gate or agent", what, known);
                }
                if by != Condition::ANYONE {
                    self.presser(field, by);
                }
            }
            Condition::Guard { name, state } => {
                self.guard(field, name);
                self.known(field, "state", state, self.scope.duties.iter().copied());
            }
            Condition::Holding(name) => {
                if self.object(field, name).is_some_and(|it| self.scope.kinds.of(it).body.is_none())
                {
                    self.fault(field, &format!("{name:?} is not loose, so it can't be carried"));
                }
            }
            Condition::Object { name, stage } => {
                if let Some((object, stage)) = self.object(field, name).zip(stage) {
                    self.stage(field, stage, &self.scope.kinds.of(object));
                }
            }
            _ => {
                parts(field, condition).for_each(|(field, it)| self.names_in_condition(&field, it))
            }
        }
    }

    fn presser(&mut self, field: &str, name: Name) {
        let Scope { objects, travellers, guards, critters, .. } = self.scope;
        let is_loose = |it: &&Object| self.scope.kinds.of(it).body.is_some();
        if !objects.get(&name).or(travellers.get(&name)).is_some_and(is_loose) {
            let loose = objects.values().chain(travellers.values()).copied().filter(is_loose);
            let agents = guards.iter().chain(critters).copied();
            let known =
                [Condition::PLAYER.into()].into_iter().chain(agents).chain(loose.map(|it| it.name));
            self.known(field, "agent or loose object", name, known);
        }
    }

    fn gate(&mut self, field: &str, name: Name) {
        if !self.scope.gates.contains(&name) {
            self.known(field, "gate", name, self.scope.gates.iter().copied());
        }
    }

    fn guard(&mut self, field: &str, name: Name) {
        if !self.scope.guards.contains(&name) {
            self.known(field, "guard", name, self.scope.guards.iter().copied());
        }
    }

    fn object(&mut self, field: &str, name: Name) -> Option<&'a Object> {
        let (own, travellers) = (&self.scope.objects, &self.scope.travellers);
        let found = own.get(&name).or(travellers.get(&name)).copied();
        if found.is_none() {
            self.known(field, "object", name, own.keys().chain(travellers.keys()).copied());
        }
        found
    }
}
