//! Turns conditions into tests. Whatever hangs on a guard or on the time may be either way.

use std::collections::BTreeSet;

use sixfold_core::{Anchor, Condition, Hex, Name, Span, Vec3, Vec3Swizzles, lift};

use super::Builder;
use crate::Deed;
use crate::model::{Fact, Op, Rule, presence};
use crate::test::{Cost, HOP, Label, Odds, Place, Test, Value, WISH};

/// A gate's condition is written out in that of another up to so many parts in all.
const MOST_NESTED: usize = 256;
/// `near` further than this many metres counts as holding anywhere.
const FAR: f32 = 8.0;
/// Joined platforms that are as many as this are taken to be joined to all others.
const WIDE_FLOOR: usize = 200;
/// What a wait costs.
const WAIT: Cost = 2 * HOP;

/// How a condition is asked.
#[derive(Clone, Copy)]
pub(super) struct Asking {
    pub(super) zone: usize,
    /// Whether echoes are left out.
    in_person: bool,
    /// What it costs the player to stand on a plate meanwhile.
    standing: Cost,
    /// How many more parts of gates' conditions may be written out.
    nested: usize,
}

impl Asking {
    pub(super) fn within(zone: usize) -> Self {
        Self { zone, in_person: false, standing: 1, nested: MOST_NESTED }
    }

    /// For a gate, which is hard to pass with a foot on its plate.
    pub(super) fn of_gate(zone: usize) -> Self {
        Self { standing: WISH, ..Self::within(zone) }
    }
}

