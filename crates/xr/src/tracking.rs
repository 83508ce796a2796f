//! Poses from the runtime, none of which is believed without its flags.

use glam::{Quat, Vec3};
use openxr::{self as xr, SpaceLocationFlags as Flags, ViewStateFlags};
use sixfold_core::{Body, Eye, Fov, Pose, Side, Sides, Span};

use crate::Error;
use crate::error::Doing;
use crate::runtime::STEREO;

/// For this long, a runtime's guess at the place of a controller that it can't see is good, as in a
/// throw from behind the head. After that it only repeats the last place.
const LONGEST_GUESS: Span = Span::from_millis(1000);

/// A pose, if its flags vouch for it and it makes sense.
pub(crate) fn located(flags: Flags, raw: xr::Posef) -> Option<Pose> {
    let valid = Flags::POSITION_VALID | Flags::ORIENTATION_VALID;
    pose(raw).filter(|_| flags.contains(valid))
}

fn pose(raw: xr::Posef) -> Option<Pose> {
    let (xr::Vector3f { x, y, z }, turn) = (raw.position, raw.orientation);
    let pose = Pose::new(Vec3::new(x, y, z), Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w));
    pose.is_valid().then(|| Pose::new(pose.position, pose.orientation.normalize()))
}

pub(crate) fn raw_pose(pose: Pose) -> xr::Posef {
    let (Vec3 { x, y, z }, [i, j, k, w]) = (pose.position, pose.orientation.to_array());
    let orientation = xr::Quaternionf { x: i, y: j, z: k, w };
    xr::Posef { position: xr::Vector3f { x, y, z }, orientation }
}

pub(crate) fn raw_fov(Fov { left, right, up, down }: Fov) -> xr::Fovf {
    xr::Fovf { angle_left: left, angle_right: right, angle_up: up, angle_down: down }
}

/// How long a controller has been out of its runtime's sight.
#[derive(Debug, Default)]
pub(crate) struct Occlusion(Span);

impl Occlusion {
    /// The controller's pose, while it can be believed.
    pub(crate) fn follow(&mut self, flags: Flags, raw: xr::Posef, dt: Span) -> Option<Pose> {
        let seen = flags.contains(Flags::POSITION_TRACKED);
        self.0 = if seen { Span::ZERO } else { self.0 + dt };
        located(flags, raw).filter(|_| self.0 <= LONGEST_GUESS)
    }
}

/// The last good head and eyes, which frames are drawn from.
#[derive(Debug)]
pub(crate) struct Viewpoint {
    head: Pose,
    /// What a head's flags must have for it to count as tracked.
    tracked: Flags,
    /// Relative to the head.
    pub(crate) eyes: Sides<Eye>,
}

impl Viewpoint {
    /// For a headset that tracks its place, or one that only ever knows how it turns.
    pub(crate) fn new(tracks_place: bool) -> Self {
        let place = if tracks_place { Flags::POSITION_TRACKED } else { Flags::EMPTY };
        let tracked = Flags::ORIENTATION_TRACKED | place;
        Self { head: Body::default().head, tracked, eyes: Sides::default() }
    }

    /// Asks where the head and the eyes will be, and returns the head if it is tracked.
    pub(crate) fn locate(
        &mut self,
        session: &xr::Session<xr::Vulkan>,
        head: &xr::Space,
        room: &xr::Space,
        at: xr::Time,
    ) -> Result<Option<Pose>, Error> {
        let (flags, views) = session.locate_views(STEREO, at, head).doing("find the eyes")?;
        self.fit(flags, &views);
        let found = head.locate(room, at).doing("find the head")?;
        Ok(self.follow(found.location_flags, found.pose))
    }

    /// Follows the head, and returns it if it is tracked. A pose that is only guessed is drawn from,
    /// but not played with.
    fn follow(&mut self, flags: Flags, raw: xr::Posef) -> Option<Pose> {
        let valid = located(flags, raw);
        // A headset that has lost its place still knows how it turns, and a view that didn't turn
        // with it would be sickening.
        let turning = xr::Posef { position: raw_pose(self.head).position, ..raw };
        let turning = pose(turning).filter(|_| flags.contains(Flags::ORIENTATION_VALID));
        self.head = valid.or(turning).unwrap_or(self.head);
        valid.filter(|_| flags.contains(self.tracked))
    }

    /// Takes the eyes' places on the head.
    fn fit(&mut self, flags: ViewStateFlags, views: &[xr::View]) {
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

    fn guessed() -> Flags {
        Flags::POSITION_VALID | Flags::ORIENTATION_VALID | Flags::ORIENTATION_TRACKED
    }

    fn valid() -> Flags {
        guessed() | Flags::POSITION_TRACKED
    }

    #[test]
    fn a_head_whose_place_is_only_guessed_is_lost_unless_the_headset_never_knows_better() {
        let head = Pose::at(Vec3::new(0.3, 1.7, 0.1));
        for (tracks_place, reported) in [(true, None), (false, Some(head))] {
            let mut viewpoint = Viewpoint::new(tracks_place);
            assert_eq!(viewpoint.follow(guessed(), raw_pose(head)), reported);
            assert_eq!(viewpoint.in_room()[0].pose, head);
        }
    }

    #[test]
    fn a_hidden_controller_is_believed_for_a_second() {
        let (mut occlusion, dt) = (Occlusion::default(), Span::from_millis(400));
        let found = [valid(), guessed(), guessed(), guessed(), valid(), guessed()]
            .map(|flags| occlusion.follow(flags, xr::Posef::IDENTITY, dt).is_some());
        assert_eq!(found, [true, true, true, false, true, true]);
    }

    #[test]
    fn an_invalid_head_is_not_reported_and_the_last_good_one_is_drawn_from() {
        let (mut viewpoint, good) = (Viewpoint::new(true), Pose::at(Vec3::new(0.3, 1.7, 0.1)));
        assert_eq!(viewpoint.follow(valid(), raw_pose(good)), Some(good));
        // What the `openxr` crate makes of a pose without flags: all zeroes.
        assert_eq!(viewpoint.follow(Flags::EMPTY, xr::Posef::default()), None);
        assert_eq!(viewpoint.follow(valid(), xr::Posef::default()), None);
        assert_eq!(viewpoint.follow(valid(), raw_pose(Pose::at(Vec3::NAN))), None);
        let aside = xr::View { pose: raw_pose(Pose::at(Vec3::X)), fov: raw_fov(Fov::default()) };
        viewpoint.fit(ViewStateFlags::EMPTY, &[aside; 2]);
        assert_eq!(viewpoint.in_room(), [Eye { pose: good, fov: Fov::default() }; 2]);
    }

    #[test]
    fn a_head_that_has_lost_its_place_still_turns() {
        let mut viewpoint = Viewpoint::new(true);
        let turned = raw_pose(Pose::looking(Vec3::ZERO, Heading::new(90.0), 0.0));
        assert_eq!(viewpoint.follow(Flags::ORIENTATION_VALID, turned), None);
        let eye = viewpoint.in_room()[0].pose;
        assert!(eye.forward().abs_diff_eq(Vec3::X, 1e-6) && eye.position == Vec3::Y * 1.6);
    }
}
