use sixfold_core::{Vec3, Vec3Swizzles, Walls};

use crate::{Region, Viewer, sweep};

/// A way to work out what walls hide. [`Walls`] does it exactly, and a [`Fan`](crate::Fan) by rays.
pub trait Optics: Send + Sync {
    /// Whether the line from an eye to a head passes below the top of a wall.
    fn hides(&self, eye: Vec3, head: Vec3) -> bool;

    /// The viewer's cone and near circle, cut by the walls whose top is above a height.
    fn outline(&self, viewer: &Viewer, above: f32) -> Region;
}

impl Optics for Walls {
    fn hides(&self, eye: Vec3, head: Vec3) -> bool {
        self.across(eye.xz(), head.xz()).any(|(wall, along)| {
            eye.lerp(head, along).y < wall.top && sweep::face_on(wall, eye.xz()).is_some()
        })
    }

    fn outline(&self, viewer: &Viewer, above: f32) -> Region {
        sweep::outline(viewer, self, above)
    }
}
