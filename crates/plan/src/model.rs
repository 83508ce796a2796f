//! A level as rules over slots and places. Everything that can happen in it is one of these.

use std::collections::BTreeMap;

use sixfold_core::{Condition, Location, Name, Span, Vec3};
use sixfold_smart_objects::Effect;

use crate::Deed;
use crate::test::{Cost, Place, Slot, Test, Value};

/// The slot of the place that a caught player goes back to.
pub(crate) const ENTRANCE: Slot = 0;
/// A value that the planner has lost count of. It is any that the slot can have.
pub(crate) const UNKNOWN: Value = Value::MIN;

/// The values of an object's [`Fact::Presence`]. Those of one zone lie together.
pub(crate) mod presence {
    use super::{Place, Value};

    pub(crate) const NOWHERE: Value = -1;
    pub(crate) const HELD: Value = Value::MAX;
    const ZONE: Value = 1 << 32;
    const PLATFORMS: Value = 1 << 20;

    /// Where the level puts it.
    pub(crate) fn home(zone: usize) -> Value {
        zone as Value * ZONE
    }

    /// It may have been thrown anywhere in the zone.
    pub(crate) fn astray(zone: usize) -> Value {
        home(zone) + 1
    }

    pub(crate) fn on_plate(zone: usize, plate: usize) -> Value {
        home(zone) + 2 + plate as Value
    }

    /// It has been seen to lie on a platform.
    pub(crate) fn lying(zone: usize, place: Place) -> Value {
        home(zone) + PLATFORMS + place as Value
    }

    /// The last value of a zone.
    pub(crate) fn last(zone: usize) -> Value {
        home(zone + 1) - 1
    }

    /// The platform, of a value that was made by [`lying`].
    pub(crate) fn place(value: Value) -> Option<Place> {
        usize::try_from(value % ZONE - PLATFORMS).ok().filter(|_| value != HELD)
    }
}

