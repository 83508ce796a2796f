use std::fmt;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Heading;

const SQRT_3: f32 = 1.732_050_8;

/// A cell of the grid: a flat-top hexagon, 2 m across the flats. Written as `[q, r]`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Hex {
    /// Columns, toward the south-east.
    pub q: i32,
    /// Rows, toward the south.
    pub r: i32,
}

impl Hex {
    /// The cell at the zone's origin.
    pub const ORIGIN: Self = Self::new(0, 0);
    /// From the centre to the middle of an edge.
    pub const APOTHEM: f32 = 1.0;
    /// From the centre to a corner, which is also the length of an edge.
    pub const RADIUS: f32 = 2.0 / SQRT_3;

    /// The cell at these axial coordinates.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// The cell that a point on the floor lies in.
    #[inline]
    pub fn containing(point: Vec2) -> Self {
        // `f32::round` is a call into a library, and this is the innermost loop of walking.
        let round = |x: f32| (x + 0.5_f32.next_down().copysign(x)) as i32 as f32;
        let q = point.x / SQRT_3;
        let r = (point.y - q) / 2.0;
        let s = -q - r;
        let (near_q, near_r, near_s) = (round(q), round(r), round(s));
        let (off_q, off_r, off_s) = ((near_q - q).abs(), (near_r - r).abs(), (near_s - s).abs());
        // The three must sum to zero, so the one that was rounded furthest gives way.
        if off_q > off_r && off_q > off_s {
            Self::new((-near_r - near_s) as i32, near_r as i32)
        } else if off_r > off_s {
            Self::new(near_q as i32, (-near_q - near_s) as i32)
        } else {
            Self::new(near_q as i32, near_r as i32)
        }
    }

    /// The centre, as x and z.
    pub fn centre(self) -> Vec2 {
        Vec2::new(SQRT_3 * self.q as f32, 2.0 * self.r as f32 + self.q as f32)
    }

    /// The cell that many steps away in a straight line.
    #[inline]
    pub fn step(self, direction: Direction, cells: i32) -> Self {
        const STEPS: [(i32, i32); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];
        let (q, r) = STEPS[direction as usize];
        Self::new(self.q.saturating_add(q * cells), self.r.saturating_add(r * cells))
    }

    /// The six adjacent cells, clockwise from north.
    pub fn neighbours(self) -> [Self; 6] {
        Direction::ALL.map(|direction| self.step(direction, 1))
    }

    /// The cells that are at most so many steps away, itself included.
    pub fn within(self, steps: u32) -> impl Iterator<Item = Self> {
        let far = steps.min(i32::MAX as u32 / 2) as i32;
        let column = move |q: i32| (-far.min(far + q)..=far.min(far - q)).map(move |r| (q, r));
        let cell = move |(q, r)| Self::new(self.q.saturating_add(q), self.r.saturating_add(r));
        (-far..=far).flat_map(column).map(cell)
    }

    /// The number of steps to another cell.
    pub fn distance(self, other: Self) -> u32 {
        let q = i64::from(self.q) - i64::from(other.q);
        let r = i64::from(self.r) - i64::from(other.r);
        q.abs().max(r.abs()).max((q + r).abs()) as u32
    }

    /// How far a point, given from a cell's centre, lies beyond its edge. Negative inside.
    pub fn overhang(offset: Vec2) -> f32 {
        let Vec2 { x, y } = offset.abs();
        y.max(x * (SQRT_3 / 2.0) + y / 2.0) - Self::APOTHEM
    }

    /// Pulls a point, given from a cell's centre, inward until it is `margin` inside the edge.
    pub fn confine(offset: Vec2, margin: f32) -> Vec2 {
        // The first push slides along an edge, and the scaling settles a corner.
        let excess = (Self::overhang(offset) + margin).max(0.0);
        let slid = offset - Direction::nearest(offset).unit() * excess;
        let (reach, limit) = (Self::overhang(slid) + Self::APOTHEM, Self::APOTHEM - margin);
        if reach > limit { slid * (limit / reach) } else { slid }
    }
}

impl From<[i32; 2]> for Hex {
    fn from([q, r]: [i32; 2]) -> Self {
        Self { q, r }
    }
}

impl From<Hex> for [i32; 2] {
    fn from(hex: Hex) -> Self {
        [hex.q, hex.r]
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.q, self.r)
    }
}

