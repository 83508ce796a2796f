//! The joints of bare hands. The `openxr` crate can't chain the structures that say where joints come
//! from and whether the system wants them, so these two calls are made directly.

use std::ptr::{null, null_mut};

use glam::Vec3;
use openxr::{self as xr, SpaceLocationFlags, sys};
use sixfold_core::{Joints, Side, Sides};

use crate::error::{Doing, checked, optional};
use crate::grasp::Seen;
use crate::{Error, tracking};

/// The trackers of bare hands. A hand whose tracker fails is left to its controller.
#[derive(Default)]
pub(crate) struct Hands(Sides<Option<xr::HandTracker>>);

impl Hands {
    pub(crate) fn new(session: &xr::Session<xr::Vulkan>) -> Result<Self, Error> {
        let track = |hand| optional(create(session, hand).doing("track a hand"));
        Ok(Self(Sides { left: track(xr::Hand::LEFT)?, right: track(xr::Hand::RIGHT)? }))
    }

    pub(crate) fn read(
        &mut self,
        side: Side,
        room: &xr::Space,
        at: xr::Time,
    ) -> Result<Option<Seen>, Error> {
        let Some(tracker) = &self.0[side] else { return Ok(None) };
        let answer = optional(locate(tracker, room, at).doing("find a hand"))?;
        if answer.is_none() {
            self.0[side] = None;
        }
        Ok(answer.flatten())
    }
}

fn calls(instance: &xr::Instance) -> xr::Result<&xr::raw::HandTrackingEXT> {
    instance.exts().ext_hand_tracking.as_ref().ok_or(sys::Result::ERROR_EXTENSION_NOT_PRESENT)
}

/// A tracker that reports only a hand that is seen, if the runtime can be asked for that.
fn create(session: &xr::Session<xr::Vulkan>, hand: xr::Hand) -> xr::Result<xr::HandTracker> {
    let mut source = sys::HandTrackingDataSourceEXT::UNOBSTRUCTED;
    let sources = sys::HandTrackingDataSourceInfoEXT {
        ty: sys::HandTrackingDataSourceInfoEXT::TYPE,
        next: null(),
        requested_data_source_count: 1,
        requested_data_sources: &raw mut source,
    };
    let knows_sources = session.instance().exts().ext_hand_tracking_data_source.is_some();
    let info = sys::HandTrackerCreateInfoEXT {
        ty: sys::HandTrackerCreateInfoEXT::TYPE,
        next: if knows_sources { (&raw const sources).cast() } else { null() },
        hand,
        hand_joint_set: sys::HandJointSetEXT::DEFAULT,
    };
    let (create, mut handle) = (calls(session.instance())?.create_hand_tracker, Default::default());
    // SAFETY: the structures are whole and outlive the call, and a handle that it gives is a tracker
    // of this session.
    unsafe {
        checked(create(session.as_raw(), &raw const info, &raw mut handle))?;
        Ok(xr::HandTracker::from_raw(session, handle))
    }
}

fn locate(tracker: &xr::HandTracker, room: &xr::Space, at: xr::Time) -> xr::Result<Option<Seen>> {
    let extensions = room.instance().exts();
    let mut aim = sys::HandTrackingAimStateFB {
        ty: sys::HandTrackingAimStateFB::TYPE,
        next: null_mut(),
        // The runtime overwrites this, but the validation layer refuses the call if it is empty.
        status: sys::HandTrackingAimFlagsFB::COMPUTED,
        aim_pose: xr::Posef::IDENTITY,
        pinch_strength_index: 0.0,
        pinch_strength_middle: 0.0,
        pinch_strength_ring: 0.0,
        pinch_strength_little: 0.0,
    };
    let mut located = [xr::HandJointLocation::default(); Joints::COUNT];
    let has_aim = extensions.fb_hand_tracking_aim.is_some();
    let mut answer = sys::HandJointLocationsEXT {
        ty: sys::HandJointLocationsEXT::TYPE,
        next: if has_aim { (&raw mut aim).cast() } else { null_mut() },
        is_active: false.into(),
        joint_count: Joints::COUNT as u32,
        joint_locations: located.as_mut_ptr(),
    };
    let question = sys::HandJointsLocateInfoEXT {
        ty: sys::HandJointsLocateInfoEXT::TYPE,
        next: null(),
        base_space: room.as_raw(),
        time: at,
    };
    let locate = calls(room.instance())?.locate_hand_joints;
    // SAFETY: the tracker and the room are of the one session, the structures are whole and outlive
    // the call, and there is room for as many joints as it is told.
    checked(unsafe { locate(tracker.as_raw(), &raw const question, &raw mut answer) })?;
    Ok(joints(&located).filter(|_| answer.is_active.into()).map(|joints| Seen {
        joints,
        vouched: extensions.ext_hand_tracking_data_source.is_some(),
        system_gesture: aim.status.contains(sys::HandTrackingAimFlagsFB::SYSTEM_GESTURE),
    }))
}

/// A hand, if all of it is there and some of it is seen. The fingers of a fist hide each other, but
/// a hand of which nothing is tracked is only remembered.
fn joints(located: &xr::HandJointLocations) -> Option<Joints> {
    let pose = |joint: &xr::HandJointLocation| tracking::located(joint.location_flags, joint.pose);
    let mut points = [Vec3::ZERO; Joints::COUNT];
    for (point, joint) in points.iter_mut().zip(located) {
        *point = pose(joint)?.position;
    }
    located.iter().find(|it| it.location_flags.contains(SpaceLocationFlags::POSITION_TRACKED))?;
    Some(Joints { palm: pose(&located[0])?, points })
}

#[cfg(test)]
mod tests {
    use sixfold_core::Pose;
    use xr::SpaceLocationFlags as Flags;

    use super::*;

    #[test]
    fn a_hand_needs_every_joint_valid_and_one_tracked() {
        let mut located = std::array::from_fn(|joint| xr::HandJointLocation {
            location_flags: Flags::POSITION_VALID | Flags::ORIENTATION_VALID,
            pose: tracking::raw_pose(Pose::at(Vec3::X * joint as f32)),
            radius: 0.01,
        });
        assert_eq!(joints(&located), None);
        located[1].location_flags |= Flags::POSITION_TRACKED;
        assert_eq!(joints(&located).map(|hand| hand.wrist()), Some(Vec3::X));
        located[10].location_flags = Flags::EMPTY;
        assert_eq!(joints(&located), None);
    }
}
