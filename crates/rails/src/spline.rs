use sixfold_core::{Grid, Vec2, Vec3, Vec3Swizzles};

use crate::RailError;

/// How far the polyline may stray from the true curve, in metres.
const TOLERANCE: f32 = 1e-4;
/// A curve is cut into at most two to the power of this many pieces.
const DEPTH: u32 = 10;
const MOST_POINTS: usize = 3001;
/// Ends this close are the same point.
const CLOSED: f32 = 0.001;

/// A chain of cubic Bezier curves, addressed by the distance along it from its head.
///
/// It is kept as a polyline within a tenth of a millimetre of the curves. A polyline's length is
/// exact, so cusps and handles that coincide need no care.
#[derive(Clone, Debug)]
pub struct Spline {
    points: Vec<Vec3>,
    /// The distance at each point.
    distances: Vec<f32>,
    looped: bool,
    /// Over the pieces between the points.
    pieces: Grid,
}

impl Spline {
    /// From a head, and then two handles and an end for each curve.
    ///
    /// # Errors
    /// If those points don't make a rail.
    pub fn new(controls: &[Vec3], looped: bool) -> Result<Self, RailError> {
        if !(4..=MOST_POINTS).contains(&controls.len()) || controls.len() % 3 != 1 {
            return Err(RailError::Count(controls.len()));
        }
        if !controls.iter().all(|point| point.length() <= 1e5) {
            return Err(RailError::Far);
        }
        let gap = controls[0].distance(controls[controls.len() - 1]);
        if looped && gap > CLOSED {
            return Err(RailError::Open(gap));
        }
        let mut points = vec![controls[0]];
        for curve in controls.windows(4).step_by(3) {
            flatten([curve[0], curve[1], curve[2], curve[3]], DEPTH, &mut points);
        }
        points.dedup();
        let mut length = 0.0;
        let mut distances = vec![0.0];
        distances.extend(points.windows(2).map(|piece| {
            length += f64::from(piece[0].distance(piece[1]));
            length as f32
        }));
        if length < 0.01 {
            return Err(RailError::NoLength);
        }
        let pieces =
            Grid::new(points.windows(2).map(|it| [it[0].min(it[1]).xz(), it[0].max(it[1]).xz()]));
        Ok(Self { points, distances, looped, pieces })
    }

    /// In metres.
    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// Whether it is a loop.
    pub fn is_looped(&self) -> bool {
        self.looped
    }

    /// Brings a distance onto it: round a loop, or to the nearer end.
    pub fn wrap(&self, distance: f32) -> f32 {
        let length = self.length();
        if self.looped { distance.rem_euclid(length) } else { distance.clamp(0.0, length) }
    }

    /// The point at a distance.
    pub fn point(&self, distance: f32) -> Vec3 {
        let distance = self.wrap(distance);
        let end =
            self.distances.partition_point(|at| *at <= distance).clamp(1, self.points.len() - 1);
        let (from, to) = (self.distances[end - 1], self.distances[end]);
        let along = (distance - from) / (to - from).max(f32::MIN_POSITIVE);
        self.points[end - 1] + (self.points[end] - self.points[end - 1]) * along
    }

    /// The direction toward its tail at a distance, as a unit vector.
    pub fn tangent(&self, distance: f32) -> Vec3 {
        let (distance, span) = (self.wrap(distance), (self.length() / 8.0).min(0.05));
        (self.point(distance + span) - self.point(distance - span)).normalize_or(Vec3::NEG_Z)
    }

    /// The distance at which it comes closest to a point, and how close, if that is `within` reach.
    pub fn closest(&self, point: Vec3, within: f32) -> Option<(f32, f32)> {
        let on_piece = |index: usize| {
            let (from, run) = (self.points[index], self.points[index + 1] - self.points[index]);
            let along = ((point - from).dot(run) / run.length_squared().max(f32::MIN_POSITIVE))
                .clamp(0.0, 1.0);
            (self.distances[index] + run.length() * along, point.distance(from + run * along))
        };
        let near = self.pieces.touching(point.xz() - within, point.xz() + within).map(on_piece);
        near.filter(|(_, gap)| *gap <= within).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The least and the greatest corner of its box on the floor.
    pub(crate) fn bounds(&self) -> [Vec2; 2] {
        let grown =
            |[low, high]: [Vec2; 2], point: &Vec3| [low.min(point.xz()), high.max(point.xz())];
        self.points.iter().fold([Vec2::MAX, Vec2::MIN], grown)
    }

    /// The height of its lowest point.
    pub(crate) fn lowest(&self) -> f32 {
        self.points.iter().map(|point| point.y).fold(f32::MAX, f32::min)
    }
}

/// Halves a curve until its handles lie on its chord, and adds the end of each piece.
fn flatten([a, b, c, d]: [Vec3; 4], depth: u32, points: &mut Vec<Vec3>) {
    let run = d - a;
    let off_chord = |handle: Vec3| {
        let along = (handle - a).dot(run) / run.length_squared().max(f32::MIN_POSITIVE);
        (handle - a).distance(run * along.clamp(0.0, 1.0))
    };
    if depth == 0 || off_chord(b).max(off_chord(c)) < TOLERANCE {
        return points.push(d);
    }
    let (ab, bc, cd) = (a.midpoint(b), b.midpoint(c), c.midpoint(d));
    let (abc, bcd) = (ab.midpoint(bc), bc.midpoint(cd));
    let middle = abc.midpoint(bcd);
    flatten([a, ab, abc, middle], depth - 1, points);
    flatten([middle, bcd, cd, d], depth - 1, points);
}
