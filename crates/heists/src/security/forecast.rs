//! When each platform of a room is watched, by a rough and cautious model of sight.
//!
//! The solver proves that a level can be won, but it has perfect timing and takes long. This is quick
//! enough to try hundreds of ways to guard a room, and asks more: that a slow player gets through,
//! wherever on a platform they stand.

use std::collections::BTreeMap;

use sixfold_core::{Direction, Heading, Hex, Vec2, Wall, lift};

use super::watcher::{HARD_RANGE, Watcher};
use crate::ground::Ground;

/// The seconds of one beat. A watcher is looked at twice in each, so that no turn is missed.
const BEAT: f32 = 0.5;
/// No round lasts longer than this many beats, so that no wait is dull.
const LONGEST_ROUND: usize = 62;
/// The hops that a way round a watcher may add.
const DETOUR: usize = 2;
/// Cones count as wider by so many degrees on each side, and longer by so many metres.
const CAUTION: (f32, f32) = (4.0, 0.15);
/// A player keeps within this many metres of a platform's centre.
const FOOTING: f32 = 0.45;
const NEAR_RADIUS: f32 = 0.6;
const STANDING: f32 = 1.6;
const DUCKING: f32 = 1.0;
/// The seconds that it takes to use a thing.
const HANDLING: f32 = 1.5;
/// The beats that a careless player takes over a hop.
const HASTY_HOP: usize = 3;
/// The radius of a lantern's light, as `data/kinds.json` has it.
const LIGHT: f32 = 2.2;

/// A bit for each beat of the round.
type Beats = u64;

/// What watchers look into.
pub(super) struct Scene<'a> {
    pub(super) ground: &'a Ground,
    pub(super) cells: &'a [Hex],
    /// In a dark wing, where the lights are.
    pub(super) lights: Option<Vec<Vec2>>,
}

#[derive(Clone, Copy, Default)]
struct Exposure {
    /// When a player may be seen there even though they duck.
    ducking: Beats,
    /// When one who stands in the middle is seen, and when they are arrested.
    seen: Beats,
    caught: Beats,
}

pub(super) struct Forecast<'a> {
    ground: &'a Ground,
    beats: usize,
    /// The beats that a careful player takes over a hop.
    hop: usize,
    cells: BTreeMap<Hex, Exposure>,
}

/// One watcher at one moment.
struct Gaze<'a> {
    watcher: &'a Watcher,
    at: Vec2,
    heading: Heading,
    eye: f32,
    walls: &'a [Wall],
    lights: Option<&'a [Vec2]>,
}

impl Scene<'_> {
    /// The share of its round in which a watcher can be seen from a landing.
    pub(super) fn view(&self, landing: Hex, watcher: &Watcher) -> f32 {
        let (ground, track) = (self.ground, watcher.track(2.0 * BEAT));
        let eye = lift(landing.centre(), ground.height(landing) + STANDING);
        let chest = ground.height(self.cells[0]) + watcher.eye_height() - 0.3;
        let walls = Vec::from_iter(ground.solids());
        let shown =
            track.iter().filter(|(at, _)| !walls.iter().any(|it| it.stops(eye, lift(*at, chest))));
        shown.count() as f32 / track.len() as f32
    }
}

impl Gaze<'_> {
    fn sees(&self, point: Vec2, height: f32) -> bool {
        let (toward, is_guard) = (point - self.at, !self.watcher.is_camera());
        let distance = toward.length();
        let is_lit = |lights: &[Vec2]| lights.iter().any(|it| it.distance(point) < LIGHT + 0.1);
        let is_ahead = |way| self.heading.turn_to(way).abs() < self.watcher.angle / 2.0 + CAUTION.0;
        distance < self.watcher.range + CAUTION.1
            && (self.lights.is_none_or(is_lit) || is_guard && distance < HARD_RANGE + CAUTION.1)
            && (is_guard && distance < NEAR_RADIUS || Heading::of(toward).is_none_or(is_ahead))
            && !self.walls.iter().any(|it| it.stops(lift(self.at, self.eye), lift(point, height)))
    }

    fn sees_any_of(&self, cell: Hex, height: f32) -> bool {
        let rim = Direction::ALL.map(|direction| direction.unit() * FOOTING);
        cell.centre().distance(self.at) < self.watcher.range + 1.0
            && rim.iter().chain([&Vec2::ZERO]).any(|it| self.sees(cell.centre() + *it, height))
    }
}

