use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{bfs, bfs_reach};
use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, Location};

use crate::Layout;

/// A way between two platforms that the zones don't know of, such as a rail. It leads one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Location,
    /// Where it ends.
    pub to: Location,
}

impl Link {
    /// From one platform to another.
    pub fn new(from: Location, to: Location) -> Self {
        Self { from, to }
    }
}

/// One hop of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leg {
    /// Where it starts.
    pub from: Location,
    /// How it is made.
    pub via: Via,
    /// Where it ends.
    pub to: Location,
}

/// How a hop is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Via {
    /// Through a portal in this direction, over a bridge or not.
    Portal(Direction),
    /// By the link at this index.
    Link(usize),
}

impl Layout {
    /// A route with the fewest hops, past the gates as they stand. It is empty if the two
    /// platforms are the same, and `None` if there is no way.
    pub fn route(&self, from: Location, to: Location, links: &[Link]) -> Option<Vec<Leg>> {
        let network = Network::new(self, links);
        let stops = bfs(&from, |stop| network.legs(*stop).map(|leg| leg.to), |stop| *stop == to)?;
        stops.windows(2).map(|hop| network.legs(hop[0]).find(|leg| leg.to == hop[1])).collect()
    }

    /// Every platform that some route from this one leads to, itself included.
    pub fn reachable(&self, from: Location, links: &[Link]) -> BTreeSet<Location> {
        let network = Network::new(self, links);
        bfs_reach(from, |stop| network.legs(*stop).map(|leg| leg.to)).collect()
    }
}

struct Network<'a> {
    layout: &'a Layout,
    links: BTreeMap<Location, Vec<Leg>>,
}

impl<'a> Network<'a> {
    fn new(layout: &'a Layout, given: &[Link]) -> Self {
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for (index, &Link { from, to }) in given.iter().enumerate() {
            links.entry(from).or_default().push(Leg { from, via: Via::Link(index), to });
        }
        Self { layout, links }
    }

    fn legs(&self, from: Location) -> impl Iterator<Item = Leg> {
        let portals = Direction::ALL.into_iter().filter_map(move |direction| {
            let to = self.layout.way(from, direction).destination()?;
            Some(Leg { from, via: Via::Portal(direction), to })
        });
        portals.chain(self.links.get(&from).into_iter().flatten().copied())
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::{Hex, Wall};

    use super::*;
    use crate::{Plan, Setup};

    #[test]
    fn a_route_goes_round_a_wall_and_over_a_link() {
        let cells = [[0, 0], [0, -1], [1, -1], [9, 0]];
        let mut plan = Plan::new("yard", cells.map(|cell| (Hex::from(cell), 0.0)));
        plan.walls = vec![Wall::new([-0.5, -1.0], [0.5, -1.0])].into();
        let layout = Layout::new(&Setup::new(vec![plan]));
        let [start, behind, _, island] = cells.map(|cell| Location::new("yard", cell));

        assert_eq!(layout.route(start, island, &[]), None);
        assert_eq!(layout.reachable(start, &[]).len(), 3);
        let route = layout.route(start, island, &[Link { from: behind, to: island }]).unwrap();
        let ways: Vec<_> = route.iter().map(|leg| leg.via).collect();
        assert_eq!(ways, [Via::Portal(Direction::NE), Via::Portal(Direction::NW), Via::Link(0)]);
    }
}
