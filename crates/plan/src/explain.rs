//! Why something is out of reach, as a chain of causes in the level's own names.

use std::collections::{BTreeSet, VecDeque};

use crate::known::Known;
use crate::model::{Fact, Op, Rule, UNKNOWN, presence};
use crate::test::{Label, NEVER, Place, Slot, Test, Value};

/// A longer chain is cut short.
const MOST_CLAUSES: usize = 12;
/// A variable's values are listed if they are no more than this.
const FEW: usize = 6;

pub(crate) struct Explainer<'a> {
    known: &'a Known<'a>,
    /// For each place beyond a way that is shut, the rule of the first such way.
    barriers: Vec<Option<usize>>,
    clauses: Vec<String>,
    /// The slots and the rules that the chain has been through. It ends where it comes round.
    slots: BTreeSet<Slot>,
    rules: BTreeSet<usize>,
    /// The obstacles that it has named.
    blamed: BTreeSet<Label>,
}

impl<'a> Explainer<'a> {
    pub(crate) fn new(known: &'a Known<'a>) -> Self {
        let (clauses, slots, rules, blamed) = Default::default();
        Self { known, barriers: barriers(known), clauses, slots, rules, blamed }
    }

    pub(crate) fn why_lost(&mut self) -> String {
        match self.known.model.goals.first() {
            Some(goal) => self.why_not(*goal),
            None => "nothing in it has the effect \"finish\"".to_owned(),
        }
    }

    /// Why a rule never applies.
    pub(crate) fn why_not(&mut self, rule: usize) -> String {
        self.rule(rule);
        self.chain()
    }

    /// Why a place is never come to, unless no way leads there at all.
    pub(crate) fn why_cut_off(&mut self, place: Place) -> Option<String> {
        Some(self.why_not(self.barriers[place]?))
    }

    fn chain(&mut self) -> String {
        (self.slots, self.rules, self.blamed) = Default::default();
        self.clauses.dedup();
        std::mem::take(&mut self.clauses).join("; ")
    }

    fn rule(&mut self, index: usize) {
        let (model, is_new) = (self.known.model, self.rules.insert(index));
        let rule = &model.rules[index];
        if rule.deed.is_travel() {
            self.blamed.extend(labels(&rule.test).first());
        }
        if self.clauses.len() >= MOST_CLAUSES {
            self.clauses.push("and so on".to_owned());
        } else if !is_new {
            let labels = labels(&rule.test);
            self.clauses.extend(labels.first().map(|it| format!("{} of that too", clause(*it))));
            // A door that opens from behind may be only a short cut, so the chain goes on at another.
            let is_another = |rule: &usize| {
                self::labels(&model.rules[*rule].test)
                    .first()
                    .is_some_and(|it| !self.blamed.contains(it))
            };
            let gates = BTreeSet::from_iter(self.barriers.iter().flatten().copied());
            if let Some(other) =
                gates.into_iter().find(is_another).filter(|_| rule.deed.is_travel())
            {
                self.clauses.push("nor is there another way".to_owned());
                self.rule(other);
            }
        } else if self.known.zones[rule.zone].is_none() {
            let places = (0..model.places.len()).filter(|it| model.places[*it].zone == rule.zone);
            match places.filter_map(|place| self.barriers[place]).next() {
                Some(barrier) => self.rule(barrier),
                None => self
                    .clauses
                    .push(format!("no way leads to zone {:?}", model.zones[rule.zone].name)),
            }
        } else if self.fails(&rule.test, true) {
            self.test(&rule.test, true);
        } else {
            self.clauses.extend(labels(&rule.test).into_iter().map(clause));
            self.clauses.push(match rule.places[..] {
                [only] => format!(
                    "that is never so while the player is on {}",
                    model.places[only].location
                ),
                _ => format!(
                    "that is never so while the player is in zone {:?}",
                    model.zones[rule.zone].name
                ),
            });
        }
    }

    /// What stops a player at the end of an open way, if anything does.
    fn trap(&self) -> Option<crate::Deed> {
        let (known, model) = (self.known, self.known.model);
        let reached = (0..model.places.len()).filter(|place| known.reaches(*place));
        let beyond = reached
            .flat_map(|place| &model.places[place].ways)
            .filter(|way| !known.reaches(way.to));
        let mut rules =
            beyond.flat_map(|way| &model.places[way.to].readers).map(|rule| &model.rules[*rule]);
        rules.find(|rule| rule.has_op(|op| matches!(op, Op::Lose))).map(|rule| rule.deed)
    }

    fn fails(&self, test: &Test, wanted: bool) -> bool {
        test.odds(self.known).of(wanted) == NEVER
    }

    /// Of a test that is never as wanted.
    fn test(&mut self, test: &Test, wanted: bool) {
        match *test {
            Test::Not(ref part) => self.test(part, !wanted),
            Test::At(place) => match self.barriers[place] {
                Some(barrier) => self.rule(barrier),
                None => {
                    let location = self.known.model.places[place].location;
                    self.clauses.push(match self.trap() {
                        Some(deed) => format!("{deed} catches the player on the way to {location}"),
                        None => format!("no portal, bridge or rail leads to {location}"),
                    });
                }
            },
            Test::Is(slot, ..) => self.slot(test, slot, wanted),
            Test::Of(Label::Reach(name), ref part) if part.is_no() => self
                .clauses
                .push(format!("{name:?} is too far from every platform, or walls stand between")),
            _ => {
                if let Test::Of(label, _) = *test
                    && !matches!(label, Label::Reach(_))
                {
                    self.clauses.push(clause(label));
                }
                if let Some(part) = test.parts().iter().find(|part| self.fails(part, wanted)) {
                    self.test(part, wanted);
                }
            }
        }
    }

