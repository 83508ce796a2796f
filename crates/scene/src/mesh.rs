use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::Colour;

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is, before a solid's size scales it.
    pub position: Vec3,
    /// An offset in metres that no size scales, so that a bevel is as wide on any block.
    pub inset: Vec3,
    /// The way the surface faces.
    pub normal: Vec3,
    /// Linear red, green and blue, and how much of that it gives off.
    pub tint: [f32; 4],
}

impl Vertex {
    /// A point of a surface with a colour and a glow.
    pub fn new(position: Vec3, normal: Vec3, colour: Colour, glow: f32) -> Self {
        let [red, green, blue, _] = colour.to_array();
        Self { position, inset: Vec3::ZERO, normal, tint: [red, green, blue, glow] }
    }
}

/// Opaque triangles, counter-clockwise as seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three corners for each triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Adds a convex polygon, which is wound to face the way its normals point.
    pub fn polygon(&mut self, corners: &[Vertex]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        for corner in 2..corners.len() as u32 {
            self.triangle([first, first + corner - 1, first + corner]);
        }
    }

    /// Adds a smooth sheet through `rows` by `columns` points.
    pub(crate) fn sheet(&mut self, rows: u32, columns: u32, point: impl Fn(u32, u32) -> Vertex) {
        let first = self.vertices.len() as u32;
        let at = |row, column| first + row * columns + column;
        self.vertices.extend((0..rows * columns).map(|n| point(n / columns, n % columns)));
        for row in 1..rows {
            for column in 1..columns {
                self.triangle([at(row - 1, column - 1), at(row - 1, column), at(row, column)]);
                self.triangle([at(row - 1, column - 1), at(row, column), at(row, column - 1)]);
            }
        }
    }

    fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        let corners = [a, b, c].map(|index| self.vertices[index as usize]);
        let [p, q, r] = corners.map(|corner| corner.position + corner.inset);
        let outward: Vec3 = corners.iter().map(|corner| corner.normal).sum();
        let facing = (q - p).cross(r - p).dot(outward);
        // A sphere's poles make triangles without area.
        if facing.abs() > 1e-9 {
            self.indices.extend(if facing > 0.0 { [a, b, c] } else { [a, c, b] });
        }
    }
}
