use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::{Direction, Floor, Hex, Wall, Walls, lift};

/// A point this close to a wall's line, or under a platform's top, is on it and not behind it.
const ON: f32 = 1e-3;
/// What is stopped by a solid stays this far before it, so that it is plain which side it is on.
const SHORT: f32 = 0.01;
/// No wall is thinner than twice this. A move that ends so near to its line has met it, and one that
/// begins there sees it edge-on, so a way that is tested in pieces can't slip through at a joint.
const FILM: f64 = 1e-5;

/// All that is solid in a zone: walls and shut gates from foot to top, and the rock under each
/// platform. Sight, hearing, reach, heads, held things and riders all ask this what is in the way.
///
/// What begins inside a solid is not stopped by that one, so nothing can be stuck in one.
///
/// ```
/// use sixfold_core::{Floor, Hex, Solids, Vec3, Walls};
///
/// let (floor, walls) = (Floor::from(vec![(Hex::ORIGIN, 2.0)]), Walls::default());
/// let pillar = Solids::new(&floor, &walls);
/// assert!(pillar.part(Vec3::new(0.0, 1.6, 3.0), Vec3::new(0.0, 1.6, -3.0)));
/// assert!(!pillar.part(Vec3::new(0.0, 1.6, 3.0), Vec3::new(0.0, 3.6, -3.0)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solids<'a> {
    floor: &'a Floor,
    walls: &'a Walls,
}

/// What a body that is being moved takes up, about the point that stands for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bulk {
    /// How near it may come to a wall's line.
    pub width: f32,
    /// How far it reaches up.
    pub height: f32,
    /// How high a platform it can step onto.
    pub step: f32,
}

impl Bulk {
    /// A head, about the point between its eyes.
    pub const HEAD: Self = Self { width: 0.03, height: 0.0, step: 0.0 };
    /// Somebody who stands, about their feet.
    pub const STANDING: Self = Self { width: 0.0, height: 1.8, step: Floor::MAX_STEP };
}

impl<'a> Solids<'a> {
    /// These platforms, with these walls.
    pub fn new(floor: &'a Floor, walls: &'a Walls) -> Self {
        Self { floor, walls }
    }

    /// A number that changes when the solids do.
    pub fn fingerprint(&self) -> u32 {
        self.floor.fingerprint().rotate_left(16) ^ self.walls.fingerprint()
    }

    /// How far along a straight move, from 0 to 1, a body first meets a solid.
    pub fn sweep(&self, from: Vec3, to: Vec3, bulk: Bulk) -> Option<f32> {
        // A wall is met as a box, whose corners reach further than its width.
        let walls =
            self.walls.near(from.xz(), to.xz(), (bulk.width * 1.5).max(Wall::HALF_THICKNESS) + ON);
        let raised = Vec3::Y * bulk.step;
        let rock = self.floor.entry(from + raised, to + raised);
        let meets = |wall| entry(wall, from, to, bulk).or_else(|| piercing(wall, from, to));
        walls.filter_map(meets).chain(rock).reduce(f32::min)
    }

    /// Whether a solid lies between two points. What hangs on a wall or lies on a platform is not
    /// behind it.
    pub fn part(&self, a: Vec3, b: Vec3) -> bool {
        let between = |wall: &Wall| {
            entry(wall, a, b, Bulk::default()).is_some()
                && wall.closest(b.xz()).distance(b.xz()) > ON
                || piercing(wall, a, b).is_some()
        };
        self.walls.near(a.xz(), b.xz(), Wall::HALF_THICKNESS + ON).any(between)
            || self.floor.parts(a, b)
    }

    /// Where a straight move ends: at `to`, or just before the first solid.
    pub fn stop(&self, from: Vec3, to: Vec3, bulk: Bulk) -> Vec3 {
        self.sweep(from, to, bulk)
            .map_or(to, |along| from.lerp(to, along).move_towards(from, SHORT))
    }

