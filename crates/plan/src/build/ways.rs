//! The hops of each zone, and what stands across them.

use sixfold_actor::Subsystem;
use sixfold_core::{Direction, Hex, Location, Vec3Swizzles, Walls};
use sixfold_smart_objects::{SmartObjects, View};
use sixfold_zones::Layout;

use super::Builder;
use super::conditions::Asking;
use super::obstacles::{Ground, Obstacle};
use crate::Deed;
use crate::model::{Fact, Op, Rule, Way, presence};
use crate::test::{Cost, HOP, Label, Place, Test};

impl<'a> Builder<'a> {
    /// Returns the ground of each zone.
    pub(super) fn add_ways(&mut self) -> Vec<Ground<'a>> {
        let mut bare = self.setup.zones.clone();
        for plan in &mut bare.zones {
            (plan.props, plan.gates) = Default::default();
        }
        let (layout, rails) = (Layout::new(&bare), sixfold_rails::View::new(&self.setup.rails));
        let mut grounds = self.grounds();
        for zone in 0..grounds.len() {
            for (to, direction) in self.add_hops(zone, &layout, &grounds[zone]) {
                let (info, centre) =
                    (&self.model.places[to], self.model.places[to].location.platform.centre());
                let ground = &mut grounds[info.zone];
                let is_walled = ground.walls.near(centre, centre, Hex::RADIUS).next().is_some();
                if is_walled || ground.near(centre, centre, Hex::RADIUS).next().is_some() {
                    ground.arrivals.entry(info.location.platform).or_default().insert(direction);
                }
            }
            rails
                .course(self.plan(zone).name)
                .inspect(|it| self.add_rides(zone, it, &grounds[zone]));
        }
        grounds
    }

    fn grounds(&mut self) -> Vec<Ground<'a>> {
        let mut obstacles = Vec::from_iter((0..self.model.zones.len()).map(|zone| {
            let gates = &self.plan(zone).gates;
            let obstacle = |gate: &sixfold_zones::Gate| {
                let is_gone =
                    self.is_open(gate.name, Asking::of_gate(zone)).labelled(Label::Gate(gate.name));
                Obstacle { object: None, walls: vec![gate.wall].into(), is_gone }
            };
            Vec::from_iter(gates.iter().map(obstacle))
        }));
        let is_solid =
            |thing: &usize| self.specs[*thing].kind.solid && !self.model.things[*thing].is_spawned;
        let solid = Vec::from_iter((0..self.specs.len()).filter(is_solid));
        if !solid.is_empty() {
            let (view, start) =
                (View::new(&self.setup.objects), SmartObjects::start(&self.setup.objects));
            for thing in solid {
                let known = self.model.things[thing];
                let walls = view.outline(&start, self.plan(known.zone).name, known.name);
                let walls = Walls::from(walls.map(|it| it.1).unwrap_or_default());
                let is_gone = self.has_given_way(thing).labelled(Label::Solid(known.name));
                obstacles[known.zone].extend((!walls.is_empty()).then_some(Obstacle {
                    object: Some(known.name),
                    walls,
                    is_gone,
                }));
            }
        }
        let ground =
            |(zone, obstacles)| Ground::new(self.floor(zone), &self.plan(zone).walls, obstacles);
        obstacles.into_iter().enumerate().map(ground).collect()
    }

    /// A solid thing is in the way only as it first stands. Parts that show later are left out.
    fn has_given_way(&mut self, thing: usize) -> Test {
        let is_removed = Test::is(self.slot(Fact::Presence(thing)), presence::NOWHERE);
        if self.specs[thing].kind.shape.iter().all(|part| part.stages.is_empty()) {
            return is_removed;
        }
        let stage = self.slot(Fact::Stage(thing));
        Test::any([!Test::is(stage, self.model.slots[stage].initial), is_removed])
    }

    /// Returns where each ends, with its direction.
    fn add_hops(
        &mut self,
        zone: usize,
        layout: &Layout,
        ground: &Ground<'_>,
    ) -> Vec<(Place, Direction)> {
        let (plan, mut ends) = (self.plan(zone), Vec::new());
        let Some((bare, first)) = layout.zone(plan.name).zip(plan.floor.platforms().first()) else {
            return ends;
        };
        // A zone's platforms are numbered in the order of its floor.
        let first = self.place(zone, first.0).unwrap_or_default();
        for (from, &(cell, _)) in (first..).zip(plan.floor.platforms()) {
            for direction in Direction::ALL {
                let Some(to) = layout.way(Location::new(plan.name, cell), direction).destination()
                else {
                    continue;
                };
                let (place, test) = match bare.bridge(cell, direction) {
                    Some(_) => (self.model.platforms.get(&to).copied(), Test::YES),
                    None => {
                        let [here, there] =
                            [cell, to.platform].map(|it| plan.floor.centre(it).unwrap_or_default());
                        let bars = |it: &usize| {
                            Layout::barrier(&ground.obstacles[*it].walls, here, there).is_some()
                        };
                        let across = ground.near(here.xz(), there.xz(), 0.0).filter(bars);
                        (
                            plan.floor.index(to.platform).map(|it| first + it),
                            ground.all_gone(across),
                        )
                    }
                };
                let Some(to) = place else { continue };
                self.add_way(from, to, Deed::Hop(direction), test, HOP);
                ends.push((to, direction));
            }
        }
        ends
    }

    pub(super) fn add_way(&mut self, from: Place, to: Place, deed: Deed, test: Test, cost: Cost) {
        let info = &mut self.model.places[from];
        if test.is_yes() {
            info.ways.push(Way { to, deed, cost });
        } else if !test.is_no() {
            let rule = Rule::new(
                deed,
                info.zone,
                Test::all([Test::At(from), test]),
                vec![Op::Go(to)],
                cost,
            );
            self.model.rules.push(Rule { places: vec![from], ..rule });
        }
    }
}
