//! What could come to be if nothing were ever undone or used up. That takes one pass over the level,
//! and whatever it doesn't find is out of reach for certain.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::known::{Cause, Entry, Known};
use crate::model::{ENTRANCE, Model, Op, UNKNOWN, presence};
use crate::test::{Cost, NEVER, Place, Slot, Value, WISH};
use crate::world::World;

/// A variable that takes more values than this counts as taking any.
const MOST_VALUES: usize = 64;
/// How far from where it lies a loose object may be got at, in cells.
pub(crate) const FETCH: u32 = 2;
/// After this many tests, anything counts as possible.
const MOST_TESTS: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Find {
    Value(Slot, Value),
    Place(Place),
    Wild,
}

struct Flood<'a> {
    known: Known<'a>,
    found: BinaryHeap<Reverse<(Cost, Find, Cause)>>,
    is_spent: bool,
}

pub(crate) fn relax<'a>(model: &'a Model, world: &World, start: Place) -> Known<'a> {
    let mut flood = Flood { known: Known::new(model), found: BinaryHeap::new(), is_spent: false };
    let mut lying = BTreeMap::<Place, Vec<Slot>>::new();
    for slot in 0..model.slots.len() {
        let value = world.get(model, slot);
        flood.known.values[slot].push(Entry { value, cost: 0, cause: Cause::Start });
        if let Some(lies) = presence::place(value).filter(|_| model.is_presence(slot)) {
            model.around(lies, FETCH).for_each(|place| lying.entry(place).or_default().push(slot));
        }
    }
    flood.find(0, Find::Place(start), Cause::Start);
    if let Ok(entrance) = Place::try_from(world.get(model, ENTRANCE)) {
        flood.find(WISH, Find::Place(entrance), Cause::Start);
    }
    while let Some(Reverse((cost, find, cause))) = flood.found.pop() {
        let known = &mut flood.known;
        match find {
            _ if !is_news(known, find) => {}
            Find::Value(slot, value) => {
                let value = if known.values[slot].len() < MOST_VALUES { value } else { UNKNOWN };
                known.values[slot].push(Entry { value, cost, cause });
                flood.look(&model.readers[slot]);
            }
            Find::Place(place) => {
                let info = &model.places[place];
                let is_first = known.zones[info.zone].is_none();
                known.add_place(place, cost, cause);
                for way in &info.ways {
                    flood.find(
                        cost.saturating_add(way.cost),
                        Find::Place(way.to),
                        Cause::Way(place),
                    );
                }
                if is_first {
                    flood.look(&model.zones[info.zone].rules);
                }
                flood.look(&info.readers);
                for &slot in lying.get(&place).into_iter().flatten() {
                    flood.look(&model.readers[slot]);
                }
            }
            Find::Wild => {
                known.wild = cost;
                flood.look(&Vec::from_iter(0..model.rules.len()));
            }
        }
    }
    flood.known
}

fn is_news(known: &Known<'_>, find: Find) -> bool {
    match find {
        Find::Value(slot, value) => known.model.slots[slot].matters && !known.has(slot, value),
        Find::Place(place) => !known.reaches(place),
        Find::Wild => known.wild == NEVER,
    }
}

impl Flood<'_> {
    fn find(&mut self, cost: Cost, find: Find, cause: Cause) {
        if is_news(&self.known, find) {
            self.found.push(Reverse((cost.min(NEVER - 1), find, cause)));
        }
    }

    fn look(&mut self, rules: &[usize]) {
        let model = self.known.model;
        for &index in rules {
            // With its effort spent, it only goes on to the places that ways lead to.
            if self.known.asked.get() > MOST_TESTS && !model.rules[index].deed.is_travel() {
                if !std::mem::replace(&mut self.is_spent, true) {
                    self.find(0, Find::Wild, Cause::Start);
                }
                continue;
            }
            let cost = self.known.cost_of(index);
            if cost != NEVER {
                self.apply(&model.rules[index].ops, index, cost);
            }
        }
    }

    fn apply(&mut self, ops: &[Op], rule: usize, cost: Cost) {
        let (model, cause) = (self.known.model, Cause::Rule(rule));
        for op in ops {
            self.known.asked.update(|it| it + 1);
            match *op {
                Op::Set(slot, value) => {
                    self.find(cost, Find::Value(slot, model.slots[slot].kept(value)), cause);
                }
                Op::Change(slot, sum) => {
                    for index in 0..self.known.values[slot].len() {
                        let old = self.known.values[slot][index];
                        let find = Find::Value(slot, model.slots[slot].after(old.value, sum));
                        self.find(cost.max(old.cost + 1), find, Cause::Sum(rule, old.value));
                    }
                }
                Op::If(ref test, ref then, ref otherwise) => {
                    let odds = test.odds(&self.known);
                    for (ops, needs) in [(then, odds.yes), (otherwise, odds.no)] {
                        if needs != NEVER {
                            self.apply(ops, rule, cost.max(needs));
                        }
                    }
                }
                Op::Take(slot) => self.find(cost, Find::Value(slot, presence::HELD), cause),
                Op::Go(place) => self.find(cost, Find::Place(place), cause),
                Op::Wild => self.find(cost.saturating_add(10 * WISH), Find::Wild, cause),
                // The rest lead to no value and no place that is new.
                _ => {}
            }
        }
    }
}

impl Known<'_> {
    /// What it costs to have applied a rule.
    pub(crate) fn cost_of(&self, rule: usize) -> Cost {
        let rule = &self.model.rules[rule];
        match self.zone_cost(rule.zone) {
            NEVER => NEVER,
            zone => match rule.test.odds(self).yes {
                NEVER => NEVER,
                test => zone.max(test).saturating_add(rule.cost).min(NEVER - 1),
            },
        }
    }

    /// The cheapest rule that finishes the game.
    pub(crate) fn goal(&self) -> Option<usize> {
        let costs = self.model.goals.iter().map(|&goal| (self.cost_of(goal), goal));
        costs.min().filter(|(cost, _)| *cost != NEVER).map(|(_, goal)| goal)
    }
}
