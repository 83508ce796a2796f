//! The ways that rails open. A plain ride is one step. For all that a jump in mid-ride may come to,
//! each free stretch of a rail is a place of its own, which it is a wish to mount.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Floor, Grid, Hex, Vec3, Vec3Swizzles, lift};
use sixfold_rails::{Bias, Course, Track};

use super::Builder;
use super::obstacles::Ground;
use super::sites::platforms_near;
use crate::Deed;
use crate::test::{Cost, HOP, Place, WISH};

/// A rail is looked at this often, in metres.
const PIECE: f32 = 0.5;
/// How far a rider can lean or step in the room, to either side of the rail.
const LEAN: f32 = 0.8;

/// A point of a rail.
#[derive(Clone, Copy)]
struct Point {
    track: usize,
    distance: f32,
    feet: Vec3,
    /// That of the rail itself, which may be below the feet.
    height: f32,
    stretch: Place,
}

/// For each pair of places, the obstacles across each way between them.
#[derive(Default)]
struct Leaps(BTreeMap<(Place, Place), Vec<BTreeSet<usize>>>);

impl Leaps {
    fn add<Ways: IntoIterator<Item = BTreeSet<usize>>>(
        &mut self,
        from: Place,
        to: Place,
        ways: impl FnOnce() -> Ways,
    ) {
        let known = self.0.entry((from, to)).or_default();
        if from != to && known.last().is_none_or(|way| !way.is_empty()) {
            for way in ways() {
                let is_free = way.is_empty();
                known.extend((!known.contains(&way)).then_some(way));
                if is_free {
                    return;
                }
            }
        }
    }
}

