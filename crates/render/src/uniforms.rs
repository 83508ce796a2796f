//! The frame's uniforms, byte for byte as `frame.wgsl` declares them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3Swizzles};
use sixfold_core::Span;
use sixfold_scene::{Colour, Scene, Sky, World};

use crate::camera::Camera;
use crate::sunview::SunView;

/// The shaders' clocks wrap after this many seconds, so that they stay precise in a long game.
pub(crate) const CLOCK_PERIOD: u64 = 1024;
/// The distance between the copies of a frame in its buffer.
pub(crate) const STRIDE: u32 = (size_of::<Frame>() as u32).next_multiple_of(256);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Eye {
    clip_from_room: [f32; 16],
    rays: [[f32; 4]; 3],
    position_pixel: [f32; 4],
    plane: [f32; 4],
    nudge: Vec3,
    home: u32,
}

/// The shader's `World`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lighting {
    sky: [[f32; 4]; 8],
    still: [[f32; 4]; 3],
    moving: [[f32; 4]; 3],
    lamps: [[f32; 4]; World::MOST_LAMPS],
    lamps_on: u32,
    layer: u32,
    has_moving: u32,
    unused: u32,
}

/// Where a world's shadows are.
#[derive(Clone, Copy)]
pub(crate) struct Shade {
    /// The layer that has those of what never moves.
    pub(crate) layer: u32,
    /// Whether those of what moves are drawn in this frame.
    pub(crate) has_moving: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    eyes: [Eye; 2],
    worlds: [Lighting; 2],
    aperture: [[f32; 4]; 6],
    gaze: Vec3,
    vignette: f32,
    fade: f32,
    game_time: f32,
    live_time: f32,
    through: u32,
}

impl Frame {
    pub(crate) fn new(
        scene: &Scene,
        cameras: &[Camera],
        shades: [Shade; 2],
        gaze: Vec3,
        height: u32,
    ) -> Self {
        let eye = |camera: &Camera| Eye {
            clip_from_room: camera.clip_from_room.to_cols_array(),
            rays: [0, 1, 2].map(|column| camera.rays.col(column).xyzz().into()),
            position_pixel: (camera.position)
                .extend(camera.rays.y_axis.length() * 2.0 / height as f32)
                .into(),
            plane: camera.plane.into(),
            nudge: camera.nudge,
            home: camera.home,
        };
        let wrapped = |time: Span| Span::from_nanos(time.nanos() % (CLOCK_PERIOD * 1_000_000_000));
        let portal = scene.portal.as_ref();
        let corners = portal.map_or([Vec3::ZERO; 6], |portal| portal.aperture.corners());
        Self {
            eyes: [0, cameras.len() - 1].map(|index| eye(&cameras[index])),
            worlds: [
                lighting(&scene.here, shades[0]),
                lighting(portal.map_or(&scene.here, |it| &it.beyond), shades[1]),
            ],
            aperture: corners.map(|corner| corner.extend(1.0).into()),
            gaze,
            vignette: scene.vignette.clamp(0.0, 1.0),
            fade: scene.fade.clamp(0.0, 1.0),
            game_time: wrapped(scene.game_time).secs(),
            live_time: wrapped(scene.live_time).secs(),
            through: 0,
        }
    }

    /// The copy for one part of a pass, in which view 0 is that eye.
    pub(crate) fn for_part(mut self, eye: usize, through: bool) -> Self {
        self.eyes.swap(0, eye);
        Self { through: through.into(), ..self }
    }

    /// Where that copy lies in the buffer.
    pub(crate) fn offset(eye: usize, through: bool) -> u32 {
        (eye as u32 * 2 + u32::from(through)) * STRIDE
    }
}

fn lighting(world: &World, shade: Shade) -> Lighting {
    let World { room, sky, .. } = world;
    let with = |colour: Colour, last| {
        let [red, green, blue, _] = colour.to_array();
        [red, green, blue, last]
    };
    let sky = [
        room.extend(sky.mist).into(),
        with(sky.zenith, sky.stars),
        with(sky.horizon, sky.visibility),
        with(sky.depths, Sky::MIST_DEPTH),
        sky.sunlight.to_array(),
        sky.sun.extend(0.0).into(),
        sky.accent.to_array(),
        sky.key_light().extend(sky.daylight).into(),
    ];
    let (mut lamps, mut lamps_on) = ([[0.0; 4]; World::MOST_LAMPS], 0);
    for (slot, lamp) in lamps.iter_mut().zip(&world.lamps) {
        (*slot, lamps_on) = ((lamp.at - *room).extend(lamp.radius).into(), lamps_on << 1 | 1);
    }
    let [still, moving] = [SunView::still(world), SunView::moving(world)].map(|it| it.rows(*room));
    Lighting {
        sky,
        still,
        moving,
        lamps,
        lamps_on,
        layer: shade.layer,
        has_moving: shade.has_moving.into(),
        unused: 0,
    }
}
