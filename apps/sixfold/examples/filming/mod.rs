//! What the stills and the moving picture share: finding a moment, and taking a picture of it.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use serde_json::Value;
use sixfold_core::{Eye, Fov, Pose};
use sixfold_game::Frame;
use sixfold_render::Renderer;
use sixfold_scene::Scene;

/// The first frame whose status has these values, each under its JSON pointer.
pub(crate) fn moment(frames: &[Frame], when: &BTreeMap<String, Value>) -> Option<usize> {
    frames.iter().position(|frame| {
        let status: Value = serde_json::from_str(&frame.status().to_string()).unwrap_or_default();
        when.iter().all(|(pointer, value)| status.pointer(pointer) == Some(value))
    })
}

/// From a pose in the room, so many pixels wide and 9 to 16 as high.
pub(crate) fn shoot(
    renderer: &mut Renderer,
    mut scene: Scene,
    pose: Pose,
    width: u32,
    file: &Path,
) -> Result<(), Box<dyn Error>> {
    scene.vignette = 0.0;
    let eye = Eye { pose: scene.rig.inverse() * pose, fov: Fov::symmetric(92.0, 60.44) };
    Ok(renderer.photograph(&scene, &[eye], [width, width * 9 / 16])?.save(file)?)
}
