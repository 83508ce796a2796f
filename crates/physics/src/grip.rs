use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Span, Vec3};

use crate::ball::in_the_world;

/// A hand that can carry a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Hand {
    /// Where it is in the zone.
    pub position: Vec3,
    /// Where the room lies in the zone, so that a hop is no motion of the hand.
    pub room: Vec3,
    /// The way that a toss goes, as a unit vector.
    pub aim: Vec3,
    /// Whether it is closed.
    pub closed: bool,
    /// The head that its arm hangs from. What it carries stays on that side of every solid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub head: Option<Vec3>,
    /// How far its owner has moved it in this tick, which is what throws. Without this, all of its
    /// motion within the room counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub motion: Option<Vec3>,
    /// The velocity with which a rail carries its owner, and so what it lets go.
    pub drift: Vec3,
    /// Whether play has just gone on after a pause, a load or a rewind.
    pub resumed: bool,
    /// Whether another hand may take what it carries, as from an echo's. Nobody takes from the player.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub defers: bool,
}

/// The hand's hold on a body.
///
/// Opening the hand throws the body as the hand was moving. But a body that was taken with a quick
/// tap stays in the hand, and the next tap tosses it along the aim: a key can't swing an arm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grip {
    /// The body's zone.
    pub zone: Name,
    /// The body.
    pub body: Name,
    /// How long the hand has been closed on it.
    pub held: Span,
    /// Whether it stays in the open hand.
    pub latched: bool,
    /// Where the hand last was, in the room.
    pub last: Vec3,
    /// The hand's velocity in the room, smoothed.
    pub swing: Vec3,
    /// Whether the hand opened or closed while play stood. It counts again once it is as it was.
    #[serde(default)]
    pub waiting: bool,
}

impl Grip {
    const TAP: Span = Span::from_millis(200);
    /// The swing follows a hand that speeds up closely, and one that slows down loosely, because
    /// fingers open a moment after the fastest part of a throw. In seconds.
    const SMOOTHING: (f32, f32) = (0.025, 0.08);
    /// A hand that seems to move faster than this has jumped.
    const FASTEST_HAND: f32 = 20.0;
    /// How much faster than the hand a throw is. With no weight in the hand, a true one feels feeble.
    pub const BOOST: f32 = 1.5;
    const TOSS_SPEED: f32 = 6.5;

    fn toss(aim: Vec3) -> Vec3 {
        (aim + Vec3::Y * 0.35).normalize_or_zero() * Self::TOSS_SPEED
    }

    /// How far a thing has flown so many seconds after a toss along that aim, if it meets nothing.
    pub fn tossed(aim: Vec3, seconds: f32) -> Vec3 {
        (Self::toss(aim) + crate::motion::GRAVITY * seconds / 2.0) * seconds
    }

    pub(crate) fn new(zone: Name, body: Name, hand: &Hand) -> Self {
        let last = hand.position - hand.room;
        Self {
            zone,
            body,
            held: Span::ZERO,
            latched: false,
            last,
            swing: Vec3::ZERO,
            waiting: false,
        }
    }

    /// Follows the hand for a tick. If it lets go, returns the velocity that it gives the body.
    pub(crate) fn follow(&mut self, hand: &Hand, dt: Span) -> Option<Vec3> {
        let place = hand.position - hand.room;
        if hand.resumed {
            (self.swing, self.waiting) = (Vec3::ZERO, true);
        }
        let velocity = hand.motion.unwrap_or(place - self.last) / dt.secs();
        if velocity.length() < Self::FASTEST_HAND {
            let (close, loose) = Self::SMOOTHING;
            let lag = if velocity.length() > self.swing.length() { close } else { loose };
            let weight = 1.0 - libm::expf(-dt.secs() / lag);
            self.swing = self.swing.lerp(velocity, weight);
        }
        self.last = place;
        self.waiting &= hand.closed == self.latched;
        match (self.latched, hand.closed) {
            _ if self.waiting => {}
            (false, true) => self.held += dt,
            (false, false) if self.held < Self::TAP && self.swing.length() < 1.5 => {
                self.latched = true
            }
            (false, false) => return Some(self.swing * Self::BOOST),
            (true, true) => {
                return Some(Self::toss(hand.aim));
            }
            (true, false) => {}
        }
        None
    }

    pub(crate) fn is_sound(&self) -> bool {
        in_the_world(self.last) && in_the_world(self.swing)
    }
}

impl Hand {
    pub(crate) fn is_sound(&self) -> bool {
        let given = self.head.into_iter().chain(self.motion);
        given.chain([self.position, self.room, self.aim, self.drift]).all(in_the_world)
    }
}