impl Builder<'_> {
    pub(super) fn add_rides(&mut self, zone: usize, course: &Course, ground: &Ground<'_>) {
        let (mut leaps, mut gates) = (Leaps::default(), Vec::new());
        let mut points = Vec::new();
        for (index, track) in course.tracks().iter().enumerate() {
            gates.push(self.add_stretches(zone, index, track, ground, &mut points, &mut leaps));
        }
        let grid = Grid::new(points.iter().map(|point| [point.feet.xz(); 2]));
        let name = self.plan(zone).name;
        for (_, passage) in self.setup.passages.iter().filter(|(zone, _)| *zone == name) {
            let near = grid
                .touching(passage.stand.xz() - 1.0, passage.stand.xz() + 1.0)
                .map(|it| points[it]);
            let gap = |point: &Point| point.feet.distance(passage.stand);
            let track = near.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|point| point.track);
            let test =
                ground.all_gone(track.into_iter().flat_map(|track| gates[track].iter().copied()));
            if let Some((from, to)) =
                self.place(zone, passage.from).zip(self.place(zone, passage.to))
            {
                let cost = HOP + passage.from.distance(passage.to) as Cost / 2;
                self.add_way(from, to, Deed::Ride(*passage), test, cost);
            }
        }

        for point in &points {
            self.add_mounts(zone, point, ground, &mut leaps);
            for bias in [Bias::Forward, Bias::Backward].into_iter().filter(|_| !ground.is_spent()) {
                self.add_landings(zone, course, point, bias, ground, (&points, &grid), &mut leaps);
            }
        }
        if ground.is_spent() && !points.is_empty() {
            // There is too much rail to follow, so from any, a jump may come to any platform.
            let air = self.add_place(zone, Hex::ORIGIN);
            points.iter().for_each(|point| leaps.add(point.stretch, air, || [BTreeSet::new()]));
            for (cell, _) in self.floor(zone).platforms() {
                self.place(zone, *cell).inspect(|to| leaps.add(air, *to, || [BTreeSet::new()]));
            }
        }
        for ((from, to), ways) in leaps.0 {
            let is_mount =
                self.model.platforms.get(&self.model.places[from].location) == Some(&from);
            self.add_way(
                from,
                to,
                Deed::Leap,
                ground.any_free(ways),
                if is_mount { WISH } else { HOP },
            );
        }
    }

    /// Cuts a rail wherever something is across it, and returns all the obstacles that are.
    fn add_stretches(
        &mut self,
        zone: usize,
        index: usize,
        track: &Track,
        ground: &Ground<'_>,
        points: &mut Vec<Point>,
        leaps: &mut Leaps,
    ) -> BTreeSet<usize> {
        let (first, mut gates) = (points.len(), BTreeSet::new());
        let pieces = (track.spline.length() / PIECE).ceil() as u32;
        for piece in 0..=pieces {
            let distance = track.spline.length() * piece as f32 / pieces as f32;
            let (feet, last) = (track.feet(distance), points[first..].last().copied());
            let across =
                last.and_then(|last| ground.across(&[last.feet, feet], &Course::stops_a_rider));
            let stretch = match (last, across) {
                (Some(last), Some(across)) if across.is_empty() => last.stretch,
                (last, across) => {
                    let stretch = self.add_place(zone, Hex::containing(feet.xz()));
                    if let Some((last, across)) = last.zip(across) {
                        leaps.add(last.stretch, stretch, || [across.clone()]);
                        leaps.add(stretch, last.stretch, || [across.clone()]);
                        gates.extend(across);
                    }
                    stretch
                }
            };
            points.push(Point {
                track: index,
                distance,
                feet,
                height: track.spline.point(distance).y,
                stretch,
            });
        }
        if let (true, [head, .., tail]) = (track.rail.looped, &points[first..]) {
            leaps.add(head.stretch, tail.stretch, || [BTreeSet::new()]);
            leaps.add(tail.stretch, head.stretch, || [BTreeSet::new()]);
        }
        gates
    }

    fn add_mounts(&self, zone: usize, point: &Point, ground: &Ground<'_>, leaps: &mut Leaps) {
        for (place, centre) in self.platforms_near(zone, point.feet, Course::REACH + PIECE) {
            let stand = centre + lift(Hex::confine((point.feet - centre).xz(), 0.05), 0.0);
            if (point.height - stand.y).abs() <= Course::REACH + PIECE {
                let onto = point.feet.with_y(point.feet.y.max(stand.y));
                leaps.add(place, point.stretch, || {
                    ground.across(&[stand, onto], &Course::stops_a_rider)
                });
            }
        }
    }

    /// A rider can come down on whatever lies under the arc of a jump, since a wall may drop them.
    #[expect(clippy::too_many_arguments, reason = "they are all that a jump depends on")]
    fn add_landings(
        &self,
        zone: usize,
        course: &Course,
        from: &Point,
        bias: Bias,
        ground: &Ground<'_>,
        (points, grid): (&[Point], &Grid),
        leaps: &mut Leaps,
    ) {
        let track = &course.tracks()[from.track];
        let aside =
            lift(track.spline.tangent(from.distance).xz().perp().normalize_or_zero() * LEAN, 0.0);
        for (feet, is_caught_again) in
            course.jump(track, from.distance, bias, PIECE * 2.0).take_while(|_| !ground.is_spent())
        {
            ground.spend(1);
            let ways_to = |end: Vec3| {
                let heights = [from.feet.y.max(feet.y) + 0.5, feet.y].map(|y| y.max(end.y));
                let lines = [Vec3::ZERO, aside, -aside].into_iter().flat_map(move |aside| {
                    heights.map(|y| [from.feet + aside, (feet + aside).with_y(y), end.with_y(y)])
                });
                lines.filter_map(|line| ground.across(&line, &Course::stops_a_rider))
            };
            for (cell, centre) in platforms_near(ground.floor, feet, LEAN + PIECE) {
                let end = centre + lift(Hex::confine((feet - centre).xz(), 0.05), 0.0);
                if let Some(to) =
                    self.place(zone, cell).filter(|_| centre.y <= feet.y + 2.0 * Floor::MAX_STEP)
                {
                    leaps.add(from.stretch, to, || ways_to(end));
                }
            }
            let reach = Course::REACH + LEAN + PIECE;
            for other in grid.touching(feet.xz() - reach, feet.xz() + reach).map(|it| &points[it]) {
                let is_under =
                    other.feet.y <= feet.y + reach && other.feet.xz().distance(feet.xz()) <= reach;
                if is_under
                    && other.stretch != from.stretch
                    && (is_caught_again || other.track != from.track)
                {
                    ground.spend(1);
                    leaps.add(from.stretch, other.stretch, || ways_to(other.feet));
                }
            }
        }
    }
}
