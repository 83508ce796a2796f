//! What rapier is given: bodies, and the platforms and walls that they could touch in one step.

use rapier3d::prelude::{CoefficientCombineRule, ColliderBuilder, RigidBodyBuilder, SharedShape};
use sixfold_core::{Direction, Floor, Hex, Hull, Vec2, Vec3, Vec3Swizzles, Wall, Walls, lift};

use crate::Body;
use crate::motion::FRICTION;

/// How much of a platform's column is given to the solver at once.
const COLUMN_DEPTH: f32 = 24.0;

/// How a world of rapier's lies in the zone.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// The point of the zone that is its origin.
    pub(crate) origin: Vec3,
    /// How many of its units make a metre.
    pub(crate) units: f32,
}

impl Scale {
    /// The zone's own coordinates.
    pub(crate) const ZONE: Self = Self { origin: Vec3::ZERO, units: 1.0 };

    fn point(self, point: Vec3) -> Vec3 {
        (point - self.origin) * self.units
    }
}

/// Something fixed.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Solid {
    /// A patch of level ground about a point. It has no seams for a ball to trip on, and rapier
    /// solves it faster than several columns.
    Ground { centre: [f32; 3], half_width: f32 },
    /// One platform, all the way down.
    Column { cell: Hex, height: f32 },
    /// A wall, in a form that sorts.
    Wall { from: [f32; 2], to: [f32; 2], base: f32, top: f32 },
}

/// Adds whatever lies within a body's reach.
pub(crate) fn gather(floor: &Floor, walls: &Walls, body: &Body, solids: &mut Vec<Solid>) {
    let (point, reach) = (body.pose.position, body.reach());
    let cell = Hex::containing(point.xz());
    let close = |other: &Hex| Hex::overhang(point.xz() - other.centre()) < reach * 1.5;
    let cells = cell.neighbours().into_iter().filter(close).chain([cell]);
    let is_level = |height| cells.clone().all(|it| floor.height(it) == Some(height));
    match floor.height(cell) {
        Some(height) if point.y > height && is_level(height) => {
            let ground = Solid::Ground { centre: [point.x, height, point.z], half_width: reach };
            solids.extend((point.y - reach < height).then_some(ground));
        }
        _ => solids.extend(cells.filter_map(|cell| {
            let height = floor.height(cell).filter(|height| point.y - reach < *height)?;
            // Far down a tall column, the part that is beside the body stands in for it.
            Some(Solid::Column { cell, height: height.min(point.y + COLUMN_DEPTH / 2.0) })
        })),
    }
    let reach = reach + Wall::HALF_THICKNESS;
    let touches = |wall: &&Wall| {
        (wall.base - reach..wall.top + reach).contains(&point.y)
            && wall.base < wall.top
            && wall.closest(point.xz()).distance(point.xz()) < reach
    };
    solids.extend(walls.near(point.xz(), point.xz(), reach).filter(touches).map(|wall| {
        Solid::Wall { from: wall.from.into(), to: wall.to.into(), base: wall.base, top: wall.top }
    }));
}

/// The shape of every platform, with its top at the origin, at so many units to a metre.
pub(crate) fn column(units: f32) -> SharedShape {
    let corners = Direction::ALL.map(|edge| edge.corners()[0]);
    let ends = corners.into_iter().flat_map(|corner| [0.0, -COLUMN_DEPTH].map(|y| lift(corner, y)));
    SharedShape::convex_hull(&Vec::from_iter(ends.map(|end| end * units)))
        .expect("a hexagonal prism is convex")
}

/// Puts solids in an order that doesn't depend on who gathered them, each once.
pub(crate) fn tidy(solids: &mut Vec<Solid>) {
    solids.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    solids.dedup();
}

/// A body, in a world of that scale.
pub(crate) fn of_body(body: &Body, scale: Scale) -> (RigidBodyBuilder, ColliderBuilder) {
    let centre = scale.point(body.pose.position);
    let rigid = RigidBodyBuilder::dynamic()
        .pose(rapier3d::math::Pose::from_parts(centre, body.pose.orientation))
        .linvel(body.velocity * scale.units)
        .angvel(body.spin)
        .angular_damping(body.ball.drag)
        .can_sleep(false);
    let half = body.ball.size * (scale.units / 2.0);
    let shape = match body.ball.shape {
        Hull::Box => ColliderBuilder::cuboid(half.x, half.y, half.z),
        Hull::Disc => ColliderBuilder::cylinder(half.y, half.x),
        _ => ColliderBuilder::ball(body.ball.radius * scale.units),
    };
    // To a new world every contact is an impact, and a slow ball would shiver for ever.
    let bounce = if body.velocity.length() > 0.5 { body.ball.bounce } else { 0.0 };
    let collider = shape
        .density(400.0 / (scale.units * scale.units * scale.units))
        .friction(FRICTION)
        .restitution(bounce)
        .restitution_combine_rule(CoefficientCombineRule::Max);
    (rigid, collider)
}

impl Solid {
    /// In a world of that scale, whose `column` this is.
    pub(crate) fn collider(self, column: &SharedShape, scale: Scale) -> ColliderBuilder {
        let cuboid = |half: Vec3, centre: Vec3| {
            let half = half * scale.units;
            ColliderBuilder::cuboid(half.x, half.y, half.z).translation(scale.point(centre))
        };
        let collider = match self {
            Self::Ground { centre, half_width } => {
                cuboid(Vec3::new(half_width, 0.25, half_width), Vec3::from(centre) - Vec3::Y * 0.25)
            }
            Self::Column { cell, height } => ColliderBuilder::new(column.clone())
                .translation(scale.point(lift(cell.centre(), height))),
            Self::Wall { from, to, base, top } => {
                let run = Vec2::from(to) - Vec2::from(from);
                let half = Vec3::new(run.length() / 2.0, (top - base) / 2.0, Wall::HALF_THICKNESS);
                cuboid(half, lift(Vec2::from(from) + run / 2.0, base.midpoint(top)))
                    .rotation(Vec3::Y * libm::atan2f(-run.y, run.x))
            }
        };
        collider.friction(FRICTION)
    }
}
