use serde::{Deserialize, Serialize};
use sixfold_core::{Body, Eye, Heading, Pose, Quat, Side, Sides, Vec3, Vec3Swizzles};

use crate::{Core, Visibility};

/// How far from the head a goal that follows the gaze lies.
const AHEAD: f32 = 2.0;
/// How far a goal keeps from the side of the view, in degrees.
const MARGIN: f32 = 8.0;
/// A point more than this many degrees round keeps the side that it had.
const BEHIND: f32 = 160.0;
/// No goal is lower than this above the floor.
pub(crate) const LOWEST: f32 = 0.3;

/// Where the player looks from, and how widely.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Viewpoint {
    /// The head, in the zone.
    pub head: Pose,
    /// The eyes, relative to the head.
    pub eyes: Sides<Eye>,
    /// The centre of the room, on its floor.
    pub room: Vec3,
}

/// Standing at the origin, facing north.
impl Default for Viewpoint {
    fn default() -> Self {
        Self { head: Body::default().head, eyes: Sides::default(), room: Vec3::ZERO }
    }
}

impl Viewpoint {
    /// How much the better eye sees of a core at a place.
    pub fn sees(&self, core: Vec3) -> Visibility {
        let [left, right] = Side::BOTH
            .map(|side| Visibility::of(core, Core::RADIUS, self.eyes[side].on(self.head)));
        left.max(right)
    }

    /// The goal that captivates.
    pub fn ahead(&self) -> Vec3 {
        self.raised(self.turned(0.0))
    }

    /// The goal that turns the head toward a point, and the side that it is on. Give that side back
    /// the next time, so that a point right behind doesn't swap sides as the head sways.
    pub fn toward(&self, point: Vec3, last: Option<Side>) -> (Vec3, Side) {
        let turn = self.turn_to(point);
        let shorter = if turn < 0.0 { Side::Left } else { Side::Right };
        let side = last.filter(|_| turn.abs() > BEHIND).unwrap_or(shorter);
        let widest = turn.abs().min((self.width() / 2.0 - MARGIN).max(0.0)) * side.sign();
        // A head that is tilted sideways has less room, so the turn gives way.
        let mut goals =
            (0..10_u8).rev().map(|ninths| self.turned(widest * f32::from(ninths) / 9.0));
        let goal = goals.find(|goal| self.sees(*goal) == Visibility::Inside);
        (self.raised(goal.unwrap_or_else(|| self.turned(0.0))), side)
    }

    /// Degrees from the heading to a point, clockwise. Height plays no part.
    pub(crate) fn turn_to(&self, point: Vec3) -> f32 {
        Heading::of((point - self.head.position).xz())
            .map_or(0.0, |heading| self.head.heading().turn_to(heading))
    }

    pub(crate) fn raised(&self, goal: Vec3) -> Vec3 {
        goal.with_y(goal.y.max(self.room.y + LOWEST))
    }

    /// Where particles rest on the body.
    pub(crate) fn chest(&self) -> Vec3 {
        self.head.position - Vec3::Y * 0.45
    }

    fn turned(&self, degrees: f32) -> Vec3 {
        self.head.position
            + Quat::from_rotation_y(-degrees.to_radians()) * self.head.forward() * AHEAD
    }

    /// From the leftmost that either eye sees to the rightmost, in degrees.
    fn width(&self) -> f32 {
        let [a, b] = Side::BOTH.map(|side| {
            let eye = self.eyes[side];
            let cant = Heading::NORTH.turn_to(eye.pose.heading());
            (cant + eye.fov.left.to_degrees(), cant + eye.fov.right.to_degrees())
        });
        a.1.max(b.1) - a.0.min(b.0)
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.head.is_valid() && self.head.position.length() < 1e7 && self.room.length() < 1e7
    }
}
