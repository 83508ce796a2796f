//! The rules of an object's actions, for the player, an echo and an agent.

use sixfold_core::{Name, Vec3};
use sixfold_smart_objects::{Action, User as Admitted};

use super::Builder;
use super::conditions::Asking;
use super::effects::{Doer, User};
use super::obstacles::Ground;
use crate::Deed;
use crate::model::{Fact, Op, Rule, presence};
use crate::test::{Cost, Label, Place, Test, WISH};

/// Where something can be done from. With no places, that may be anywhere in the zone.
pub(super) struct Sites {
    pub(super) test: Test,
    places: Vec<Place>,
}

impl Builder<'_> {
    pub(super) fn sites(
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

    pub(super) fn add_action(
        &mut self,
        thing: usize,
        action: &Action,
        zone: usize,
        ground: &Ground<'_>,
    ) {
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
}
