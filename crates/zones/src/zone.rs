use serde::Serialize;
use sixfold_core::{Direction, Floor, Hex, Location, Name, Shared, Solids, Wall, Walls};

use crate::{Bridge, Gate, Plan};

/// A zone as it stands now.
#[derive(Clone, Debug, Serialize)]
pub struct Zone {
    name: Name,
    floor: Shared<Floor>,
    gates: Vec<Gate>,
    /// Sorted by edge.
    bridges: Shared<Vec<Bridge>>,
    walls: Shared<Walls>,
    #[serde(skip)]
    built_walls: Shared<Vec<Wall>>,
    #[serde(skip)]
    props: Shared<Walls>,
}

impl Zone {
    pub(crate) fn new(plan: &Plan) -> Self {
        let mut bridges = plan.bridges.clone();
        bridges.sort_by_key(|bridge| (bridge.from, bridge.direction));
        let mut zone = Self {
            name: plan.name,
            floor: plan.floor.clone(),
            gates: plan.gates.clone(),
            bridges: bridges.into(),
            walls: Shared::default(),
            built_walls: plan.walls.clone(),
            props: plan.props.clone(),
        };
        zone.set_gates(|gate| gate.open);
        zone
    }

    pub(crate) fn set_gates(&mut self, is_open: impl Fn(&Gate) -> bool) {
        self.gates.iter_mut().for_each(|gate| gate.open = is_open(gate));
        let shut = self.gates.iter().filter(|gate| !gate.open).map(|gate| gate.wall);
        self.walls = Shared::new(
            self.built_walls.iter().chain(self.props.iter()).copied().chain(shut).collect(),
        );
    }

    pub(crate) fn set_props(&mut self, props: Shared<Walls>) {
        self.props = props;
        self.set_gates(|gate| gate.open);
    }

    /// The walls that its solid objects stand for now.
    pub fn props(&self) -> &Shared<Walls> {
        &self.props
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

    /// The walls that stand now, with shut gates and solid objects. The same value until one changes.
    pub fn walls(&self) -> &Shared<Walls> {
        &self.walls
    }

    /// All that is solid in it now.
    pub fn solids(&self) -> Solids<'_> {
        Solids::new(&self.floor, &self.walls)
    }

    /// The walls that always stand.
    pub fn built_walls(&self) -> &Shared<Vec<Wall>> {
        &self.built_walls
    }

    /// Where the bridge on an edge leads, if there is one.
    pub fn bridge(&self, from: Hex, direction: Direction) -> Option<Location> {
        let edge = |bridge: &Bridge| (bridge.from, bridge.direction);
        let found = self.bridges.binary_search_by_key(&(from, direction), edge);
        found.ok().map(|index| self.bridges[index].to)
    }
}
