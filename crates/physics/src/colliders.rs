//! The colliders of the platforms and walls that a body could touch in one step.

use rapier3d::prelude::{ColliderBuilder, SharedShape};
use sixfold_core::{Direction, Floor, Hex, Vec2, Vec3, Vec3Swizzles, Wall, Walls, lift};

use crate::Body;

/// How much of a platform's column is given to the solver at once.
const COLUMN_DEPTH: f32 = 24.0;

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

/// The shape of every platform, with its top at the origin.
pub(crate) fn column() -> Option<SharedShape> {
    let corners = Direction::ALL.map(|edge| edge.corners()[0]);
    let ends = corners.into_iter().flat_map(|corner| [0.0, -COLUMN_DEPTH].map(|y| lift(corner, y)));
    SharedShape::convex_hull(&ends.collect::<Vec<_>>())
}

impl Solid {
    pub(crate) fn collider(self, column: &SharedShape) -> ColliderBuilder {
        match self {
            Self::Ground { centre, half_width } => {
                ColliderBuilder::cuboid(half_width, 0.25, half_width)
                    .translation(Vec3::from(centre) - Vec3::Y * 0.25)
            }
            Self::Column { cell, height } => {
                ColliderBuilder::new(column.clone()).translation(lift(cell.centre(), height))
            }
            Self::Wall { from, to, base, top } => {
                let run = Vec2::from(to) - Vec2::from(from);
                ColliderBuilder::cuboid(
                    run.length() / 2.0,
                    (top - base) / 2.0,
                    Wall::HALF_THICKNESS,
                )
                .translation(lift(Vec2::from(from) + run / 2.0, base.midpoint(top)))
                .rotation(Vec3::Y * libm::atan2f(-run.y, run.x))
            }
        }
    }
}