impl Builder<'_> {
    pub(super) fn condition(&mut self, condition: Condition, asking: Asking) -> Test {
        self.parts += 1;
        let zone = asking.zone;
        let mut parts =
            || Vec::from_iter(condition.parts().iter().map(|it| self.condition(*it, asking)));
        match condition {
            Condition::All(_) => Test::All(parts()),
            Condition::Any(_) => Test::Any(parts()),
            Condition::Not(_) => !Test::All(parts()),
            Condition::Steadily(..) => Test::all([Test::All(parts()), Test::chance(WAIT)]),
            Condition::Lately(part, span) => self.lately(*part, span, asking),
            Condition::InPerson(part) => {
                self.condition(*part, Asking { in_person: true, ..asking })
            }
            _ if self.is_full() => Test::chance(WISH),
            Condition::Variable { name, at_least, at_most } => {
                let slot = self.slot(Fact::Variable(name));
                let (least, most) = (at_least.unwrap_or(i32::MIN), at_most.unwrap_or(i32::MAX));
                match at_least.or(at_most) {
                    Some(_) => Test::Is(slot, least.into(), most.into()),
                    None => !Test::is(slot, 0),
                }
            }
            Condition::Gate(gate) => match self.follows(zone, gate) {
                Some(_) => Test::Late(Box::new(self.is_open(gate, asking))),
                None => self.is_open(gate, asking),
            },
            Condition::On(anchor) => {
                let places = self.anchored(zone, anchor);
                Test::any(Vec::from_iter(
                    places.into_iter().map(|it| self.somebody_at(it, None, 0, asking)),
                ))
            }
            Condition::Object { name, stage } => self.named(zone, name).map_or(Test::NO, |thing| {
                let staged =
                    stage.map(|stage| Test::is(self.slot(Fact::Stage(thing)), self.stage(stage)));
                Test::all([self.is_there(thing, zone)].into_iter().chain(staged))
            }),
            Condition::Holding(name) => self.named(zone, name).map_or(Test::NO, |thing| {
                Test::Late(Box::new(Test::is(self.slot(Fact::Presence(thing)), presence::HELD)))
            }),
            Condition::Pressed { object, by } => self.pressed(object, by, asking),
            Condition::Near { what, by, millimetres } => {
                self.near(what, by, millimetres as f32 / 1000.0, asking)
            }
            Condition::Every(_) => Test::Chance(Odds { yes: WAIT, no: WAIT }, None),
            Condition::Alarm(false) => !Test::chance(WISH),
            _ => Test::chance(WISH),
        }
    }

    /// The same, under its own name.
    pub(super) fn named_condition(&mut self, condition: Condition, asking: Asking) -> Test {
        self.condition(condition, asking).labelled(Label::Condition(condition))
    }

    /// The condition that a gate follows.
    pub(super) fn follows(&self, zone: usize, gate: Name) -> Option<Condition> {
        let watches = self.setup.logic.zones.get(&self.plan(zone).name)?;
        // Those of gates come first.
        let mut of_gates = watches.iter().take_while(|watch| watch.gate.is_some());
        of_gates.find(|watch| watch.gate == Some(gate)).map(|watch| watch.condition)
    }

    pub(super) fn is_open(&mut self, gate: Name, asking: Asking) -> Test {
        let Some(condition) = self.follows(asking.zone, gate) else {
            return Test::is(self.slot(Fact::Gate(asking.zone, gate)), 1);
        };
        let gates = condition.terms().filter(|term| matches!(term, Condition::Gate(_))).count();
        // Gates may hang on each other in a ring, so each gets only a share of what is left.
        match asking.nested.checked_sub(if asking.nested == MOST_NESTED {
            1
        } else {
            condition.terms().count()
        }) {
            Some(left) => {
                self.named_condition(condition, Asking { nested: left / gates.max(1), ..asking })
            }
            None => Test::Chance(Odds { yes: WISH, no: WISH }, None),
        }
    }

    /// The time is left out: once it has held, it may count as recent for ever.
    fn lately(&mut self, part: Condition, span: Span, asking: Asking) -> Test {
        let fact = Fact::Lately(asking.zone, part, span);
        let is_new = !self.model.facts.contains_key(&fact);
        let slot = self.slot(fact);
        if is_new {
            let test = Test::all([
                Test::is(slot, 0),
                self.named_condition(part, Asking::within(asking.zone)),
            ]);
            let deed = Deed::Trigger { index: usize::MAX, when: part };
            // What only variables decide is followed in every zone.
            let is_everywhere = part.sensed().next().is_none();
            for zone in (0..self.model.zones.len()).filter(|it| is_everywhere || *it == asking.zone)
            {
                let rule = Rule::new(deed, zone, test.clone(), vec![Op::Set(slot, 1)], 1);
                self.parts += 1;
                self.model.rules.push(Rule { automatic: true, ..rule });
            }
        }
        let recently =
            Test::all([Test::is(slot, 1), Test::Chance(Odds { yes: 0, no: WAIT }, None)]);
        Test::any([recently, self.condition(part, asking)])
    }

    fn anchored(&self, zone: usize, anchor: Anchor) -> Vec<Place> {
        let cells = match anchor {
            Anchor::Cell(cell) => vec![cell],
            Anchor::Named(name) => {
                self.setup.platforms.get(&(self.plan(zone).name, name)).cloned().unwrap_or_default()
            }
            _ => Vec::new(),
        };
        cells.into_iter().filter_map(|cell| self.place(zone, cell)).collect()
    }

    /// The player or an echo is on a platform, and if a `spot` is given, there at that cost.
    fn somebody_at(
        &mut self,
        place: Place,
        spot: Option<Vec3>,
        cost: Cost,
        asking: Asking,
    ) -> Test {
        self.parts += 1;
        let there = |yes, no| spot.map(|spot| Test::Chance(Odds { yes, no }, Some(spot)));
        let player = Test::all([Test::At(place)].into_iter().chain(there(cost, 0)));
        if asking.in_person || !self.setup.echoes.zones.contains_key(&self.plan(asking.zone).name) {
            return player;
        }
        let known = self.posts.entry(place).or_default();
        *known = known.or(spot);
        let stands = spot.map(|_| Test::Chance(Odds { yes: 0, no: WISH }, None));
        let echo = Test::all([Test::is(self.slot(Fact::Echo(place)), 1)].into_iter().chain(stands));
        Test::any([player, echo])
    }

    /// Whether a guard or a critter might come to stand on a point. With `by`, only that one counts.
    fn is_walked_to(&self, zone: usize, at: Vec3, by: Option<Name>) -> bool {
        let Some(agents) = self.setup.agents.zones.get(&self.plan(zone).name) else { return false };
        let floor = self.floor(zone);
        let members = sixfold_agents::Kind::ALL.iter().flat_map(|kind| kind.members(agents));
        let mut walkers = members.filter(|it| it.walks && by.is_none_or(|by| by == it.name));
        let near = self.platforms_near(zone, at, 1.0);
        let mut reached = BTreeSet::from_iter(near.iter().map(|it| Hex::containing(it.1.xz())));
        let mut due = Vec::from_iter(reached.iter().copied());
        while let Some(cell) = due.pop().filter(|_| reached.len() < WIDE_FLOOR) {
            due.extend(
                cell.neighbours()
                    .into_iter()
                    .filter(|it| floor.joined(cell, *it) && reached.insert(*it)),
            );
        }
        walkers.any(|it| {
            reached.len() >= WIDE_FLOOR || reached.contains(&Hex::containing(it.position))
        })
    }

    fn pressed(&mut self, object: Name, by: Option<Name>, asking: Asking) -> Test {
        let zone = asking.zone;
        let Some(plate) = self.named(zone, object) else { return Test::NO };
        let (known, is_solid) = (self.model.things[plate], self.specs[plate].kind.solid);
        let mut ways = Vec::new();
        if by.is_none_or(|by| by == Condition::PLAYER) {
            for (place, centre) in self.platforms_near(zone, known.home, Condition::PRESSING + 0.05)
            {
                let is_own = Hex::containing(known.home.xz()) == Hex::containing(centre.xz());
                let cost = if is_own { asking.standing } else { WISH };
                ways.push(self.somebody_at(place, Some(known.home), cost, asking));
            }
        }
        let plates = self.model.zones[zone].plates.clone();
        let agents = self.setup.agents.zones.get(&self.plan(zone).name);
        self.parts += (self.specs.len() + plates.len()) / 64
            + agents.map_or(0, |it| it.guards.len() + it.critters.len()) / 8;
        let beside = |at: Vec3| at.xz().distance(known.home.xz()) <= 2.0 * Condition::PRESSING;
        for thing in self.loose_things(zone) {
            let other = self.model.things[thing];
            if thing == plate || by.is_some_and(|by| by != other.name) || self.is_full() {
                continue;
            }
            let slot = self.slot(Fact::Presence(thing));
            let mut add = |value: Value, is_sure: bool| {
                let odds =
                    if is_sure { Odds { yes: 0, no: WISH } } else { Odds { yes: WISH, no: 0 } };
                ways.push(Test::all([Test::is(slot, value), Test::Chance(odds, None)]));
            };
            for (index, (name, _)) in plates.iter().enumerate().filter(|(_, it)| beside(it.1)) {
                add(presence::on_plate(zone, index), *name == object);
            }
            if other.zone == zone && beside(other.home) {
                add(
                    presence::home(zone),
                    other.home.xz().distance(known.home.xz()) <= Condition::PRESSING,
                );
            }
            self.parts += plates.len().div_ceil(16);
        }
        // What is loose or solid can be pressed in other places than at its foot.
        if known.is_loose || is_solid || self.is_walked_to(zone, known.home, by) {
            ways.push(Test::chance(WISH));
        }
        Test::all([self.is_there(plate, zone), Test::any(ways)])
    }

    /// The loose things that can be in a zone.
    pub(super) fn loose_things(&self, zone: usize) -> Vec<usize> {
        let things = self.model.things.iter().enumerate();
        things
            .filter(|(_, it)| it.is_loose && (it.zone == zone || it.travels))
            .map(|it| it.0)
            .collect()
    }

    fn near(&mut self, what: Name, by: Name, metres: f32, asking: Asking) -> Test {
        let (zone, plan) = (asking.zone, self.plan(asking.zone));
        let object = self.named(zone, what).map(|thing| self.model.things[thing]);
        let gate = plan.gates.iter().find(|gate| gate.name == what).map(|gate| gate.wall);
        let spot = match (object, gate) {
            (Some(object), _) => (!object.is_loose).then_some((object.home, metres)),
            (None, Some(wall)) => Some((
                lift(wall.from.midpoint(wall.to), wall.base),
                metres + wall.from.distance(wall.to) / 2.0,
            )),
            _ => None,
        };
        let Some((at, metres)) = spot.filter(|(_, metres)| *metres <= FAR) else {
            return Test::chance(WISH);
        };
        let places = self.platforms_near(zone, at, metres + 0.05);
        let cost =
            |centre: Vec3| if centre.xz().distance(at.xz()) <= metres + 0.5 { 1 } else { WISH };
        if let Some(thing) = self.named(zone, by) {
            let held = Test::is(self.slot(Fact::Presence(thing)), presence::HELD);
            let there = |(place, centre)| {
                Test::all([
                    Test::At(place),
                    Test::Chance(Odds { yes: cost(centre), no: 0 }, Some(at)),
                ])
            };
            return Test::any([
                Test::all([held, Test::any(places.into_iter().map(there))]),
                Test::chance(WISH),
            ]);
        }
        let mut ways = Vec::new();
        if by == Condition::PLAYER || by == Condition::ANYONE {
            ways.extend(
                places
                    .into_iter()
                    .map(|(place, centre)| self.somebody_at(place, Some(at), cost(centre), asking)),
            );
        }
        let is_ridden =
            self.setup.rails.zones.get(&plan.name).is_some_and(|it| !it.rails.is_empty());
        if is_ridden || by != Condition::PLAYER && self.setup.agents.zones.contains_key(&plan.name)
        {
            ways.push(Test::chance(WISH));
        }
        Test::any(ways)
    }
}
