use serde::{Deserialize, Serialize};
use sixfold_core::{Body, Heading, Hex, Pose, Span, Vec2, Vec3Swizzles, lift};

use crate::buttons::latch;

/// Metres a second, at full stick.
const GLIDE_SPEED: f32 = 1.0;
const DEAD_ZONE: f32 = 0.15;
/// A glide stops this far inside the platform's edge.
const MARGIN: f32 = 0.1;
const SNAP_DEGREES: f32 = 45.0;
const CROUCH_DEPTH: f32 = 0.7;
/// Metres a second.
const CROUCH_SPEED: f32 = 3.5;
/// How many seconds [`Rig::gliding`] takes to rise or fall.
const GLIDE_ONSET: f32 = 0.15;

/// Moves a seated player: where the real room lies in the game's.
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

    pub(crate) fn steer(&mut self, steering: &Steering, real_head: Pose, dt: Span) {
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
            place = Hex::confine(wanted, MARGIN.min(-Hex::overhang(place)));
        }
        if snaps || glides {
            // Solved for the head's place, so that a turn is about the head and not the room's centre.
            self.glide = place - (self.turn.rotation() * real_head.position).xz();
        }

        self.crouching = latch(self.crouching, steering.crouch);
        let change = CROUCH_SPEED * dt.secs() * if self.crouching { 1.0 } else { -1.0 };
        self.crouch = (self.crouch + change).clamp(0.0, CROUCH_DEPTH);
    }

    /// Forgets the glide and turn, as when the room is recentred or the player stands up.
    pub(crate) fn reset(&mut self) {
        *self = Self { eye_height: self.eye_height, ..Self::default() };
    }
}
