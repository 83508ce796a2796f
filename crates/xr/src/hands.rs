use glam::Vec3;
use openxr as xr;
use sixfold_core::{Joints, Side, Sides};

use crate::error::{Doing, optional};
use crate::{Error, tracking};

/// The trackers of bare hands. A hand whose tracker fails is left to its controller.
#[derive(Default)]
pub(crate) struct Hands(Sides<Option<xr::HandTracker>>);

impl Hands {
    pub(crate) fn new(session: &xr::Session<xr::Vulkan>) -> Result<Self, Error> {
        let track = |hand| optional(session.create_hand_tracker(hand).doing("track a hand"));
        Ok(Self(Sides { left: track(xr::Hand::LEFT)?, right: track(xr::Hand::RIGHT)? }))
    }

    pub(crate) fn read(
        &mut self,
        side: Side,
        room: &xr::Space,
        at: xr::Time,
    ) -> Result<Option<Joints>, Error> {
        let Some(tracker) = &self.0[side] else { return Ok(None) };
        let answer = optional(room.locate_hand_joints(tracker, at).doing("find a hand"))?;
        if answer.is_none() {
            self.0[side] = None;
        }
        Ok(answer.flatten().as_ref().and_then(joints))
    }
}

/// A hand, if all of it is there.
fn joints(located: &xr::HandJointLocations) -> Option<Joints> {
    let pose = |joint: &xr::HandJointLocation| tracking::located(joint.location_flags, joint.pose);
    let mut points = [Vec3::ZERO; Joints::COUNT];
    for (point, joint) in points.iter_mut().zip(located) {
        *point = pose(joint)?.position;
    }
    Some(Joints { palm: pose(&located[0])?, points })
}

#[cfg(test)]
mod tests {
    use sixfold_core::Pose;
    use xr::SpaceLocationFlags as Flags;

    use super::*;

    #[test]
    fn a_hand_with_one_invalid_joint_is_not_tracked() {
        let mut located = std::array::from_fn(|joint| xr::HandJointLocation {
            location_flags: Flags::POSITION_VALID | Flags::ORIENTATION_VALID,
            pose: tracking::raw_pose(Pose::at(Vec3::X * joint as f32)),
            radius: 0.01,
        });
        assert_eq!(joints(&located).map(|hand| hand.wrist()), Some(Vec3::X));
        located[10].location_flags = Flags::EMPTY;
        assert_eq!(joints(&located), None);
    }
}
