//! The rock under the platforms: each is a column that goes all the way down.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{Direction, Floor, Hex, Wall};

/// A line must be this far into the rock to count, so that one along a top or to a face doesn't.
const GRAZE: f32 = 1e-3;
/// No line is followed through more cells than this, which is across the largest zone.
const MOST_CELLS: usize = 30_000;

impl Floor {
    /// Whether rock lies between two points.
    pub fn parts(&self, a: Vec3, b: Vec3) -> bool {
        let holds_end = |cell: Hex| cell == Hex::containing(b.xz()) && self.buries(b);
        let length = a.distance(b);
        let mut entries = self.entries(a, b);
        entries.any(|(cell, along)| (1.0 - along) * length > GRAZE && !holds_end(cell))
    }

    /// How far along a line, from 0 to 1, it first enters rock that it didn't begin in.
    pub fn entry(&self, from: Vec3, to: Vec3) -> Option<f32> {
        if !self.may_meet(from, to) {
            return None;
        }
        // Most moves are short, and stay over one platform.
        let cell = Hex::containing(from.xz());
        let stays = [from, to].iter().all(|it| Hex::overhang(it.xz() - cell.centre()) < -GRAZE);
        if stays && self.height(cell).is_none_or(|top| from.y.min(to.y) >= top) {
            return None;
        }
        self.entries(from, to).next().map(|(_, along)| along)
    }

    /// The sides of the rock that rises above a height within a square, as walls.
    pub fn cliffs(&self, centre: Vec2, reach: f32, above: f32) -> impl Iterator<Item = Wall> {
        let (home, cells) = (Hex::containing(centre), (reach.min(256.0) / 1.7) as i32 + 2);
        let columns = (-cells..=cells).take_while(move |_| self.highest() > above);
        let (first, last) = (home.r.saturating_sub(cells), home.r.saturating_add(cells));
        let around = columns.filter_map(move |q| self.column(home.q.checked_add(q)?)).flat_map(
            move |column| {
                let column = &self.platforms()[column];
                let rest = &column[column.partition_point(|it| it.0.r < first)..];
                rest.iter().copied().take_while(move |it| it.0.r <= last)
            },
        );
        let tall = around.filter(move |(_, top)| *top > above);
        tall.flat_map(move |(cell, top)| {
            let bare = move |edge: &Direction| {
                self.height(cell.step(*edge, 1)).is_none_or(|beside| beside < top)
            };
            Direction::ALL.into_iter().filter(bare).map(move |edge| {
                let [from, to] = edge.corners().map(|corner| cell.centre() + corner);
                Wall { from, to, base: f32::MIN, top }
            })
        })
    }

    fn buries(&self, point: Vec3) -> bool {
        self.height_at(point.xz()).is_some_and(|top| point.y < top - GRAZE)
    }

    /// Whether a line comes as low as any rock.
    fn may_meet(&self, from: Vec3, to: Vec3) -> bool {
        from.y.min(to.y) < self.highest() - GRAZE && (from + to).is_finite()
    }

    /// Each column that a line enters, in order, and how far along.
    fn entries(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (Hex, f32)> {
        let low = self.may_meet(from, to);
        let cells = low.then(|| cells(from.xz(), to.xz()).take(MOST_CELLS)).into_iter().flatten();
        cells.filter_map(move |(cell, first, last)| {
            let top = self.height(cell)? - GRAZE;
            let [before, after] = [first, last].map(|along| from.y + (to.y - from.y) * along);
            match (before < top, after < top) {
                (true, _) => (first > 0.0 || !self.buries(from) && last > 0.0).then_some(first),
                (false, true) => Some((top - from.y) / (to.y - from.y)),
                (false, false) => None,
            }
            .map(|along| (cell, along))
        })
    }
}

/// The cells that a line passes over, each with how far along it comes in and goes out.
fn cells(from: Vec2, to: Vec2) -> impl Iterator<Item = (Hex, f32, f32)> {
    let (run, mut next) = (to - from, Some((Hex::containing(from), 0.0_f32)));
    std::iter::from_fn(move || {
        let (cell, first) = next?;
        let start = from - cell.centre();
        let ahead = Direction::ALL.into_iter().filter(|edge| run.dot(edge.unit()) > 0.0);
        let exits = ahead
            .map(|edge| ((Hex::APOTHEM - start.dot(edge.unit())) / run.dot(edge.unit()), edge));
        let exit = exits.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|exit| exit.0 < 1.0);
        next = exit.map(|(along, edge)| (cell.step(edge, 1), along.max(first)));
        Some((cell, first, next.map_or(1.0, |next| next.1)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rock_parts_two_points_when_a_walk_along_the_line_finds_it() {
        let mut seed = 66_u32;
        let mut unit = || {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 8) as f32 / (1 << 24) as f32
        };
        let cells = (-4..5).flat_map(|q| (-4..5).map(move |r| Hex::new(q, r)));
        let floor =
            Floor::from_iter(cells.map(|it| (it, unit() * 9.0 - 5.0)).filter(|it| it.1 > 0.0));
        let mut parted = 0;
        for _ in 0..2000 {
            let [a, b] = [0; 2].map(|_| Vec3::new(unit() - 0.5, unit() * 0.4, unit() - 0.5) * 14.0);
            let walk = (0..=4000_u16).map(|step| a.lerp(b, f32::from(step) / 4000.0));
            let buried = walk.filter(|point| floor.buries(*point)).count();
            if !floor.buries(a) && !floor.buries(b) && (buried > 0) != floor.parts(a, b) {
                // Only a corner that fits between two steps of the walk may differ.
                let met = a.lerp(b, floor.entry(a, b).unwrap());
                assert!(buried == 0 && !floor.buries(met.move_towards(b, 0.01)), "{a} to {b}");
            }
            parted += usize::from(floor.parts(a, b));
        }
        assert!((400..1600).contains(&parted), "{parted}");
    }
}
