//! A plan, as its users see it.

use std::fmt;

use sixfold_core::{Condition, Direction, Location, Name, Vec3};
use sixfold_rails::Passage;

/// A way toward the goal.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// What to do, in order.
    pub steps: Vec<Step>,
    /// How much work that is. A hop is 2, and a step that needs luck or skill is 400 or more.
    pub cost: u32,
    /// Whether the steps end at the goal. If the search has run out of effort, they only lead on.
    pub is_whole: bool,
}

/// One step of a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where the player is before it.
    pub from: Location,
    /// Where they are after it.
    pub to: Location,
    /// What is done.
    pub deed: Deed,
    /// Where the player must stand for it to work, as on a plate.
    pub stand: Option<Vec3>,
}

/// What a player does, or waits for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Deed {
    /// A hop through a portal.
    Hop(Direction),
    /// A ride on a rail.
    Ride(Passage),
    /// A part of a ride that needs a jump at the right moment.
    Leap,
    /// An action.
    #[non_exhaustive]
    Use {
        /// The object, or the kind of one that is spawned.
        object: Name,
        /// The action.
        action: Name,
        /// Its place as the level begins.
        at: Vec3,
    },
    /// A loose object is put, thrown or knocked onto another.
    #[non_exhaustive]
    Put {
        /// The loose one.
        object: Name,
        /// The one that it presses.
        plate: Name,
        /// Where that is.
        at: Vec3,
    },
    /// A loose object is let go, or knocked from its place.
    Loosen(Name),
    /// An echo is left standing on this platform.
    LeaveEcho,
    /// A trigger's condition changes.
    #[non_exhaustive]
    Trigger {
        /// Its place in the zone's list.
        index: usize,
        /// The condition.
        when: Condition,
    },
    /// A delay of this object runs out, or one of a trigger.
    Delay(Option<Name>),
    /// Time is turned back, and the timeless variables keep their values.
    Rewind,
    /// The player is caught, and goes back to the entrance or the checkpoint.
    GoBack,
    /// Something that an agent or a moving echo does, or that the planner can't look into.
    Luck,
}

impl Deed {
    /// Whether it only takes the player from one platform toward another.
    pub fn is_travel(self) -> bool {
        matches!(self, Self::Hop(_) | Self::Ride(_) | Self::Leap)
    }
}

/// In the level's own names.
impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hop(direction) => write!(f, "the hop {direction}"),
            Self::Ride(_) => f.write_str("the ride"),
            Self::Leap => f.write_str("a jump from a rail"),
            Self::Use { object, action, .. } => write!(f, "{action:?} of {object:?}"),
            Self::Put { object, plate, .. } => write!(f, "putting {object:?} on {plate:?}"),
            Self::Loosen(object) => write!(f, "letting {object:?} fall"),
            Self::LeaveEcho => f.write_str("leaving an echo"),
            Self::Trigger { when, .. } => write!(f, "the trigger on {:?}", when.to_string()),
            Self::Delay(Some(object)) => write!(f, "the delay of {object:?}"),
            Self::Delay(None) => f.write_str("the delay of a trigger"),
            Self::Rewind => f.write_str("a rewind"),
            Self::GoBack => f.write_str("being caught"),
            Self::Luck => f.write_str("luck"),
        }
    }
}
