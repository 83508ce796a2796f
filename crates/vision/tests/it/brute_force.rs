//! Seeded random scenes, compared with a reference that shares no code with the sweep: it takes
//! angles, and tries every wall for every ray.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec2;
use sixfold_core::{Heading, Vec2, Vec3Swizzles, Wall, Walls, lift};
use sixfold_vision::{Sight, Viewer};

struct Scene {
    viewer: Viewer,
    walls: Vec<Wall>,
}

fn point(rng: &mut Rng, size: f32) -> Vec2 {
    (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * size
}

impl Scene {
    /// Walls of every sort: long, poles, chained, ending on another, overlapping, and on a lattice.
    fn random(rng: &mut Rng) -> Self {
        let mut walls: Vec<Wall> = Vec::new();
        for _ in 0..rng.usize(0..25) {
            let size = [1.0, 5.0, 9.0][rng.usize(..3)];
            let (from, run) = (point(rng, size), point(rng, 3.0));
            walls.push(match (rng.u8(..6), walls.last()) {
                (0, _) => Wall::new(from, from + run * 0.007),
                (1, Some(last)) => Wall::new(last.to, last.to + run),
                (2, Some(last)) => Wall::new(last.from.midpoint(last.to), from),
                (3, Some(last)) => {
                    Wall::new(last.from.midpoint(last.to), last.from.lerp(last.to, 1.5))
                }
                (4, _) => Wall::new(from.round(), (from + run).round()),
                _ => Wall::new(from, from + run),
            });
        }
        let mut viewer =
            Viewer::new("v", lift(point(rng, 0.4), 0.0), Heading::new(rng.f32() * 360.0));
        viewer.cone.angle =
            [90.0, 180.0, 360.0, 1.0 + rng.f32() * 359.0, 1.0 + rng.f32() * 359.0][rng.usize(..5)];
        viewer.cone.soft_range = 1.0 + rng.f32() * 9.0;
        viewer.cone.near_radius = rng.f32() * 1.5;
        Self { viewer, walls }
    }

    fn turned(&self, degrees: f32) -> Self {
        let turn = |point| Vec2::from_angle(degrees.to_radians()).rotate(point);
        let mut viewer = self.viewer;
        viewer.position = lift(turn(viewer.position.xz()), 0.0);
        viewer.heading = viewer.heading.turned(degrees);
        let walls = self.walls.iter().map(|it| Wall::new(turn(it.from), turn(it.to))).collect();
        Self { viewer, walls }
    }

    fn bearing(&self, point: Vec2) -> f64 {
        let offset = point.as_dvec2() - self.viewer.position.xz().as_dvec2();
        libm::atan2(offset.x, -offset.y).rem_euclid(TAU)
    }

    fn cone(&self) -> (f64, f64) {
        let width = f64::from(self.viewer.cone.angle).to_radians();
        (f64::from(self.viewer.heading.degrees()).to_radians() - width / 2.0, width)
    }

    fn depth(&self, bearing: f64) -> f64 {
        let ((left, width), cone) = (self.cone(), self.viewer.cone);
        let inside = (bearing - left).rem_euclid(TAU) <= width;
        let range = if inside { cone.soft_range.max(cone.near_radius) } else { cone.near_radius };
        let ray = DVec2::new(libm::sin(bearing), -libm::cos(bearing));
        let hits = self.walls.iter().filter_map(|wall| {
            let start = wall.from.as_dvec2() - self.viewer.position.xz().as_dvec2();
            let run = wall.to.as_dvec2() - wall.from.as_dvec2();
            let (distance, along) =
                (start.perp_dot(run) / ray.perp_dot(run), start.perp_dot(ray) / ray.perp_dot(run));
            (distance > 0.0 && (0.0..=1.0).contains(&along)).then_some(distance)
        });
        hits.fold(range.into(), f64::min)
    }

    /// Integrates between the bearings where the depth can jump.
    fn area(&self) -> f64 {
        let (left, width) = self.cone();
        let corners =
            self.walls.iter().flat_map(|wall| [wall.from, wall.to]).map(|it| self.bearing(it));
        let even = (0..=360).map(|step| f64::from(step) / 360.0 * TAU);
        let edges = [left, left + width].map(|edge| edge.rem_euclid(TAU));
        let mut stops: Vec<f64> = corners.chain(even).chain(edges).collect();
        stops.sort_by(f64::total_cmp);
        let strip = |pair: &[f64]| {
            let step = (pair[1] - pair[0]) / 24.0;
            let depths = (0..24).map(|at| self.depth(pair[0] + step * (f64::from(at) + 0.5)));
            depths.map(|depth| depth * depth * step / 2.0).sum::<f64>()
        };
        stops.windows(2).map(strip).sum()
    }

    /// The verdict, unless a boundary lies within a millimetre.
    fn clear_verdict(&self, target: Vec2) -> Option<Sight> {
        let verdict = |point: Vec2| match f64::from(point.distance(self.viewer.position.xz())) {
            distance if distance > self.depth(self.bearing(point)) => Sight::None,
            distance if distance > self.viewer.cone.hard_range.into() => Sight::Soft,
            _ => Sight::Hard,
        };
        let mut around = (0..8).map(|at| target + Heading::new(at as f32 * 45.0).unit() * 0.001);
        let off_walls = self.walls.iter().all(|wall| wall.closest(target).distance(target) > 0.001);
        (off_walls && around.all(|point| verdict(point) == verdict(target)))
            .then(|| verdict(target))
    }
}

#[test]
fn the_area_is_within_a_thousandth_at_every_heading() {
    for seed in 0..120 {
        let scene = Scene::random(&mut Rng::with_seed(seed));
        let expected = scene.area();
        for degrees in 0..360 {
            let turned = scene.turned(degrees as f32);
            let area = f64::from(turned.viewer.region(&turned.walls.into()).area());
            let error = (area / expected - 1.0).abs();
            assert!(error < 0.001, "seed {seed}, turned {degrees}: {area} for {expected}");
        }
    }
}

#[test]
fn detection_and_outline_give_the_verdict_of_brute_force() {
    let mut counts = [0; 3];
    for seed in 0..360 {
        let rng = &mut Rng::with_seed(1000 + seed);
        let scene = Scene::random(rng).turned(seed as f32);
        let walls = Walls::from(scene.walls.clone());
        let region = scene.viewer.region(&walls);
        // Half the targets lie within centimetres of a corner of the outline.
        let corners = region.wedges.iter().map(|wedge| region.origin + wedge.to).cycle().take(60);
        let mut targets: Vec<_> = corners.map(|corner| corner + point(rng, 0.02)).collect();
        targets.extend((0..60).map(|at| point(rng, at as f32 / 6.0)));
        for target in targets {
            let Some(expected) = scene.clear_verdict(target) else { continue };
            let sight = scene.viewer.sight(lift(target, 1.6), &walls);
            assert_eq!(sight, expected, "seed {seed}, {target}");
            assert_eq!(region.contains(target), expected != Sight::None, "seed {seed}, {target}");
            counts[expected as usize] += 1;
        }
    }
    assert!(counts.iter().all(|count| *count > 2000), "{counts:?}");
}

#[test]
fn a_viewer_on_a_wall_or_in_line_with_one_sees_a_finite_region() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(2000 + seed);
        let Scene { mut viewer, walls } = Scene::random(rng);
        let walls = Walls::from(walls);
        for (wall, along) in walls.iter().flat_map(|wall| [0.0, 0.5, 1.0, 2.0].map(|at| (wall, at)))
        {
            viewer.position = lift(wall.from.lerp(wall.to, along), 0.0);
            let most = viewer.region(&Walls::default()).area();
            let area = viewer.region(&walls).area();
            assert!((-1e-4..=most * 1.0001).contains(&area), "seed {seed}: {area} of {most}");
        }
    }
}
