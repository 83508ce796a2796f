use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, Location, Name, Shared, Vec3, Vec3Swizzles, Walls, lift};

use crate::{Gate, Setup, Zone};

/// A wall blocks a portal if its top is this far above the higher of the two platforms.
const BLOCKING_HEIGHT: f32 = 2.0;
/// Keeps a wall of exactly that height blocking, whatever its base rounds to.
const SLACK: f32 = 1e-4;

/// Every zone as it stands now.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Layout {
    /// Sorted by name.
    zones: Vec<Shared<Zone>>,
}

/// What lies beyond one edge of a platform.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// A platform that a portal can reach.
    To(Location),
    /// A platform behind a wall. This is the point of the wall, a metre above the nearer platform.
    Blocked(Vec3),
    /// Nothing within reach.
    Void,
}

impl Way {
    /// The platform that a portal would lead to.
    pub fn destination(self) -> Option<Location> {
        if let Self::To(location) = self { Some(location) } else { None }
    }
}

impl Layout {
    /// The number of cells that a portal can span.
    pub const REACH: i32 = 3;

    /// The zones as a new game finds them.
    pub fn new(setup: &Setup) -> Self {
        let mut zones = Vec::from_iter(setup.zones.iter().map(|plan| Shared::new(Zone::new(plan))));
        zones.sort_by_key(|zone| zone.name());
        Self { zones }
    }

    /// Opens and shuts the gates. Zones where nothing changes stay shared.
    pub fn set_gates(&mut self, is_open: impl Fn(Name, &Gate) -> bool) {
        for zone in &mut self.zones {
            let name = zone.name();
            if zone.gates().iter().any(|gate| gate.open != is_open(name, gate)) {
                zone.edit().set_gates(|gate| is_open(name, gate));
            }
        }
    }

    pub(crate) fn set_props(&mut self, name: Name, props: &Shared<Walls>) {
        if let Ok(index) = self.zones.binary_search_by_key(&name, |zone| zone.name()) {
            self.zones[index].edit().set_props(props.clone());
        }
    }

    /// A zone by name.
    pub fn zone(&self, name: Name) -> Option<&Zone> {
        let found = self.zones.binary_search_by_key(&name, |zone| zone.name());
        found.ok().map(|index| &*self.zones[index])
    }

    /// Every zone, sorted by name.
    pub fn zones(&self) -> impl Iterator<Item = &Zone> {
        self.zones.iter().map(|zone| &**zone)
    }

    /// The centre of a platform, if it exists.
    pub fn centre(&self, location: Location) -> Option<Vec3> {
        self.zone(location.zone)?.floor().centre(location.platform)
    }

    /// Where a portal from a platform would lead: over the bridge on that edge, else to the nearest
    /// platform within [`REACH`](Self::REACH), unless a tall wall stands between the two centres.
    pub fn way(&self, from: Location, direction: Direction) -> Way {
        let Some(zone) = self.zone(from.zone) else { return Way::Void };
        if let Some(to) = zone.bridge(from.platform, direction) {
            return Way::To(to);
        }
        let mut cells = (1..=Self::REACH).map(|cells| from.platform.step(direction, cells));
        let nearest = cells.find_map(|cell| Some((cell, zone.floor().height(cell)?)));
        let ends = nearest.zip(zone.floor().height(from.platform));
        let Some(((platform, there), here)) = ends else { return Way::Void };
        let (start, end) = (from.platform.centre(), platform.centre());
        match Self::barrier(zone.walls(), lift(start, here), lift(end, there)) {
            Some(along) => Way::Blocked(lift(start.lerp(end, along), here + 1.0)),
            None => Way::To(Location { platform, ..from }),
        }
    }

    /// How far along a hop between two platforms' centres, from 0 to 1, a wall first blocks it.
    pub fn barrier(walls: &Walls, from: Vec3, to: Vec3) -> Option<f32> {
        let least = from.y.max(to.y) + BLOCKING_HEIGHT - SLACK;
        let tall = walls.across(from.xz(), to.xz()).filter(|(wall, _)| wall.top >= least);
        tall.map(|(_, along)| along).min_by(f32::total_cmp)
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::{Hex, Wall};

    use super::*;
    use crate::{Bridge, Plan};

    fn north(platforms: &[(i32, f32)], wall_top: f32) -> Way {
        let mut plan = Plan::new("yard", platforms.iter().map(|&(r, y)| (Hex::new(0, r), y)));
        plan.walls = vec![Wall { top: wall_top, ..Wall::new([-1.0, -1.0], [1.0, -1.0]) }].into();
        Layout::new(&Setup::new(vec![plan])).way(Location::new("yard", [0, 0]), Direction::N)
    }

    fn to(r: i32) -> Way {
        Way::To(Location::new("yard", [0, r]))
    }

    #[test]
    fn the_nearest_platform_within_three_cells_wins() {
        assert_eq!(north(&[(0, 0.0), (-2, 0.0), (-3, 0.0)], 0.1), to(-2));
        assert_eq!(north(&[(0, 0.0), (-4, 0.0)], 0.1), Way::Void);
    }

    #[test]
    fn a_wall_blocks_from_two_metres_above_the_higher_platform() {
        let steps = [(0, 0.0), (-1, 0.7)];
        assert_eq!(north(&steps, 2.69), to(-1));
        assert_eq!(north(&steps, 2.7), Way::Blocked(Vec3::new(0.0, 1.0, -1.0)));
    }

    #[test]
    fn a_bridge_beats_the_neighbour_and_leads_one_way() {
        let mut yard = Plan::new("yard", [(Hex::ORIGIN, 0.0), (Hex::new(0, -1), 0.0)]);
        let vault = Location::new("vault", [5, 5]);
        yard.bridges.push(Bridge { from: Hex::ORIGIN, direction: Direction::N, to: vault });
        let layout =
            Layout::new(&Setup::new(vec![yard, Plan::new("vault", [(vault.platform, 0.0)])]));
        assert_eq!(layout.way(Location::new("yard", [0, 0]), Direction::N), Way::To(vault));
        assert_eq!(layout.way(vault, Direction::S), Way::Void);
    }
}
