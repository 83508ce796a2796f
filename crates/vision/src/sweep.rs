//! The exact outline, by a sweep over wall corners.
//!
//! The view is split into sectors of at most 120 degrees. Within one, a ray is a blend `t` of the
//! sector's two edges, and a wall's *nearness* along that ray (one over its distance) is linear in
//! `t`. What is seen is then the upper envelope of some straight lines: walls that touch, cross or
//! overlap need no special case, and no angle is ever taken, so there is no seam at north.

use std::f64::consts::TAU;

use glam::DVec2;
use sixfold_core::{Floor, Vec2, Vec3Swizzles, Wall, Walls};

use crate::{Edge, Region, Viewer, Wedge};

/// A wall whose line passes closer than this to the eye is seen edge-on, and hides nothing.
const EDGE_ON: f64 = 1e-5;

/// A wall's ends, from the eye and in clockwise order, unless it is seen edge-on.
fn face_on(wall: &Wall, eye: Vec2) -> Option<[DVec2; 2]> {
    let [a, b] = [wall.from, wall.to].map(|end| end.as_dvec2() - eye.as_dvec2());
    let turn = a.perp_dot(b);
    let ends = if turn > 0.0 { [a, b] } else { [b, a] };
    (turn * turn > EDGE_ON * EDGE_ON * a.distance_squared(b)).then_some(ends)
}

pub(crate) fn outline(viewer: &Viewer, floor: &Floor, walls: &Walls, above: f32) -> Region {
    let eye = viewer.position.xz();
    if !viewer.is_finite() {
        return Region::default();
    }
    let mut wedges = Vec::with_capacity(16);
    let (mut shadows, mut active) = (Vec::new(), Vec::new());
    let cliffs = Vec::from_iter(floor.cliffs(eye, viewer.cone.reach(), above.max(viewer.eye().y)));
    for sector in sectors(viewer) {
        let [min, max] = sector.bounds().map(|corner| eye + corner.as_vec2());
        let stands = |wall: &&Wall| wall.top > above && wall.base <= viewer.eye().y;
        let tall = walls.near(min, max, 0.01).filter(stands).chain(&cliffs);
        shadows.clear();
        shadows.extend(tall.filter_map(|wall| sector.shadow(face_on(wall, eye)?)));
        shadows.sort_by(|a, b| a.start.total_cmp(&b.start));
        sector.sweep(&shadows, &mut active, &mut wedges);
    }
    Region::new(eye, wedges)
}

/// The cone and then the rest of the near circle, clockwise.
fn sectors(viewer: &Viewer) -> impl Iterator<Item = Sector> {
    let turn = |angle: f64| DVec2::new(libm::cos(angle), libm::sin(angle));
    let (width, cone) = (viewer.cone.width(), viewer.cone);
    let (ahead, half) = (viewer.heading.unit().as_dvec2().normalize(), turn(width / 2.0));
    let (left, right) = (DVec2::new(half.x, -half.y).rotate(ahead), half.rotate(ahead));
    let arcs = [(left, width, cone.reach()), (right, TAU - width, cone.near_radius)];
    let arcs = arcs.into_iter().filter(|(_, width, radius)| *width > 1e-7 && *radius > 0.0);
    arcs.flat_map(move |(mut edge, width, radius)| {
        let count = (width / (TAU / 3.0)).ceil();
        let step = turn(width / count);
        (0..count as u8).map(move |_| {
            let left = edge;
            edge = step.rotate(edge);
            Sector { left, right: edge, radius: radius.into() }
        })
    })
}

/// The rays between two unit vectors, out to a radius.
struct Sector {
    left: DVec2,
    right: DVec2,
    radius: f64,
}

/// A wall as a sector sees it: from `start` to `end`, with the nearness `offset + slope * t`.
#[derive(Clone, Copy)]
struct Shadow {
    start: f64,
    end: f64,
    offset: f64,
    slope: f64,
}

impl Shadow {
    fn nearness(&self, t: f64) -> f64 {
        self.offset + self.slope * t
    }
}

