//! How a step moves a body.
//!
//! A body with nothing about it, or nothing but level ground under it, needs no solver. That is
//! nearly every body nearly always, and building a world for the solver costs far more than this.

use sixfold_core::{Hull, Pose, Quat, Vec3};

use crate::{Body, STEP, ball};

pub(crate) const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
pub(crate) const FRICTION: f32 = 0.8;
/// No body is faster, in metres a second, so none passes through a wall.
pub(crate) const TOP_SPEED: f32 = 11.0;
/// Slower than this, a body counts as still.
const CREEP: f32 = 0.06;
/// A body in a pile may tremble. It also counts as still while no part of it strays this many metres,
const TREMBLE: f32 = 0.004;
/// and it is slower than one step of falling would make it.
const FALLING: f32 = 0.075;
/// A ball this close to the ground, in metres, rests on it,
const CONTACT: f32 = 0.003;
/// unless it rises or sinks faster than this, in metres a second.
const LEVEL: f32 = 0.05;

/// A box or a disc this close to the ground, at its highest and its lowest, lies flat on it.
const FLUSH: f32 = 0.0006;

/// Where a step among contacts has left a body.
pub(crate) struct Motion {
    pub(crate) pose: Pose,
    pub(crate) velocity: Vec3,
    pub(crate) spin: Vec3,
}

impl Motion {
    /// Gives it to the body, and returns by how much contacts changed the velocity.
    pub(crate) fn apply(self, body: &mut Body) -> f32 {
        let Some((Self { pose, velocity, spin }, change)) = self.checked(body) else { return 0.0 };
        let still = creeps(body, velocity, spin);
        if !(still && body.asleep()) {
            (body.still, body.resting) = (if still { body.still + 1 } else { 0 }, None);
            let awake = if body.asleep() { 0.0 } else { 1.0 };
            (body.pose, body.velocity, body.spin) = (pose, velocity * awake, spin * awake);
        }
        change
    }

    /// As [`apply`](Self::apply), for a body that goes on moving until its whole island is still.
    pub(crate) fn apply_in_island(self, body: &mut Body) -> f32 {
        let Some((Self { pose, velocity, spin }, change)) = self.checked(body) else { return 0.0 };
        let resting = body.resting.filter(|_| body.still > 0).unwrap_or(body.pose);
        let turned = 2.0 * (pose.orientation * resting.orientation.inverse()).xyz().length();
        let strayed = pose.position.distance(resting.position) + turned * body.ball.radius;
        let still =
            creeps(body, velocity, spin) || strayed < TREMBLE && velocity.length() < FALLING;
        body.still = if still { body.still.min(Body::STEPS_TO_SLEEP - 1) + 1 } else { 0 };
        (body.pose, body.velocity, body.spin) = (pose, velocity, spin);
        body.resting = still.then_some(resting);
        change
    }

    /// Itself within the speed limit, and the change of velocity, unless it is nonsense.
    fn checked(self, body: &Body) -> Option<(Self, f32)> {
        let velocity = self.velocity.clamp_length_max(TOP_SPEED);
        let vectors = [self.pose.position, velocity, self.spin];
        let change = velocity.distance(body.velocity + GRAVITY * STEP.secs());
        (self.pose.is_valid() && vectors.into_iter().all(ball::in_the_world))
            .then_some((Self { velocity, ..self }, change))
    }
}

fn creeps(body: &Body, velocity: Vec3, spin: Vec3) -> bool {
    velocity.length() < CREEP && spin.length() * body.ball.radius < CREEP
}

pub(crate) fn fly(body: &mut Body) {
    let before = body.velocity;
    body.velocity = (before + GRAVITY * STEP.secs()).clamp_length_max(TOP_SPEED);
    body.pose = moved(body.pose, before.midpoint(body.velocity), body.spin);
    body.still = 0;
}

/// A step on ground of that height, if the body rolls on it or lies there.
pub(crate) fn on_ground(body: &Body, height: f32) -> Option<Motion> {
    if body.ball.shape == Hull::Ball { roll(body, height) } else { lie(body, height) }
}

/// A box or a disc that lies on a face, and has all but stopped, stays exactly as it is.
fn lie(body: &Body, height: f32) -> Option<Motion> {
    let (up, half) = ((body.pose.orientation.inverse() * Vec3::Y).abs(), body.ball.size / 2.0);
    let face = if body.ball.shape == Hull::Disc { half.y } else { half[up.max_position()] };
    let (reach, above) = (body.extent(Vec3::Y), body.pose.position.y - height);
    let flat = (reach - face).abs() < FLUSH && (above - face).abs() < FLUSH;
    let slow = body.velocity.length() + body.spin.length() * body.ball.radius < CREEP / 2.0;
    (flat && slow).then_some(Motion { pose: body.pose, velocity: Vec3::ZERO, spin: Vec3::ZERO })
}

/// A step of sliding and rolling, if the ball rests on the ground.
fn roll(body: &Body, height: f32) -> Option<Motion> {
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
