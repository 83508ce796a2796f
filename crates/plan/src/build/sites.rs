//! From which platforms a hand comes to a point.

use std::collections::BTreeSet;

use pathfinding::prelude::bfs_reach;
use sixfold_core::{
    Body, Bulk, Direction, Floor, Heading, Hex, Name, Solids, Vec2, Vec3, Vec3Swizzles, lift,
};
use sixfold_smart_objects::Action;

use super::obstacles::Ground;
use crate::test::Test;

/// How far from the head a hand reaches straight toward a thing, with a lean, in metres;
const STRETCH: f32 = 1.0;
/// how far it reaches past a corner or over a wall;
const ARM: f32 = 0.6;
/// and how far the head must then be from the platform's rim.
const FOOTING: f32 = 0.1;
/// A hand stays this far from a thing, which may be on a wall.
const SHORT: f32 = 0.02;
/// Upright, on tiptoe and crouched.
const HEADS: [f32; 3] = [Body::HEAD_HEIGHT, 2.0, 0.4];
/// Places to stand that are this near each other are joined, unless something is between.
const STRIDE: f32 = 0.7;

/// The platforms that come within so many metres of a point, with their centres, the nearest first.
pub(super) fn platforms_near(floor: &Floor, at: Vec3, metres: f32) -> Vec<(Hex, Vec3)> {
    let cells = ((metres + Hex::RADIUS * 2.0) / 1.7) as usize;
    let all = match 3 * cells * cells < floor.platforms().len() {
        true => Vec::from_iter(Hex::containing(at.xz()).within(cells as u32)),
        false => floor.platforms().iter().map(|(cell, _)| *cell).collect(),
    };
    let near = all.into_iter().filter(|cell| Hex::overhang(at.xz() - cell.centre()) <= metres);
    let mut near = Vec::from_iter(near.filter_map(|cell| Some((cell, floor.centre(cell)?))));
    near.sort_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)));
    near
}

fn around(count: u8) -> impl Iterator<Item = Vec2> + Clone {
    (0..count).map(move |it| Heading::new(f32::from(it) * 360.0 / f32::from(count)).unit())
}

fn parts(solids: Solids<'_>, from: Vec3, to: Vec3) -> bool {
    solids.part(from, to)
}

fn stops(solids: Solids<'_>, from: Vec3, to: Vec3) -> bool {
    solids.sweep(from, to, Bulk::default()).is_some()
}

fn bumps(solids: Solids<'_>, from: Vec3, to: Vec3) -> bool {
    solids.sweep(from, to, Bulk::HEAD).is_some()
}

