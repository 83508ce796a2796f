use rapier3d::prelude::{PhysicsPipeline, PhysicsWorld, RigidBodyHandle, SharedShape};
use sixfold_core::{Heading, Pose, Vec3, lift};

use crate::colliders::{self, Scale, Solid};
use crate::islands::Islands;
use crate::motion::{self, GRAVITY, Motion};
use crate::{Body, Facts, STEP, fine};

/// How fast a body leaves a throng, in metres a second.
const SPILL: f32 = 0.4;

/// Moves bodies by one step. It keeps buffers between steps, and nothing that affects a result.
pub(crate) struct Solver {
    pipeline: PhysicsPipeline,
    /// A platform's shape in the coarse world,
    column: SharedShape,
    /// and in the fine ones.
    fine_column: SharedShape,
    solids: Vec<Solid>,
    islands: Islands,
    /// For each body, how it is moved in this step.
    ways: Vec<Way>,
    handles: Vec<(usize, RigidBodyHandle)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// By itself, as nothing but level ground can touch it.
    Alone,
    /// In the one world of all the large balls that may touch something.
    Coarse,
    /// In a [fine] world, with its island.
    Fine,
    /// Not at all, as it waits for room.
    Waits,
}

impl Solver {
    pub(crate) fn new() -> Self {
        Self {
            pipeline: PhysicsPipeline::new(),
            column: colliders::column(Scale::ZONE.units),
            fine_column: colliders::column(fine::UNITS),
            solids: Vec::new(),
            islands: Islands::default(),
            ways: Vec::new(),
            handles: Vec::new(),
        }
    }

    /// Keeps in `impacts` the most that a hit has changed the velocity of each body.
    pub(crate) fn step(&mut self, bodies: &mut [Body], facts: &Facts, impacts: &mut [f32]) {
        let mut struck = |index: usize, change| impacts[index] = impacts[index].max(change);
        let mut fine_islands = self.sort_out(bodies);
        self.solids.clear();
        for (index, (body, way)) in bodies.iter_mut().zip(&mut self.ways).enumerate() {
            if body.asleep() && *way == Way::Alone {
                // It may have been trembling in an island whose moving part has now left.
                if body.resting.is_some() {
                    (body.velocity, body.spin) = (Vec3::ZERO, Vec3::ZERO);
                }
                continue;
            } else if *way == Way::Waits {
                // Each will leave a way of its own. Bodies that coincide would else part upward, into a tower.
                body.velocity = lift(Heading::new(137.5 * index as f32).unit() * SPILL, 0.0);
                continue;
            } else if *way == Way::Fine {
                continue;
            }
            let known = self.solids.len();
            colliders::gather(&facts.floor, &facts.walls, body, &mut self.solids);
            match self.solids[known..] {
                _ if *way == Way::Coarse => {}
                [] => motion::fly(body),
                [Solid::Ground { centre: [_, height, _], .. }]
                    if let Some(motion) = motion::on_ground(body, height) =>
                {
                    struck(index, motion.apply(body));
                    self.solids.pop();
                }
                _ if body.ball.is_fine() => {
                    fine_islands.push(vec![index]);
                    self.solids.truncate(known);
                }
                _ => *way = Way::Coarse,
            }
        }
        for island in fine_islands {
            let motions =
                fine::solve(&island, bodies, facts, &mut self.pipeline, &self.fine_column);
            for (index, motion) in island.iter().zip(motions) {
                struck(*index, motion.apply_in_island(&mut bodies[*index]));
            }
            if island.iter().all(|index| bodies[*index].asleep()) {
                for index in island {
                    (bodies[index].velocity, bodies[index].spin) = (Vec3::ZERO, Vec3::ZERO);
                }
            }
        }
        if self.ways.contains(&Way::Coarse) {
            self.solve(bodies, struck);
        }
    }

    /// Gives a way to each body that has a neighbour, and returns the fine islands that are awake.
    fn sort_out(&mut self, bodies: &[Body]) -> Vec<Vec<usize>> {
        self.islands.find(bodies);
        self.ways.clear();
        self.ways.resize(bodies.len(), Way::Alone);
        self.islands.waiting().iter().for_each(|index| self.ways[*index] = Way::Waits);
        let mut fine_islands = Vec::new();
        for island in self.islands.iter().filter(|it| it.clone().any(|it| !bodies[it].asleep())) {
            let is_fine = island.clone().any(|index| bodies[index].ball.is_fine());
            fine_islands.extend(is_fine.then(|| island.clone().collect()));
            island.for_each(|it| self.ways[it] = if is_fine { Way::Fine } else { Way::Coarse });
        }
        fine_islands
    }

    /// Has rapier move the bodies whose way is coarse.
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

    fn build(&mut self, bodies: &[Body]) -> PhysicsWorld {
        let mut world = PhysicsWorld::new();
        world.gravity = GRAVITY;
        world.integration_parameters.dt = STEP.secs();
        world.integration_parameters.max_ccd_substeps = 0;
        colliders::tidy(&mut self.solids);
        for solid in &self.solids {
            world.insert_collider(solid.collider(&self.column, Scale::ZONE), None);
        }
        self.handles.clear();
        for (index, body) in bodies.iter().enumerate().filter(|it| self.ways[it.0] == Way::Coarse) {
            let (rigid, collider) = colliders::of_body(body, Scale::ZONE);
            self.handles.push((index, world.insert(rigid, collider).0));
        }
        world
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::{Floor, Hex};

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
                solved += usize::from(solver.ways[0] != Way::Alone);
                (solver.ways, solver.solids) = (vec![Way::Coarse], Vec::new());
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
