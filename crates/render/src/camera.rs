//! What each eye sees: its projection, its side of the portal, and the volume worth drawing.

use glam::{Mat3, Mat4, Vec3, Vec4};
use sixfold_core::Eye;
use sixfold_scene::{Aperture, Gaze};

/// The distance to the near plane. There is no far plane.
pub(crate) const NEAR: f32 = 0.03;
/// An eye closer to a portal's plane than this sees the plane moved away to this distance.
const CLEARANCE: f32 = 0.0005;

/// One eye, in room coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub(crate) position: Vec3,
    /// Depth runs from 1 at the near plane to 0 at infinity, which suits floating point.
    pub(crate) clip_from_room: Mat4,
    /// Takes `(x, y, 1)` on the screen to a ray.
    pub(crate) rays: Mat3,
    /// The world that it is in: 0 is here, and 1 is beyond the portal.
    pub(crate) home: u32,
    /// The portal's plane, positive on the side that the eye is not on.
    pub(crate) plane: Vec4,
    pub(crate) nudge: Vec3,
    /// The share of their distance that things seem to be at. A map is seen from far away, through a
    /// long lens.
    pub(crate) nearness: f32,
}

impl Camera {
    pub(crate) fn new(eye: &Eye, aperture: Option<&Aperture>) -> Self {
        let fov = eye.fov;
        let [left, right, up, down] = [fov.left, fov.right, fov.up, fov.down].map(f32::tan);
        let lens = Mat3::from_cols(
            Vec3::X * (right - left) / 2.0,
            Vec3::Y * (up - down) / 2.0,
            Vec3::new((right + left) / 2.0, (up + down) / 2.0, -1.0),
        );
        let position = eye.pose.position;
        let rays = Mat3::from_quat(eye.pose.orientation.normalize()) * lens;
        let screen = Mat4::from_mat3(rays.inverse()) * Mat4::from_translation(-position);
        let rows = Mat4::from_cols(screen.row(0), screen.row(1), Vec4::W * NEAR, screen.row(2));
        let (clip_from_room, plane, nudge) = (rows.transpose(), Vec4::ZERO, Vec3::ZERO);
        let nearness = (up - down).abs().min(1.0);
        let mut camera = Self { position, clip_from_room, rays, home: 0, plane, nudge, nearness };
        if let Some(aperture) = aperture {
            let depth = aperture.depth(position);
            let away = if depth > 0.0 { -aperture.forward() } else { aperture.forward() };
            camera.home = u32::from(depth > 0.0 && aperture.frames(position));
            camera.nudge = away * (CLEARANCE - depth.abs()).max(0.0);
            camera.plane = plane_through(aperture.centre + camera.nudge, away);
        }
        camera
    }

    /// What it can see of the world that it is in.
    pub(crate) fn volume(&self) -> Volume {
        let corner = |(x, y)| self.rays * Vec3::new(x, y, 1.0);
        let mut volume = Volume { apex: self.position, planes: [[[0.0; 4]; 4]; 3], used: 0 };
        volume.enclose([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner));
        volume
    }

    /// What it can see of the other world, or `None` if the portal is out of its view.
    pub(crate) fn volume_through(&self, aperture: &Aperture) -> Option<Volume> {
        let mut volume = self.volume();
        let corners = aperture.corners().map(|corner| corner + self.nudge);
        let hides = |plane: usize| corners.iter().all(|at| volume.depths(0, *at)[plane] < 0.0);
        if (0..4).any(hides) {
            return None;
        }
        volume.enclose(corners.map(|corner| corner - self.position));
        volume.add(self.plane);
        Some(volume)
    }
}

