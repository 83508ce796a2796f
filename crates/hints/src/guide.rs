//! Where the core goes to lead a player along a route.

use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, Heading, Location, Spot, Vec3, Vec3Swizzles, lift};

use crate::gaze::LOWEST;
use crate::{Clip, Errand, Facts};

/// How far from a platform's centre the middle of a slice is.
const SLICE: f32 = 0.6;
/// The height at which the core shows the way on.
const BECKONING: f32 = 1.1;

/// One hop of a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    /// Where it starts.
    pub from: Location,
    /// How it is made.
    pub way: Way,
}

/// How a hop is made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Way {
    /// Through a portal in this direction, over a bridge or not.
    Portal(Direction),
    /// By rail.
    Rail {
        /// Where to mount it.
        stand: Vec3,
        /// The way to face.
        heading: Heading,
        /// Whether the rider must jump off.
        leap: bool,
        /// The centre of the platform that it leads to.
        end: Vec3,
    },
}

/// The core's goal, and the gesture that the player should make now, if any.
pub(crate) type Pointer = (Vec3, Option<Clip>);

/// The slice that the head is over.
pub(crate) fn slice(facts: &Facts) -> Option<Direction> {
    Direction::of_slice((facts.viewpoint.head.position - facts.viewpoint.room).xz())
}

fn over(facts: &Facts, slice: Option<Direction>, height: f32) -> Vec3 {
    facts.viewpoint.room + lift(slice.map(|slice| slice.unit() * SLICE).unwrap_or_default(), height)
}

/// On the last platform.
pub(crate) fn arrive(facts: &Facts, to: Spot, point: Option<Vec3>, errand: Errand) -> Pointer {
    let Some(point) = point else { return (over(facts, to.slice, LOWEST), None) };
    if errand == Errand::Rewind {
        return (facts.viewpoint.ahead(), Some(Clip::Rewind));
    }
    let at_hand = point.xz().distance(facts.viewpoint.head.position.xz()) < 0.9
        && facts.viewpoint.turn_to(point).abs() < 60.0;
    (above(point), (at_hand && errand == Errand::Use).then_some(Clip::Interact))
}

/// Where the core shows a thing.
pub(crate) fn above(point: Vec3) -> Vec3 {
    point + Vec3::Y * BECKONING
}

/// First to where a hop begins, and from there across to where it goes.
pub(crate) fn lead(facts: &Facts, way: Way) -> Pointer {
    let head = facts.viewpoint.head;
    match way {
        Way::Portal(direction) => {
            let behind = -(head.position - facts.viewpoint.room).xz().dot(direction.unit());
            let beyond = over(facts, Some(direction), BECKONING);
            if facts.portal == Some(direction) && behind > 0.0 {
                (beyond, None)
            } else if slice(facts) == Some(direction.opposite()) && behind > 0.3 {
                (beyond, Some(Clip::Portal))
            } else {
                (over(facts, Some(direction.opposite()), LOWEST), None)
            }
        }
        Way::Rail { end, leap, .. } if facts.carried => {
            (head.position.move_towards(end + Vec3::Y * BECKONING, 3.0), leap.then_some(Clip::Jump))
        }
        Way::Rail { stand, heading, .. } if stand.xz().distance(head.position.xz()) < 0.25 => {
            let faces = head.heading().turn_to(heading).abs() < 60.0;
            (stand + lift(heading.unit() * 1.5, BECKONING), faces.then_some(Clip::Jump))
        }
        Way::Rail { stand, .. } => (stand + Vec3::Y * LOWEST, None),
    }
}
