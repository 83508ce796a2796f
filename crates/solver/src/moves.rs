//! A person's moves.

use sixfold_core::{Direction, Heading, Hex, Name, Vec2, Vec3};
use sixfold_sim::Frame;

/// How late a move is tried.
pub(crate) type Rank = u64;
/// The rank that one more hop to the goal is worth.
pub(crate) const HOP: Rank = 20;
/// The height of a head that ducks.
pub(crate) const LOW: f32 = 0.9;

/// What a search may do about guards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Any,
    Unseen,
    Straight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    Hop {
        way: Direction,
        low: bool,
    },
    /// A hop that waits for its gate, or that keeps a foot on a plate at this place in the room.
    Slip {
        way: Direction,
        plate: Option<Vec2>,
    },
    Wait(f64),
    /// Goes to a place in the room if one is given, and waits until the position changes.
    Await(Option<Vec2>),
    /// To a place in the room.
    Step {
        to: Vec2,
        low: bool,
    },
    /// `choice` is the place among the ways to stand for it, with a foot on a plate if one is given.
    Use {
        object: Name,
        action: Name,
        choice: u8,
        plate: Option<Vec2>,
    },
    /// Sets down what is carried, at a point of the zone or else at the feet.
    Put(Option<Vec3>),
    /// Throws it toward a point of the zone.
    Throw(Vec3),
    /// Throws it so that it comes to lie there, with as many tries as that takes.
    Pitch(Vec3),
    Cast {
        heading: Heading,
        pitch: f32,
    },
    Ride {
        stand: Vec2,
        heading: Heading,
        leap: Leap,
    },
    /// From this place in the room, toward the guard.
    Stun(Vec2, Heading),
    /// At this place in the room.
    LeaveEcho(Vec2),
    Rewind(Back),
}

/// How far a rewind goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Back {
    /// To the first moment that the level can be won from.
    Enough,
    /// To just after the player entered the zone, which takes back what has run out of time there.
    Zone,
    Start,
}

/// When to jump off a rail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leap {
    Never,
    After(f32),
    /// When the feet would be over that platform in so many seconds.
    Toward(Hex, f32),
}

pub(crate) fn is_low(frame: &Frame) -> bool {
    frame.body().head.position.y < LOW + 0.1
}
