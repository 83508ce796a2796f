use glam::Vec3;

use crate::Colour;

/// The sky of a world, and the light and fog that come with it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// Straight up.
    pub zenith: Colour,
    /// The band all round the horizon.
    pub horizon: Colour,
    /// Straight down, into the void.
    pub depths: Colour,
    /// The afterglow of the sun, which also lights things.
    pub sunlight: Colour,
    /// The way to the afterglow, as a unit vector.
    pub sun: Vec3,
    /// The light in the seams of the stone.
    pub accent: Colour,
    /// How bright the stars, moon and clouds are, from 0 to 1.
    pub stars: f32,
    /// The distance at which the fog hides everything but [`Material::Distant`](crate::Material).
    pub visibility: f32,
    /// The height at which things have sunk wholly into the void. They begin to fade
    /// [`MIST_DEPTH`](Self::MIST_DEPTH) above it.
    pub mist: f32,
    /// The share of the light of the sun and the sky that reaches things.
    pub daylight: f32,
}

impl Sky {
    /// The thickness of the mist above the void.
    pub const MIST_DEPTH: f32 = 12.0;

    /// The way to the light that casts shadows, as a unit vector. It stands over the afterglow.
    pub fn key_light(&self) -> Vec3 {
        (self.sun + Vec3::Y * 0.62).normalize_or(Vec3::Y)
    }

    /// One colour all round, with nothing in it.
    pub fn plain(colour: Colour) -> Self {
        let sunlight = Colour::BLACK;
        Self { zenith: colour, horizon: colour, depths: colour, sunlight, stars: 0.0, ..Self::DUSK }
    }

    const DUSK: Self = Self {
        zenith: Colour::hex(0x0c1233),
        horizon: Colour::hex(0x6a558c),
        depths: Colour::hex(0x080a1c),
        sunlight: Colour::hex(0xff9a5c),
        sun: Vec3::new(-0.6, 0.0, -0.8),
        accent: Colour::hex(0x5ce1e6),
        stars: 1.0,
        visibility: 80.0,
        mist: -14.0,
        daylight: 1.0,
    };
}

/// A violet dusk.
impl Default for Sky {
    fn default() -> Self {
        Self::DUSK
    }
}
