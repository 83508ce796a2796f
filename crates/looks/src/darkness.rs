//! A dark zone: a dim sky, and a sharp-edged pool round each light. All that is over a pool is lit, as
//! a head there is for a guard, and nothing else is.

use sixfold_core::{Direction, Floor, Heading, Hex, Light, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_scene::{Colour, Layer, Line, Overlay, Pattern, Sky, World};
use sixfold_sim::{Frame, Vantage};

use crate::palette::Colours;

/// The share of the daylight that a dark zone keeps.
const DAYLIGHT: f32 = 0.2;
const LAMPLIGHT: Colour = Colour::hex(0xffd08a);
/// The sides of a pool.
const SIDES: u8 = 32;
/// Only the nearest lights are drawn, where their pools come within so many metres.
const MOST: (usize, f32) = (World::MOST_LAMPS, 40.0);
/// On a map, a pool is laid on the platforms within this many cells of its light.
const WIDEST: u32 = 16;

/// The part of the floor that a light reaches.
pub(crate) struct Pool {
    light: Light,
    /// Clockwise as seen from above.
    corners: Vec<Vec2>,
}

impl Pool {
    fn new(light: Light) -> Self {
        let way = |side| Heading::new(360.0 * f32::from(side) / f32::from(SIDES)).unit();
        let corners = (0..SIDES).map(|side| light.at.xz() + way(side) * light.radius);
        Self { light, corners: corners.collect() }
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    fn paint(&self, layer: &mut Layer, floor: &Floor) {
        let (centre, home) = (self.light.at.xz(), Hex::containing(self.light.at.xz()));
        let rings = ((self.light.radius / (1.5 * Hex::RADIUS)).ceil() as u32).min(WIDEST) + 1;
        for middle in home.within(rings).filter_map(|cell| floor.centre(cell)) {
            let top = Direction::ALL.map(|edge| middle + lift(edge.corners()[0], 0.0));
            let wash = |it| Overlay::new(it, centre, Pattern::Plain, LAMPLIGHT.faded(0.2));
            layer.overlays.extend(self.clip(&top).into_iter().map(wash));
        }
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
    Some(lights.into_iter().map(Pool::new).collect())
}

/// A zone's sky, which is dim if the zone is dark.
pub(crate) fn sky(frame: &Frame, vantage: &Vantage<'_>) -> Sky {
    let mut sky = vantage.palette.sky();
    if frame.level.zone(vantage.zone.name()).is_some_and(|it| it.dark) {
        for colour in [&mut sky.zenith, &mut sky.horizon, &mut sky.sunlight, &mut sky.accent] {
            *colour = colour.scaled(0.22);
        }
        sky.daylight = DAYLIGHT;
    }
    sky
}

pub(crate) fn add(world: &mut World, frame: &Frame, vantage: &Vantage<'_>) {
    let (World { lamps, layer, .. }, floor) = (world, vantage.zone.floor());
    for pool in pools(frame, vantage).unwrap_or_default() {
        // A map shows more pools than there can be lamps, so it paints them.
        if vantage.overview {
            pool.paint(layer, floor);
        } else {
            lamps.push(pool.light);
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
        let pool = Pool::new(Light::new(Vec3::ZERO, 2.0));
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
