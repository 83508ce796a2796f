//! What is wired to what in a zone, as its actions, gates and triggers say.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Anchor, Condition, Hex, Name};
use sixfold_smart_objects::{Advertise, Effect};

use crate::{Level, Zone};

/// More wires than this can't be told apart, so a zone shows no more.
const MOST_WIRES: usize = 2000;

/// One end of a [`Wire`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Terminal {
    /// An object.
    Object(Name),
    /// A gate.
    Gate(Name),
    /// A guard or a camera.
    Guard(Name),
    /// A platform.
    Platform(Hex),
    /// A variable. Through it, a wire may lead on into another zone.
    Variable(Name),
    /// The zone's alarm.
    Alarm,
}

/// What is done to one thing changes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Wire {
    /// The cause.
    pub from: Terminal,
    /// What it changes.
    pub to: Terminal,
}

#[derive(Default)]
struct Loom(BTreeSet<Wire>);

impl Loom {
    fn join(&mut self, from: &[Terminal], to: &[Terminal]) {
        let all = from.iter().flat_map(|&from| to.iter().map(move |&to| Wire { from, to }));
        let room = MOST_WIRES.saturating_sub(self.0.len());
        self.0.extend(all.filter(|wire| wire.from != wire.to).take(room));
    }
}

impl Level {
    /// The wires of a zone. Where one thing sets a variable and another hangs on it, there is also a
    /// wire straight between the two.
    pub fn wires(&self, zone: Name) -> Vec<Wire> {
        let Some((zone, plan)) = self.planned().find(|it| it.0.name == zone) else {
            return Vec::new();
        };
        let targets =
            BTreeMap::from_iter(zone.objects.iter().filter_map(|it| Some((it.name, it.target?))));
        let changed = |effects: &[Effect], own: Option<Name>| {
            let ends = |(object, effect): (Option<Name>, _)| {
                changed_by(effect, object.or(own).and_then(|it| targets.get(&it).copied()))
            };
            Vec::from_iter(Effect::walk(effects).into_iter().flat_map(ends))
        };
        let (kinds, mut loom) = (self.kinds(), Loom::default());
        for (spec, gate) in zone.gates.iter().zip(&plan.gates) {
            spec.open_while
                .inspect(|it| loom.join(&read_by(*it, zone), &[Terminal::Gate(gate.name)]));
        }
        for trigger in &zone.triggers {
            let ends = [changed(&trigger.then, None), changed(&trigger.otherwise, None)].concat();
            loom.join(&read_by(trigger.when, zone), &ends);
        }
        for object in &zone.objects {
            let (kind, this) = (kinds.of(object), [Terminal::Object(object.name)]);
            kind.effects().for_each(|it| loom.join(&this, &changed(it, Some(object.name))));
            let conditions = kind.actions.iter().filter_map(|action| action.condition);
            conditions.for_each(|it| loom.join(&read_by(it, zone), &this));
        }
        let direct = Vec::from_iter(loom.0.iter().copied());
        for wire in direct.iter().filter(|wire| matches!(wire.to, Terminal::Variable(_))) {
            let onward = direct.iter().filter(|next| next.from == wire.to).map(|next| next.to);
            loom.join(&[wire.from], &Vec::from_iter(onward));
        }
        loom.0.into_iter().collect()
    }
}

fn read_by(condition: Condition, zone: &Zone) -> Vec<Terminal> {
    let end = |term| match term {
        Condition::Variable { name, .. } => Some(Terminal::Variable(name)),
        Condition::Gate(gate) => Some(Terminal::Gate(gate)),
        Condition::On(Anchor::Cell(cell)) => Some(Terminal::Platform(cell)),
        Condition::On(Anchor::Named(name)) => zone
            .platforms
            .iter()
            .find(|it| it.name == Some(name))
            .map(|it| Terminal::Platform(it.at)),
        Condition::Pressed { object: name, .. }
        | Condition::Holding(name)
        | Condition::Object { name, .. } => Some(Terminal::Object(name)),
        Condition::SeenBy(guard)
        | Condition::InSight { guard, .. }
        | Condition::Guard { name: guard, .. } => Some(Terminal::Guard(guard)),
        Condition::Near { what, .. } if zone.objects.iter().any(|it| it.name == what) => {
            Some(Terminal::Object(what))
        }
        Condition::Alarm(_) => Some(Terminal::Alarm),
        _ => None,
    };
    condition.terms().filter_map(end).collect()
}

/// `target` is that of the object that the effect is applied as.
fn changed_by(effect: &Effect, target: Option<Name>) -> Vec<Terminal> {
    match effect {
        Effect::Gate(change) => Vec::from_iter(change.name.or(target).map(Terminal::Gate)),
        Effect::Set(values) | Effect::Add(values) | Effect::Multiply(values) => {
            values.keys().copied().map(Terminal::Variable).collect()
        }
        Effect::Advertise(Advertise { object: Some(name), .. }) => vec![Terminal::Object(*name)],
        Effect::Object(it) => vec![Terminal::Object(it.name)],
        Effect::Guard(orders) => vec![Terminal::Guard(orders.name)],
        Effect::Alarm(_) => vec![Terminal::Alarm],
        _ => Vec::new(),
    }
}
