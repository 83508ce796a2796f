//! Turns effects into ops.

use sixfold_smart_objects::{Effect, Setting, Spawn};

use super::{Builder, census};
use crate::Deed;
use crate::model::{Fact, Op, Rule, Sum, presence};
use crate::test::{HOP, Test};

/// Who has set effects off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum User {
    Player,
    Echo,
    Agent,
}

/// What effects are applied as.
#[derive(Clone, Copy)]
pub(super) struct Doer {
    /// The thing, unless they are a trigger's.
    pub(super) thing: Option<usize>,
    pub(super) zone: usize,
    pub(super) user: User,
}

impl Builder<'_> {
    pub(super) fn effects(&mut self, effects: &[Effect], doer: Doer) -> Vec<Op> {
        let mut ops = Vec::new();
        for effect in effects {
            self.parts += 1;
            if !self.is_full() {
                ops.extend(self.effect(effect, doer).into_iter().flatten());
            }
        }
        ops
    }

    fn effect(&mut self, effect: &Effect, doer: Doer) -> Option<Vec<Op>> {
        let Doer { thing, zone, user } = doer;
        let op = match effect {
            Effect::Set(values) | Effect::Add(values) | Effect::Multiply(values) => {
                let ops = values.iter().map(|(name, value)| {
                    let slot = self.slot(Fact::Variable(*name));
                    match effect {
                        Effect::Set(_) => Op::Set(slot, value.0.into()),
                        Effect::Add(_) => Op::Change(slot, Sum::Add(value.0)),
                        _ => Op::Change(slot, Sum::Multiply(value.0)),
                    }
                });
                return Some(ops.collect());
            }
            Effect::Gate(change) => {
                let gate = change.name.or_else(|| self.specs[thing?].target)?;
                self.follows(zone, gate).is_none().then_some(())?;
                let slot = self.slot(Fact::Gate(zone, gate));
                match change.set {
                    Setting::Toggle => {
                        Op::If(Test::is(slot, 1), vec![Op::Set(slot, 0)], vec![Op::Set(slot, 1)])
                    }
                    set => Op::Set(slot, (set == Setting::Open).into()),
                }
            }
            Effect::Stage(stage) => Op::Set(self.slot(Fact::Stage(thing?)), self.stage(*stage)),
            Effect::Advertise(change) => {
                let thing = change.object.map_or(thing, |name| self.named(zone, name))?;
                Op::Set(self.slot(Fact::Advert(thing, change.action)), change.on.into())
            }
            Effect::Remove => Op::Set(self.slot(Fact::Presence(thing?)), presence::NOWHERE),
            Effect::Carry | Effect::Push(_) => {
                let thing = thing.filter(|it| self.model.things[*it].is_loose)?;
                let slot = self.slot(Fact::Presence(thing));
                let op = match (effect, user) {
                    (Effect::Carry, User::Agent) => return None,
                    (Effect::Carry, User::Player) => Op::Take(slot),
                    _ => Op::Set(slot, presence::astray(zone)),
                };
                Op::If(self.is_there(thing, zone), vec![op], Vec::new())
            }
            Effect::Object(other) => {
                let thing = self.named(zone, other.name)?;
                let ops = self.effects(&other.effects, Doer { thing: Some(thing), ..doer });
                (!ops.is_empty()).then_some(())?;
                Op::If(self.is_there(thing, zone), ops, Vec::new())
            }
            Effect::After(after) => {
                Op::Change(self.delay(&after.effects, doer, false), Sum::Add(1))
            }
            Effect::Spawn(spawn) => self.spawn(spawn, doer)?,
            Effect::Finish => (user == User::Player).then_some(Op::Finish)?,
            Effect::Checkpoint => (user != User::Echo).then_some(Op::Checkpoint)?,
            Effect::Lose(_) => {
                self.model.zones[zone].catches = true;
                (user != User::Echo).then_some(Op::Lose)?
            }
            Effect::Health(change) => {
                self.model.zones[zone].catches |= *change < 0.0;
                return None;
            }
            Effect::Mana(_) | Effect::Noise(_) | Effect::Guard(_) | Effect::Alarm(_) => {
                return None;
            }
            Effect::Sound(_) | Effect::Music(_) | Effect::Say(_) => return None,
            _ => Op::Wild,
        };
        Some(vec![op])
    }

    /// The slot that counts the delays with these effects. A rule lets one run out at any time, or
    /// with `at_once` as soon as the player is in the zone.
    pub(super) fn delay(&mut self, effects: &[Effect], doer: Doer, at_once: bool) -> usize {
        let (key, delays) =
            ((doer.thing.ok_or(doer.zone), format!("{effects:?}")), &mut self.model.delays);
        let index = *self.delays.entry(key).or_insert_with(|| {
            delays.push((doer.thing, effects.to_vec()));
            delays.len() - 1
        });
        let slot = self.slot(Fact::Delay(index));
        if self.delayed.insert((index, doer.zone, at_once)) {
            let mut ops = vec![Op::Change(slot, Sum::Add(-1))];
            ops.extend(self.effects(effects, Doer { user: User::Player, ..doer }));
            let deed = Deed::Delay(doer.thing.map(|thing| self.model.things[thing].name));
            let rule = Rule::new(deed, doer.zone, Test::Is(slot, 1, i32::MAX.into()), ops, 2 * HOP);
            self.model.rules.push(Rule { automatic: at_once, ..rule });
        }
        slot
    }

    /// Makes the first of the copies that isn't there.
    fn spawn(&mut self, spawn: &Spawn, doer: Doer) -> Option<Op> {
        let Some(copies) = self.broods.get(&census::brood(doer.thing, doer.zone, spawn)).cloned()
        else {
            return self.is_worth_spawning(spawn, doer.zone).then_some(Op::Wild);
        };
        let mut rest = Vec::from_iter((spawn.most as usize > copies.len()).then_some(Op::Overflow));
        for &thing in copies.iter().take(spawn.most as usize).rev() {
            let (slot, spec) = (self.slot(Fact::Presence(thing)), self.specs[thing].clone());
            let mut ops = vec![Op::Set(slot, presence::home(doer.zone))];
            let adverts = spec.kind.actions.iter().map(|action| Fact::Advert(thing, action.name));
            for fact in adverts.chain([Fact::Stage(thing)]) {
                let slot = self.slot(fact);
                ops.push(Op::Set(slot, self.model.slots[slot].initial));
            }
            if !spec.kind.start.is_empty() {
                let delay = self.delay(&spec.kind.start, Doer { thing: Some(thing), ..doer }, true);
                ops.push(Op::Change(delay, Sum::Add(1)));
            }
            rest = vec![Op::If(Test::is(slot, presence::NOWHERE), ops, rest)];
        }
        rest.pop()
    }
}
