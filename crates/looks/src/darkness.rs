//! A dark zone: a dim sky, and on the floor a sharp-edged pool round each light. A head over a pool
//! is lit, and any other is not.

use sixfold_core::{Direction, Heading, Hex, Light, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_scene::{Colour, Line, Overlay, Pattern, World};
use sixfold_sim::{Frame, Vantage};

/// The share of its light that the stone of a dark zone keeps.
pub(crate) const STONE: f32 = 0.16;
const LAMPLIGHT: Colour = Colour::hex(0xffd08a);
/// The sides of a pool.
const SIDES: u8 = 32;
/// Only the nearest lights are drawn, where their pools come within so many metres.
const MOST: (usize, f32) = (16, 40.0);
/// A pool is laid on the platforms within this many cells of its light.
const WIDEST: i32 = 16;

/// The part of the floor that a light reaches.
pub(crate) struct Pool {
    light: Light,
    /// Clockwise as seen from above.
    corners: Vec<Vec2>,
}

impl Pool {
    fn new(light: Light, share: f32) -> Self {
        let way = |side| Heading::new(360.0 * f32::from(side) / f32::from(SIDES)).unit();
        let corners = (0..SIDES).map(|side| light.at.xz() + way(side) * light.radius * share);
        Self { light, corners: corners.collect() }
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// The part of a level, convex polygon that lies in it, as triangles.
    pub(crate) fn clip(&self, polygon: &[Vec3]) -> Vec<[Vec3; 3]> {
        let (centre, radius) = (self.light.at.xz(), self.light.radius);
        let low = polygon.iter().fold(Vec2::INFINITY, |low, it| low.min(it.xz()));
        let high = polygon.iter().fold(Vec2::NEG_INFINITY, |high, it| high.max(it.xz()));
        if centre.max(low).min(high).distance(centre) > radius {
            return Vec::new();
        }
        let (mut kept, mut spare) = (polygon.to_vec(), Vec::new());
        for (from, to) in self.sides() {
            let inside = |point: Vec3| (to - from).perp_dot(point.xz() - from);
            spare.clear();
            for (&a, &b) in kept.iter().zip(kept.iter().cycle().skip(1)) {
                let (start, end) = (inside(a), inside(b));
                spare.extend((start >= 0.0).then_some(a));
                spare.extend(
                    ((start >= 0.0) != (end >= 0.0)).then(|| a.lerp(b, start / (start - end))),
                );
            }
            std::mem::swap(&mut kept, &mut spare);
        }
        kept.windows(2).skip(1).map(|pair| [kept[0], pair[0], pair[1]]).collect()
    }
}

/// The pools that are worth drawing, or `None` in a zone that isn't dark.
pub(crate) fn pools(frame: &Frame, vantage: &Vantage<'_>) -> Option<Vec<Pool>> {
    let away = |light: &Light| vantage.distance(light.at) - light.radius;
    let mut lights = frame.lights(vantage.zone.name())?.to_vec();
    lights.retain(|it| it.radius > 0.0 && away(it) < MOST.1);
    if !vantage.overview {
        lights.sort_by(|a, b| away(a).total_cmp(&away(b)));
        lights.truncate(MOST.0);
    }
    Some(lights.into_iter().map(|light| Pool::new(light, 1.0)).collect())
}

pub(crate) fn add(world: &mut World, frame: &Frame, vantage: &Vantage<'_>) {
    let Some(pools) = pools(frame, vantage) else { return };
    let (World { sky, layer, .. }, floor) = (world, vantage.zone.floor());
    for colour in [&mut sky.zenith, &mut sky.horizon, &mut sky.sunlight, &mut sky.accent] {
        *colour = colour.scaled(0.22);
    }
    for pool in pools {
        let (centre, home) = (pool.light.at.xz(), Hex::containing(pool.light.at.xz()));
        let rings = ((pool.light.radius / (1.5 * Hex::RADIUS)).ceil() as i32).min(WIDEST) + 1;
        let column =
            |q| (-rings..=rings).map(move |r| home.step(Direction::SE, q).step(Direction::S, r));
        let platforms = (-rings..=rings).flat_map(column).filter_map(|cell| floor.centre(cell));
        let core = Pool::new(pool.light, 0.55);
        for middle in platforms {
            let top = Direction::ALL.map(|edge| middle + lift(edge.corners()[0], 0.0));
            for (pool, strength) in [(&pool, 0.15), (&core, 0.06)] {
                let wash = |it| Overlay::new(it, centre, Pattern::Plain, LAMPLIGHT.faded(strength));
                layer.overlays.extend(pool.clip(&top).into_iter().map(wash));
            }
        }
        for (from, to) in pool.sides() {
            let ground = floor.height_at(from).filter(|it| floor.height_at(to) == Some(*it));
            let edge =
                |y: f32| Line::new(lift(from, y + 0.01), lift(to, y + 0.01), 0.025, LAMPLIGHT);
            layer.lines.extend(ground.map(edge));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_keeps_what_is_within_its_radius() {
        let pool = Pool::new(Light::new(Vec3::ZERO, 2.0), 1.0);
        let area = |x: f32| {
            let square = [[x, -5.0], [x + 10.0, -5.0], [x + 10.0, 5.0], [x, 5.0]];
            let triangles = pool.clip(&square.map(|it| lift(it.into(), 0.0)));
            triangles.iter().map(|[a, b, c]| (*b - *a).cross(*c - *a).length() / 2.0).sum::<f32>()
        };
        let disc = 4.0 * std::f32::consts::PI;
        for (x, expected) in [(-5.0, disc), (0.0, disc / 2.0), (2.1, 0.0)] {
            assert!((area(x) - expected).abs() < 0.1, "{} from {x}", area(x));
        }
    }
}