/// What some eyes can see of each world, if anything.
pub(crate) fn gazes(
    eyes: &[Eye],
    cameras: &[Camera],
    aperture: Option<&Aperture>,
) -> [Option<Gaze>; 2] {
    let whole = Gaze::of(eyes);
    let in_view = |it: &&Aperture| cameras.iter().any(|camera| camera.volume_through(it).is_some());
    let through = aperture.filter(in_view).map(Aperture::corners).map(|corners| {
        let rays = |it: &Camera| corners.map(|at| (it.position, at + it.nudge - it.position));
        let opening = Gaze::holding(cameras.iter().flat_map(rays));
        if opening.angle() < whole.angle() { opening } else { whole }
    });
    [0, 1]
        .map(|world| if cameras.iter().any(|it| it.home == world) { Some(whole) } else { through })
}

fn plane_through(point: Vec3, normal: Vec3) -> Vec4 {
    normal.extend(-normal.dot(point))
}

/// A convex region seen from a point, as planes that face inward.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Volume {
    apex: Vec3,
    /// In fours, which a processor tests at once: their x, their y, their z and their offsets.
    planes: [[[f32; 4]; 4]; 3],
    used: usize,
}

impl Volume {
    fn add(&mut self, plane: Vec4) {
        for (row, value) in self.planes[self.used / 4].iter_mut().zip(plane.to_array()) {
            row[self.used % 4] = value;
        }
        self.used += 1;
    }

    /// Cuts it to the pyramid with these edges.
    fn enclose<const N: usize>(&mut self, edges: [Vec3; N]) {
        for side in 0..N {
            let normal = edges[side].cross(edges[(side + 1) % N]).normalize_or_zero();
            let inward = normal.dot(edges[(side + 2) % N]).signum();
            self.add(plane_through(self.apex, normal * inward));
        }
    }

    /// How far a point is inside each of four planes.
    #[inline]
    fn depths(&self, four: usize, point: Vec3) -> [f32; 4] {
        let [x, y, z, offset] = &self.planes[four];
        std::array::from_fn(|at| x[at] * point.x + y[at] * point.y + z[at] * point.z + offset[at])
    }

    /// Whether any of a sphere may be inside, and within `range` of the eye.
    #[inline]
    pub(crate) fn touches(&self, centre: Vec3, radius: f32, range: f32) -> bool {
        let within =
            |four| self.depths(four, centre).iter().fold(true, |all, it| all & (*it >= -radius));
        within(0) & (centre.distance_squared(self.apex) <= (range + radius) * (range + radius))
            && (self.used <= 4 || within(1) & within(2))
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::{Fov, Heading, Pose};

    use super::*;

    fn canted() -> Eye {
        let fov = Fov { left: -1.0, right: 0.6, up: 0.7, down: -0.9 };
        Eye { pose: Pose::looking(Vec3::new(0.3, 1.6, 0.2), Heading::new(-25.0), 5.0), fov }
    }

    #[test]
    fn each_of_the_four_angles_is_an_edge_of_the_screen_and_of_the_volume() {
        let (eye, camera) = (canted(), Camera::new(&canted(), None));
        let Fov { left, right, up, down } = eye.fov;
        for (axis, angle) in [(0, left), (0, right), (1, up), (1, down)] {
            let at =
                |angle: f32| eye.pose.transform((Vec3::AXES[axis] * angle.tan() - Vec3::Z) * 5.0);
            let screen = camera.clip_from_room.project_point3(at(angle));
            assert!((screen[axis] - angle.signum()).abs() < 1e-5, "{screen}");
            assert!(camera.volume().touches(at(angle * 0.99), 0.0, 100.0));
            assert!(!camera.volume().touches(at(angle * 1.01), 0.0, 100.0));
        }
    }

    #[test]
    fn only_an_eye_that_went_through_the_opening_is_beyond() {
        let aperture = Aperture { centre: Vec3::Y, heading: Heading::NORTH, radius: 1.0 };
        let home = |x, z| {
            let eye = Eye { pose: Pose::at(Vec3::new(x, 1.0, z)), fov: Fov::default() };
            Camera::new(&eye, Some(&aperture)).home
        };
        assert_eq!([home(0.0, 0.01), home(0.0, -0.01), home(1.5, -0.01)], [0, 1, 0]);
    }
}
