//! Cuts triangles at the edges of the hex grid.
//!
//! A point is given by its distance along three of a cell's edge normals. A cell is then a cube in
//! those coordinates, and finding and clipping to cells is a matter of intervals.

use sixfold_core::{Hex, Vec2, Vec3};

const SQRT_3: f32 = 1.732_050_8;

fn along_normals(point: Vec2) -> Vec3 {
    let (east, south) = (point.x * SQRT_3 / 2.0, point.y / 2.0);
    Vec3::new(point.y, east + south, east - south)
}

fn on_the_floor(point: Vec3) -> Vec2 {
    Vec2::new((point.y + point.z) / SQRT_3, point.x)
}

/// The cells that a box touches.
fn cells(min: Vec3, max: Vec3) -> impl Iterator<Item = Hex> {
    // The cell `[q, r]` has its centre at `(q + 2r, 2q + r, q - r)`.
    let (low, high) = (min - Hex::APOTHEM, max + Hex::APOTHEM);
    let columns = ((low.y + low.z) / 3.0).ceil() as i32..=((high.y + high.z) / 3.0).floor() as i32;
    columns.flat_map(move |q| {
        let column = q as f32;
        let first = ((low.x - column) / 2.0).max(low.y - 2.0 * column).max(column - high.z);
        let last = ((high.x - column) / 2.0).min(high.y - 2.0 * column).min(column - low.z);
        (first.ceil() as i32..=last.floor() as i32).map(move |r| Hex::new(q, r))
    })
}

/// The value that all cells under and between some points have, if they have the same.
pub(crate) fn common<T: PartialEq>(
    points: impl Iterator<Item = Vec2>,
    value: impl Fn(Hex) -> T,
) -> Option<T> {
    let boxes = points.map(along_normals).map(|it| (it, it));
    let (min, max) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let mut values = cells(min, max).map(value);
    values.next().filter(|first| values.all(|it| it == *first))
}

/// Buffers for cutting.
#[derive(Default)]
pub(crate) struct Shears {
    polygon: Vec<Vec3>,
    spare: Vec<Vec3>,
}

impl Shears {
    /// For each cell that `wanted` has a value for, gives `each` that value with the triangles of
    /// the part that lies in it. One that lies over cells of one value is left whole.
    pub(crate) fn cut<T: Copy + PartialEq>(
        &mut self,
        triangle: [Vec2; 3],
        wanted: impl Fn(Hex) -> Option<T>,
        mut each: impl FnMut(T, [Vec2; 3]),
    ) {
        let [a, b, c] = triangle.map(along_normals);
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        if let Some(value) = common(triangle.into_iter(), &wanted) {
            return value.into_iter().for_each(|value| each(value, triangle));
        }
        for cell in cells(min, max) {
            let Some(value) = wanted(cell) else { continue };
            let (column, row) = (cell.q as f32, cell.r as f32);
            let centre = Vec3::new(column + 2.0 * row, 2.0 * column + row, column - row);
            self.polygon.clear();
            self.polygon.extend([a, b, c]);
            for axis in 0..3 {
                if min[axis] < centre[axis] - Hex::APOTHEM {
                    self.keep(|point| centre[axis] - Hex::APOTHEM - point[axis]);
                }
                if max[axis] > centre[axis] + Hex::APOTHEM {
                    self.keep(|point| point[axis] - centre[axis] - Hex::APOTHEM);
                }
            }
            for pair in self.polygon.windows(2).skip(1) {
                each(value, [self.polygon[0], pair[0], pair[1]].map(on_the_floor));
            }
        }
    }

    /// Keeps the part of the polygon where `beyond` isn't positive.
    fn keep(&mut self, beyond: impl Fn(Vec3) -> f32) {
        self.spare.clear();
        let Some(mut from) = self.polygon.last().copied() else { return };
        for &to in &self.polygon {
            let (start, end) = (beyond(from), beyond(to));
            if (start <= 0.0) != (end <= 0.0) {
                self.spare.push(from.lerp(to, start / (start - end)));
            }
            if end <= 0.0 {
                self.spare.push(to);
            }
            from = to;
        }
        std::mem::swap(&mut self.polygon, &mut self.spare);
    }
}
