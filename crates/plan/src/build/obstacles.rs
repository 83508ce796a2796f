//! What stands in the way in one zone, for good or until something changes.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{
    Direction, Floor, Grid, Hex, Name, Solids, Vec2, Vec3, Vec3Swizzles, Wall, Walls,
};

use crate::test::Test;

/// After this many lines have been tried in a zone, nothing counts as in the way any more.
const MOST_LINES: usize = 1_000_000;
/// No more ways round the obstacles than this are told apart.
const MOST_WAYS: usize = 8;

/// A gate, or a solid object.
pub(super) struct Obstacle {
    pub(super) object: Option<Name>,
    pub(super) walls: Walls,
    pub(super) is_gone: Test,
}

/// Whether solids stop something on a line.
pub(super) type Stops<'a> = &'a dyn Fn(Solids<'_>, Vec3, Vec3) -> bool;

pub(super) struct Ground<'a> {
    pub(super) floor: &'a Floor,
    pub(super) walls: Walls,
    pub(super) obstacles: Vec<Obstacle>,
    grid: Grid,
    /// The directions of the hops that end on each platform, where walls come near it.
    pub(super) arrivals: BTreeMap<Hex, BTreeSet<Direction>>,
    /// The places to stand on each platform that has been asked about, each with what it takes.
    pub(super) rooms: RefCell<BTreeMap<Hex, Vec<(Vec2, Test)>>>,
    lines: Cell<usize>,
    /// Under obstacles, which are asked one at a time.
    no_floor: Floor,
}

impl<'a> Ground<'a> {
    pub(super) fn new(floor: &'a Floor, walls: &[Wall], obstacles: Vec<Obstacle>) -> Self {
        let bounds = |it: &Obstacle| {
            let ends = || it.walls.iter().flat_map(|wall| [wall.from, wall.to]);
            [ends().reduce(Vec2::min), ends().reduce(Vec2::max)].map(Option::unwrap_or_default)
        };
        let (grid, walls) = (Grid::new(obstacles.iter().map(bounds)), walls.to_vec().into());
        let (arrivals, rooms, lines, no_floor) = Default::default();
        Self { floor, walls, obstacles, grid, arrivals, rooms, lines, no_floor }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.lines.get() > MOST_LINES
    }

    pub(super) fn spend(&self, lines: usize) {
        self.lines.set(self.lines.get() + lines);
    }

    /// The obstacles that may come within a margin of the box that two points span.
    pub(super) fn near(&self, a: Vec2, b: Vec2, margin: f32) -> impl Iterator<Item = usize> {
        self.grid.touching(a.min(b) - margin, a.max(b) + margin)
    }

    /// The obstacles across a way of straight lines, or `None` if something stops it for good.
    pub(super) fn across(&self, points: &[Vec3], stops: Stops<'_>) -> Option<BTreeSet<usize>> {
        let mut across = BTreeSet::new();
        for line in points.windows(2).filter(|_| !self.is_spent()) {
            let [from, to] = [line[0], line[1]];
            self.spend(1);
            (!stops(Solids::new(self.floor, &self.walls), from, to)).then_some(())?;
            let near = self.near(from.xz(), to.xz(), 0.1).inspect(|_| self.spend(1));
            across.extend(near.filter(|it| {
                stops(Solids::new(&self.no_floor, &self.obstacles[*it].walls), from, to)
            }));
        }
        Some(across)
    }

    pub(super) fn all_gone(&self, obstacles: impl IntoIterator<Item = usize>) -> Test {
        Test::all(obstacles.into_iter().map(|it| self.obstacles[it].is_gone.clone()))
    }

    /// What it takes for one of some ways to be free, given the obstacles across each.
    pub(super) fn any_free(&self, ways: impl IntoIterator<Item = BTreeSet<usize>>) -> Test {
        let mut least: Vec<BTreeSet<usize>> = Vec::new();
        for way in ways {
            if way.is_empty() || least.len() > MOST_WAYS {
                return Test::YES;
            } else if !least.iter().any(|known| known.is_subset(&way)) {
                least.retain(|known| !way.is_subset(known));
                least.push(way);
            }
        }
        Test::any(least.into_iter().map(|way| self.all_gone(way)))
    }
}
