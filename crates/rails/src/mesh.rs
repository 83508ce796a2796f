use sixfold_core::{Pose, Quat, Vec2, Vec3};

use crate::Spline;

/// About how long a segment is, in metres.
const SEGMENT: f32 = 0.5;
const MOST_SEGMENTS: f32 = 4096.0;
const SIDES: u32 = 6;
/// Along each segment: how far, and the radius there. Each is a collar that tapers toward the tail.
const PROFILE: [(f32, f32); 4] = [(0.0, 0.028), (0.05, 0.05), (0.3, 0.028), (0.65, 0.028)];

/// One of the equal lengths that a rail is decorated in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// Its place in the order, from the head.
    pub index: usize,
    /// The distance of its start from the head.
    pub distance: f32,
    /// Its length along the rail.
    pub length: f32,
    /// Its start, looking toward the tail.
    pub pose: Pose,
}

/// Triangles, counter-clockwise as seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The place of each vertex.
    pub positions: Vec<Vec3>,
    /// The normal of each.
    pub normals: Vec<Vec3>,
    /// The distance of each from the rail's head.
    pub distances: Vec<f32>,
    /// Three for each triangle, in order from head to tail.
    pub indices: Vec<u32>,
}

impl Spline {
    /// Its segments, from head to tail.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let count = (self.length() / SEGMENT).round().clamp(1.0, MOST_SEGMENTS);
        let length = self.length() / count;
        (0..count as usize).scan(Quat::IDENTITY, move |turn, index| {
            let distance = index as f32 * length;
            *turn = self.carry(*turn, distance);
            Some(Segment { index, distance, length, pose: Pose::new(self.point(distance), *turn) })
        })
    }

    /// Turns a frame as little as will make it follow the rail, so that it never flips.
    fn carry(&self, turn: Quat, distance: f32) -> Quat {
        (Quat::from_rotation_arc((turn * Vec3::NEG_Z).normalize(), self.tangent(distance)) * turn)
            .normalize()
    }

    /// A closed tube whose collars point from head to tail.
    pub fn mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        let mut turn = self.carry(Quat::IDENTITY, 0.0);
        self.ring(&mut mesh, turn, 0.0, 0.0);
        for segment in self.segments() {
            for (along, radius) in PROFILE {
                let distance = segment.distance + along * segment.length;
                turn = self.carry(turn, distance);
                self.ring(&mut mesh, turn, distance, radius);
            }
        }
        for radius in [PROFILE[0].1, 0.0] {
            self.ring(&mut mesh, self.carry(turn, self.length()), self.length(), radius);
        }
        mesh
    }

    fn ring(&self, mesh: &mut Mesh, turn: Quat, distance: f32, radius: f32) {
        let first = mesh.positions.len() as u32;
        for side in 0..SIDES {
            let outward = turn
                * Vec2::from_angle(std::f32::consts::TAU * side as f32 / SIDES as f32).extend(0.0);
            mesh.positions.push(self.point(distance) + outward * radius);
            mesh.normals.push(outward);
            mesh.distances.push(distance);
            if first > 0 {
                let (here, next) = (first + side, first + (side + 1) % SIDES);
                mesh.indices.extend([here - SIDES, here, next, here - SIDES, next, next - SIDES]);
            }
        }
    }
}