impl Ground<'_> {
    /// What it takes to bring a hand within range of a point on an object, from a platform.
    pub(super) fn reach(&self, cell: Hex, centre: Vec3, at: Vec3, range: f32, own: Name) -> Test {
        let ways_from = |spot: Vec2| {
            let heads = HEADS.map(|height| centre + lift(spot, height)).into_iter();
            let is_firm = Hex::overhang(spot) <= -FOOTING;
            heads.filter(move |head| Action::gap(*head, at) <= range + 2.0 * STRETCH).flat_map(
                move |head| {
                    let straight = [at, at.with_y(head.y)]
                        .map(|to| head.move_towards(to, STRETCH.min(head.distance(to) - SHORT)));
                    let bent = around(12).filter(move |_| is_firm).flat_map(move |way| {
                        [0.0, 0.4].map(|rise| head + lift(way, rise).normalize() * ARM)
                    });
                    let hands = straight
                        .into_iter()
                        .chain(bent)
                        .filter(move |it| Action::gap(*it, at) <= range);
                    let free = hands.filter_map(move |hand| {
                        Some(
                            &self.across(&[head, hand], &stops)?
                                | &self.across(&[hand, at], &parts)?,
                        )
                    });
                    free.map(move |mut across| {
                        across.retain(|it| self.obstacles[*it].object != Some(own));
                        across
                    })
                },
            )
        };
        if ways_from(Vec2::ZERO).next().is_some_and(|across| across.is_empty()) {
            return Test::YES;
        }
        let mut room = self.room(cell, centre);
        // The nearest place of all may lie in a nook that the others miss.
        let nearest = Hex::confine((at - centre).xz(), 0.0);
        let is_beside = |(spot, _): &&(Vec2, Test)| {
            spot.distance(nearest) <= STRIDE
                && self.walks(centre, *spot, nearest).is_some_and(|it| it.is_empty())
        };
        room.extend(room.iter().find(is_beside).map(|(_, needs)| (nearest, needs.clone())));
        let (free, shut_off): (Vec<_>, Vec<_>) =
            room.into_iter().partition(|(_, needs)| needs.is_yes());
        let from =
            |spots: &[(Vec2, Test)]| self.any_free(spots.iter().flat_map(|it| ways_from(it.0)));
        match (from(&free), shut_off.first()) {
            (reached, Some((_, needs))) if !reached.is_yes() => match from(&shut_off) {
                beyond if beyond.is_no() => reached,
                beyond => Test::any([reached, Test::all([needs.clone(), beyond])]),
            },
            (reached, _) => reached,
        }
    }

    /// The fewest obstacles between two places on a platform, at any height of the head.
    fn walks(&self, centre: Vec3, from: Vec2, to: Vec2) -> Option<BTreeSet<usize>> {
        let at = |height| self.across(&[from, to].map(|spot| centre + lift(spot, height)), &bumps);
        HEADS.into_iter().filter_map(at).min_by_key(BTreeSet::len)
    }

    /// The places on a platform that a head can come to, from its centre or from where a hop ends.
    fn room(&self, cell: Hex, centre: Vec3) -> Vec<(Vec2, Test)> {
        let make = || {
            let rings = [0.45, 0.85, 2.0]
                .into_iter()
                .flat_map(|far| around(12).map(move |way| Hex::confine(way * far, 0.0)));
            let spots = Vec::from_iter([Vec2::ZERO].into_iter().chain(rings));
            let arrivals = self.arrivals.get(&cell).into_iter().flatten();
            let is_arrival = |spot: Vec2| {
                let on_the_way = |way: &Direction| {
                    spot.dot(way.unit()).abs() < 0.1
                        || Direction::of_slice(spot) == Some(way.opposite())
                };
                spot == Vec2::ZERO
                    || Hex::overhang(spot) <= -FOOTING && arrivals.clone().any(on_the_way)
            };
            // The last list is of the places where play begins.
            let mut steps = vec![Vec::new(); spots.len() + 1];
            let mut obstacles = BTreeSet::new();
            for (from, to) in
                (0..spots.len()).flat_map(|from| (0..spots.len()).map(move |to| (from, to)))
            {
                if from != to
                    && spots[from].distance(spots[to]) <= STRIDE
                    && let Some(across) = self.walks(centre, spots[from], spots[to])
                {
                    steps[from].push((to, across.is_empty()));
                    obstacles.extend(across);
                }
            }
            steps[spots.len()]
                .extend((0..spots.len()).filter(|it| is_arrival(spots[*it])).map(|it| (it, true)));
            let flood = |only_free: bool| {
                let next = |from: &usize| {
                    steps[*from].iter().filter(move |it| it.1 || !only_free).map(|it| it.0)
                };
                BTreeSet::from_iter(bfs_reach(spots.len(), next).skip(1))
            };
            let (free, opened) =
                (flood(true), self.any_free(obstacles.into_iter().map(|it| [it].into())));
            let needs = |spot| if free.contains(&spot) { Test::YES } else { opened.clone() };
            Vec::from_iter(flood(false).into_iter().map(|spot| (spots[spot], needs(spot))))
        };
        self.rooms.borrow_mut().entry(cell).or_insert_with(make).clone()
    }

    /// What it takes for something to roll or fall straight from one point to above another.
    pub(super) fn rolls(&self, from: Vec3, to: Vec3) -> Test {
        let height = from.y + 0.1;
        let is_downhill = to.y <= from.y + Floor::MAX_STEP;
        let line = [from.with_y(height), to.with_y(height.max(to.y + 0.1))];
        self.any_free(self.across(&line, &parts).filter(|_| is_downhill))
    }

    /// How far from a point the platforms may be that it is reached from.
    pub(super) fn furthest(range: f32) -> f32 {
        range + STRETCH
    }
}
