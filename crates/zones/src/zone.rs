use std::sync::Arc;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use serde::Serialize;
use sixfold_core::{Direction, Floor, Hex, Location, Name, Shared, Vec2, Wall};

use crate::{Bridge, Gate, Plan};

type WallIndex = RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>;

/// A zone as it stands now.
#[derive(Clone, Debug, Serialize)]
pub struct Zone {
    name: Name,
    floor: Shared<Floor>,
    gates: Vec<Gate>,
    /// Sorted by edge.
    bridges: Shared<Vec<Bridge>>,
    walls: Shared<Vec<Wall>>,
    #[serde(skip)]
    built_walls: Shared<Vec<Wall>>,
    /// Over the built walls and then every gate, so it needn't change when a gate does.
    #[serde(skip)]
    index: Arc<WallIndex>,
}

impl Zone {
    pub(crate) fn new(plan: &Plan) -> Self {
        let walls = plan.walls.iter().chain(plan.gates.iter().map(|gate| &gate.wall));
        let boxes = walls.enumerate().map(|(index, wall)| {
            GeomWithData::new(Rectangle::from_corners(wall.from.into(), wall.to.into()), index)
        });
        let mut bridges = plan.bridges.clone();
        bridges.sort_by_key(|bridge| (bridge.from, bridge.direction));
        let mut zone = Self {
            name: plan.name,
            floor: plan.floor.clone(),
            gates: plan.gates.clone(),
            bridges: bridges.into(),
            walls: plan.walls.clone(),
            built_walls: plan.walls.clone(),
            index: Arc::new(RTree::bulk_load(boxes.collect())),
        };
        zone.set_gates(|gate| gate.open);
        zone
    }

    pub(crate) fn set_gates(&mut self, is_open: impl Fn(&Gate) -> bool) {
        self.gates.iter_mut().for_each(|gate| gate.open = is_open(gate));
        let shut = self.gates.iter().filter(|gate| !gate.open).map(|gate| gate.wall);
        self.walls.set(self.built_walls.iter().copied().chain(shut).collect());
    }

    /// Its name.
    pub fn name(&self) -> Name {
        self.name
    }

    /// Its platforms.
    pub fn floor(&self) -> &Shared<Floor> {
        &self.floor
    }

    /// Its gates, in the level's order.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// The bridges that lead from it.
    pub fn bridges(&self) -> &[Bridge] {
        &self.bridges
    }

    /// The walls that stand now, shut gates included. The same value until a gate moves.
    pub fn walls(&self) -> &Shared<Vec<Wall>> {
        &self.walls
    }

    /// The walls that always stand.
    pub fn built_walls(&self) -> &Shared<Vec<Wall>> {
        &self.built_walls
    }

    /// The standing walls that may reach into the box between two corners.
    pub fn walls_within(&self, corner: Vec2, opposite: Vec2) -> impl Iterator<Item = &Wall> {
        let within = AABB::from_corners(corner.into(), opposite.into());
        self.index.locate_in_envelope_intersecting(within).filter_map(|found| {
            match found.data.checked_sub(self.built_walls.len()) {
                None => Some(&self.built_walls[found.data]),
                Some(gate) => (!self.gates[gate].open).then(|| &self.gates[gate].wall),
            }
        })
    }

    /// Where the bridge on an edge leads, if there is one.
    pub fn bridge(&self, from: Hex, direction: Direction) -> Option<Location> {
        let edge = |bridge: &Bridge| (bridge.from, bridge.direction);
        let found = self.bridges.binary_search_by_key(&(from, direction), edge);
        found.ok().map(|index| self.bridges[index].to)
    }
}
