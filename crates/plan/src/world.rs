//! One state of a model, and what a rule makes of it.

use crate::known::Known;
use crate::model::{ENTRANCE, Fact, Model, Op, UNKNOWN, presence};
use crate::test::{Knowledge, NEVER, Odds, Place, Slot, Test, Value, WISH};

/// Triggers that still set each other off after this many rounds may go on while the player acts.
const MOST_ROUNDS: usize = 64;

/// The slots that are not as the level begins, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct World(pub(crate) Vec<(Slot, Value)>);

impl World {
    pub(crate) fn get(&self, model: &Model, slot: Slot) -> Value {
        let found = self.0.binary_search_by_key(&slot, |entry| entry.0);
        found.map_or(model.slots[slot].initial, |index| self.0[index].1)
    }

    pub(crate) fn set(&mut self, model: &Model, slot: Slot, value: Value) {
        let info = &model.slots[slot];
        let value = if info.matters { info.kept(value) } else { info.initial };
        match (self.0.binary_search_by_key(&slot, |entry| entry.0), value == info.initial) {
            (Ok(index), true) => _ = self.0.remove(index),
            (Ok(index), false) => self.0[index].1 = value,
            (Err(index), false) => self.0.insert(index, (slot, value)),
            (Err(_), true) => {}
        }
    }
}

/// A world with the player in it, to be asked tests.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) model: &'a Model,
    /// All that could come to be.
    pub(crate) possible: &'a Known<'a>,
    pub(crate) world: &'a World,
    pub(crate) place: Place,
    /// What tests that are late still see.
    pub(crate) before: Option<(&'a World, Place)>,
}

impl Knowledge for Moment<'_> {
    fn answer(&self, test: &Test) -> Odds {
        let Self { model, world, place, .. } = *self;
        self.possible.asked.update(|it| it + 1);
        let wish = |cost| if cost == NEVER { NEVER } else { WISH };
        match *test {
            Test::Is(slot, least, most) => match world.get(model, slot) {
                UNKNOWN => {
                    let Odds { yes, no } = self.possible.answer(test);
                    Odds { yes: wish(yes), no: wish(no) }
                }
                value => Odds::sure((least..=most).contains(&value)),
            },
            Test::At(wanted) => Odds::sure(place == wanted),
            Test::In(zone) => Odds::sure(model.places[place].zone == zone),
            Test::Beside(slot, cells) => Odds::sure(
                presence::place(world.get(model, slot))
                    .is_some_and(|lies| model.is_beside(lies, place, cells)),
            ),
            Test::Late(ref part) => {
                let (world, place) = self.before.unwrap_or((world, place));
                part.odds(&Self { world, place, ..*self })
            }
            Test::Afar(ref part) => Odds { yes: wish(part.odds(self.possible).yes), no: 0 },
            _ => test.odds(self),
        }
    }
}

/// How a turn ends, from the least to the most for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    Plain,
    /// They were caught, and have gone back.
    Caught,
    /// The model can't tell what comes of it.
    Beyond,
    Won,
}

/// A rule being applied, with all that it sets off.
pub(crate) struct Turn<'a> {
    pub(crate) model: &'a Model,
    pub(crate) possible: &'a Known<'a>,
    /// Where a rewind leads.
    pub(crate) origin: (&'a World, Place),
    pub(crate) world: World,
    pub(crate) place: Place,
    pub(crate) end: End,
    /// How many ops it has applied.
    pub(crate) work: usize,
}

impl Turn<'_> {
    pub(crate) fn play(&mut self, ops: &[Op]) {
        let before = (self.world.clone(), self.place);
        self.apply(ops);
        self.settle(before);
        if self.end == End::Caught {
            let before = (self.world.clone(), self.place);
            self.apply(&[Op::GoBack]);
            self.settle(before);
        }
    }

    fn moment<'a>(&'a self, before: Option<(&'a World, Place)>) -> Moment<'a> {
        let Self { model, possible, ref world, place, .. } = *self;
        Moment { model, possible, world, place, before }
    }

    /// Fires the triggers in rounds, as the game does: all that hold at one look, and then all that
    /// those have made hold.
    fn settle(&mut self, mut before: (World, Place)) {
        let model = self.model;
        for _ in 0..MOST_ROUNDS {
            let [left, zone] = [before.1, self.place].map(|place| model.places[place].zone);
            // A zone gets one last look as the player leaves it.
            let zones = (left != zone).then_some(left).into_iter().chain([zone]);
            let mut fired = Vec::new();
            for lagging in [Some((&before.0, before.1)), None] {
                for &index in zones.clone().flat_map(|zone| &model.zones[zone].automatic) {
                    let rule = &model.rules[index];
                    if rule.test.odds(&self.moment(lagging)).no == NEVER {
                        // The first op notes that it has fired.
                        let (note, effects) = rule.ops.split_at(1);
                        self.apply(note);
                        fired.push(effects);
                    }
                }
            }
            if fired.is_empty() || self.end == End::Won {
                return;
            }
            before = (self.world.clone(), self.place);
            fired.into_iter().for_each(|effects| self.apply(effects));
        }
        self.end = self.end.max(End::Beyond);
    }

    fn apply(&mut self, ops: &[Op]) {
        let model = self.model;
        for op in ops {
            self.work += 1;
            match *op {
                Op::Set(slot, value) => self.world.set(model, slot, value),
                Op::Change(slot, sum) => {
                    let value = model.slots[slot].after(self.world.get(model, slot), sum);
                    self.world.set(model, slot, value);
                }
                Op::If(ref test, ref then, ref otherwise) => {
                    let holds = test.odds(&self.moment(None)).yes == 0;
                    self.apply(if holds { then } else { otherwise });
                }
                Op::Take(slot) => {
                    self.let_go(|_| true);
                    self.world.set(model, slot, presence::HELD);
                }
                Op::Go(place) => self.go(place),
                Op::GoBack => {
                    let entrance = Place::try_from(self.world.get(model, ENTRANCE));
                    self.place = entrance.unwrap_or(self.place);
                }
                Op::Checkpoint => self.world.set(model, ENTRANCE, model.entrance(self.place)),
                Op::Rewind => {
                    let left = std::mem::replace(&mut self.world, self.origin.0.clone());
                    self.place = self.origin.1;
                    for &slot in &model.timeless {
                        self.world.set(model, slot, left.get(model, slot));
                    }
                }
                Op::Recall(slot) => self.world.set(model, slot, UNKNOWN),
                Op::Finish => self.end = End::Won,
                Op::Lose => self.end = self.end.max(End::Caught),
                Op::Overflow | Op::Wild => self.end = self.end.max(End::Beyond),
            }
        }
    }

    fn go(&mut self, place: Place) {
        let model = self.model;
        if model.places[place].zone != model.places[self.place].zone {
            self.let_go(|thing| !model.things[thing].travels);
            self.world.set(model, ENTRANCE, model.entrance(place));
        }
        self.place = place;
    }

    fn let_go(&mut self, must: impl Fn(usize) -> bool) {
        let model = self.model;
        let held = self.world.0.iter().find(|entry| entry.1 == presence::HELD);
        if let Some(&(slot, _)) = held
            && let Fact::Presence(thing) = model.slots[slot].fact
            && must(thing)
        {
            self.world.set(model, slot, presence::astray(model.places[self.place].zone));
        }
    }
}
