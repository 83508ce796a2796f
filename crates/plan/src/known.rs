//! Each value that a slot can have and each place that the player can be in, one by one. It says
//! nothing of which of them go together.

use std::cell::Cell;

use crate::model::{Model, UNKNOWN, presence};
use crate::test::{Cost, Knowledge, NEVER, Odds, Place, Slot, Test, Value};

/// What brings something about most cheaply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    Start,
    /// An open way from this place.
    Way(Place),
    Rule(usize),
    /// This rule's sum, on that value.
    Sum(usize, Value),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) value: Value,
    pub(crate) cost: Cost,
    pub(crate) cause: Cause,
}

pub(crate) struct Known<'a> {
    pub(crate) model: &'a Model,
    /// For each slot, the cheapest first.
    pub(crate) values: Vec<Vec<Entry>>,
    pub(crate) places: Vec<(Cost, Cause)>,
    /// The cheapest place of each zone.
    pub(crate) zones: Vec<Option<Place>>,
    /// What it costs to come to something that may do anything.
    pub(crate) wild: Cost,
    /// How many tests have been asked of it, or of a moment beside it. That is the measure of effort.
    pub(crate) asked: Cell<usize>,
}

impl<'a> Known<'a> {
    /// Nothing yet.
    pub(crate) fn new(model: &'a Model) -> Self {
        Self {
            model,
            values: vec![Vec::new(); model.slots.len()],
            places: vec![(NEVER, Cause::Start); model.places.len()],
            zones: vec![None; model.zones.len()],
            wild: NEVER,
            asked: Cell::new(0),
        }
    }

    pub(crate) fn has(&self, slot: Slot, value: Value) -> bool {
        self.values[slot].iter().any(|it| it.value == value || it.value == UNKNOWN)
    }

    pub(crate) fn reaches(&self, place: Place) -> bool {
        self.places[place].0 != NEVER
    }

    pub(crate) fn add_place(&mut self, place: Place, cost: Cost, cause: Cause) {
        self.places[place] = (cost, cause);
        self.zones[self.model.places[place].zone].get_or_insert(place);
    }

    pub(crate) fn zone_cost(&self, zone: usize) -> Cost {
        self.zones[zone].map_or(NEVER, |place| self.places[place].0)
    }

    /// The cheapest value that makes a [`Test::Is`] as wanted.
    pub(crate) fn cheapest(&self, test: &Test, wanted: bool) -> Option<&Entry> {
        let Test::Is(slot, least, most) = *test else { return None };
        let fits = |value| value == UNKNOWN || (least..=most).contains(&value) == wanted;
        self.values[slot].iter().find(|entry| fits(entry.value))
    }

    /// The cheapest place that a [`Test::Beside`] holds in.
    pub(crate) fn beside(&self, slot: Slot, cells: u32) -> Option<Place> {
        let lies = presence::place(self.values[slot].first()?.value)?;
        self.model.around(lies, cells).min_by_key(|place| self.places[*place].0)
    }
}

impl Knowledge for Known<'_> {
    fn answer(&self, test: &Test) -> Odds {
        self.asked.update(|it| it + 1);
        let yes = match *test {
            Test::Is(..) => {
                let cost = |wanted| self.cheapest(test, wanted).map_or(self.wild, |it| it.cost);
                return Odds { yes: cost(true), no: cost(false) };
            }
            Test::At(place) => self.places[place].0,
            Test::In(zone) => self.zone_cost(zone),
            Test::Beside(slot, cells) => {
                self.beside(slot, cells).map_or(NEVER, |it| self.places[it].0)
            }
            Test::Late(ref part) | Test::Afar(ref part) => return part.odds(self),
            _ => return test.odds(self),
        };
        Odds { yes, no: 0 }
    }
}
