use glam::{UVec2, Vec2};

/// A fixed index of boxes on the floor, which finds those near a place without a look at the rest.
///
/// Its answers, and their order, follow from the boxes alone. Its memory is proportional to their
/// number, however large or far apart they are.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    origin: Vec2,
    cells_per_metre: f32,
    /// The last column and row.
    last: UVec2,
    /// Where each cell's entries start, row by row, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    bounds: [Vec2; 2],
    /// The box's lowest cell, and the column of this entry.
    first: UVec2,
    column: u32,
    index: u32,
}

impl Grid {
    const FINEST_CELL: f32 = 4.0;

    /// Indexes boxes, each given by its least and greatest corner. One that isn't finite is never
    /// found.
    pub fn new(boxes: impl IntoIterator<Item = [Vec2; 2]>) -> Self {
        let finite = |min: Vec2, max: Vec2| min.abs().max(max.abs()).max_element() < 1e30;
        let sound = |[min, max]: [Vec2; 2]| min.cmple(max).all() && finite(min, max);
        let boxes: Vec<_> = (0..).zip(boxes).filter(|(_, bounds)| sound(*bounds)).collect();
        let hull = |a: [Vec2; 2], b: [Vec2; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let Some([origin, end]) = boxes.iter().map(|item| item.1).reduce(hull) else {
            return Self::default();
        };
        let mut grid = Self { origin, cells_per_metre: 1.0 / Self::FINEST_CELL, ..Self::default() };
        let count = |span: UVec2| (f64::from(span.x) + 1.0) * (f64::from(span.y) + 1.0);
        loop {
            grid.last = ((end - origin) * grid.cells_per_metre).as_uvec2();
            let spans = boxes.iter().map(|(_, [min, max])| grid.cell(*max) - grid.cell(*min));
            if count(grid.last) + spans.map(count).sum::<f64>() <= 12.0 * boxes.len() as f64 {
                break;
            }
            grid.cells_per_metre /= 2.0;
        }
        grid.fill(&boxes);
        grid
    }

    /// A counting sort, so that each cell lists its boxes in their given order.
    fn fill(&mut self, boxes: &[(u32, [Vec2; 2])]) {
        let mut placed = Vec::new();
        for &(index, bounds) in boxes {
            let (first, last) = (self.cell(bounds[0]), self.cell(bounds[1]));
            for row in first.y..=last.y {
                let entry =
                    |column| (self.slot(column, row), Entry { bounds, first, column, index });
                placed.extend((first.x..=last.x).map(entry));
            }
        }
        self.starts = vec![0; self.slot(self.last.x, self.last.y) + 2];
        placed.iter().for_each(|(slot, _)| self.starts[*slot] += 1);
        (1..self.starts.len()).for_each(|slot| self.starts[slot] += self.starts[slot - 1]);
        self.entries = vec![Entry::default(); placed.len()];
        for (slot, entry) in placed.into_iter().rev() {
            self.starts[slot] -= 1;
            self.entries[self.starts[slot] as usize] = entry;
        }
    }

    fn cell(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) * self.cells_per_metre).as_uvec2().min(self.last)
    }

    fn slot(&self, column: u32, row: u32) -> usize {
        row as usize * (self.last.x as usize + 1) + column as usize
    }

    /// The place in the given list of every box that touches this one, once each.
    pub fn touching(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> + '_ {
        let (first, last) = (self.cell(min), self.cell(max));
        (first.y..=last.y).flat_map(move |row| {
            let start = |slot| self.starts.get(slot).map_or(0, |start| *start as usize);
            let run = start(self.slot(first.x, row))..start(self.slot(last.x, row) + 1);
            let found = self.entries.get(run).unwrap_or_default().iter().filter(move |entry| {
                // A box in several cells is reported only from the first that the query covers.
                entry.first.max(first) == UVec2::new(entry.column, row)
                    && entry.bounds[0].cmple(max).all()
                    && entry.bounds[1].cmpge(min).all()
            });
            found.map(|entry| entry.index as usize)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scattered(index: u32, size: f32) -> [Vec2; 2] {
        let unit = |salt: u32| ((index + 1).wrapping_mul(salt) >> 16) as f32 / 65_536.0;
        let min = Vec2::new(unit(0x9e37_79b9), unit(0x85eb_ca6b)) * 100.0 - 50.0;
        [min, min + Vec2::new(unit(0xc2b2_ae35), unit(0x27d4_eb2f)) * size]
    }

    #[test]
    fn it_finds_once_each_what_a_scan_finds() {
        let boxes: Vec<_> = (0..400).map(|index| scattered(index, 9.0)).collect();
        let grid = Grid::new(boxes.iter().copied());
        for [min, max] in (1000..1200).map(|index| scattered(index, 30.0)) {
            let mut found: Vec<_> = grid.touching(min, max).collect();
            found.sort_unstable();
            let touches =
                |at: &usize| boxes[*at][0].cmple(max).all() && boxes[*at][1].cmpge(min).all();
            assert_eq!(found, (0..400).filter(touches).collect::<Vec<_>>());
        }
    }

    #[test]
    fn huge_and_broken_boxes_cost_little_memory() {
        let huge = [Vec2::splat(-1e20), Vec2::splat(1e20)];
        let grid = Grid::new([huge, [Vec2::NAN; 2], huge, [Vec2::ZERO, Vec2::INFINITY]]);
        assert!(grid.entries.len() + grid.starts.len() < 30);
        assert_eq!(grid.touching(Vec2::ZERO, Vec2::ONE).collect::<Vec<_>>(), [0, 2]);
        assert_eq!(Grid::default().touching(Vec2::NAN, Vec2::ONE).count(), 0);
    }
}
