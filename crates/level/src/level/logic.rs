//! Gathers the conditions of a level's actions, gates and triggers.

use std::collections::BTreeSet;

use sixfold_core::{Condition, Name};
use sixfold_logic::{Setup, Watch};
use sixfold_smart_objects::{AsObject, Effect, Kind, Kinds, Object};

use crate::{Level, Trigger, Zone};

impl Level {
    /// The variables, and every condition that something hangs on.
    pub fn logic(&self) -> Setup {
        let mut setup = Setup::default();
        setup.variables.extend(self.file.variables.iter().map(|(name, value)| (*name, value.0)));
        setup.zones.extend(self.watches());
        setup
    }

    /// The variables that keep their values through a rewind.
    pub fn timeless(&self) -> &[Name] {
        &self.file.timeless
    }

    /// Each zone's triggers: its own, and then one for each object that answers to being pressed.
    pub fn triggers(&self) -> impl Iterator<Item = (Name, Vec<Trigger>)> {
        let kinds = self.kinds();
        self.zones().iter().map(move |zone| (zone.name, triggers(zone, &kinds)))
    }

    /// The objects that travel, each with the zone that it begins in.
    pub(super) fn travellers(&self) -> impl Iterator<Item = (Name, &Object)> {
        let kinds = self.kinds();
        let all =
            self.zones().iter().flat_map(|zone| zone.objects.iter().map(|it| (zone.name, it)));
        all.filter(move |(_, it)| {
            it.kind.and_then(|kind| kinds.get(kind)).is_some_and(|it| it.travels())
        })
    }

    /// Each zone's watches, once each.
    pub(super) fn watches(&self) -> impl Iterator<Item = (Name, Vec<Watch>)> {
        let kinds = self.kinds();
        // What is spawned or travels may turn up in any zone.
        let spawned =
            self.spawned_kinds(&kinds).into_iter().filter_map(|name| kinds.get(name).cloned());
        let roaming = spawned.chain(self.travellers().map(|(_, it)| kinds.of(it)));
        let roaming =
            BTreeSet::from_iter(roaming.flat_map(|kind| Vec::from_iter(conditions(&kind))));
        self.planned().map(move |(zone, plan)| {
            let gates = zone.gates.iter().zip(&plan.gates);
            let gates =
                gates.filter_map(|(spec, gate)| Some(Watch::of_gate(gate.name, spec.open_while?)));
            let mut all = roaming.clone();
            all.extend(triggers(zone, &kinds).iter().map(|trigger| trigger.when));
            zone.objects.iter().for_each(|object| all.extend(conditions(&kinds.of(object))));
            // What looks back in time needs to know since when its part has stood as it does.
            let hanging =
                zone.gates.iter().filter_map(|it| it.open_while).chain(all.iter().copied());
            let timed = hanging.flat_map(Condition::terms).filter_map(|term| match term {
                Condition::Lately(part, _) | Condition::Steadily(part, _) => Some(*part),
                _ => None,
            });
            let timed = BTreeSet::from_iter(timed).into_iter().map(Watch::timing);
            (zone.name, gates.chain(all.into_iter().map(Watch::new)).chain(timed).collect())
        })
    }

    fn spawned_kinds(&self, kinds: &Kinds) -> BTreeSet<Name> {
        let of_objects =
            self.zones().iter().flat_map(|zone| &zone.objects).flat_map(|it| &it.actions);
        let of_triggers = self.zones().iter().flat_map(|zone| &zone.triggers);
        let lists = (kinds.iter().flat_map(Kind::effects))
            .chain(of_objects.map(|action| &action.effects[..]))
            .chain(of_triggers.flat_map(|it| [&it.then[..], &it.otherwise]));
        let kind =
            |(_, it): (_, &Effect)| if let Effect::Spawn(it) = it { Some(it.kind) } else { None };
        lists.flat_map(Effect::walk).filter_map(kind).collect()
    }
}

fn conditions(kind: &Kind) -> impl Iterator<Item = Condition> {
    kind.actions.iter().filter_map(|action| action.condition)
}

fn triggers(zone: &Zone, kinds: &Kinds) -> Vec<Trigger> {
    let of_pressing = |object: &Object| {
        let kind = kinds.get(object.kind?).filter(|it| it.press.len() + it.release.len() > 0)?;
        let [then, otherwise] = [&kind.press, &kind.release]
            .map(|effects| vec![Effect::Object(AsObject::new(object.name, effects.clone()))]);
        Some(Trigger {
            when: Condition::Pressed { object: object.name, by: None },
            then,
            otherwise,
            once: false,
        })
    };
    let all = zone.triggers.iter().cloned().chain(zone.objects.iter().filter_map(of_pressing));
    all.map(|it| if zone.echoes > 0 { kept_from_echoes(it) } else { it }).collect()
}

/// An echo never finishes the game. So a trigger that does must hold without the echoes, or else the
/// player must be among those whom it asks about, as with two plates.
fn kept_from_echoes(mut trigger: Trigger) -> Trigger {
    let finishes = |effects| Effect::walk(effects).iter().any(|it| *it.1 == Effect::Finish);
    let (when, alone) = (trigger.when, trigger.when.in_person());
    if when != alone && finishes(&trigger.then) {
        let own =
            when.terms().filter(|it| it.counts_echoes() || matches!(it, Condition::Holding(_)));
        let ways = Vec::from_iter(own.map(Condition::in_person).chain([alone]));
        trigger.when = Condition::all(&[when, Condition::any(&ways)]);
    } else if finishes(&trigger.otherwise) {
        trigger.when = alone;
    }
    trigger
}
