//! Gives the level to the planner, and places what that finds in the level's file.

use std::sync::Arc;

use sixfold_core::Name;
use sixfold_document::{Fault, Faults, Node};
use sixfold_plan::{Doubt, Planner, Position, Setup, Subject, Trigger};

use super::Level;

impl Level {
    /// What can be reached, used and changed in it.
    pub fn planner(&self) -> &Arc<Planner> {
        &self.planner
    }

    /// A new game, as its [`planner`](Self::planner) sees it.
    pub fn first_position(&self) -> Option<Position> {
        let variables = self.file.variables.iter().map(|(name, value)| (*name, value.0));
        self.planner.start(self.start, variables)
    }

    /// Its [`warnings`](Self::warnings), and all that takes a search or a closer look: that it can't be
    /// won, a step after which it can't, a blocked patrol, a start in a guard's hard sight, and a stage
    /// that nothing sets.
    pub fn review(&self) -> Faults {
        let mut all = self.warnings.clone();
        let dead_ends = self.first_position().map(|start| self.planner.dead_ends(&start));
        all.extend(dead_ends.iter().flatten().map(|doubt| self.place(doubt)));
        all.extend(self.slips());
        all
    }

    /// A fault of the level as a whole.
    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        self.outline.fault(cause)
    }

    pub(super) fn out_of_reach(&self) -> Vec<Fault> {
        let doubts = self.first_position().map(|start| self.planner.out_of_reach(&start));
        doubts.iter().flatten().map(|doubt| self.place(doubt)).collect()
    }

    /// Where the file has a zone, down to the items of its lists.
    pub(super) fn node_of(&self, zone: Name) -> &Node {
        let index = self.zones().iter().position(|it| it.name == zone);
        self.outline.near_item(index.unwrap_or(usize::MAX))
    }

    fn place(&self, doubt: &Doubt) -> Fault {
        let (zone, node) = (self.zone(doubt.zone), self.node_of(doubt.zone));
        let item = zone.and_then(|zone| match doubt.subject {
            Subject::Platform(cell) => {
                Some(("platforms", zone.platforms.iter().position(|it| it.at == cell)?))
            }
            Subject::Object(name) => {
                Some(("objects", zone.objects.iter().position(|it| it.name == name)?))
            }
            Subject::Trigger(index) => Some(("triggers", index)),
            _ => None,
        });
        item.map_or(node, |(list, index)| node.near(list).near_item(index)).fault(&doubt.cause)
    }

    pub(super) fn setup_of_planner(&self) -> Setup {
        let mut setup = Setup::default();
        setup.zones = self.plans.clone();
        // The game is suspended in the menu, so nothing comes of going there.
        setup.zones.zones.pop();
        for zone in self.zones() {
            for (name, cell) in zone.platforms.iter().filter_map(|it| Some((it.name?, it.at))) {
                setup.platforms.entry((zone.name, name)).or_default().push(cell);
            }
        }
        (setup.objects, setup.logic, setup.rails) = (self.objects(), self.logic(), self.rails());
        (setup.agents, setup.echoes) = (self.agents(), self.echoes());
        setup
            .passages
            .extend(self.links.iter().map(|it| it.from.zone).zip(self.passages.iter().copied()));
        let trigger = |it: crate::Trigger| Trigger::new(it.when, it.then, it.otherwise, it.once);
        setup.triggers.extend(
            self.triggers().map(|(zone, all)| (zone, all.into_iter().map(trigger).collect())),
        );
        (setup.timeless, setup.custom) = (self.timeless().to_vec(), !self.custom.is_empty());
        setup
    }
}
