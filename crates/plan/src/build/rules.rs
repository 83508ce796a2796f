//! The rules of a zone's objects and triggers, and of echoes and rewinds.

use super::Builder;
use super::conditions::Asking;
use super::effects::{Doer, User};
use super::obstacles::Ground;
use crate::model::{Fact, Op, Rule, Sum};
use crate::test::{HOP, Odds, Test, WISH};
use crate::{Deed, Trigger};

impl Builder<'_> {
    pub(super) fn add_rules(&mut self, zone: usize, ground: &Ground<'_>) {
        for thing in 0..self.specs.len() {
            let (known, kind) = (self.model.things[thing], self.specs[thing].kind.clone());
            if known.zone != zone && !known.travels || self.is_full() {
                continue;
            }
            let doer = Doer { thing: Some(thing), zone, user: User::Player };
            kind.actions.iter().for_each(|action| self.add_action(thing, action, zone, ground));
            if !kind.start.is_empty() && known.zone == zone && !known.is_spawned {
                let slot = self.delay(&kind.start, doer, true);
                self.model.slots[slot].initial = 1;
            }
            if known.is_loose {
                self.add_handling(thing, zone, ground);
                let (test, ops) = (self.is_there(thing, zone), self.effects(&kind.crash, doer));
                self.add(Rule::new(Deed::Loosen(known.name), zone, test, ops, WISH));
            }
        }
        let triggers = self.setup.triggers.get(&self.plan(zone).name).into_iter().flatten();
        triggers.enumerate().for_each(|(index, trigger)| self.add_trigger(zone, index, trigger));

        let name = self.plan(zone).name;
        let mut guards = self.setup.agents.zones.get(&name).into_iter().flat_map(|it| &it.guards);
        let has_rails = self.setup.rails.zones.get(&name).is_some_and(|it| !it.rails.is_empty());
        self.model.zones[zone].catches |= has_rails || guards.any(|guard| guard.arrests());
        if self.model.zones[zone].catches {
            self.add(Rule::new(Deed::GoBack, zone, Test::YES, vec![Op::GoBack], WISH));
        }
    }

    /// Triggers on one condition share a slot, and so are one rule each way.
    fn add_trigger(&mut self, zone: usize, index: usize, trigger: &Trigger) {
        let Trigger { when, once, .. } = *trigger;
        let doer = Doer { thing: None, zone, user: User::Player };
        let [then, otherwise] =
            [&trigger.then, &trigger.otherwise].map(|it| self.effects(it, doer));
        if then.is_empty() && otherwise.is_empty() {
            return;
        }
        let slot = self.slot(Fact::Trigger { zone, when, once });
        if let Some(&first) = self.triggers.get(&slot) {
            self.model.rules[first].ops.extend(then);
            self.model.rules[first + 1].ops.extend(otherwise);
            return;
        }
        let holds = self.named_condition(when, Asking::within(zone));
        self.triggers.insert(slot, self.model.rules.len());
        for (from, to, test, effects) in
            [(0, 1, holds.clone(), then), (1, if once { 2 } else { 0 }, !holds, otherwise)]
        {
            let ops = [Op::Set(slot, to)].into_iter().chain(effects).collect();
            let rule = Rule::new(
                Deed::Trigger { index, when },
                zone,
                Test::all([Test::is(slot, from), test]),
                ops,
                1,
            );
            self.add(Rule { automatic: true, ..rule });
        }
    }

    /// An echo is left standing where the player is, or has come there by itself.
    pub(super) fn add_echoes(&mut self) {
        for (place, spot) in std::mem::take(&mut self.posts) {
            let zone = self.model.places[place].zone;
            let allowed = self.setup.echoes.zones.get(&self.plan(zone).name).copied().unwrap_or(0);
            let (post, count) = (self.slot(Fact::Echo(place)), self.slot(Fact::Echoes(zone)));
            let has_room = [Test::is(post, 0), Test::Is(count, 0, i64::from(allowed) - 1)];
            let [comes, goes] = [(1, 1), (0, -1)]
                .map(|(value, more)| vec![Op::Set(post, value), Op::Change(count, Sum::Add(more))]);
            let there = [Test::At(place), Test::Chance(Odds { yes: 0, no: 0 }, spot)];
            let rule = Rule::new(
                Deed::LeaveEcho,
                zone,
                Test::all(has_room.iter().cloned().chain(there)),
                comes.clone(),
                2 * HOP,
            );
            self.add(Rule { places: vec![place], ..rule });
            let afar =
                Test::all(has_room.into_iter().chain([Test::Afar(Box::new(Test::At(place)))]));
            self.add(Rule::new(Deed::Luck, zone, afar, comes, WISH));
            // The oldest dissolves when another is left, and all do when the player leaves the zone.
            let dissolves =
                Test::all([Test::is(post, 1), Test::any([!Test::In(zone), Test::chance(HOP)])]);
            self.add(Rule { automatic: true, ..Rule::new(Deed::Luck, zone, dissolves, goes, HOP) });
        }
    }

    pub(super) fn add_rewind(&mut self) {
        let timeless = self.setup.timeless.iter().map(|name| self.slot(Fact::Variable(*name)));
        self.model.timeless = timeless.collect();
        let recall = Vec::from_iter(self.model.timeless.iter().map(|slot| Op::Recall(*slot)));
        for zone in (0..self.model.zones.len()).filter(|_| !recall.is_empty()) {
            self.add(Rule::new(Deed::Rewind, zone, Test::YES, vec![Op::Rewind], 3 * HOP));
            self.add(Rule::new(Deed::Luck, zone, Test::YES, recall.clone(), WISH));
        }
    }
}