/// One of the six ways out of a cell. It also names that edge, and the slice between the edge and
/// the centre.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum Direction {
    /// Heading 0, toward -z.
    N,
    /// Heading 60.
    NE,
    /// Heading 120.
    SE,
    /// Heading 180.
    S,
    /// Heading 240.
    SW,
    /// Heading 300.
    NW,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 6] = [Self::N, Self::NE, Self::SE, Self::S, Self::SW, Self::NW];
    /// Within this distance of a platform's centre, a point is in no slice.
    pub const DEAD_ZONE: f32 = 0.15;

    /// The direction closest to a vector on the floor.
    pub fn nearest(vector: Vec2) -> Self {
        let closer = |best: Self, next: Self| {
            if next.unit().dot(vector) > best.unit().dot(vector) { next } else { best }
        };
        Self::ALL.into_iter().fold(Self::N, closer)
    }

    /// The slice that holds a point, given from the platform's centre.
    pub fn of_slice(offset: Vec2) -> Option<Self> {
        (offset.length() > Self::DEAD_ZONE).then(|| Self::nearest(offset))
    }

    /// Turned clockwise by that many sixths of a circle.
    pub fn turned(self, sixths: i32) -> Self {
        Self::ALL[(self as i32 + sixths.rem_euclid(6)) as usize % 6]
    }

    /// The other way.
    pub fn opposite(self) -> Self {
        self.turned(3)
    }

    /// As a compass heading.
    pub fn heading(self) -> Heading {
        Heading::new(60.0 * f32::from(self as u8))
    }

    /// As a unit vector on the floor.
    #[inline]
    pub fn unit(self) -> Vec2 {
        Hex::ORIGIN.step(self, 1).centre() / 2.0
    }

    /// The two ends of this edge, from the cell's centre, clockwise as seen from above.
    pub fn corners(self) -> [Vec2; 2] {
        let (middle, half_edge) =
            (self.unit() * Hex::APOTHEM, self.unit().perp() * Hex::RADIUS / 2.0);
        [middle - half_edge, middle + half_edge]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_overhang_is_measured_across_the_nearest_edge() {
        for step in 0..720_u16 {
            let offset = Heading::new(f32::from(step) * 0.7).unit() * f32::from(step) / 200.0;
            let across = offset.dot(Direction::nearest(offset).unit()) - Hex::APOTHEM;
            assert_eq!(Hex::overhang(offset), across, "{offset}");
        }
    }

    #[test]
    fn each_direction_points_along_its_heading() {
        for direction in Direction::ALL {
            assert!(direction.unit().abs_diff_eq(direction.heading().unit(), 1e-6));
            assert!(direction.corners()[1].abs_diff_eq(direction.turned(1).corners()[0], 1e-6));
        }
    }

    #[test]
    fn a_cell_contains_all_up_to_its_corners_and_no_further() {
        let cell = Hex::new(-7, 3);
        for direction in Direction::ALL {
            let corner = direction.corners()[0];
            assert_eq!(Hex::containing(cell.centre() + corner * 0.99), cell);
            let beyond = cell.centre() + direction.unit() * 1.01;
            assert_eq!(Hex::containing(beyond), cell.step(direction, 1));
        }
    }

    #[test]
    fn the_cells_within_two_steps_are_nineteen() {
        let cells = Vec::from_iter(Hex::new(3, -7).within(2));
        assert!(cells.len() == 19 && cells.iter().all(|it| it.distance(Hex::new(3, -7)) <= 2));
    }

    #[test]
    fn the_centre_is_in_no_slice() {
        assert_eq!(Direction::of_slice(Vec2::new(0.1, 0.1)), None);
        assert_eq!(Direction::of_slice(Vec2::new(-0.52, 0.3)), Some(Direction::SW));
    }

    #[test]
    fn confining_brings_any_point_inside_and_leaves_an_inner_one() {
        for degrees in 0..360 {
            let outside = Heading::new(degrees as f32).unit() * 3.0;
            assert!((Hex::overhang(Hex::confine(outside, 0.1)) + 0.1).abs() < 1e-5);
        }
        assert_eq!(Hex::confine(Vec2::new(0.3, 0.2), 0.1), Vec2::new(0.3, 0.2));
    }
}
