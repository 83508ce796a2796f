use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3};
use sixfold_core::{Eye, Fov};

/// A cone that holds all that some eyes can see, for leaving out what they can't.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    apex: Vec3,
    /// How far from the apex an eye may be.
    slack: f32,
    axis: Vec3,
    /// From the axis to the side, in radians, and its cosine and sine.
    angle: f32,
    side: Vec2,
}

impl Gaze {
    /// That of these eyes.
    pub fn of(eyes: &[Eye]) -> Self {
        Self::holding(eyes.iter().flat_map(|eye| {
            let Fov { left, right, up, down } = eye.fov;
            let [left, right, up, down] = [left, right, up, down].map(libm::tanf);
            let corners = [[left, up], [right, up], [right, down], [left, down]];
            corners.map(|[x, y]| (eye.pose.position, eye.pose.orientation * Vec3::new(x, y, -1.0)))
        }))
    }

    /// One that holds these rays and all between them. Each is where it starts and the way that it goes.
    pub fn holding(rays: impl Iterator<Item = (Vec3, Vec3)> + Clone) -> Self {
        let (starts, ways) = (rays.clone().map(|it| it.0), rays.map(|it| it.1.normalize_or_zero()));
        let apex = starts.clone().sum::<Vec3>() / starts.clone().count().max(1) as f32;
        let axis = ways.clone().sum::<Vec3>().normalize_or(Vec3::NEG_Z);
        let angle = libm::acosf(ways.map(|way| way.dot(axis)).fold(1.0, f32::min));
        // Rays that are half a turn apart can have anything between them.
        let angle = if angle < FRAC_PI_2 - 0.01 { angle } else { PI };
        let slack = starts.map(|it| it.distance(apex)).fold(0.0, f32::max);
        Self { apex, slack, axis, angle, side: Vec2::ZERO }.widened(0.0, 0.0)
    }

    /// The middle of its eyes.
    pub fn apex(&self) -> Vec3 {
        self.apex
    }

    /// From its axis to its side, in radians.
    pub fn angle(&self) -> f32 {
        self.angle
    }

    /// The same from another place.
    #[must_use]
    pub fn shifted(self, by: Vec3) -> Self {
        Self { apex: self.apex + by, ..self }
    }

    /// With room for its eyes to turn and to move that far.
    #[must_use]
    pub fn widened(self, radians: f32, metres: f32) -> Self {
        let angle = (self.angle + radians).min(PI);
        Self { angle, side: Vec2::from_angle(angle), slack: self.slack + metres, ..self }
    }

    /// Whether all of another is within it.
    pub fn holds(&self, other: &Self) -> bool {
        self.angle >= PI
            || self.axis.angle_between(other.axis) + other.angle <= self.angle
                && self.apex.distance(other.apex) + other.slack <= self.slack
    }

    /// Whether any of a sphere may be within it.
    #[inline]
    pub fn touches(&self, centre: Vec3, radius: f32) -> bool {
        let offset = centre - self.apex;
        let along = offset.dot(self.axis);
        let aside = (offset - self.axis * along).length();
        aside * self.side.x - along * self.side.y <= radius + self.slack
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::{Heading, Pose};

    use super::*;

    fn canted(turn: f32) -> [Eye; 2] {
        [-1.0, 1.0].map(|side| {
            let pose =
                Pose::looking(Vec3::X * 0.03 * side, Heading::new(turn + 10.0 * side), -20.0);
            Eye { pose, fov: Fov { left: -0.9, right: 0.6, up: 0.7, down: -0.8 } }
        })
    }

    #[test]
    fn it_holds_the_corners_of_each_eye_and_not_what_is_behind() {
        let gaze = Gaze::of(&canted(0.0));
        for Eye { pose, fov } in canted(0.0) {
            for (x, y) in
                [fov.left, fov.right].into_iter().flat_map(|x| [(x, fov.up), (x, fov.down)])
            {
                let ray = Vec3::new(libm::tanf(x), libm::tanf(y), -1.0);
                assert!(
                    [0.1, 70.0].iter().all(|far| gaze.touches(pose.transform(ray * far), 1e-3))
                );
                assert!(!gaze.touches(pose.transform(ray * -5.0), 0.5));
            }
        }
    }

    #[test]
    fn a_widened_one_holds_a_head_that_has_turned_or_moved_no_further() {
        let (gaze, wide) = (Gaze::of(&canted(0.0)), Gaze::of(&canted(0.0)).widened(0.1, 0.5));
        assert!(wide.holds(&Gaze::of(&canted(5.0))) && !wide.holds(&Gaze::of(&canted(7.0))));
        assert!(
            wide.holds(&gaze.shifted(Vec3::Y * 0.4)) && !wide.holds(&gaze.shifted(Vec3::Y * 0.6))
        );
    }

    #[test]
    fn rays_all_round_leave_nothing_out() {
        let ring = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|way| (Vec3::ZERO, way));
        let gaze = Gaze::holding(ring.into_iter());
        assert!(gaze.touches(Vec3::Z * 9.0, 0.01) && gaze.touches(Vec3::Z * -9.0, 0.01));
    }
}
