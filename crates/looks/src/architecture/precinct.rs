//! The hexagon round a zone, along whose sides its scenery stands. It is convex, so nothing outside it
//! can come between two things inside.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Heading, Pose, Vec2, Vec3, Vec3Swizzles, lift};

/// From the outermost thing in a zone, or the middle of a platform, to the fronts of the lots.
pub(super) const MARGIN: f32 = 6.0;
const LOT_WIDTH: f32 = 3.8;
/// There is a lot only where a platform is within this distance of its side, and that many lots along it.
const NEAR: (f32, i32) = (45.0, 10);
const MOST_LOTS: usize = 250;

#[derive(Debug)]
pub(crate) struct Precinct {
    /// How far out each side lies, along [`outward`].
    sides: [f32; 6],
    /// The height of the lowest thing in it.
    pub(super) lowest: f32,
}

/// A place to build on. It faces out of the zone.
pub(super) struct Lot {
    pub(super) pose: Pose,
    pub(super) width: f32,
    pub(super) is_corner: bool,
}

/// The sides run the ways that portals lead.
pub(super) fn outward(side: usize) -> Heading {
    Heading::new(30.0 + 60.0 * (side % 6) as f32)
}

impl Precinct {
    pub(crate) fn round(points: impl Iterator<Item = Vec3>) -> Self {
        let ways = [0, 1, 2, 3, 4, 5].map(|side| outward(side).unit());
        let mut precinct = Self { sides: [f32::MIN; 6], lowest: f32::MAX };
        for point in points {
            for (side, way) in precinct.sides.iter_mut().zip(ways) {
                *side = side.max(point.xz().dot(way) + MARGIN);
            }
            precinct.lowest = precinct.lowest.min(point.y);
        }
        precinct
    }

    /// How far inside a side a point is.
    pub(super) fn depth(&self, side: usize, point: Vec2) -> f32 {
        self.sides[side % 6] - point.dot(outward(side).unit())
    }

    /// How far it is from a point within to the edge, going one way.
    pub(crate) fn reach(&self, from: Vec2, way: Heading) -> f32 {
        let slant = |side| outward(side).unit().dot(way.unit());
        let ahead = (0..6).filter(|side| slant(*side) > 1e-3);
        ahead.map(|side| self.depth(side, from) / slant(side)).fold(f32::MAX, f32::min)
    }

    /// Where a side begins, going clockwise.
    pub(super) fn corner(&self, side: usize) -> Vec2 {
        let [before, own] = [side + 5, side].map(|it| (outward(it).unit(), self.sides[it % 6]));
        (before.0.perp() * own.1 - own.0.perp() * before.1) / before.0.perp_dot(own.0)
    }

    /// Each stands a little lower than the platform that is nearest to it.
    pub(super) fn lots(&self, platforms: &[Vec3]) -> Vec<Lot> {
        let mut lots = Vec::new();
        for side in 0..6 {
            let (start, out) = (self.corner(side), outward(side));
            let (along, length) = (self.corner(side + 1) - start).normalize_and_length();
            let count = (length / LOT_WIDTH).round().max(1.0);
            let width = length / count;
            // The platform that is least far in, in the strip behind each lot.
            let mut strips = BTreeMap::new();
            let inset = self.depth(side, Vec2::ZERO);
            for it in platforms {
                let depth = inset - it.xz().dot(out.unit());
                let index = ((it.xz() - start).dot(along) / width).clamp(0.0, count - 1.0) as i32;
                if depth < strips.get(&index).map_or(NEAR.0, |known: &(f32, Vec3)| known.0) {
                    strips.insert(index, (depth, *it));
                }
            }
            let round =
                |index: i32| (index - NEAR.1).max(0)..=(index + NEAR.1).min(count as i32 - 1);
            let built = BTreeSet::from_iter(strips.keys().flat_map(|it| round(*it)));
            for index in built.into_iter().take(MOST_LOTS) {
                let at = start + along * (index as f32 + 0.5) * width;
                let near = strips.range(round(index)).map(|(_, it)| it.1);
                let away = |it: &Vec3| it.xz().distance_squared(at);
                let ground = near.min_by(|a, b| away(a).total_cmp(&away(b))).map_or(0.0, |it| it.y);
                let ground = (ground / 1.5).floor() * 1.5 - 0.8;
                lots.push(Lot {
                    pose: Pose::new(lift(at, ground), out.rotation()),
                    width,
                    is_corner: false,
                });
                if index == 0 {
                    let pose = Pose::new(lift(start, ground), out.turned(-30.0).rotation());
                    lots.push(Lot { pose, width, is_corner: true });
                }
            }
        }
        lots
    }
}