    /// Where a ball comes to lie that is pushed from one point toward another: as far along as it
    /// can, touching no solid, and never on the far side of one.
    pub fn press(&self, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
        let mut centre = self.stop(from, to, Bulk::default());
        // In a corner, being pushed off one solid brings it onto the next.
        for _ in 0..3 {
            let cell = Hex::containing(centre.xz());
            let cells = [cell].into_iter().chain(cell.neighbours());
            let mut clear = cells.fold(centre, |centre, cell| self.off_rock(cell, centre, radius));
            for wall in self.walls.near(centre.xz(), centre.xz(), radius + Wall::HALF_THICKNESS) {
                clear = off_wall(wall, clear, radius);
            }
            if clear == centre {
                break;
            }
            centre = self.stop(centre, clear, Bulk::default());
        }
        centre
    }

    fn off_rock(&self, cell: Hex, centre: Vec3, radius: f32) -> Vec3 {
        let Some(height) = self.floor.height(cell) else { return centre };
        let offset = centre.xz() - cell.centre();
        match (height + radius - centre.y, radius - Hex::overhang(offset)) {
            (up, out) if up.min(out) <= ON => centre,
            (up, out) if up <= out => centre + Vec3::Y * up,
            (_, out) => centre + lift(Direction::nearest(offset).unit() * out, 0.0),
        }
    }
}

fn off_wall(wall: &Wall, centre: Vec3, radius: f32) -> Vec3 {
    let along = (wall.to - wall.from).normalize_or(Vec2::X);
    let foot = wall.closest(centre.xz());
    let across = along.perp_dot(centre.xz() - foot);
    let face = across.clamp(-Wall::HALF_THICKNESS, Wall::HALF_THICKNESS);
    let nearest = lift(foot + along.perp() * face, centre.y.max(wall.base).min(wall.top));
    match centre.distance(nearest) {
        gap if gap >= radius - ON => centre,
        gap if gap > ON => nearest + (centre - nearest) * (radius / gap),
        _ => lift(foot + along.perp() * (Wall::HALF_THICKNESS + radius).copysign(across), centre.y),
    }
}

/// Where a line enters a wall that it passes down or up through, from top to foot. A lid or a roof is
/// made of low walls side by side, and a steep line would otherwise slip between two.
fn piercing(wall: &Wall, from: Vec3, to: Vec3) -> Option<f32> {
    let spans = from.y.min(to.y) < wall.base - ON && from.y.max(to.y) > wall.top + ON;
    spans.then_some(())?;
    let [base, top] = [wall.base, wall.top].map(|y| (y - from.y) / (to.y - from.y));
    let middle = from.lerp(to, base.midpoint(top)).xz();
    (wall.closest(middle).distance(middle) <= Wall::HALF_THICKNESS + ON).then(|| base.min(top))
}

