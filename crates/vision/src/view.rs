use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use sixfold_core::{Floor, Shared, Vec3, Walls};

use crate::{Optics, Patch, Region, Sight, Surroundings, Viewer, beam};

/// The viewers, and the means to work out what any viewer sees in their zone.
#[derive(Clone, Serialize)]
pub struct View {
    pub(crate) viewers: Shared<Vec<Viewer>>,
    #[serde(skip)]
    pub(crate) walls: Shared<Walls>,
    #[serde(skip)]
    pub(crate) optics: Arc<dyn Optics>,
    #[serde(skip)]
    pub(crate) surroundings: Surroundings,
}

impl View {
    /// These viewers among these walls, seen through optics that were made for those walls.
    pub fn new(
        viewers: Shared<Vec<Viewer>>,
        walls: Shared<Walls>,
        optics: Arc<dyn Optics>,
    ) -> Self {
        Self { viewers, walls, optics, surroundings: Surroundings::default() }
    }

    /// The same in other light, or with portals open.
    #[must_use]
    pub fn within(self, surroundings: Surroundings) -> Self {
        Self { surroundings, ..self }
    }

    /// The viewers of the zone that runs.
    pub fn viewers(&self) -> &[Viewer] {
        &self.viewers
    }

    /// The best sight that any of them would have of a head.
    pub fn exposure(&self, head: Vec3) -> Sight {
        self.watcher(head, head).map_or(Sight::None, |(_, sight)| sight)
    }

    /// The best sight that a viewer would have of a thing that moved straight from one point to another.
    pub fn sight(&self, viewer: &Viewer, from: Vec3, to: Vec3) -> Sight {
        self.surroundings.sight_along(viewer, from, to, &*self.optics).0
    }

    /// The best sight that any beam would have of a head that hopped from one point to another.
    pub fn exposure_of_hop(&self, from: Vec3, to: Vec3) -> Sight {
        let seen = self.viewers.iter().filter_map(|it| beam::hopped(it, from, to, &*self.optics));
        seen.map(|(sight, _)| sight).max().unwrap_or_default()
    }

    /// The viewer who would have the best sight of a head that moved straight from one point to
    /// another, if any would see it.
    pub fn watcher(&self, from: Vec3, to: Vec3) -> Option<(&Viewer, Sight)> {
        let sights = self.viewers.iter().map(|it| (it, self.sight(it, from, to)));
        sights.filter(|(_, sight)| *sight != Sight::None).max_by_key(|(_, sight)| *sight)
    }

    /// What a viewer sees, cut by the solids that are taller than its eye.
    pub fn region(&self, viewer: &Viewer) -> Region {
        self.optics.outline(viewer, viewer.eye().y)
    }

    /// That region as triangles on the platforms.
    pub fn mesh(&self, viewer: &Viewer, floor: &Floor) -> Vec<Patch> {
        Patch::draped(viewer, &*self.optics, floor)
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("viewers", &self.viewers).finish_non_exhaustive()
    }
}
