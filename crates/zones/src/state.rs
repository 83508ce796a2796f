use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Name, Shared, Wall, Walls};

use crate::{Gate, Setup};

/// What has changed in the zones since a new game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// The gates that have been worked, by zone and name.
    gates: BTreeMap<Name, BTreeMap<Name, Worked>>,
    /// The zones that the player has walked into.
    pub(crate) entered: BTreeSet<Name>,
    /// The walls of solid objects, in the zones where those are not as they began.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) props: BTreeMap<Name, Shared<Walls>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Worked {
    open: bool,
    since: GameTime,
}

impl State {
    /// When a gate last moved, if it ever has.
    pub fn moved_at(&self, zone: Name, gate: Name) -> Option<GameTime> {
        self.worked(zone, gate).map(|worked| worked.since)
    }

    pub(crate) fn is_open(&self, zone: Name, gate: &Gate) -> bool {
        self.worked(zone, gate.name).map_or(gate.open, |worked| worked.open)
    }

    pub(crate) fn work(&mut self, zone: Name, gate: Name, open: bool, now: GameTime) {
        self.gates.entry(zone).or_default().insert(gate, Worked { open, since: now });
    }

    fn worked(&self, zone: Name, gate: Name) -> Option<&Worked> {
        self.gates.get(&zone)?.get(&gate)
    }

    /// Drops what the level no longer has.
    pub(crate) fn fit(mut self, setup: &Setup, warnings: &mut Vec<String>) -> Self {
        let plan = |zone: Name| setup.zones.iter().find(|plan| plan.name == zone);
        for (zone, gates) in &mut self.gates {
            gates.retain(|name, _| {
                let kept =
                    plan(*zone).is_some_and(|plan| plan.gates.iter().any(|g| g.name == *name));
                if !kept {
                    warnings.push(format!("the gate {name:?} of zone {zone:?} is gone"));
                }
                kept
            });
        }
        self.gates.retain(|_, gates| !gates.is_empty());
        self.entered.retain(|zone| plan(*zone).is_some());
        let in_the_world = |it: &Wall| {
            [it.from, it.to, [it.base, it.top].into()].iter().all(|it| it.length() < 1e6)
        };
        self.props.retain(|zone, walls| plan(*zone).is_some() && walls.iter().all(in_the_world));
        self
    }
}
