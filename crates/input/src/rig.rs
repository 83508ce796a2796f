use serde::{Deserialize, Serialize};
use sixfold_core::{Body, Heading, Hex, Pose, Span, Vec2, Vec3, Vec3Swizzles, lift};

use crate::buttons::latch;

/// Metres a second, at full stick.
const GLIDE_SPEED: f32 = 1.0;
const DEAD_ZONE: f32 = 0.15;
/// A glide stops this far inside the platform's edge, and before a wall.
pub(crate) const MARGIN: f32 = 0.1;
const SNAP_DEGREES: f32 = 45.0;
const CROUCH_DEPTH: f32 = 0.7;
/// Metres a second.
const CROUCH_SPEED: f32 = 3.5;
/// How many seconds [`Rig::gliding`] takes to rise or fall.
const GLIDE_ONSET: f32 = 0.15;

/// Where the real room lies in the game's: a seated player steers it, and any player can recentre it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rig {
    glide: Vec2,
    turn: Heading,
    /// The height of the real eyes, if they are to be brought to a standing height.
    pub(crate) eye_height: Option<f32>,
    crouch: f32,
    /// From 0 at rest to 1 in a glide, following the stick a moment late.
    pub(crate) gliding: f32,
    turning: bool,
    crouching: bool,
    /// The place in the real room that a standing player has made the platform's centre.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    centre: Option<Vec2>,
    /// Whether a recentring waits for the headset to be worn and tracked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) recentring: bool,
}

/// What the sticks ask for.
pub(crate) struct Steering {
    /// x is to the right of the gaze, and y along it.
    pub(crate) glide: Vec2,
    pub(crate) turn: f32,
    pub(crate) crouch: f32,
}

impl Rig {
    pub(crate) fn pose(&self) -> Pose {
        let raise = self.eye_height.map_or(0.0, |height| Body::HEAD_HEIGHT - height);
        Pose::new(lift(self.glide, raise - self.crouch), self.turn.rotation())
    }

    /// `clear` says how far a head gets that is moved from one point of the room to another.
    pub(crate) fn steer(
        &mut self,
        steering: &Steering,
        real_head: Pose,
        dt: Span,
        clear: impl Fn(Vec3, Vec3) -> Vec3,
    ) {
        self.centre = None;
        let head = self.pose() * real_head;
        let mut place = head.position.xz();

        let turning = latch(self.turning, steering.turn.abs());
        let snaps = turning && !self.turning;
        if snaps {
            self.turn = self.turn.turned(SNAP_DEGREES.copysign(steering.turn));
        }
        self.turning = turning;

        let glides = steering.glide.length() > DEAD_ZONE;
        self.gliding = (self.gliding + dt.secs() / GLIDE_ONSET * if glides { 1.0 } else { -1.0 })
            .clamp(0.0, 1.0);
        if glides {
            let (ahead, push) = (head.heading().unit(), steering.glide.clamp_length_max(1.0));
            let wanted = place + (ahead.perp() * push.x + ahead * push.y) * GLIDE_SPEED * dt.secs();
            // A head that has leant further out may glide back in, and isn't pulled in with a jerk.
            let margin = MARGIN.min(-Hex::overhang(place));
            let wanted = lift(Hex::confine(wanted, margin), head.position.y);
            let slid = Hex::confine(clear(head.position, wanted).xz(), margin);
            // Between a wall and an edge, sliding along one mustn't push it into the other.
            let slid = lift(slid, wanted.y);
            if clear(head.position, slid).distance(slid)
                <= clear(head.position, head.position).distance(head.position) + 2e-3
            {
                place = place.move_towards(slid.xz(), place.distance(wanted.xz()) + 1e-4);
            }
        }
        if snaps || glides {
            self.put(real_head, place);
        }

        self.crouching = latch(self.crouching, steering.crouch);
        let change = CROUCH_SPEED * dt.secs() * if self.crouching { 1.0 } else { -1.0 };
        self.crouch = (self.crouch + change).clamp(0.0, CROUCH_DEPTH);
    }

    /// Forgets all that a seated player has steered.
    pub(crate) fn stand(&mut self) {
        let Self { eye_height, centre, recentring, .. } = *self;
        let glide = centre.map_or(Vec2::ZERO, |centre| -centre);
        *self = Self { glide, eye_height, centre, recentring, ..Self::default() };
    }

    /// Whether the platform's centre is no longer the real room's for a standing player.
    pub(crate) fn has_own_centre(&self) -> bool {
        self.centre.is_some()
    }

    /// Brings the head to the platform's centre. A standing player's room isn't turned, so that its
    /// walls stay where they are drawn.
    pub(crate) fn recentre(&mut self, real_head: Pose, seated: bool) {
        *self = Self { eye_height: self.eye_height, ..Self::default() };
        match seated {
            true => self.turn = Heading::new(-real_head.heading().degrees()),
            false => self.centre = Some(real_head.position.xz()),
        }
        self.put(real_head, Vec2::ZERO);
    }

    /// Solves for the head's place, so that a turn is about the head and not the room's centre.
    fn put(&mut self, real_head: Pose, place: Vec2) {
        self.glide = place - (self.turn.rotation() * real_head.position).xz();
    }
}
