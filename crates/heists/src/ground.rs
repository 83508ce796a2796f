//! A wing's platforms and walls while it is built. Every wall stands on the edge of a platform.

use std::collections::BTreeMap;

use sixfold_core::{Direction, Heading, Hex, Vec2, Wall};
use sixfold_zones::Layout;

/// A wall of this height hides a player who ducks, and lets a portal pass.
pub(crate) const COVER: f32 = 1.25;
/// Things stand this far from a platform's centre: in reach, and clear of the walk through a portal.
const CORNER: f32 = 0.75;

/// An edge of a platform.
pub(crate) type Edge = (Hex, Direction);

/// The corner of a platform at the clockwise end of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Corner(pub(crate) Hex, pub(crate) Direction);

impl Corner {
    pub(crate) fn all(cell: Hex) -> [Self; 6] {
        Direction::ALL.map(|edge| Self(cell, edge))
    }

    pub(crate) fn outward(self) -> Heading {
        self.1.heading().turned(30.0)
    }

    /// Where a thing stands in it, from the platform's centre.
    pub(crate) fn offset(self) -> Vec2 {
        self.outward().unit() * CORNER
    }

    pub(crate) fn point(self) -> Vec2 {
        self.0.centre() + self.offset()
    }

    /// The two edges that meet in it.
    pub(crate) fn edges(self) -> [Edge; 2] {
        [(self.0, self.1), (self.0, self.1.turned(1))]
    }
}

#[derive(Clone, Default)]
pub(crate) struct Ground {
    pub(crate) heights: BTreeMap<Hex, f32>,
    /// The height of each above its platform.
    pub(crate) walls: BTreeMap<Edge, f32>,
}

impl Ground {
    pub(crate) fn has(&self, cell: Hex) -> bool {
        self.heights.contains_key(&cell)
    }

    pub(crate) fn height(&self, cell: Hex) -> f32 {
        self.heights.get(&cell).copied().unwrap_or_default()
    }

    /// The platform that a portal would lead to if there were no walls.
    pub(crate) fn facing(&self, (from, direction): Edge) -> Option<Hex> {
        (1..=Layout::REACH).map(|cells| from.step(direction, cells)).find(|cell| self.has(*cell))
    }

    /// The higher of the walls at the two ends of that line.
    fn wall_across(&self, edge: Edge) -> Option<f32> {
        let far = self.facing(edge).map(|cell| (cell, edge.1.opposite()));
        far.into_iter().chain([edge]).filter_map(|it| self.walls.get(&it).copied()).reduce(f32::max)
    }

    pub(crate) fn is_walled(&self, edge: Edge) -> bool {
        self.wall_across(edge).is_some()
    }

    /// Where a portal leads, with every door open.
    pub(crate) fn way(&self, edge: Edge) -> Option<Hex> {
        self.facing(edge).filter(|_| self.wall_across(edge).is_none_or(|wall| wall < Wall::HEIGHT))
    }

    pub(crate) fn hops(&self, from: Hex) -> impl Iterator<Item = Hex> {
        Direction::ALL.into_iter().filter_map(move |direction| self.way((from, direction)))
    }

    /// The platforms that a guard can step to.
    pub(crate) fn steps(&self, from: Hex) -> impl Iterator<Item = Hex> {
        let open = Direction::ALL.into_iter().filter(move |it| !self.is_walled((from, *it)));
        let next = open.map(move |direction| from.step(direction, 1));
        next.filter(move |cell| self.heights.get(cell) == self.heights.get(&from))
    }

    /// How high a wall or a door must be to stop portals both ways, and to look it.
    pub(crate) fn blocking_height(&self, edge: Edge) -> f32 {
        let beyond = self.facing(edge).map_or(0.0, |it| self.height(it) - self.height(edge.0));
        Wall::HEIGHT.max(beyond + 2.1)
    }

    pub(crate) fn block(&mut self, edge: Edge) {
        self.walls.insert(edge, self.blocking_height(edge));
    }

    pub(crate) fn solids(&self) -> impl Iterator<Item = Wall> {
        self.walls.iter().map(|(&(cell, direction), height)| {
            let [from, to] = direction.corners().map(|corner| cell.centre() + corner);
            Wall { from, to, base: self.height(cell), top: self.height(cell) + height }
        })
    }

    /// A way of the fewest hops from a platform to each of those `within` that it leads to.
    pub(crate) fn routes(&self, from: Hex, within: &[Hex]) -> BTreeMap<Hex, Vec<Hex>> {
        let (mut routes, mut queue) = (BTreeMap::from([(from, Vec::new())]), vec![from]);
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            done += 1;
            for next in self.hops(cell).filter(|it| within.contains(it)) {
                if !routes.contains_key(&next) {
                    routes.insert(next, [&routes[&cell][..], &[next]].concat());
                    queue.push(next);
                }
            }
        }
        routes
    }
}
