//! Poses from the runtime, none of which is believed without its flags.

use glam::{Quat, Vec3};
use openxr::{self as xr, SpaceLocationFlags, ViewStateFlags};
use sixfold_core::{Body, Eye, Fov, Pose, Side, Sides};

/// A pose, if its flags vouch for it and it makes sense.
pub(crate) fn located(flags: SpaceLocationFlags, raw: xr::Posef) -> Option<Pose> {
    let valid = SpaceLocationFlags::POSITION_VALID | SpaceLocationFlags::ORIENTATION_VALID;
    pose(raw).filter(|_| flags.contains(valid))
}

fn pose(raw: xr::Posef) -> Option<Pose> {
    let (xr::Vector3f { x, y, z }, turn) = (raw.position, raw.orientation);
    let pose = Pose::new(Vec3::new(x, y, z), Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w));
    pose.is_valid().then(|| Pose::new(pose.position, pose.orientation.normalize()))
}

pub(crate) fn raw_pose(pose: Pose) -> xr::Posef {
    let (Vec3 { x, y, z }, [i, j, k, w]) = (pose.position, pose.orientation.to_array());
    xr::Posef {
        position: xr::Vector3f { x, y, z },
        orientation: xr::Quaternionf { x: i, y: j, z: k, w },
    }
}

pub(crate) fn raw_fov(fov: Fov) -> xr::Fovf {
    xr::Fovf {
        angle_left: fov.left,
        angle_right: fov.right,
        angle_up: fov.up,
        angle_down: fov.down,
    }
}

/// The last good head and eyes, which frames are drawn from.
#[derive(Debug)]
pub(crate) struct Viewpoint {
    head: Pose,
    /// Relative to the head.
    pub(crate) eyes: Sides<Eye>,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { head: Body::default().head, eyes: Sides::default() }
    }
}

impl Viewpoint {
    /// Follows the head, and returns it if it is tracked.
    pub(crate) fn follow(&mut self, flags: SpaceLocationFlags, raw: xr::Posef) -> Option<Pose> {
        let tracked = located(flags, raw);
        // A headset that has lost its place still knows how it turns, and a view that didn't turn
        // with it would be sickening.
        let turning = xr::Posef { position: raw_pose(self.head).position, ..raw };
        let turning =
            pose(turning).filter(|_| flags.contains(SpaceLocationFlags::ORIENTATION_VALID));
        self.head = tracked.or(turning).unwrap_or(self.head);
        tracked
    }

    /// Takes the eyes' places on the head.
    pub(crate) fn fit(&mut self, flags: ViewStateFlags, views: &[xr::View]) {
        let valid =
            flags.contains(ViewStateFlags::POSITION_VALID | ViewStateFlags::ORIENTATION_VALID);
        for (side, view) in Side::BOTH.into_iter().zip(views) {
            let xr::Fovf { angle_left: left, angle_right: right, angle_up: up, angle_down: down } =
                view.fov;
            if let Some(pose) = pose(view.pose).filter(|_| valid && left < right && down < up) {
                self.eyes[side] = Eye { pose, fov: Fov { left, right, up, down } };
            }
        }
    }

    /// Both eyes in room coordinates.
    pub(crate) fn in_room(&self) -> [Eye; 2] {
        Side::BOTH.map(|side| self.eyes[side].on(self.head))
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::Heading;

    use super::*;

    fn valid() -> SpaceLocationFlags {
        SpaceLocationFlags::POSITION_VALID | SpaceLocationFlags::ORIENTATION_VALID
    }

    #[test]
    fn an_invalid_head_is_not_reported_and_the_last_good_one_is_drawn_from() {
        let (mut viewpoint, good) = (Viewpoint::default(), Pose::at(Vec3::new(0.3, 1.7, 0.1)));
        assert_eq!(viewpoint.follow(valid(), raw_pose(good)), Some(good));
        // What the `openxr` crate makes of a pose without flags: all zeroes.
        assert_eq!(viewpoint.follow(SpaceLocationFlags::EMPTY, xr::Posef::default()), None);
        assert_eq!(viewpoint.follow(valid(), xr::Posef::default()), None);
        assert_eq!(
            viewpoint.follow(valid(), raw_pose(Pose::at(Vec3::splat(f32::NAN)))).map(|_| ()),
            None
        );
        viewpoint.fit(ViewStateFlags::EMPTY, &[xr::View::default(); 2]);
        assert_eq!(viewpoint.in_room(), [Eye { pose: good, fov: Fov::default() }; 2]);
    }

    #[test]
    fn a_head_that_has_lost_its_place_still_turns() {
        let mut viewpoint = Viewpoint::default();
        let turned = raw_pose(Pose::looking(Vec3::ZERO, Heading::new(90.0), 0.0));
        assert_eq!(viewpoint.follow(SpaceLocationFlags::ORIENTATION_VALID, turned), None);
        let eye = viewpoint.in_room()[0].pose;
        assert!(eye.forward().abs_diff_eq(Vec3::X, 1e-6) && eye.position == Vec3::Y * 1.6);
    }
}
