//! Compiles the pipelines that a headset needs at one quality, and draws nothing. `just count-shaders`
//! runs it on a driver that prints what it has compiled.

use sixfold_render::{Error, Gpu, Options, Renderer};
use sixfold_scene::Quality;

fn main() -> Result<(), Error> {
    let (gpu, mut options) = (Gpu::new()?, Options::default());
    options.quality = match std::env::args().nth(1).as_deref() {
        Some("high") => Quality::High,
        Some("low") => Quality::Low,
        _ => Quality::Medium,
    };
    println!("{}", gpu.adapter.get_info().name);
    Renderer::new(&gpu, options).prepare([64, 64, 2], wgpu::TextureFormat::Rgba8UnormSrgb, None)
}
