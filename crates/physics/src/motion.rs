//! How a step moves a body.
//!
//! A body with nothing about it, or nothing but level ground under it, needs no solver. That is
//! nearly every body nearly always, and building a world for the solver costs far more than this.

use sixfold_core::{Pose, Quat, Vec3};

use crate::{Body, STEP, ball};

pub(crate) const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
pub(crate) const FRICTION: f32 = 0.8;
/// No body is faster, in metres a second, so none passes through a wall.
pub(crate) const TOP_SPEED: f32 = 11.0;
/// Slower than this, a body counts as still.
const CREEP: f32 = 0.06;
/// A ball this close to the ground, in metres, rests on it,
const CONTACT: f32 = 0.003;
/// unless it rises or sinks faster than this, in metres a second.
const LEVEL: f32 = 0.05;

/// Where a step among contacts has left a body.
pub(crate) struct Motion {
    pub(crate) pose: Pose,
    pub(crate) velocity: Vec3,
    pub(crate) spin: Vec3,
}

impl Motion {
    /// Gives it to the body, and returns by how much contacts changed the velocity.
    pub(crate) fn apply(self, body: &mut Body) -> f32 {
        let Self { pose, spin, .. } = self;
        let velocity = self.velocity.clamp_length_max(TOP_SPEED);
        let vectors = [pose.position, velocity, spin];
        if !(pose.is_valid() && vectors.into_iter().all(ball::in_the_world)) {
            return 0.0;
        }
        let change = velocity.distance(body.velocity + GRAVITY * STEP.secs());
        let still = velocity.length() < CREEP && spin.length() * body.ball.radius < CREEP;
        if !(still && body.asleep()) {
            body.still = if still { body.still + 1 } else { 0 };
            let awake = if body.asleep() { 0.0 } else { 1.0 };
            (body.pose, body.velocity, body.spin) = (pose, velocity * awake, spin * awake);
        }
        change
    }
}

pub(crate) fn fly(body: &mut Body) {
    let before = body.velocity;
    body.velocity = (before + GRAVITY * STEP.secs()).clamp_length_max(TOP_SPEED);
    body.pose = moved(body.pose, before.midpoint(body.velocity), body.spin);
    body.still = 0;
}

/// A step of sliding and rolling on ground of that height, if the ball rests on it.
pub(crate) fn roll(body: &Body, height: f32) -> Option<Motion> {
    let (radius, dt) = (body.ball.radius, STEP.secs());
    let gap = body.pose.position.y - radius - height;
    (gap.abs() <= CONTACT && body.velocity.y.abs() <= LEVEL).then(|| {
        let (velocity, down) = (body.velocity.with_y(0.0), Vec3::NEG_Y * radius);
        // A solid ball's inertia is 2/5 m r², so a change of velocity by 2/7 of its slip ends that.
        let slip = velocity + body.spin.cross(down);
        let grip = (slip * (-2.0 / 7.0)).clamp_length_max(FRICTION * -GRAVITY.y * dt);
        let (velocity, spin) =
            (velocity + grip, body.spin + down.cross(grip) * 2.5 / (radius * radius));
        let pose = moved(body.pose, velocity, spin);
        Motion { pose, velocity, spin: spin / (1.0 + dt * body.ball.drag) }
    })
}

fn moved(pose: Pose, velocity: Vec3, spin: Vec3) -> Pose {
    let turn = Quat::from_scaled_axis(spin * STEP.secs());
    Pose::new(pose.position + velocity * STEP.secs(), (turn * pose.orientation).normalize())
}
