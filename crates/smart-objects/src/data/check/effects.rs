//! What is wrong with an effect or a condition in any zone.

use sixfold_core::{Condition, Name, Orders, Vec3};

use super::{Check, METRES, SECONDS, SIGNED, Unknown};
use crate::{Effect, Kind};

/// How deep conditions may lie within each other.
const DEEPEST_CONDITION: usize = 8;

impl Check<'_> {
    /// `own` is the kind that they are applied as, where that is known without a zone.
    pub(super) fn effects(&mut self, list: &str, effects: &[Effect], own: Option<&Kind>) {
        for (index, effect) in effects.iter().enumerate() {
            let field = &format!("{list}[{index}]");
            own.into_iter().for_each(|kind| self.as_kind(field, effect, kind));
            match effect {
                Effect::Health(gain) | Effect::Mana(gain) => self.number(field, *gain, SIGNED),
                Effect::Noise(radius) => self.number(field, *radius, METRES),
                Effect::Sound(name) | Effect::Music(name) => self.sound(field, *name),
                Effect::Spawn(it) => {
                    let kinds = self.scope.kinds.iter().map(|kind| kind.name);
                    self.known(field, "kind", it.kind, kinds);
                    self.vector(field, it.offset, 1000.0);
                    self.number(field, it.scatter, METRES);
                }
                Effect::Push(it) => self.vector(field, Vec3::new(it.speed, it.lift, 0.0), 1000.0),
                Effect::After(it) => {
                    self.number(&format!("{field}.after.seconds"), it.seconds, SECONDS);
                    self.effects(&format!("{field}.after.effects"), &it.effects, own);
                }
                Effect::Object(it) => {
                    self.effects(&format!("{field}.object.effects"), &it.effects, None)
                }
                Effect::Custom(it) => {
                    self.known(field, Unknown::EFFECT, it.name, self.scope.effects.iter().copied())
                }
                Effect::Set(values) | Effect::Add(values) | Effect::Multiply(values) => {
                    values.keys().for_each(|name| self.variable(field, *name))
                }
                Effect::Guard(orders) => self.orders(&format!("{field}.guard"), orders),
                Effect::Alarm(seconds) => self.number(field, *seconds, SECONDS),
                Effect::Say(words) => self.text(field, words),
                Effect::Lose(cause) => self.text(field, cause.as_str()),
                _ => {}
            }
        }
    }

    /// What an effect asks of the object that it is applied as.
    pub(super) fn as_kind(&mut self, field: &str, effect: &Effect, kind: &Kind) {
        match effect {
            Effect::Advertise(it) if it.object.is_none() => self.action(field, it.action, kind),
            Effect::Push(_) | Effect::Carry if kind.body.is_none() => {
                self.fault(field, "only a loose object can be moved; give its kind a `body`")
            }
            _ => {}
        }
    }

    pub(super) fn action(&mut self, field: &str, action: Name, of: &Kind) {
        self.known(field, "action", action, of.actions.iter().map(|action| action.name));
    }

    fn variable(&mut self, field: &str, name: Name) {
        if !self.scope.variables.contains(&name) {
            self.known(field, "variable", name, self.scope.variables.iter().copied());
        }
    }

    fn orders(&mut self, path: &str, orders: &Orders) {
        let numbers = [
            ("speed", orders.speed, 20.0),
            ("angle", orders.angle, 360.0),
            ("soft_range", orders.soft_range, 200.0),
            ("hard_range", orders.hard_range, 200.0),
            ("near_radius", orders.near_radius, 200.0),
            ("hearing", orders.hearing, 100.0),
        ];
        for (key, number, most) in numbers {
            self.number(&format!("{path}.{key}"), number.unwrap_or_default(), 0.0..=most);
        }
        for (index, stop) in orders.patrol.iter().flatten().enumerate() {
            let field = &format!("{path}.patrol[{index}]");
            self.vector(field, stop.at.extend(0.0), 10_000.0);
            self.number(field, stop.wait, SECONDS);
        }
    }

    pub(super) fn condition(&mut self, field: &str, condition: Condition, depth: usize) {
        if depth > DEEPEST_CONDITION {
            let cause = format!("conditions are nested over the limit of {DEEPEST_CONDITION} deep");
            return self.fault(field, &cause);
        }
        if let Condition::Variable { name, at_least, at_most } = condition {
            self.variable(field, name);
            if at_least.zip(at_most).is_some_and(|(least, most)| least > most) {
                self.fault(field, "`at_least` is more than `at_most`, so this can never hold");
            }
        }
        parts(field, condition).for_each(|(field, part)| self.condition(&field, part, depth + 1));
    }
}

/// What a condition is directly made of, each with where it is written.
pub(super) fn parts(
    field: &str,
    condition: Condition,
) -> impl Iterator<Item = (String, Condition)> {
    condition.parts().iter().enumerate().map(move |(index, part)| match condition {
        Condition::All(_) => (format!("{field}.all[{index}]"), *part),
        Condition::Any(_) => (format!("{field}.any[{index}]"), *part),
        Condition::Lately(..) => (format!("{field}.lately"), *part),
        Condition::Steadily(..) => (format!("{field}.steadily"), *part),
        Condition::InPerson(_) => (field.to_owned(), *part),
        _ => (format!("{field}.not"), *part),
    })
}
