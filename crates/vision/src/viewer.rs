use serde::{Deserialize, Serialize};
use sixfold_core::{Heading, Name, Vec2, Vec3, Vec3Swizzles, Walls};

use crate::{Optics, Region};

/// A moving head is looked for this often along its way, in metres.
const GLIMPSE: f32 = 0.03;

/// How well a target is seen, from least to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    /// Not at all.
    #[default]
    None,
    /// From afar.
    Soft,
    /// From close by.
    Hard,
}

/// The shape of what a viewer sees in the open. Lengths are in metres, measured on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Cone {
    /// The eye's height above the feet.
    pub eye_height: f32,
    /// The cone's width in degrees, up to 360.
    pub angle: f32,
    /// How far the cone reaches.
    pub soft_range: f32,
    /// Within this distance, what is seen is seen hard. If it is negative, nothing is.
    pub hard_range: f32,
    /// The radius of the circle that is seen all round.
    pub near_radius: f32,
}

impl Cone {
    /// A head further than this above or below the eye is seen soft at most.
    pub(crate) const HARD_HEIGHT: f32 = 3.0;

    /// The furthest that anything is seen.
    pub fn reach(&self) -> f32 {
        self.soft_range.max(self.near_radius).max(0.0)
    }

    /// The cone's width in radians, whatever was written.
    pub(crate) fn width(&self) -> f64 {
        if self.angle > 0.0 { f64::from(self.angle.min(360.0)).to_radians() } else { 0.0 }
    }
}

impl Default for Cone {
    fn default() -> Self {
        Self { eye_height: 1.6, angle: 90.0, soft_range: 8.0, hard_range: 2.0, near_radius: 0.5 }
    }
}

/// Somebody who looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Viewer {
    /// Who.
    pub name: Name,
    /// Where the feet are.
    pub position: Vec3,
    /// The middle of the cone.
    pub heading: Heading,
    /// What it sees in the open.
    pub cone: Cone,
    /// Whether it is a beam: a curtain of light from its feet up to [`BEAM_HEIGHT`](Self::BEAM_HEIGHT).
    /// Darkness hides nobody from it, and a [hop](crate::Input::Hopped) across it trips it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub beam: bool,
    /// Whether it sees through open portals.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sees_portals: bool,
    /// Whether darkness hides nothing from it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sees_in_dark: bool,
}

impl Viewer {
    /// How far a beam reaches above its feet, in metres.
    pub const BEAM_HEIGHT: f32 = 2.5;

    /// With the default cone.
    pub fn new(name: impl Into<Name>, position: Vec3, heading: Heading) -> Self {
        Self { name: name.into(), position, heading, ..Self::default() }
    }

    /// Whether darkness shortens its sight.
    pub fn needs_light(&self) -> bool {
        !self.beam && !self.sees_in_dark
    }

