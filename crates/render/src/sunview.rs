//! The boxes that the sun looks into. Both follow the room and not the eyes, so the two eyes share
//! them, a turning head changes nothing, and a portal shows the shadows that will be found beyond it.

use glam::{Mat3, Vec3};
use sixfold_scene::{Quality, Sky, World};

/// From the middle to the side of the box for what never moves, and the steps in which it follows.
pub(crate) const STILL_REACH: f32 = 28.0;
pub(crate) const STILL_STEP: f32 = 8.0;
/// Likewise for what moves. It follows by whole texels, so that no edge crawls.
pub(crate) const MOVING_REACH: f32 = 12.0;
pub(crate) const MOVING_TEXELS: u32 = 1024;
/// Of a box that is one wide: the sun is low, so it sees the floor foreshortened. Every box is
/// `DEPTH` metres from its middle to its ends.
const HEIGHT: f32 = 0.6;
const DEPTH: f32 = 96.0;

/// The side of a map of still shadows.
pub(crate) fn still_texels(quality: Quality) -> u32 {
    match quality {
        Quality::Low => 1,
        Quality::Medium => 1024,
        _ => 2048,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SunView {
    /// From a world to the sun's right, its up, and the way to it.
    turn: Mat3,
    /// The box's middle and half its size, along those.
    middle: Vec3,
    half: Vec3,
}

impl SunView {
    pub(crate) fn still(world: &World) -> Self {
        Self::new(&world.sky, world.room, STILL_REACH, STILL_STEP)
    }

    pub(crate) fn moving(world: &World) -> Self {
        Self::moving_about(&world.sky, world.room, 0.0)
    }

    /// It holds that for what moves, wherever within `slack` of a point the room is.
    pub(crate) fn moving_about(sky: &Sky, point: Vec3, slack: f32) -> Self {
        let view = Self::new(sky, point, MOVING_REACH, 2.0 * MOVING_REACH / MOVING_TEXELS as f32);
        // Along the sun's rays, the box moves by large steps.
        Self { half: view.half + slack * Vec3::new(1.0, 1.0, DEPTH), ..view }
    }

    fn new(sky: &Sky, room: Vec3, reach: f32, step: f32) -> Self {
        let toward = sky.key_light();
        let right = Vec3::Y.cross(toward).normalize_or(Vec3::X);
        let turn = Mat3::from_cols(right, toward.cross(right), toward).transpose();
        let steps = Vec3::new(step, step * HEIGHT, DEPTH / 3.0);
        let middle = (turn * room / steps).round() * steps;
        Self { turn, middle, half: Vec3::new(reach, reach * HEIGHT, DEPTH) }
    }

    /// Whether any of a sphere of the world may be in it.
    #[inline]
    pub(crate) fn holds(&self, (centre, radius): (Vec3, f32)) -> bool {
        (self.turn * centre - self.middle).abs().cmple(self.half + radius).all()
    }

    /// The rows that take a point of the room into it. Its depth is 1 nearest to the sun, and 0 furthest.
    pub(crate) fn rows(&self, room: Vec3) -> [[f32; 4]; 3] {
        let scale = self.half.recip() * Vec3::new(1.0, 1.0, 0.5);
        let shift = (self.turn * room - self.middle) * scale + Vec3::Z * 0.5;
        [0, 1, 2].map(|axis| (self.turn.row(axis) * scale[axis]).extend(shift[axis]).into())
    }
}
