use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Hex, lift};

/// The platforms of a zone, and the height of each. Written as a list of `[cell, height]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(Hex, f32)>", into = "Vec<(Hex, f32)>")]
pub struct Floor {
    /// Sorted by cell.
    platforms: Vec<(Hex, f32)>,
    /// Each column's `q` and where it starts in `platforms`.
    columns: Vec<(i32, usize)>,
    highest: f32,
    fingerprint: u32,
}

impl Floor {
    /// Adjacent platforms are joined if their heights differ by no more than this.
    pub const MAX_STEP: f32 = 0.5;

    /// The platforms with their heights, sorted by cell.
    pub fn platforms(&self) -> &[(Hex, f32)] {
        &self.platforms
    }

    /// No platform is higher.
    pub(crate) fn highest(&self) -> f32 {
        self.highest
    }

    pub(crate) fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// A platform's place in [`platforms`](Self::platforms).
    #[inline]
    pub fn index(&self, cell: Hex) -> Option<usize> {
        let column = self.column(cell.q)?;
        Some(column.start + find(&self.platforms[column], cell.r, |platform| platform.0.r)?)
    }

    /// The places of the platforms with that `q`, which are in the order of their `r`.
    #[inline]
    pub(crate) fn column(&self, q: i32) -> Option<std::ops::Range<usize>> {
        let column = find(&self.columns, q, |column| column.0)?;
        let end = self.columns.get(column + 1).map_or(self.platforms.len(), |next| next.1);
        Some(self.columns[column].1..end)
    }

    /// The height of the platform in a cell, if there is one.
    #[inline]
    pub fn height(&self, cell: Hex) -> Option<f32> {
        self.index(cell).map(|index| self.platforms[index].1)
    }

    /// The height of the platform under a point, if there is one.
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        self.height(Hex::containing(point))
    }

    /// The centre of the platform in a cell, if there is one.
    pub fn centre(&self, cell: Hex) -> Option<Vec3> {
        self.height(cell).map(|height| lift(cell.centre(), height))
    }

    /// Whether both are platforms, adjacent, and close enough in height to walk between.
    pub fn joined(&self, a: Hex, b: Hex) -> bool {
        // The slack keeps 0.6 and 1.1 joined, whose difference rounds up.
        let level = |(a, b): (f32, f32)| (a - b).abs() <= Self::MAX_STEP + 1e-4;
        a.distance(b) == 1 && self.height(a).zip(self.height(b)).is_some_and(level)
    }
}

/// Looks up a key among sorted, distinct ones. Floors are mostly solid, so the place that the key
/// would have without gaps is tried first.
fn find<T>(sorted: &[T], wanted: i32, key: impl Fn(&T) -> i32) -> Option<usize> {
    let guess = usize::try_from(i64::from(wanted) - i64::from(key(sorted.first()?))).ok()?;
    match sorted.get(guess) {
        Some(found) if key(found) == wanted => Some(guess),
        _ => sorted.binary_search_by_key(&wanted, key).ok(),
    }
}

/// Of two platforms in one cell, the first is kept.
impl From<Vec<(Hex, f32)>> for Floor {
    fn from(mut platforms: Vec<(Hex, f32)>) -> Self {
        platforms.sort_by_key(|platform| platform.0);
        platforms.dedup_by_key(|platform| platform.0);
        let mut columns: Vec<_> =
            platforms.iter().enumerate().map(|(index, platform)| (platform.0.q, index)).collect();
        columns.dedup_by_key(|column| column.0);
        let highest = platforms.iter().map(|platform| platform.1).reduce(f32::max).unwrap_or(0.0);
        let numbers = platforms.iter().flat_map(|(cell, y)| [cell.q as f32, cell.r as f32, *y]);
        Self { highest, fingerprint: crate::walls::fingerprint(numbers), platforms, columns }
    }
}

impl From<Floor> for Vec<(Hex, f32)> {
    fn from(floor: Floor) -> Self {
        floor.platforms
    }
}

impl FromIterator<(Hex, f32)> for Floor {
    fn from_iter<I: IntoIterator<Item = (Hex, f32)>>(platforms: I) -> Self {
        Vec::from_iter(platforms).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_floor_with_gaps_finds_exactly_its_platforms() {
        let cells = || (-9..9).flat_map(|q| (-9..9).map(move |r| Hex::new(q, r)));
        let height = |cell: Hex| {
            (cell.q % 4 != 1 && (cell.q * 7 + cell.r * 3) % 5 != 0).then_some(cell.r as f32)
        };
        let floor: Floor = cells().filter_map(|cell| Some((cell, height(cell)?))).collect();
        assert!(cells().all(|cell| floor.height(cell) == height(cell)));
        assert_eq!(floor.height(Hex::new(i32::MIN, i32::MAX)), None);
    }

    #[test]
    fn half_a_metre_is_joined_and_more_is_not() {
        let [a, b, c] = [0, 1, 2].map(|r| Hex::new(0, r));
        let floor = Floor::from(vec![(a, 0.6), (b, 1.1), (c, 1.7)]);
        assert!(floor.joined(a, b));
        assert!(!floor.joined(b, c) && !floor.joined(a, c));
    }
}