    /// Where the eye is.
    pub fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * self.cone.eye_height
    }

    /// How well it sees a head.
    pub fn sight(&self, head: Vec3, optics: &(impl Optics + ?Sized)) -> Sight {
        let sight = self.sight_in_the_open(head);
        // A beam's rays are level, so a low wall shades it for all the rest of its length.
        let eye = if self.beam { self.position.with_y(head.y) } else { self.eye() };
        if sight != Sight::None && optics.hides(eye, head) { Sight::None } else { sight }
    }

    /// The best that it sees of a head that moves straight from one point to another, and the last
    /// place where it sees it so.
    pub fn sight_along(
        &self,
        from: Vec3,
        to: Vec3,
        optics: &(impl Optics + ?Sized),
    ) -> (Sight, Vec3) {
        let seen = self.glimpses(from, to).map(|head| (self.sight(head, optics), head));
        seen.max_by_key(|(sight, _)| *sight).unwrap_or((Sight::None, to))
    }

    /// The places on such a way that are worth a look: one every few centimetres, and where it
    /// crosses the middle of the cone, which may be narrower than that.
    pub(crate) fn glimpses(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = Vec3> {
        let length = from.distance(to);
        let reach = self.cone.reach() + length;
        let near = self.position.xz().distance_squared(to.xz()) <= reach * reach;
        let places = near.then(|| {
            let ahead = self.heading.unit();
            let [before, after] = [from, to].map(|it| ahead.perp_dot((it - self.position).xz()));
            let middle = (before * after < 0.0).then(|| from.lerp(to, before / (before - after)));
            let steps = (length / GLIMPSE).ceil().min(100.0) as u8;
            let between = (1..steps).map(move |it| from.lerp(to, f32::from(it) / f32::from(steps)));
            middle.into_iter().chain(between).chain([to])
        });
        places.into_iter().flatten()
    }

    /// The exact region that it sees, cut by the walls that are taller than its eye.
    pub fn region(&self, walls: &Walls) -> Region {
        walls.outline(self, self.eye().y)
    }

    pub(crate) fn sight_in_the_open(&self, head: Vec3) -> Sight {
        let offset = head - self.eye();
        let squared = offset.xz().length_squared();
        let within = |range: f32| squared <= range * range.abs();
        let in_cone = || within(self.cone.soft_range) && self.faces(offset.xz());
        let clears = self.beam && !(0.0..=Self::BEAM_HEIGHT).contains(&(head.y - self.position.y));
        if clears || !(within(self.cone.near_radius) || in_cone()) {
            Sight::None
        } else if within(self.cone.hard_range) && offset.y.abs() <= Cone::HARD_HEIGHT {
            Sight::Hard
        } else {
            Sight::Soft
        }
    }

    /// Folds the offset onto the cone's right half and asks which side of that edge it is on, which
    /// holds for any width and heading, and stays precise for a thin cone.
    fn faces(&self, offset: Vec2) -> bool {
        let (ahead, offset) = (self.heading.unit().as_dvec2(), offset.as_dvec2());
        let (sin, cos) = libm::sincos(self.cone.width() / 2.0);
        let (along, aside) = (ahead.dot(offset), ahead.perp_dot(offset).abs());
        self.cone.angle >= 360.0 || self.cone.angle > 0.0 && aside * cos <= along * sin
    }

    /// Whether every number in it is finite.
    pub(crate) fn is_finite(&self) -> bool {
        let Cone { eye_height, angle, soft_range, hard_range, near_radius } = self.cone;
        let numbers =
            [self.heading.degrees(), eye_height, angle, soft_range, hard_range, near_radius];
        self.position.is_finite() && numbers.iter().all(|number| number.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::Wall;

    use super::*;

    fn seen(heading: f32, head: [f32; 3], walls: &[Wall]) -> Sight {
        let viewer = Viewer::new("v", Vec3::ZERO, Heading::new(heading));
        viewer.sight(head.into(), &Walls::from(walls.to_vec()))
    }

    #[test]
    fn ranges_are_measured_on_the_floor() {
        assert_eq!(seen(0.0, [0.0, 0.2, -1.99], &[]), Sight::Hard);
        assert_eq!(seen(0.0, [0.0, 1.6, -2.01], &[]), Sight::Soft);
        assert_eq!(seen(0.0, [0.0, 9.0, -7.99], &[]), Sight::Soft);
        assert_eq!(seen(0.0, [0.0, 1.6, -8.01], &[]), Sight::None);
    }

    #[test]
    fn a_head_three_metres_above_or_below_is_soft_at_most() {
        assert_eq!(seen(0.0, [0.0, 4.5, -1.0], &[]), Sight::Hard);
        assert_eq!(seen(0.0, [0.0, 4.7, -1.0], &[]), Sight::Soft);
        assert_eq!(seen(0.0, [0.0, -1.5, -1.0], &[]), Sight::Soft);
    }

    #[test]
    fn the_near_circle_sees_behind_but_not_through_a_wall() {
        let behind = [0.0, 1.6, 0.4];
        assert_eq!(seen(0.0, behind, &[]), Sight::Hard);
        assert_eq!(seen(0.0, behind, &[Wall::new([-1.0, 0.2], [1.0, 0.2])]), Sight::None);
        assert_eq!(seen(0.0, [0.0, 1.6, 0.6], &[]), Sight::None);
    }

    #[test]
    fn a_head_that_shows_over_a_tall_wall_is_seen() {
        let wall = [Wall::new([-1.0, -4.0], [1.0, -4.0])];
        assert_eq!(seen(0.0, [0.0, 2.6, -5.0], &wall), Sight::None);
        assert_eq!(seen(0.0, [0.0, 2.9, -5.0], &wall), Sight::Soft);
    }
}
