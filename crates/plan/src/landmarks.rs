//! The values that the cheapest relaxed way to the goal passes through. A search that counts them
//! goes straight for what helps, however many levers a level has beside.

use std::collections::{BTreeMap, BTreeSet};

use crate::known::{Cause, Known};
use crate::test::{Place, Slot, Test, Value};

#[derive(Default)]
pub(crate) struct Landmarks {
    /// Each with its number.
    pub(crate) values: BTreeMap<(Slot, Value), usize>,
    /// The rules that bring them about.
    pub(crate) rules: BTreeSet<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Rule(usize),
    Place(Place),
    Value(Slot, Value),
}

impl Landmarks {
    pub(crate) fn of(known: &Known<'_>) -> Self {
        let (mut marks, mut seen) = (Self::default(), BTreeSet::new());
        let mut needs = Vec::from_iter(known.goal().map(Need::Rule));
        while let Some(need) = needs.pop() {
            let cause = match need {
                _ if !seen.insert(need) => continue,
                Need::Rule(rule) => {
                    marks.rules.insert(rule);
                    needs_of(known, rule, &mut needs);
                    continue;
                }
                Need::Place(place) => known.places[place].1,
                Need::Value(slot, value) => {
                    let entry = known.values[slot].iter().find(|it| it.value == value);
                    let cause = entry.map_or(Cause::Start, |entry| entry.cause);
                    if let Cause::Sum(_, earlier) = cause {
                        needs.push(Need::Value(slot, earlier));
                    }
                    if cause != Cause::Start {
                        marks.values.insert((slot, value), marks.values.len());
                    }
                    cause
                }
            };
            match cause {
                Cause::Start => {}
                Cause::Way(from) => needs.push(Need::Place(from)),
                Cause::Rule(rule) | Cause::Sum(rule, _) => needs.push(Need::Rule(rule)),
            }
        }
        marks
    }
}

fn needs_of(known: &Known<'_>, rule: usize, needs: &mut Vec<Need>) {
    let rule = &known.model.rules[rule];
    needs.extend(known.zones[rule.zone].map(Need::Place));
    rule.test.support(true, known, &mut |atom, wanted| {
        needs.extend(match *atom {
            Test::Is(slot, ..) => {
                known.cheapest(atom, wanted).map(|it| Need::Value(slot, it.value))
            }
            Test::At(place) if wanted => Some(Need::Place(place)),
            Test::Beside(slot, cells) if wanted => known.beside(slot, cells).map(Need::Place),
            _ => None,
        });
    });
}