/// Where a move enters a wall, which is a box as seen in its own frame.
fn entry(wall: &Wall, from: Vec3, to: Vec3, bulk: Bulk) -> Option<f32> {
    let (along, length) = (wall.to.as_dvec2() - wall.from.as_dvec2()).normalize_and_length();
    let [start, end] = [from, to].map(|point| {
        let offset: DVec2 = point.xz().as_dvec2() - wall.from.as_dvec2();
        DVec3::new(offset.dot(along), point.y.into(), along.perp_dot(offset))
    });
    // The ends overlap a little, so that walls which share a corner leave no crack.
    let (width, lap) = (f64::from(bulk.width), 1e-6);
    let low = DVec3::new(-width - lap, (wall.base - bulk.height - ON).into(), -width.max(FILM));
    let high = DVec3::new(length + width + lap, (wall.top - ON / 100.0).into(), width.max(FILM));
    let edge_on = width == 0.0 && start.z.abs() <= FILM;
    if edge_on || length == 0.0 || start.cmpge(low).all() && start.cmple(high).all() {
        return None;
    }
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for axis in 0..3 {
        let run = end[axis] - start[axis];
        if run == 0.0 && !(low[axis]..=high[axis]).contains(&start[axis]) {
            return None;
        } else if run != 0.0 {
            let [a, b] = [low, high].map(|side| (side[axis] - start[axis]) / run);
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
    }
    (first <= last && (start + end).is_finite()).then_some(first as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A platform with a pillar to its north, and a screen from 1 to 2 m up across its east.
    fn with<T>(ask: impl Fn(Solids<'_>) -> T) -> T {
        let floor = Floor::from(vec![(Hex::ORIGIN, 0.0), (Hex::new(0, -1), 3.0)]);
        let screen = Wall { base: 1.0, top: 2.0, ..Wall::new([0.5, -1.0], [0.5, 1.0]) };
        ask(Solids::new(&floor, &vec![screen].into()))
    }

    #[test]
    fn a_wall_parts_only_between_its_foot_and_its_top() {
        for (y, parted) in [(0.9, false), (1.0, true), (1.9, true), (2.0, false)] {
            assert_eq!(with(|it| it.part(Vec3::Y * y, Vec3::new(1.0, y, 0.0))), parted, "at {y}");
        }
    }

    #[test]
    fn no_line_slips_through_a_lid_of_slats() {
        let slat = |z: f32| Wall { base: 1.29, top: 1.31, ..Wall::new([-0.2, z], [0.2, z]) };
        let (floor, lid) = (Floor::default(), Vec::from([-0.1, 0.0, 0.1].map(slat)).into());
        let solids = Solids::new(&floor, &lid);
        for (z, slant) in
            (-9..=9_i8).flat_map(|z| [0.0, 0.1, 0.4].map(|it| (f32::from(z) / 100.0, it)))
        {
            let [above, below] =
                [1.0, -1.0].map(|side| Vec3::new(0.0, 1.3 + 0.3 * side, z + slant * side));
            assert!(solids.part(above, below) && solids.part(below, above), "{z} {slant}");
            assert!(solids.stop(above, below, Bulk::default()).y > 1.29, "{z} {slant}");
        }
        assert!(!solids.part(Vec3::new(0.0, 1.6, 0.2), Vec3::new(0.0, 1.0, 0.2)));
    }

    #[test]
    fn what_is_on_a_solid_is_not_behind_it() {
        for on in [Vec3::new(0.5, 1.5, 0.0), Vec3::ZERO, Vec3::new(0.0, 1.0, -1.0)] {
            assert!(!with(|it| it.part(Vec3::Y * 1.6, on) || it.part(on, Vec3::Y * 1.6)), "{on}");
        }
    }

    #[test]
    fn a_head_can_leave_a_wall_either_way_but_not_enter_it() {
        let meets = |from: f32, to: f32| {
            let [from, to] = [from, to].map(|x| Vec3::new(x, 1.6, 0.0));
            with(|it| it.sweep(from, to, Bulk::HEAD)).is_some()
        };
        assert!(meets(0.4, 0.48) && meets(0.6, 0.5) && meets(0.0, 1.0));
        assert!(!meets(0.5, 0.4) && !meets(0.49, 0.6) && !meets(0.4, 0.46));
    }

    #[test]
    fn a_head_cannot_creep_into_the_end_of_a_slanting_wall() {
        let (floor, walls) = (Floor::default(), vec![Wall::new([0.0, 0.0], [1.0, 1.0])].into());
        let [from, to] = [-0.05, -0.035].map(|x| Vec3::new(x, 1.6, 0.0));
        assert!(Solids::new(&floor, &walls).sweep(from, to, Bulk::HEAD).is_some());
    }

    #[test]
    fn a_way_in_two_pieces_meets_a_wall_wherever_their_joint_is() {
        for joint in (-300..300_i16).map(|it| 0.5 + f32::from(it) * 1e-7) {
            let [a, b, c] = [0.0, joint, 1.0].map(|x| Vec3::new(x, 1.5, 0.0));
            let meets = |from, to| with(|it| it.sweep(from, to, Bulk::default())).is_some();
            assert!(meets(a, b) || meets(b, c), "{joint}");
        }
    }

    #[test]
    fn a_pressed_ball_touches_what_stops_it() {
        let cases = [
            ([1.0, 1.5, 0.0], [0.35, 1.5, 0.0]),
            ([0.0, 1.5, -1.5], [0.0, 1.5, -0.9]),
            ([0.0, -1.0, 0.0], [0.0, 0.1, 0.0]),
            ([0.2, 1.0, 0.2], [0.2, 1.0, 0.2]),
        ];
        for (hand, expected) in cases {
            let ball = with(|it| it.press(Vec3::Y * 1.5, hand.into(), 0.1));
            assert!(ball.abs_diff_eq(expected.into(), 1e-4), "{ball} for {hand:?}");
        }
    }
}