impl Sector {
    fn bounds(&self) -> [DVec2; 2] {
        let spans =
            |axis: &DVec2| self.left.perp_dot(*axis) > 0.0 && axis.perp_dot(self.right) > 0.0;
        let bulges = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().filter(spans);
        (bulges.chain([self.left, self.right]).map(|ray| ray * self.radius))
            .fold([DVec2::ZERO; 2], |[min, max], point| [min.min(point), max.max(point)])
    }

    /// Clips a wall to both edges and to the arc, so that whatever is left is nearer than the arc.
    fn shadow(&self, [a, b]: [DVec2; 2]) -> Option<Shadow> {
        let run = b - a;
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        let past_left = |point: DVec2| self.left.perp_dot(point);
        let short_of_right = |point: DVec2| point.perp_dot(self.right);
        for (at_a, at_b) in [(past_left(a), past_left(b)), (short_of_right(a), short_of_right(b))] {
            match (at_a < 0.0, at_b < 0.0) {
                (true, true) => return None,
                (true, false) => first = first.max(at_a / (at_a - at_b)),
                (false, true) => last = last.min(at_a / (at_a - at_b)),
                (false, false) => {}
            }
        }
        let (turn, squared) = (a.perp_dot(b), run.length_squared());
        let chord = self.radius * self.radius * squared - turn * turn;
        if chord <= 0.0 {
            return None;
        }
        let (middle, half) = (-a.dot(run) / squared, chord.sqrt() / squared);
        let (first, last) = (first.max(middle - half), last.min(middle + half));
        // An end that wasn't clipped stays exact, so walls that share a corner leave no crack.
        let blend = |along: f64| {
            let point = if along == 1.0 { b } else { a + run * along };
            (past_left(point) / (past_left(point) + short_of_right(point))).clamp(0.0, 1.0)
        };
        let (start, end) = (blend(first), blend(last));
        let [offset, at_right] = [self.left, self.right].map(|ray| ray.perp_dot(run) / turn);
        let slope = at_right - offset;
        (first < last && start < end).then_some(Shadow { start, end, offset, slope })
    }

    /// Turns a ray from the left edge to the right one, stopping wherever a wall begins, or the
    /// nearest one ends or is crossed by another. `shadows` are sorted by their start.
    fn sweep(&self, shadows: &[Shadow], active: &mut Vec<usize>, wedges: &mut Vec<Wedge>) {
        // The shortest stride. It steps past a tie, and bounds the loop whatever rounding does.
        const STRIDE: f64 = 1e-9;
        let (mut t, mut begun) = (0.0, 0);
        let mut open: Option<(f64, Option<usize>)> = None;
        active.clear();
        while t < 1.0 - STRIDE {
            let ahead = t + STRIDE;
            while shadows.get(begun).is_some_and(|shadow| shadow.start <= ahead) {
                active.push(begun);
                begun += 1;
            }
            active.retain(|index| shadows[*index].end > ahead);
            let nearness = |index: &usize| shadows[*index].nearness(ahead);
            let nearest = active.iter().copied().max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
            if open.is_none_or(|(_, wall)| wall != nearest) {
                wedges.extend(open.map(|(from, wall)| self.wedge(from, t, shadows, wall)));
                open = Some((t, nearest));
            }
            t = shadows.get(begun).map_or(1.0, |next| next.start);
            if let Some(nearest) = nearest.map(|index| &shadows[index]) {
                let others = active.iter().map(|index| &shadows[*index]);
                let rising = others.filter(|it| it.slope > nearest.slope);
                let crossings =
                    rising.map(|it| (nearest.offset - it.offset) / (it.slope - nearest.slope));
                t = crossings.filter(|at| *at > ahead).fold(t.min(nearest.end), f64::min);
            }
        }
        wedges.extend(open.map(|(from, wall)| self.wedge(from, 1.0, shadows, wall)));
    }

    fn wedge(&self, from: f64, to: f64, shadows: &[Shadow], wall: Option<usize>) -> Wedge {
        let [from, to] = [from, to].map(|t| {
            let ray = self.left.lerp(self.right, t);
            let at_range = ray.length() / self.radius;
            (ray / wall.map_or(at_range, |index| shadows[index].nearness(t).max(at_range)))
                .as_vec2()
        });
        Wedge { from, to, edge: if wall.is_some() { Edge::Wall } else { Edge::Arc } }
    }
}
