use std::cmp::Ordering;

use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, PhysicsPipeline, PhysicsWorld, RigidBodyBuilder,
    RigidBodyHandle, SharedShape,
};
use sixfold_core::Pose;

use crate::colliders::{self, Solid};
use crate::motion::{self, FRICTION, GRAVITY, Motion};
use crate::{Body, Facts, STEP};

/// Moves bodies by one step. It keeps buffers between steps, and nothing that affects a result.
pub(crate) struct Solver {
    pipeline: PhysicsPipeline,
    column: SharedShape,
    solids: Vec<Solid>,
    by_x: Vec<usize>,
    /// For each body, whether something may touch it in this step.
    touched: Vec<bool>,
    handles: Vec<(usize, RigidBodyHandle)>,
}

impl Solver {
    pub(crate) fn new() -> Self {
        Self {
            pipeline: PhysicsPipeline::new(),
            column: colliders::column().expect("a hexagonal prism is convex"),
            solids: Vec::new(),
            by_x: Vec::new(),
            touched: Vec::new(),
            handles: Vec::new(),
        }
    }

    /// Keeps in `impacts` the most that a hit has changed the velocity of each body.
    pub(crate) fn step(&mut self, bodies: &mut [Body], facts: &Facts, impacts: &mut [f32]) {
        let mut struck = |index: usize, change| impacts[index] = impacts[index].max(change);
        self.find_neighbours(bodies);
        self.solids.clear();
        for (index, (body, touched)) in bodies.iter_mut().zip(&mut self.touched).enumerate() {
            if body.asleep() && !*touched {
                continue;
            }
            let known = self.solids.len();
            colliders::gather(&facts.floor, &facts.walls, body, &mut self.solids);
            match self.solids[known..] {
                _ if *touched => {}
                [] => motion::fly(body),
                [Solid::Ground { centre: [_, height, _], .. }]
                    if let Some(motion) = motion::roll(body, height) =>
                {
                    struck(index, motion.apply(body));
                    self.solids.pop();
                }
                _ => *touched = true,
            }
        }
        if self.touched.contains(&true) {
            self.solve(bodies, struck);
        }
    }

    /// Has rapier move the bodies that are touched.
    fn solve(&mut self, bodies: &mut [Body], mut struck: impl FnMut(usize, f32)) {
        let mut world = self.build(bodies);
        std::mem::swap(&mut world.physics_pipeline, &mut self.pipeline);
        world.step();
        std::mem::swap(&mut world.physics_pipeline, &mut self.pipeline);
        for (index, handle) in self.handles.drain(..) {
            let moved = &world.bodies[handle];
            let pose = Pose::new(moved.translation(), moved.rotation().normalize());
            let motion = Motion { pose, velocity: moved.linvel(), spin: moved.angvel() };
            struck(index, motion.apply(&mut bodies[index]));
        }
    }

    /// Marks each pair of bodies that may meet, unless both sleep, by a sweep from west to east.
    fn find_neighbours(&mut self, bodies: &[Body]) {
        self.touched.clear();
        self.touched.resize(bodies.len(), false);
        self.by_x.clear();
        self.by_x.extend(0..bodies.len());
        let x = |index: &usize| bodies[*index].pose.position.x;
        self.by_x.sort_unstable_by(|a, b| x(a).total_cmp(&x(b)));
        let widest = 2.0 * bodies.iter().map(Body::reach).fold(0.0, f32::max);
        for (rank, first) in self.by_x.iter().enumerate() {
            for second in self.by_x[rank + 1..].iter().take_while(|it| x(it) - x(first) < widest) {
                let (a, b) = (&bodies[*first], &bodies[*second]);
                if !(a.asleep() && b.asleep())
                    && a.pose.position.distance(b.pose.position) < a.reach() + b.reach()
                {
                    (self.touched[*first], self.touched[*second]) = (true, true);
                }
            }
        }
    }

    fn build(&mut self, bodies: &[Body]) -> PhysicsWorld {
        let mut world = PhysicsWorld::new();
        world.gravity = GRAVITY;
        world.integration_parameters.dt = STEP.secs();
        world.integration_parameters.max_ccd_substeps = 0;
        self.solids.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        self.solids.dedup();
        for solid in &self.solids {
            world.insert_collider(solid.collider(&self.column).friction(FRICTION), None);
        }
        self.handles.clear();
        for (index, body) in bodies.iter().enumerate().filter(|(index, _)| self.touched[*index]) {
            let rigid = RigidBodyBuilder::dynamic()
                .pose(rapier3d::math::Pose::from_parts(body.pose.position, body.pose.orientation))
                .linvel(body.velocity)
                .angvel(body.spin)
                .angular_damping(body.ball.drag)
                .can_sleep(false);
            // To a new world every contact is an impact, and a slow ball would shiver for ever.
            let bounce = if body.velocity.length() > 0.5 { body.ball.bounce } else { 0.0 };
            let collider = ColliderBuilder::ball(body.ball.radius)
                .density(400.0)
                .friction(FRICTION)
                .restitution(bounce)
                .restitution_combine_rule(CoefficientCombineRule::Max);
            self.handles.push((index, world.insert(rigid, collider).0));
        }
        world
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::{Floor, Hex, Vec3};

    use super::*;
    use crate::Ball;

    #[test]
    fn a_lone_ball_rolls_to_where_rapier_would_roll_it() {
        let cells = (-12..12).flat_map(|q| (-12..12).map(move |r| (Hex::new(q, r), 0.0)));
        let facts = Facts { floor: Floor::from_iter(cells).into(), ..Facts::default() };
        let mut solver = Solver::new();
        // The last is the share of the way by which they may differ. A long skid differs most.
        let throws = [
            (0.12, Vec3::X * 3.0, Vec3::ZERO, 0.03),
            (0.05, Vec3::new(-0.4, 0.0, 0.2), Vec3::Y * 9.0, 0.01),
            (0.5, Vec3::Z * 8.0, Vec3::Z * 6.0, 0.1),
            (0.2, Vec3::ZERO, Vec3::X * 30.0, 0.05),
        ];
        for (radius, velocity, spin, share) in throws {
            let ball = Body::new(Ball::new("ball", Vec3::Y * radius, radius), false);
            let [mut ours, mut theirs] = [[Body { velocity, spin, ..ball }]; 2];
            let mut solved = 0;
            for _ in 0..1200 {
                solver.step(&mut ours, &facts, &mut [0.0]);
                solved += usize::from(solver.touched[0]);
                (solver.touched, solver.solids) = (vec![true], Vec::new());
                colliders::gather(&facts.floor, &facts.walls, &theirs[0], &mut solver.solids);
                solver.solve(&mut theirs, |_, _| {});
            }
            let [ours, theirs] = [ours, theirs].map(|[body]| (body.pose.position, body.asleep()));
            let way = theirs.0.distance(ball.pose.position);
            assert!(ours.0.distance(theirs.0) < share * way, "{ours:?}, {theirs:?}");
            assert!(ours.1 && theirs.1 && solved == 0);
        }
    }
}