    fn slot(&mut self, test: &Test, slot: Slot, wanted: bool) {
        let (model, Test::Is(_, least, most)) = (self.known.model, test) else { return };
        if !self.slots.insert(slot) {
            return;
        }
        let fits = |value: Value| (*least..=*most).contains(&value) == wanted;
        let helps = |rule: &Rule| {
            rule.has_op(|op| match *op {
                Op::Set(written, value) => written == slot && fits(value),
                Op::Take(written) => written == slot && fits(presence::HELD),
                Op::Change(written, _) => written == slot,
                _ => false,
            })
        };
        let writers = (0..model.rules.len()).filter(|rule| helps(&model.rules[*rule]));
        // What an echo might do from afar, the player would do first.
        let mut writers =
            Vec::from_iter(writers.filter(|it| model.rules[*it].deed != crate::Deed::Luck));
        // A thing that travels has its rules in every zone, and those of its own come first.
        if let Fact::Presence(thing) = model.slots[slot].fact {
            writers.sort_by_key(|rule| model.rules[*rule].zone != model.things[thing].zone);
        }
        let does = self.verb(slot, *least, wanted);
        match writers.iter().find(|rule| self.known.cost_of(**rule) == NEVER).or(writers.first()) {
            None => self.clauses.push(format!("nothing {does}")),
            Some(&rule) => {
                if let (Fact::Variable(name), false) =
                    (model.slots[slot].fact, self.known.cost_of(rule) == NEVER)
                {
                    let values = self.known.values[slot]
                        .iter()
                        .map(|it| it.value)
                        .filter(|it| *it != UNKNOWN);
                    let values = BTreeSet::from_iter(values);
                    let few = Vec::from_iter(values.iter().map(ToString::to_string).take(FEW + 1));
                    return self.clauses.push(match few.len() <= FEW {
                        true => {
                            format!("the variable {name:?} only comes to be {}", few.join(", "))
                        }
                        false => format!(
                            "none of the {} values that {name:?} comes to have will do",
                            values.len()
                        ),
                    });
                }
                self.clauses.push(format!("{} {does}", model.rules[rule].deed));
                self.rule(rule);
            }
        }
    }

    /// What it would take to give a slot a value, or to take it from that one.
    fn verb(&self, slot: Slot, value: Value, wanted: bool) -> String {
        let model = self.known.model;
        let name = |thing: usize| model.things[thing].name;
        match model.slots[slot].fact {
            Fact::Gate(_, gate) => format!("{} {gate:?}", if wanted { "opens" } else { "shuts" }),
            Fact::Variable(variable) => format!("gives {variable:?} such a value"),
            Fact::Advert(thing, action) => format!("advertises {action:?} of {:?}", name(thing)),
            Fact::Stage(thing) if wanted => {
                format!("puts {:?} in the stage {:?}", name(thing), model.stages[value as usize])
            }
            Fact::Stage(thing) => format!("changes the stage of {:?}", name(thing)),
            Fact::Presence(thing) if !wanted => format!("takes {:?} away", name(thing)),
            Fact::Presence(thing) => match value {
                presence::HELD => format!("puts {:?} in the hand", name(thing)),
                presence::NOWHERE => format!("removes {:?}", name(thing)),
                _ if model.things[thing].is_spawned => format!("spawns {:?}", name(thing)),
                _ if model.things[thing].is_loose => format!("brings {:?} there", name(thing)),
                _ => format!("brings {:?} back", name(thing)),
            },
            Fact::Delay(_) => "starts that delay".to_owned(),
            Fact::Trigger { .. } => "lets that trigger fire".to_owned(),
            _ => "brings that about".to_owned(),
        }
    }
}

fn clause(label: Label) -> String {
    match label {
        Label::Gate(name) => format!("gate {name:?} is in the way"),
        Label::Solid(name) => format!("{name:?} is in the way"),
        Label::Reach(name) => format!("{name:?} is out of reach"),
        Label::Users => "that action is not for the player".to_owned(),
        Label::Condition(condition) => format!("it needs {:?}", condition.to_string()),
    }
}

/// The names of what a test asks, down to its first conditions.
fn labels(test: &Test) -> Vec<Label> {
    match *test {
        Test::Of(Label::Reach(_), _) => Vec::new(),
        Test::Of(label @ Label::Condition(_), _) => vec![label],
        Test::Of(label, ref part) => [vec![label], labels(part)].concat(),
        _ => test.parts().iter().flat_map(labels).take(MOST_CLAUSES).collect(),
    }
}

/// Goes on from the places that are reached as if every way were open.
fn barriers(known: &Known<'_>) -> Vec<Option<usize>> {
    let model = known.model;
    let mut barriers = vec![None; model.places.len()];
    let mut due = VecDeque::from_iter((0..barriers.len()).filter(|place| known.reaches(*place)));
    while let Some(place) = due.pop_front() {
        let (info, first) = (&model.places[place], barriers[place]);
        let open = info.ways.iter().filter_map(|way| Some((way.to, first?)));
        let shut = info.rules.iter().filter_map(|&rule| match model.rules[rule].ops[..] {
            [Op::Go(to)] => Some((to, first.unwrap_or(rule))),
            _ => None,
        });
        for (to, rule) in open.chain(shut) {
            if !known.reaches(to) && barriers[to].is_none() {
                barriers[to] = Some(rule);
                due.push_back(to);
            }
        }
    }
    barriers
}