impl<'a> Forecast<'a> {
    /// At most one of the watchers may move. `None` if its round is too long,
    /// or if one ever sees a platform outside the room, which must all be safe.
    pub(super) fn new(scene: &Scene<'a>, watchers: &[Watcher], hop: f32) -> Option<Self> {
        let Scene { ground, cells, .. } = *scene;
        let tracks = Vec::from_iter(watchers.iter().map(|it| it.track(BEAT / 2.0)));
        let beats = tracks.iter().map(Vec::len).max().unwrap_or(1).div_ceil(2);
        if beats > LONGEST_ROUND {
            return None;
        }
        let is_near = |point: Vec2| cells.iter().any(|it| it.centre().distance(point) < 7.0);
        let walls = Vec::from_iter(ground.solids().filter(|wall| is_near(wall.from)));
        let outside =
            ground.heights.keys().filter(|it| !cells.contains(it) && is_near(it.centre()));
        let (outside, floor) = (Vec::from_iter(outside.copied()), ground.height(*cells.first()?));
        let mut exposures = BTreeMap::from_iter(cells.iter().map(|it| (*it, Exposure::default())));
        for (watcher, track) in watchers.iter().zip(tracks) {
            let (eye, lights) = (floor + watcher.eye_height(), scene.lights.as_deref());
            for (moment, &(at, heading)) in track.iter().enumerate() {
                let gaze = Gaze { watcher, at, heading, eye, walls: &walls, lights };
                if outside.iter().any(|it| gaze.sees_any_of(*it, ground.height(*it) + STANDING)) {
                    return None;
                }
                let now = if track.len() == 1 { (1 << beats) - 1 } else { 1 << (moment / 2) };
                let when = |holds| if holds { now } else { 0 };
                for (cell, exposure) in &mut exposures {
                    let seen = gaze.sees(cell.centre(), floor + STANDING);
                    let is_close = !watcher.is_camera() && cell.centre().distance(at) < HARD_RANGE;
                    exposure.ducking |= when(gaze.sees_any_of(*cell, floor + DUCKING));
                    exposure.seen |= when(seen);
                    exposure.caught |= when(seen && is_close);
                }
            }
        }
        Some(Self { ground, beats, hop: (hop / BEAT) as usize, cells: exposures })
    }

    /// Whether a careful player gets unseen from one landing to another.
    pub(super) fn crosses(&self, from: Hex, to: Hex) -> bool {
        self.leads_to(&self.spread(from, self.always(), &self.corridor(from, to)), to)
    }

    /// Whether they get from a landing to a platform, have time to use a thing there, and get back.
    pub(super) fn fetches(&self, from: Hex, cell: Hex) -> bool {
        let corridor = self.corridor(from, cell);
        let there = self.spread(from, self.always(), &corridor).remove(&cell).unwrap_or_default();
        let done = self.staying(cell, there, (HANDLING / BEAT) as usize);
        self.leads_to(&self.spread(cell, done, &corridor), from)
    }

    /// The platforms that are no long way round between two others. A way through that needs more is
    /// hard to see, for a player and for the solver.
    fn corridor(&self, from: Hex, to: Hex) -> Vec<Hex> {
        let all = Vec::from_iter(self.cells.keys().copied().chain([from, to]));
        let [out, back] = [from, to].map(|end| self.ground.routes(end, &all));
        let by = |cell: &Hex| Some(out.get(cell)?.len() + back.get(cell)?.len());
        // Time is no help against a watcher who never moves, so there must be a way round.
        let detour = if self.beats == 1 { DETOUR } else { 0 };
        let is_near =
            |cell: &Hex| by(cell).zip(by(&to)).is_some_and(|(by, least)| by <= least + detour);
        self.cells.keys().copied().filter(is_near).collect()
    }

    /// The shares of the moments to set out at which a player who hurries upright along a route is
    /// seen, and at which they are arrested.
    pub(super) fn danger(&self, route: &[Hex]) -> [f32; 2] {
        let stays = route.iter().filter_map(|it| self.cells.get(it));
        let stays = stays.flat_map(|it| std::iter::repeat_n(it, HASTY_HOP));
        let (seen, caught) = stays.fold((0, 0), |(seen, caught), exposure| {
            (self.later(seen) | exposure.seen, self.later(caught) | exposure.caught)
        });
        [seen, caught].map(|beats| beats.count_ones() as f32 / self.beats as f32)
    }

    fn always(&self) -> Beats {
        (1 << self.beats) - 1
    }

    /// Each of those beats, one beat later.
    fn later(&self, beats: Beats) -> Beats {
        (beats << 1 | beats >> (self.beats - 1)) & self.always()
    }

    /// When a player who came to a platform at those beats has stood there unseen for so many more.
    fn staying(&self, cell: Hex, came: Beats, more: usize) -> Beats {
        let safe = !self.cells.get(&cell).map_or(0, |it| it.ducking);
        (0..more).fold(came & safe, |beats, _| self.later(beats) & safe)
    }

    /// When a player can be ready to leave each platform, if they are ready on one at those beats.
    fn spread(&self, from: Hex, ready: Beats, within: &[Hex]) -> BTreeMap<Hex, Beats> {
        let (mut reached, mut queue) = (BTreeMap::<Hex, Beats>::new(), vec![(from, ready)]);
        while let Some((cell, beats)) = queue.pop() {
            let known = reached.entry(cell).or_default();
            let (before, mut fresh) = (*known, beats & !*known);
            while fresh != 0 {
                *known |= fresh;
                fresh = self.staying(cell, fresh, 1) & !*known;
            }
            if *known != before {
                let next = self.ground.hops(cell).filter(|it| within.contains(it));
                queue.extend(next.map(|it| (it, self.staying(it, *known, self.hop))));
            }
        }
        reached
    }

    fn leads_to(&self, reached: &BTreeMap<Hex, Beats>, landing: Hex) -> bool {
        self.ground.hops(landing).any(|port| reached.get(&port).is_some_and(|beats| *beats != 0))
    }
}
