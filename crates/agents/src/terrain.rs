use pathfinding::directed::astar::astar;
use sixfold_core::{Direction, Floor, Hex, Solids, Vec2, Vec3, Vec3Swizzles, Wall, Walls};

/// How far a walker keeps from walls and from the corners of gaps.
const CLEARANCE: f32 = 0.15;
/// A wall that begins this far above the floor is walked under.
const HEADROOM: f32 = 1.8;
/// A point this close to an edge may count as on either side of it.
const ON_THE_EDGE: f32 = 0.004;
/// Routes are searched on a hex lattice this much finer than the platforms: half a metre apart.
const FINENESS: f32 = 4.0;

/// Where somebody can walk: on joined platforms, and around walls.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    floor: &'a Floor,
    walls: &'a Walls,
}

impl<'a> Terrain<'a> {
    /// These platforms, with these walls.
    pub fn new(floor: &'a Floor, walls: &'a Walls) -> Self {
        Self { floor, walls }
    }

    /// Whether the straight line between two points can be walked.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.stays_on_the_floor(from, to, CLEARANCE) && self.passes_walls(from, to, CLEARANCE)
    }

    /// The same, but it may brush past things: for checking a step of a route that was clear.
    pub(crate) fn is_open(&self, from: Vec2, to: Vec2) -> bool {
        self.stays_on_the_floor(from, to, 0.0) && self.passes_walls(from, to, 0.02)
    }

    pub(crate) fn solids(&self) -> Solids<'a> {
        Solids::new(self.floor, self.walls)
    }

    pub(crate) fn height(&self, point: Vec2) -> Option<f32> {
        self.floor.height_at(point)
    }

    /// Whether one who stands at a point is on a level with a place, and has no wall between.
    pub(crate) fn gives_access(&self, from: Vec2, to: Vec3) -> bool {
        let level = self.height(from).is_none_or(|ground| (to.y - ground).abs() < HEADROOM);
        level && !self.parts(from, to.xz())
    }

    /// Whether a wall stands between two points.
    pub(crate) fn parts(&self, from: Vec2, to: Vec2) -> bool {
        !self.passes_walls(from, to, 0.0)
    }

    /// Follows the line from cell to cell, through the edges that it crosses.
    fn stays_on_the_floor(&self, from: Vec2, to: Vec2, margin: f32) -> bool {
        let (mut cell, run) = (Hex::containing(from), to - from);
        if to.distance_squared(cell.centre()) < Hex::APOTHEM * Hex::APOTHEM {
            return self.floor.index(cell).is_some();
        }
        let last = Hex::containing(to);
        for _ in 0..=cell.distance(last).saturating_add(2).saturating_mul(2) {
            if cell == last {
                return self.floor.index(cell).is_some();
            }
            // The line may end on an edge or run along one, where either cell can claim it.
            if Hex::overhang(to - cell.centre()) < ON_THE_EDGE {
                return self.floor.joined(cell, last);
            }
            let start = from - cell.centre();
            let ahead = Direction::ALL.into_iter().filter(|edge| run.dot(edge.unit()) > 0.0);
            let gap = |edge: Direction| Hex::APOTHEM + ON_THE_EDGE / 2.0 - start.dot(edge.unit());
            let exits = ahead.map(|edge| (gap(edge) / run.dot(edge.unit()), edge));
            let first = exits.min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((along, edge)) = first else { return false };
            let (next, aside) = (cell.step(edge, 1), edge.unit().perp_dot(start + run * along));
            let flank = cell.step(edge.turned(if aside > 0.0 { 1 } else { -1 }), 1);
            let at_a_corner = aside.abs() > Hex::RADIUS / 2.0 - margin;
            if !self.floor.joined(cell, next)
                || margin > 0.0 && at_a_corner && !self.floor.joined(cell, flank)
            {
                return false;
            }
            cell = next;
        }
        false
    }

    fn passes_walls(&self, from: Vec2, to: Vec2, margin: f32) -> bool {
        let line = Wall::new(from, to);
        !self.walls.near(from, to, margin).any(|wall| {
            let gap = |point: Vec2| wall.closest(point).distance(point);
            let closest = |end: Vec2| line.closest(end).distance(end);
            // One who starts too close to a wall, or in it, may still walk away.
            let in_the_way = gap(from) > 1e-4
                && (wall.crossing(from, to).is_some()
                    || gap(to).min(closest(wall.from)).min(closest(wall.to))
                        < margin.min(gap(from) - 1e-4));
            in_the_way && {
                let crossed = wall.crossing(from, to).map(|along| from.lerp(to, along));
                let met = crossed.unwrap_or_else(|| wall.closest(to));
                let ground = self.height(met).or_else(|| self.height(from)).unwrap_or(wall.base);
                wall.top > ground && wall.base < ground + HEADROOM
            }
        })
    }

    /// Whether a point is well away from any drop.
    pub(crate) fn has_footing(&self, point: Vec2) -> bool {
        let cell = Hex::containing(point);
        let offset = point - cell.centre();
        let safe = |edge: Direction| {
            offset.dot(edge.unit()) < Hex::APOTHEM - CLEARANCE
                || self.floor.joined(cell, cell.step(edge, 1))
        };
        self.floor.index(cell).is_some() && Direction::ALL.into_iter().all(safe)
    }

    /// The corners of a way to a point, or else to the closest place that was found. Each place
    /// that the search looks at takes one from `effort`, and it stops when that is used up.
    pub fn route(&self, from: Vec2, to: Vec2, effort: &mut u32) -> Vec<Vec2> {
        if self.is_clear(from, to) {
            return vec![to];
        }
        let start = Hex::containing(from * FINENESS);
        let place = |node: &Option<Hex>| node.map_or(from, |cell| cell.centre() / FINENESS);
        let millimetres = |a: Vec2, b: Vec2| (a.distance(b).min(1e5) * 1000.0) as u32;
        let steps = |node: &Option<Hex>| {
            let (here, cell) = (place(node), node.unwrap_or(start));
            let cells = cell.neighbours().into_iter().chain(node.is_none().then_some(start));
            let is_open = move |there| self.has_footing(there) && self.is_clear(here, there);
            let open = cells.map(Some).filter(move |next| is_open(place(next)));
            open.map(move |next| (next, millimetres(here, place(&next))))
        };
        // Leaning toward the goal finds a nearly shortest way for a fraction of the work.
        let estimate = |node: &Option<Hex>| millimetres(place(node), to) * 3 / 2;
        // A goal that is up against a wall is never clear, and mustn't set off a search of everything.
        let arrives = |node: &Option<Hex>| {
            let (here, gap) = (place(node), place(node).distance(to));
            gap < 1.0 && self.is_clear(here, to)
                || gap < 0.6 && self.stays_on_the_floor(here, to, 0.0) && !self.parts(here, to)
        };
        let mut closest = None;
        let found = astar(&None, steps, estimate, |node| {
            if estimate(node) < estimate(&closest) {
                closest = *node;
            }
            *effort = effort.saturating_sub(1);
            *effort == 0 || arrives(node)
        });
        let (nodes, end) = match found.filter(|(nodes, _)| nodes.last().is_some_and(arrives)) {
            Some(found) => {
                let open = found.0.last().is_some_and(|last| self.is_open(place(last), to));
                (Some(found), open.then_some(to))
            }
            None => (astar(&None, steps, estimate, |node| *node == closest), None),
        };
        let nodes = nodes.into_iter().flat_map(|(nodes, _)| nodes).skip(1);
        self.straighten(from, nodes.map(|node| place(&node)).chain(end))
    }

    /// Drops each point that the way can cut past.
    fn straighten(&self, mut from: Vec2, points: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
        let mut corners: Vec<Vec2> = Vec::new();
        for point in points {
            match corners.last_mut() {
                Some(last) if self.is_clear(from, point) => *last = point,
                last => {
                    from = last.map_or(from, |last| *last);
                    corners.push(point);
                }
            }
        }
        corners
    }
}