/// What a slot stands for. Zones and things are given by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fact {
    Entrance,
    Variable(Name),
    /// 1 while it is open.
    Gate(usize, Name),
    Presence(usize),
    /// An index among the model's stages.
    Stage(usize),
    /// 1 while the thing advertises this action.
    Advert(usize, Name),
    /// Of a trigger: 1 while its condition holds, and else 0. With `once`, 2 when it is spent.
    Trigger {
        zone: usize,
        when: Condition,
        once: bool,
    },
    /// 1 if the condition may have held within that time.
    Lately(usize, Condition, Span),
    /// How many of the delays at this index are running.
    Delay(usize),
    /// 1 while an echo stands there.
    Echo(Place),
    /// How many echoes stand in a zone.
    Echoes(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SlotInfo {
    pub(crate) fact: Fact,
    pub(crate) initial: Value,
    /// No test tells larger values apart, so all of those are kept as the next one.
    pub(crate) bound: Option<Value>,
    /// Whether it can make a difference to where the player gets. If not, it never changes.
    pub(crate) matters: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Sum {
    Add(i32),
    Multiply(i32),
}

impl SlotInfo {
    pub(crate) fn kept(&self, value: Value) -> Value {
        let bound = self.bound.filter(|_| value != UNKNOWN);
        bound.map_or(value, |bound| value.clamp(-bound - 1, bound + 1))
    }

    pub(crate) fn after(&self, value: Value, sum: Sum) -> Value {
        let is_beyond = self.bound.is_some_and(|bound| value.saturating_abs() > bound);
        let result = match sum {
            Sum::Multiply(0) => 0,
            _ if value == UNKNOWN => return UNKNOWN,
            Sum::Add(amount) if is_beyond && Value::from(amount) * value.signum() < 0 => {
                return UNKNOWN;
            }
            Sum::Add(amount) => (value as i32).saturating_add(amount),
            Sum::Multiply(factor) => (value as i32).saturating_mul(factor),
        };
        self.kept(result.into())
    }
}

/// What a rule does.
#[derive(Clone, Debug)]
pub(crate) enum Op {
    Set(Slot, Value),
    Change(Slot, Sum),
    If(Test, Vec<Self>, Vec<Self>),
    /// The thing with this presence comes into the hand, and any other leaves it.
    Take(Slot),
    Go(Place),
    GoBack,
    Checkpoint,
    Finish,
    Lose,
    /// The world is as the search began, but for the timeless variables.
    Rewind,
    /// The player has been on ahead, and rewound to here with some value of this timeless variable.
    Recall(Slot),
    /// There are now more things of one kind than the model has room for.
    Overflow,
    /// Anything may come of it.
    Wild,
}

impl Op {
    /// Each of these, and all that they hold.
    pub(crate) fn for_each(ops: &[Self], visit: &mut impl FnMut(&Self)) {
        for op in ops {
            visit(op);
            if let Self::If(_, then, otherwise) = op {
                Self::for_each(then, visit);
                Self::for_each(otherwise, visit);
            }
        }
    }

    pub(crate) fn written(&self) -> Option<Slot> {
        match *self {
            Self::Set(slot, _) | Self::Change(slot, _) | Self::Take(slot) | Self::Recall(slot) => {
                Some(slot)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) deed: Deed,
    /// The zone that the player must be in.
    pub(crate) zone: usize,
    /// The only places where its test can hold, or none if that is anywhere in the zone.
    pub(crate) places: Vec<Place>,
    pub(crate) test: Test,
    pub(crate) ops: Vec<Op>,
    pub(crate) cost: Cost,
    /// Whether it applies by itself as soon as its test is sure to hold, as a trigger does.
    pub(crate) automatic: bool,
}

impl Rule {
    pub(crate) fn new(deed: Deed, zone: usize, test: Test, ops: Vec<Op>, cost: Cost) -> Self {
        Self { deed, zone, places: Vec::new(), test, ops, cost, automatic: false }
    }

    pub(crate) fn has_op(&self, wanted: impl Fn(&Op) -> bool) -> bool {
        let mut found = false;
        Op::for_each(&self.ops, &mut |op| found |= wanted(op));
        found
    }

    /// Each test without parts that decides whether it applies, or what it does.
    pub(crate) fn for_each_atom(&self, visit: &mut impl FnMut(&Test)) {
        self.test.for_each_atom(visit);
        Op::for_each(&self.ops, &mut |op| match op {
            Op::If(test, ..) => test.for_each_atom(visit),
            Op::Change(slot, _) => visit(&Test::is(*slot, 0)),
            _ => {}
        });
    }
}

/// A way that is always open. One with a gate across it is a rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub(crate) to: Place,
    pub(crate) deed: Deed,
    pub(crate) cost: Cost,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PlaceInfo {
    pub(crate) zone: usize,
    /// A stretch of rail has the cell that it begins in.
    pub(crate) location: Location,
    pub(crate) ways: Vec<Way>,
    /// The rules that ask whether the player is here.
    pub(crate) readers: Vec<usize>,
    /// Those that are only for here and a few other places.
    pub(crate) rules: Vec<usize>,
    /// Whether coming or going can set off an automatic rule.
    pub(crate) is_watched: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ZoneInfo {
    pub(crate) name: Name,
    /// The rules that may apply anywhere in it, the automatic ones too.
    pub(crate) rules: Vec<usize>,
    pub(crate) automatic: Vec<usize>,
    /// Whether the player can be caught in it.
    pub(crate) catches: bool,
    /// The objects that some condition asks to be pressed, each with its place.
    pub(crate) plates: Vec<(Name, Vec3)>,
}

/// An object that matters: one of the level's, or one that can be spawned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thing {
    /// Its name, or its kind's if it is spawned.
    pub(crate) name: Name,
    pub(crate) zone: usize,
    pub(crate) home: Vec3,
    pub(crate) is_spawned: bool,
    pub(crate) is_loose: bool,
    pub(crate) travels: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub(crate) zones: Vec<ZoneInfo>,
    pub(crate) places: Vec<PlaceInfo>,
    pub(crate) platforms: BTreeMap<Location, Place>,
    pub(crate) things: Vec<Thing>,
    pub(crate) stages: Vec<Name>,
    /// The thing that waits, unless a trigger does, and the effects that it puts off.
    pub(crate) delays: Vec<(Option<usize>, Vec<Effect>)>,
    pub(crate) slots: Vec<SlotInfo>,
    pub(crate) facts: BTreeMap<Fact, Slot>,
    pub(crate) timeless: Vec<Slot>,
    pub(crate) rules: Vec<Rule>,
    /// For each slot, the rules that read it.
    pub(crate) readers: Vec<Vec<usize>>,
    /// The rules that can finish the game.
    pub(crate) goals: Vec<usize>,
}

impl Model {
    /// Whether a place is in another's zone, and within so many cells of it.
    pub(crate) fn is_beside(&self, one: Place, other: Place, cells: u32) -> bool {
        let [one, other] = [one, other].map(|place| self.places[place].location);
        one.zone == other.zone && one.platform.distance(other.platform) <= cells
    }

    /// The platforms within so many cells of a place.
    pub(crate) fn around(&self, place: Place, cells: u32) -> impl Iterator<Item = Place> {
        let Location { zone, platform } = self.places[place].location;
        let found = move |cell| self.platforms.get(&Location::new(zone, cell)).copied();
        platform.within(cells).filter_map(found)
    }

    pub(crate) fn is_presence(&self, slot: Slot) -> bool {
        matches!(self.slots[slot].fact, Fact::Presence(_))
    }

    /// What the slot [`ENTRANCE`] holds for one who has come to a zone there.
    pub(crate) fn entrance(&self, place: Place) -> Value {
        if self.zones[self.places[place].zone].catches { place as Value } else { -1 }
    }
}
