//! The space that is the player's room.

use glam::{Vec2, Vec3};
use openxr::{self as xr, ReferenceSpaceType};
use sixfold_core::{Body, Pose};

use crate::error::{Doing, optional};
use crate::{Error, tracking};

pub(crate) struct Room {
    pub(crate) kind: ReferenceSpaceType,
    pub(crate) space: xr::Space,
    pub(crate) bounds: Option<Vec2>,
}

impl Room {
    pub(crate) fn new(session: &xr::Session<xr::Vulkan>) -> Result<Self, Error> {
        let (kind, floor) = choose(&session.enumerate_reference_spaces().doing("list its spaces")?);
        let origin = tracking::raw_pose(Pose::at(Vec3::Y * floor));
        let space = session.create_reference_space(kind, origin).doing("create the room")?;
        Ok(Self { kind, space, bounds: None })
    }

    /// Asks for the room's size, which a runtime may learn late, or change.
    pub(crate) fn measure(&mut self, session: &xr::Session<xr::Vulkan>) -> Result<(), Error> {
        let answer = session.reference_space_bounds_rect(self.kind).doing("measure the room");
        self.bounds = optional(answer)?.flatten().and_then(bounds);
        Ok(())
    }
}

/// The best space on offer, and the height of the floor in it.
fn choose(offered: &[ReferenceSpaceType]) -> (ReferenceSpaceType, f32) {
    [ReferenceSpaceType::STAGE, ReferenceSpaceType::LOCAL_FLOOR]
        .into_iter()
        .find(|kind| offered.contains(kind))
        .map_or((ReferenceSpaceType::LOCAL, -Body::HEAD_HEIGHT), |kind| (kind, 0.0))
}

fn bounds(extent: xr::Extent2Df) -> Option<Vec2> {
    Some(Vec2::new(extent.width, extent.height))
        .filter(|size| size.is_finite() && size.min_element() > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_stage_the_floor_is_found_or_assumed() {
        let all =
            [ReferenceSpaceType::LOCAL, ReferenceSpaceType::LOCAL_FLOOR, ReferenceSpaceType::STAGE];
        assert_eq!(choose(&all), (ReferenceSpaceType::STAGE, 0.0));
        assert_eq!(choose(&all[..2]), (ReferenceSpaceType::LOCAL_FLOOR, 0.0));
        assert_eq!(choose(&all[..1]), (ReferenceSpaceType::LOCAL, -1.6));
    }

    #[test]
    fn bounds_without_area_are_no_bounds() {
        assert_eq!(bounds(xr::Extent2Df { width: 0.0, height: 0.0 }), None);
        assert_eq!(bounds(xr::Extent2Df { width: 3.0, height: 2.5 }), Some(Vec2::new(3.0, 2.5)));
    }
}
