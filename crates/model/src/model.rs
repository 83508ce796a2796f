use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::Texture;

/// A model at rest, in its own metres. Every index is that of a corner, and every number is finite.
#[derive(Debug, Default, PartialEq)]
pub struct Model {
    pub(crate) corners: Vec<Corner>,
    pub(crate) indices: Vec<u32>,
    pub(crate) surfaces: Vec<Surface>,
    pub(crate) bounds: [Vec3; 2],
}

impl Model {
    /// The corners of its triangles.
    pub fn corners(&self) -> &[Corner] {
        &self.corners
    }

    /// Three corners for each triangle, counter-clockwise as seen from the side that shows.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// Its triangles by material. The opaque ones come first, and the blended ones last.
    pub fn surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    /// The least and the greatest corner of the box that holds it.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.bounds
    }
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    /// Where it is.
    pub position: Vec3,
    /// The way that the surface faces.
    pub normal: Vec3,
    /// Its place in the textures.
    pub uv: Vec2,
    /// Linear light and opacity, with its material's own multiplied in.
    pub colour: [f32; 4],
}

/// The triangles that share a material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Their part of the model's indices.
    pub indices: Range<u32>,
    /// Their material.
    pub paint: Paint,
}

/// What is drawn of a glTF material.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Paint {
    /// Multiplies the corners' colours.
    pub texture: Option<Texture>,
    /// The linear light that it gives off.
    pub glow: Vec3,
    /// Multiplies that light.
    pub glow_texture: Option<Texture>,
    /// From 0 for matt to 1 for a mirror.
    pub polish: f32,
    /// Whether it shows its own colour, whatever the light.
    pub unlit: bool,
    /// What its opacity means.
    pub alpha: Alpha,
}

/// What a surface's opacity means.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Alpha {
    /// Nothing.
    #[default]
    Opaque,
    /// Wherever it is less than this there is a hole.
    Mask(f32),
    /// How much it hides of what is behind it.
    Blend,
}
