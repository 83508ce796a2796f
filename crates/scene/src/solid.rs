use glam::{Quat, Vec3};
use sixfold_core::Pose;

use crate::{Colour, Shape};

/// What a surface is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Material {
    /// Matt, with a faint grain.
    #[default]
    Matt,
    /// Polished: it mirrors the sky.
    Gloss,
    /// Its own colour exactly, whatever the light.
    Unlit,
    /// The stone of a [`Shape::Column`], engraved, with luminous seams.
    Platform,
    /// Courses of cut stone, for a [`Shape::Block`].
    Masonry,
    /// A silhouette beyond the fog.
    Distant,
    /// Such a silhouette, with rows of windows, some of them lit.
    DistantWindows,
    /// Large, polished slabs.
    Marble,
    /// Long boards.
    Planks,
    /// Riveted sheets of metal.
    Plates,
    /// Worn stones of several sizes.
    Flagstones,
    /// Small bricks, or cobbles underfoot.
    Bricks,
    /// Overlapping rows, for a roof.
    Tiles,
    /// Plaster with rows of windows, some of them lit.
    Windows,
}

impl Material {
    /// Whether it shows beyond the fog, and takes no part in shadows.
    #[inline]
    pub fn is_distant(self) -> bool {
        matches!(self, Self::Distant | Self::DistantWindows)
    }
}

/// One opaque shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// Its mesh.
    pub shape: Shape,
    /// Its centre; for a column, the centre of its top.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// Its whole width, height and depth.
    pub size: Vec3,
    /// The width of its top as a share of its bottom's: 0 makes a cylinder a cone.
    pub taper: f32,
    /// Its colour.
    pub colour: Colour,
    /// How much of its colour it gives off. On a platform, how much brighter the seams are.
    pub glow: f32,
    /// Its surface.
    pub finish: Material,
    /// Whether a column has the luminous seams of a [`Material::Platform`], whatever it is made of.
    pub seams: bool,
}

impl Solid {
    /// White, matt and unturned.
    pub fn new(shape: Shape, position: Vec3, size: Vec3) -> Self {
        let (rotation, colour, material) = (Quat::IDENTITY, Colour::WHITE, Material::Matt);
        Self {
            shape,
            position,
            rotation,
            size,
            taper: 1.0,
            colour,
            glow: 0.0,
            finish: material,
            seams: false,
        }
    }

    /// A shape whose bottom is at one point and whose top is at another.
    pub fn between(shape: Shape, bottom: Vec3, top: Vec3, width: f32) -> Self {
        let (along, length) = (top - bottom).normalize_and_length();
        let turn = Quat::from_rotation_arc(Vec3::Y, if length > 0.0 { along } else { Vec3::Y });
        Self::new(shape, bottom.midpoint(top), Vec3::new(width, length, width)).turned(turn)
    }

    /// Turned about its own position.
    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation: rotation * self.rotation, ..self }
    }

    /// With that [`taper`](Self::taper).
    pub fn tapered(self, taper: f32) -> Self {
        Self { taper, ..self }
    }

    /// In that colour.
    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// With that [`glow`](Self::glow).
    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// Of that material.
    pub fn made_of(self, material: Material) -> Self {
        Self { finish: material, ..self }
    }

    /// The released name of [`made_of`](Self::made_of).
    #[deprecated = "use `made_of`"]
    pub fn finished(self, material: Material) -> Self {
        self.made_of(material)
    }

    /// This part of a model, once the model stands at a pose.
    pub fn placed(self, model: Pose) -> Self {
        Self { position: model.transform(self.position), ..self.turned(model.orientation) }
    }

    /// The centre and radius of a sphere that holds it.
    #[inline]
    pub fn bounds(&self) -> (Vec3, f32) {
        let radius = self.size.length() * 0.5 * self.taper.max(1.0);
        match self.shape {
            Shape::Column => {
                (self.position + self.rotation * Vec3::NEG_Y * self.size.y / 2.0, radius + 0.2)
            }
            _ => (self.position, radius),
        }
    }
}
