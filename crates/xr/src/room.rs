//! The space that is the player's room.

use glam::{Vec2, Vec3};
use openxr::{self as xr, ReferenceSpaceType, SpaceLocationFlags};
use sixfold_core::{Body, Pose, Span};

use crate::error::{Doing, optional};
use crate::{Error, tracking};

/// The spaces that can be the room, the best first, each with the height of the floor in it.
const SPACES: [(ReferenceSpaceType, f32); 3] = [
    (ReferenceSpaceType::STAGE, 0.0),
    (ReferenceSpaceType::LOCAL_FLOOR, 0.0),
    (ReferenceSpaceType::LOCAL, -Body::HEAD_HEIGHT),
];

/// A room in which the head can't be found is waited for this long. When tracking comes back, a
/// runtime may find its stage a little after the head.
const PATIENCE: Span = Span::from_millis(1000);

pub(crate) struct Room {
    spaces: Vec<(ReferenceSpaceType, xr::Space)>,
    choice: Choice,
    pub(crate) bounds: Option<Vec2>,
}

impl Room {
    pub(crate) fn new(session: &xr::Session<xr::Vulkan>) -> Result<Self, Error> {
        let offered = session.enumerate_reference_spaces().doing("list its spaces")?;
        let mut spaces = Vec::new();
        for (kind, floor) in SPACES.into_iter().filter(|(kind, _)| offered.contains(kind)) {
            let origin = tracking::raw_pose(Pose::at(Vec3::Y * floor));
            let space = session.create_reference_space(kind, origin).doing("create the room");
            spaces.extend(optional(space)?.map(|space| (kind, space)));
        }
        if spaces.is_empty() {
            return Err(Error::Unsupported("the OpenXR runtime has no space to play in".into()));
        }
        Ok(Self { spaces, choice: Choice::default(), bounds: None })
    }

    pub(crate) fn space(&self) -> &xr::Space {
        &self.spaces[self.choice.index].1
    }

    /// Moves to another space if the head can't be found in this one, and returns whether it has. A
    /// better one is returned to only `at_ease`, since that moves the player.
    pub(crate) fn follow(
        &mut self,
        head: &xr::Space,
        (at, dt): (xr::Time, Span),
        at_ease: bool,
    ) -> Result<bool, Error> {
        let holds_head = |(_, space): &(_, xr::Space)| {
            let flags = head.locate(space, at).doing("find the head")?.location_flags;
            Ok(flags.contains(SpaceLocationFlags::POSITION_VALID))
        };
        if self.choice.index == 0 && holds_head(&self.spaces[0])? {
            self.choice = Choice::default();
            return Ok(false);
        }
        let usable = self.spaces.iter().map(holds_head).collect::<Result<Vec<_>, Error>>()?;
        let moved = self.choice.follow(&usable, dt, at_ease);
        if moved {
            let (kind, _) = &self.spaces[self.choice.index];
            tracing::info!("the room is now the runtime's {kind:?} space");
        }
        Ok(moved)
    }

    /// Asks for the room's size, which a runtime may learn late, or change.
    pub(crate) fn measure(&mut self, session: &xr::Session<xr::Vulkan>) -> Result<(), Error> {
        let kind = self.spaces[self.choice.index].0;
        let answer = session.reference_space_bounds_rect(kind).doing("measure the room");
        self.bounds = optional(answer)?.flatten().and_then(bounds);
        Ok(())
    }
}

/// Which of the spaces is the room.
#[derive(Debug, Default)]
struct Choice {
    index: usize,
    /// For how long the head has been found in another, but not in this one.
    missed: Span,
}

impl Choice {
    fn follow(&mut self, usable: &[bool], dt: Span, at_ease: bool) -> bool {
        let best = usable.iter().position(|usable| *usable).unwrap_or(self.index);
        let missing = best != self.index && !usable[self.index];
        self.missed = if missing { self.missed + dt } else { Span::ZERO };
        let moves = self.missed >= PATIENCE || (at_ease && best < self.index);
        if moves {
            *self = Self { index: best, missed: Span::ZERO };
        }
        moves
    }
}

fn bounds(extent: xr::Extent2Df) -> Option<Vec2> {
    Some(Vec2::new(extent.width, extent.height))
        .filter(|size| size.is_finite() && size.min_element() > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_that_cannot_be_located_is_left_and_returned_to_only_at_ease() {
        let mut choice = Choice::default();
        let mut after = |millis: u32, usable: [bool; 3], at_ease| {
            (0..millis / 100)
                .for_each(|_| _ = choice.follow(&usable, Span::from_millis(100), at_ease));
            choice.index
        };
        assert_eq!(after(5000, [false; 3], false), 0, "lost tracking is no reason to move");
        assert_eq!(after(900, [false, true, true], false), 0);
        assert_eq!(after(100, [false, true, true], false), 1);
        assert_eq!(after(5000, [true; 3], false), 1);
        assert_eq!(after(100, [true; 3], true), 0);
        assert_eq!(after(1000, [false, false, true], true), 2);
    }

    #[test]
    fn bounds_without_area_are_no_bounds() {
        assert_eq!(bounds(xr::Extent2Df { width: 0.0, height: 0.0 }), None);
        assert_eq!(bounds(xr::Extent2Df { width: 3.0, height: 2.5 }), Some(Vec2::new(3.0, 2.5)));
    }
}
