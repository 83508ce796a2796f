//! A body with nothing about it, or nothing but level ground under it, needs no solver. That is
//! nearly every body nearly always, and building a world for the solver costs far more than this.

use sixfold_core::{Pose, Quat, Vec3};

use crate::Body;
use crate::solver::{FRICTION, GRAVITY, Motion, STEP, TOP_SPEED};

/// A ball this close to the ground, in metres, rests on it,
const CONTACT: f32 = 0.003;
/// unless it rises or sinks faster than this, in metres a second.
const LEVEL: f32 = 0.05;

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
