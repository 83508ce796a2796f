//! Screenshots, which need a GPU but no display.

use std::path::Path;

use sixfold_core::{Eye, Fov, Pose, Side, Vec3};
use sixfold_render::{Gpu, Options, Renderer};
use sixfold_scene::Scene;
use sixfold_sim::Frame;

use crate::Error;

/// A flat picture's view from top to bottom, in degrees: enough for a portal and the floor before it.
const FIELD: f32 = 76.0;
const FLAT: [u32; 2] = [1280, 720];
const EACH_EYE: [u32; 2] = [720, 720];
/// Half the distance between the eyes of a body that has only one.
const HALF_SPAN: f32 = 0.032;

/// The eye of a window or a screenshot, relative to the head.
pub(crate) fn flat_eye(size: [u32; 2]) -> Eye {
    Eye { pose: Pose::IDENTITY, fov: Fov::of_picture(FIELD, size) }
}

/// Takes screenshots. It opens the GPU when it is first used.
#[derive(Default)]
pub struct Camera(Option<Renderer>);

impl Camera {
    /// Its renderer, for any other picture.
    pub fn renderer(&mut self) -> Result<&mut Renderer, Error> {
        let renderer = match self.0.take() {
            Some(renderer) => renderer,
            None => Renderer::new(&Gpu::new()?, Options::default()),
        };
        Ok(self.0.insert(renderer))
    }

    /// Writes what the head of a frame sees of a scene: as a window would, or both eyes side by side.
    pub fn shoot(
        &mut self,
        frame: &Frame,
        scene: &Scene,
        stereo: bool,
        file: &Path,
    ) -> Result<(), Error> {
        let (head, own) = (frame.input().real_head, frame.present.context.eyes);
        let spread = if own.left.pose == own.right.pose { HALF_SPAN } else { 0.0 };
        let eyes =
            Side::BOTH.map(|side| own[side].on(head * Pose::at(Vec3::X * side.sign() * spread)));
        let (eyes, size) =
            if stereo { (&eyes[..], EACH_EYE) } else { (&[flat_eye(FLAT).on(head)][..], FLAT) };
        Ok(self.renderer()?.photograph(scene, eyes, size)?.save(file)?)
    }
}
