use sixfold_core::{Floor, Shared, Solids, Vec3, Walls};

use crate::{Region, Viewer, sweep};

/// A way to work out what solids hide. [`Occluders`] and [`Walls`] do it exactly, and a
/// [`Fan`](crate::Fan) by rays.
pub trait Optics: Send + Sync {
    /// Whether a solid lies between an eye and a head.
    fn hides(&self, eye: Vec3, head: Vec3) -> bool;

    /// The viewer's cone and near circle, cut by the solids whose top is above a height, and whose
    /// foot is not above the eye.
    fn outline(&self, viewer: &Viewer, above: f32) -> Region;
}

/// The walls and the rock of a zone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Occluders {
    pub(crate) floor: Shared<Floor>,
    pub(crate) walls: Shared<Walls>,
}

impl Occluders {
    /// These platforms, with these walls.
    pub fn new(floor: &Shared<Floor>, walls: &Shared<Walls>) -> Self {
        Self { floor: floor.clone(), walls: walls.clone() }
    }
}

impl Optics for Occluders {
    fn hides(&self, eye: Vec3, head: Vec3) -> bool {
        Solids::new(&self.floor, &self.walls).part(eye, head)
    }

    fn outline(&self, viewer: &Viewer, above: f32) -> Region {
        sweep::outline(viewer, &self.floor, &self.walls, above)
    }
}

impl Optics for Walls {
    fn hides(&self, eye: Vec3, head: Vec3) -> bool {
        Solids::new(&Floor::default(), self).part(eye, head)
    }

    fn outline(&self, viewer: &Viewer, above: f32) -> Region {
        sweep::outline(viewer, &Floor::default(), self, above)
    }
}
