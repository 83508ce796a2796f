use std::f32::consts::TAU;

use rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, PhysicsWorld, QueryFilter, QueryPipeline, Ray,
};
use sixfold_core::{Floor, Shared, Vec2, Vec3, Vec3Swizzles, Wall, lift};

use crate::{Edge, Optics, Region, Viewer, Wedge};

const RAYS: u16 = 90;
const BISECTIONS: u32 = 5;
const HALF_THICKNESS: f32 = 0.0005;

/// The classic way to draw a cone: 90 rays through a rapier world, with 5 bisections wherever two
/// neighbours hit different things. It can miss what fits between two rays.
pub struct Fan {
    world: PhysicsWorld,
    floor: Shared<Floor>,
}

/// One ray's result.
#[derive(Clone, Copy)]
struct Hit {
    direction: Vec2,
    distance: f32,
    solid: Option<Solid>,
}

#[derive(Clone, Copy, PartialEq)]
enum Solid {
    Wall(ColliderHandle),
    Rock,
}

impl Fan {
    /// Ready to be asked at once.
    pub fn new(walls: &[Wall]) -> Self {
        let mut world = PhysicsWorld::new();
        for collider in walls.iter().filter_map(collider) {
            world.insert_collider(collider, None);
        }
        // Queries see only what the broad phase has been told of.
        world.detect_collisions(&(), &());
        Self { world, floor: Shared::default() }
    }

    /// With the rock of these platforms too.
    pub(crate) fn on(self, floor: &Shared<Floor>) -> Self {
        Self { floor: floor.clone(), ..self }
    }
}

fn collider(wall: &Wall) -> Option<Collider> {
    let run = wall.to - wall.from;
    let middle = lift(wall.from.midpoint(wall.to), wall.base.midpoint(wall.top));
    (run.try_normalize().is_some() && middle.is_finite() && wall.base < wall.top).then(|| {
        ColliderBuilder::cuboid(run.length() / 2.0, (wall.top - wall.base) / 2.0, HALF_THICKNESS)
            .translation(middle)
            .rotation(Vec3::Y * libm::atan2f(-run.y, run.x))
            .build()
    })
}

impl Optics for Fan {
    fn hides(&self, eye: Vec3, head: Vec3) -> bool {
        // It ends a little short, so that a head on a wall's line is not behind the wall.
        let ray = Ray::new(eye, head.move_towards(eye, 4.0 * HALF_THICKNESS) - eye);
        self.world.query_pipeline().cast_ray(&ray, 1.0, true).is_some()
            || self.floor.parts(eye, head)
    }

    fn outline(&self, viewer: &Viewer, above: f32) -> Region {
        if !viewer.is_finite() {
            return Region::default();
        }
        let (width, cone) = (viewer.cone.width() as f32, viewer.cone);
        let queries = self.world.query_pipeline_with_filter(QueryFilter::new());
        // A millimetre up, so that a wall exactly as tall as the eye is looked over.
        let origin = lift(viewer.position.xz(), above + 0.001);
        let rock = (&*self.floor, origin.y.max(viewer.eye().y));
        let mut wedges = Vec::new();
        let left = Vec2::from_angle(-width / 2.0).rotate(viewer.heading.unit());
        if width > 0.0 && cone.reach() > 0.0 {
            Sweep { queries, origin, rock, range: cone.reach() }.fan(
                left,
                width,
                RAYS,
                &mut wedges,
            );
        }
        // The near circle is small, so a ray every 15 degrees serves it as well.
        let (right, rest) = (Vec2::from_angle(width).rotate(left), TAU - width);
        if rest > 1e-6 && cone.near_radius > 0.0 {
            let rays = (rest / TAU * 24.0).ceil() as u16 + 1;
            Sweep { queries, origin, rock, range: cone.near_radius }.fan(
                right,
                rest,
                rays,
                &mut wedges,
            );
        }
        Region::new(viewer.position.xz(), wedges)
    }
}

struct Sweep<'a> {
    queries: QueryPipeline<'a>,
    origin: Vec3,
    /// The platforms, and the height at which their rock is met.
    rock: (&'a Floor, f32),
    range: f32,
}

impl Sweep<'_> {
    fn cast(&self, direction: Vec2) -> Hit {
        let hit =
            self.queries.cast_ray(&Ray::new(self.origin, lift(direction, 0.0)), self.range, true);
        let (distance, from) =
            (hit.map_or(self.range, |hit| hit.1), self.origin.with_y(self.rock.1));
        match self.rock.0.entry(from, from + lift(direction * distance, 0.0)) {
            Some(along) => Hit { direction, distance: distance * along, solid: Some(Solid::Rock) },
            None => Hit { direction, distance, solid: hit.map(|hit| Solid::Wall(hit.0)) },
        }
    }

    fn fan(&self, left: Vec2, width: f32, rays: u16, wedges: &mut Vec<Wedge>) {
        let step = Vec2::from_angle(width / f32::from(rays - 1));
        let mut last = self.cast(left);
        for _ in 1..rays {
            let next = self.cast(step.rotate(last.direction));
            let (mut before, mut after) = (last, next);
            if last.solid != next.solid {
                for _ in 0..BISECTIONS {
                    let middle = self.cast((before.direction + after.direction).normalize());
                    *(if middle.solid == last.solid { &mut before } else { &mut after }) = middle;
                }
            }
            let pairs = [(last, before), (before, after), (after, next)];
            wedges.extend(pairs.into_iter().filter(|(a, b)| a.direction != b.direction).map(wedge));
            last = next;
        }
    }
}

fn wedge((from, to): (Hit, Hit)) -> Wedge {
    let edge = if from.solid.or(to.solid).is_some() { Edge::Wall } else { Edge::Arc };
    Wedge { from: from.direction * from.distance, to: to.direction * to.distance, edge }
}
