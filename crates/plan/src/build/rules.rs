//! The rules of a zone's objects and triggers, and of echoes and rewinds.

use sixfold_core::{Hex, Name, Vec3, Vec3Swizzles};
use sixfold_smart_objects::{Action, Lost, User as Admitted};

use super::Builder;
use super::conditions::Asking;
use super::effects::{Doer, User};
use super::obstacles::Ground;
use crate::model::{Fact, Op, Rule, Sum, presence};
use crate::relax::FETCH;
use crate::test::{Cost, HOP, Label, Place, Test, WISH};
use crate::{Deed, Trigger};

/// How far from the hand a thing can be set down, and how far it can be thrown or knocked, in metres.
const SET_DOWN: f32 = 0.3;
const THROW: f32 = 9.0;
/// What is this much higher than a place, in metres, may fall or roll to it by itself.
const FALL: f32 = 0.3;

/// Where something can be done from. With no places, that may be anywhere in the zone.
struct Sites {
    test: Test,
    places: Vec<Place>,
}

impl Builder<'_> {
    fn add(&mut self, rule: Rule) {
        self.parts += 1;
        self.model.rules.extend((!rule.ops.is_empty()).then_some(rule));
    }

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

    fn sites(
        &mut self,
        zone: usize,
        ground: &Ground<'_>,
        own: Name,
        at: Vec3,
        range: f32,
    ) -> Sites {
        let (mut ways, mut places) = (Vec::new(), Vec::new());
        for (place, centre) in self.platforms_near(zone, at, Ground::furthest(range)) {
            let needs =
                ground.reach(self.model.places[place].location.platform, centre, at, range, own);
            self.parts += 1;
            if !needs.is_no() {
                // A long reach is for when there is no nearer way.
                let stretch = (Action::gap(centre + Vec3::Y * 1.6, at) - range - 0.8).max(0.0);
                let is_own = places.is_empty() && stretch < 0.4;
                let cost = if is_own { 0 } else { (3.0 + stretch * 60.0) as Cost };
                ways.push(Test::all([Test::At(place), needs, Test::chance(cost)]));
                places.push(place);
            }
        }
        Sites { test: Test::any(ways).labelled(Label::Reach(own)), places }
    }

    fn sites_of(
        &mut self,
        thing: usize,
        action: &Action,
        zone: usize,
        ground: &Ground<'_>,
    ) -> Sites {
        let (known, spec) = (self.model.things[thing], &self.specs[thing]);
        let at = known.home + spec.heading.rotation() * action.offset;
        let home = match spec.scatter.filter(|_| known.zone == zone) {
            Some(scatter) => self.sites(zone, ground, known.name, at, action.range + scatter),
            None => Sites { test: Test::chance(WISH), places: Vec::new() },
        };
        let slot = self.slot(Fact::Presence(thing));
        let at_home = Test::all([Test::is(slot, presence::home(zone)), home.test]);
        if !known.is_loose {
            return Sites { test: at_home, ..home };
        }
        let lies = Test::Is(slot, presence::home(zone), presence::last(zone));
        let mut ways = vec![at_home, Test::all([lies, Test::Beside(slot, 0)])];
        ways.push(Test::all([Test::is(slot, presence::astray(zone)), Test::chance(WISH)]));
        for (index, (_, plate)) in self.model.zones[zone].plates.clone().into_iter().enumerate() {
            let near =
                self.platforms_near(zone, plate, 1.0).into_iter().map(|(place, _)| Test::At(place));
            ways.push(Test::all([
                Test::is(slot, presence::on_plate(zone, index)),
                Test::any(near.take(1)),
            ]));
            self.parts += 1;
        }
        Sites { test: Test::any(ways), places: Vec::new() }
    }

    fn add_action(&mut self, thing: usize, action: &Action, zone: usize, ground: &Ground<'_>) {
        let (known, name) = (self.model.things[thing], self.plan(zone).name);
        let doer = |user| Doer { thing: Some(thing), zone, user };
        let ops = self.effects(&action.effects, doer(User::Player));
        if ops.is_empty() {
            return;
        }
        let at = known.home + self.specs[thing].heading.rotation() * action.offset;
        let deed = Deed::Use { object: known.name, action: action.name, at };
        let mut offer = vec![
            self.is_there(thing, zone),
            Test::is(self.slot(Fact::Advert(thing, action.name)), 1),
        ];
        if !action.stages.is_empty() {
            let slot = self.slot(Fact::Stage(thing));
            offer.push(Test::any(Vec::from_iter(
                action.stages.iter().map(|it| Test::is(slot, self.stage(*it))),
            )));
        }
        let condition = action.condition.map(|it| self.named_condition(it, Asking::within(zone)));

        let has_agents = self.setup.agents.zones.contains_key(&name) && !action.needs.is_empty();
        if has_agents && action.admits(Admitted::Agent(Name::default())) {
            let test = Test::all(offer.iter().cloned().chain(condition.clone()));
            let ops = self.effects(&action.effects, doer(User::Agent));
            self.add(Rule::new(Deed::Luck, zone, test, ops, WISH));
        }
        if !action.admits(Admitted::Player) {
            let never = Test::NO.labelled(Label::Users);
            return self.add(Rule::new(
                deed,
                zone,
                never,
                Vec::from_iter(action.finishes().then_some(Op::Finish)),
                0,
            ));
        }
        let Sites { test: sites, places } = self.sites_of(thing, action, zone, ground);
        if self.setup.echoes.zones.contains_key(&name) && !action.finishes() {
            // An echo can do it while the player is anywhere else.
            let afar = Test::Afar(Box::new(Test::all(
                condition.clone().into_iter().chain([sites.clone()]),
            )));
            let test = Test::all(offer.iter().cloned().chain([afar]));
            let ops = self.effects(&action.effects, doer(User::Echo));
            self.add(Rule::new(Deed::Luck, zone, test, ops, WISH));
        }
        let test = Test::all(offer.into_iter().chain([sites]).chain(condition));
        self.add(Rule {
            places,
            ..Rule::new(deed, zone, test, ops, 1 + action.duration.min(100.0) as Cost)
        });
    }

    /// Dropping a loose thing, knocking it from its place, and bringing it onto each plate.
    fn add_handling(&mut self, thing: usize, zone: usize, ground: &Ground<'_>) {
        let (known, slot) = (self.model.things[thing], self.slot(Fact::Presence(thing)));
        let (held, at_home) =
            (Test::is(slot, presence::HELD), Test::is(slot, presence::home(zone)));
        let is_placed = known.zone == zone && self.specs[thing].scatter.is_some();
        let rolls = |to: Vec3| if is_placed { ground.rolls(known.home, to) } else { Test::YES };
        // A spark or a throw pushes it away from the player, so only a fall brings it nearer.
        let falls_to = |at: Vec3| !is_placed || known.home.y - at.y > FALL;
        let below = self.platforms_near(zone, known.home, 1.5 * FETCH as f32).into_iter();
        let below = below.filter(|(_, centre)| falls_to(*centre));
        let around = self.platforms_near(zone, known.home, THROW);
        let knocked =
            Test::any(below.map(|(place, centre)| Test::all([Test::At(place), rolls(centre)])));
        let on_a_plate = Test::Is(slot, presence::on_plate(zone, 0), presence::lying(zone, 0) - 1);
        let lies = Test::Is(slot, presence::home(zone), presence::last(zone));
        let ways = [
            Test::all([at_home.clone(), knocked]),
            held.clone(),
            on_a_plate,
            Test::all([lies, Test::Beside(slot, FETCH)]),
        ];
        let ops = vec![Op::Set(slot, presence::astray(zone))];
        self.add(Rule::new(Deed::Loosen(known.name), zone, Test::any(ways), ops, WISH));
        if self.specs[thing].kind.body.is_some_and(|body| body.lost == Lost::Removed) {
            let (test, ops) =
                (Test::is(slot, presence::astray(zone)), vec![Op::Set(slot, presence::NOWHERE)]);
            self.add(Rule::new(Deed::Loosen(known.name), zone, test, ops, WISH));
        }
        if known.travels {
            // It can be thrown through a portal, or fall back to where it came in.
            for other in (0..self.model.zones.len())
                .filter(|it| self.is_bridged(zone, *it))
                .collect::<Vec<_>>()
            {
                let ops = vec![Op::Set(slot, presence::astray(other))];
                self.add(Rule::new(
                    Deed::Loosen(known.name),
                    zone,
                    Test::is(slot, presence::astray(zone)),
                    ops,
                    WISH,
                ));
            }
        }

        for (index, (plate, at)) in self.model.zones[zone].plates.clone().into_iter().enumerate() {
            if plate == known.name || self.is_full() {
                continue;
            }
            let near = self.platforms_near(zone, at, THROW);
            self.parts += near.len();
            let throws = near.iter().map(|(place, centre)| {
                Test::all([
                    Test::At(*place),
                    Test::chance(WISH + 3 * centre.xz().distance(at.xz()) as Cost),
                ])
            });
            let by_hand = Test::any(
                [self.sites(zone, ground, plate, at, SET_DOWN).test].into_iter().chain(throws),
            );
            let way = (at - known.home).xz();
            let may_roll = !is_placed || way.length() <= THROW;
            let pushes = |centre: Vec3| {
                falls_to(at) || (known.home - centre).xz().dot(way) > -Hex::RADIUS * way.length()
            };
            let knocks =
                around.iter().filter(|(_, centre)| pushes(*centre)).map(|(place, centre)| {
                    Test::all([
                        Test::At(*place),
                        Test::chance(2 * WISH + 3 * centre.distance(known.home) as Cost),
                    ])
                });
            let ways = [
                Test::all([held.clone(), by_hand]),
                Test::all([
                    at_home.clone(),
                    if may_roll { rolls(at) } else { Test::NO },
                    if is_placed { Test::any(knocks) } else { Test::chance(3 * WISH) },
                ]),
                Test::all([
                    Test::Is(slot, presence::astray(zone), presence::last(zone)),
                    Test::chance(2 * WISH),
                ]),
            ];
            let (deed, ops) = (
                Deed::Put { object: known.name, plate, at },
                vec![Op::Set(slot, presence::on_plate(zone, index))],
            );
            self.add(Rule::new(deed, zone, Test::any(ways), ops, HOP));
        }
    }

    fn is_bridged(&self, from: usize, to: usize) -> bool {
        from != to && self.plan(from).bridges.iter().any(|it| it.to.zone == self.plan(to).name)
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
            let there = [Test::At(place), Test::Chance(crate::test::Odds { yes: 0, no: 0 }, spot)];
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
