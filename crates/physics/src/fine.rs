//! The solver for an island that has a box, a disc or a small ball in it.
//!
//! A coin is a few millimetres thick, and flies thirty times that in a step. So its world is centred
//! on it, where an `f32` is finest, is magnified, and looks for
//! contacts as far ahead as anything moves.

use rapier3d::prelude::{
    CoefficientCombineRule, PhysicsPipeline, PhysicsWorld, SharedShape, SpringCoefficients,
};
use sixfold_core::{Bulk, Hull, Pose, Vec3};

use crate::colliders::{self, Scale, Solid};
use crate::motion::{GRAVITY, Motion};
use crate::{Body, Facts, STEP};

/// How many units make a metre. Rapier finds the contacts between shapes to within fixed tolerances,
/// which a coin that was measured in metres would be lost in.
pub(crate) const UNITS: f32 = 64.0;
/// How far bodies may sink into each other, in metres.
const SLOP: f32 = 0.0002;
/// How far beyond their motion contacts are looked for.
const MARGIN: f32 = 0.004;
/// A new world has no forces from the last step to begin with, so a stack needs many rounds.
const SUBSTEPS: usize = 12;
const ROUNDS: usize = 3;
/// How stiff a contact is, in hertz. With rapier's own, a pile of coins sinks to half its height.
const STIFFNESS: f32 = 240.0;

/// Works out one step of the bodies at these indices, in their order.
pub(crate) fn solve(
    island: &[usize],
    bodies: &[Body],
    facts: &Facts,
    pipeline: &mut PhysicsPipeline,
    column: &SharedShape,
) -> Vec<Motion> {
    let members = || island.iter().map(|index| &bodies[*index]);
    let origin = members().next().map_or(Vec3::ZERO, |body| body.pose.position);
    let pace = |body: &Body| body.velocity.length() + body.spin.length() * body.ball.radius;
    let closing = members().map(pace).fold(0.0, f32::max) * island.len().min(2) as f32;

    let mut world = PhysicsWorld::new();
    let scale = Scale { origin, units: UNITS };
    world.gravity = GRAVITY * UNITS;
    let rules = &mut world.integration_parameters;
    (rules.dt, rules.max_ccd_substeps, rules.length_unit) = (STEP.secs(), 0, UNITS);
    (rules.num_solver_iterations, rules.num_internal_pgs_iterations) = (SUBSTEPS, ROUNDS);
    let spring = SpringCoefficients::new(STIFFNESS, rules.contact_softness.damping_ratio);
    (rules.contact_softness, rules.static_contact_softness) = (spring, spring);
    rules.normalized_allowed_linear_error = SLOP;
    rules.normalized_prediction_distance = MARGIN + closing * STEP.secs();
    for solid in surroundings(members(), facts, origin) {
        world.insert_collider(solid.collider(column, scale), None);
    }
    let handles = Vec::from_iter(members().map(|body| {
        let (rigid, collider) = colliders::of_body(body, scale);
        let Some(axis) = teetering(body) else { return world.insert(rigid, collider).0 };
        let slippery = collider.friction(0.0).friction_combine_rule(CoefficientCombineRule::Min);
        let handle = world.insert(rigid, slippery).0;
        let rigid = &mut world.bodies[handle];
        rigid.add_torque(toppling(body.ball.size, axis) * (rigid.mass() * UNITS * UNITS), true);
        handle
    }));
    std::mem::swap(&mut world.physics_pipeline, pipeline);
    world.step();
    std::mem::swap(&mut world.physics_pipeline, pipeline);

    let motions = members().zip(handles).map(|(body, handle)| {
        let (moved, before) = (&world.bodies[handle], body.pose.position);
        // However hard a heavy body presses on a light one, it can't squeeze it through a solid.
        let centre =
            facts.solids().stop(before, moved.translation() / UNITS + origin, Bulk::default());
        let pose = Pose::new(centre, moved.rotation().normalize());
        Motion { pose, velocity: moved.linvel() / UNITS, spin: moved.angvel() }
    });
    motions.collect()
}

/// The solids about some bodies. If all their ground is level, it is one patch, since a flat face
/// would catch on the edge of the patch of its neighbour.
fn surroundings<'a>(
    bodies: impl Iterator<Item = &'a Body>,
    facts: &Facts,
    origin: Vec3,
) -> Vec<Solid> {
    let mut solids = Vec::new();
    bodies.for_each(|body| colliders::gather(&facts.floor, &facts.walls, body, &mut solids));
    colliders::tidy(&mut solids);
    // Ground sorts first, and walls last.
    let floors = solids.iter().take_while(|it| !matches!(it, Solid::Wall { .. })).count();
    let Some(&Solid::Ground { centre: [_, height, _], .. }) = solids.first() else { return solids };
    let centre = origin.with_y(height);
    let widest = solids[..floors].iter().try_fold(0.0_f32, |widest, solid| match *solid {
        Solid::Ground { centre: other, half_width } if other[1] == height => {
            Some(widest.max(centre.distance(other.into()) + half_width))
        }
        _ => None,
    });
    if let Some(half_width) = widest {
        solids.splice(..floors, [Solid::Ground { centre: centre.into(), half_width }]);
    }
    solids
}

/// The axis of a thin disc that has slowed down on its rim. Friction could keep it leaning on a wall
/// and rocking there for ever, so it has none until it is nearly flat.
fn teetering(body: &Body) -> Option<Vec3> {
    let (size, axis) = (body.ball.size, body.pose.orientation * Vec3::Y);
    let is_thin = body.ball.shape == Hull::Disc && size.y < size.x / 3.0;
    (is_thin && axis.y.abs() < 0.95 && body.velocity.length() < 0.5).then_some(axis)
}

/// The torque, for each kilogram, that tips over such a disc if it could stay standing. A real floor
/// is never so true that a coin does.
fn toppling(size: Vec3, axis: Vec3) -> Vec3 {
    if axis.y.abs() > 1.2 * size.y / size.x {
        return Vec3::ZERO;
    }
    // Twice what its weight can resist, and the way that it leans already.
    axis.cross(Vec3::Y).normalize_or_zero() * (size.y * -GRAVITY.y).copysign(axis.y)
}
