//! The rules of moving loose things about.

use std::collections::BTreeSet;

use sixfold_core::{Hex, Vec3, Vec3Swizzles};
use sixfold_smart_objects::Lost;

use super::Builder;
use super::obstacles::Ground;
use crate::Deed;
use crate::model::{Fact, Op, Rule, presence};
use crate::relax::FETCH;
use crate::test::{Cost, HOP, Test, WISH};

/// How far from the hand a thing can be set down, and how far it can be thrown or knocked, in metres.
const SET_DOWN: f32 = 0.3;
const THROW: f32 = 9.0;
/// What is this much higher than a place, in metres, may fall to it,
const FALL: f32 = 0.3;
/// if it is no further to the side than that and this.
const BOUNCE: f32 = 2.0;

impl Builder<'_> {
    /// Dropping a loose thing, knocking it from its place, and bringing it onto each plate.
    pub(super) fn add_handling(&mut self, thing: usize, zone: usize, ground: &Ground<'_>) {
        let (known, slot) = (self.model.things[thing], self.slot(Fact::Presence(thing)));
        let (held, at_home) =
            (Test::is(slot, presence::HELD), Test::is(slot, presence::home(zone)));
        let is_placed = known.zone == zone && self.specs[thing].scatter.is_some();
        let rolls = |to: Vec3| if is_placed { ground.rolls(known.home, to) } else { Test::YES };
        // A spark or a throw pushes it away from the player, so only a fall brings it nearer.
        let falls_to = |at: Vec3| {
            let drop = known.home.y - at.y;
            !is_placed || drop > FALL && known.home.xz().distance(at.xz()) <= BOUNCE + drop
        };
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
            for other in self.zones_beyond(zone) {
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

    /// The other zones that a zone's bridges lead to.
    fn zones_beyond(&mut self, zone: usize) -> BTreeSet<usize> {
        let bridges = &self.plan(zone).bridges;
        self.parts += bridges.len() / 16;
        let ends = bridges.iter().filter_map(|bridge| self.model.platforms.get(&bridge.to));
        ends.map(|place| self.model.places[*place].zone).filter(|it| *it != zone).collect()
    }
}
