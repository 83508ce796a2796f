//! Paints what egui has laid out, for a window or a PNG file.

use std::path::Path;

use egui::{Context, FullOutput, PlatformOutput, RawInput, Rect};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use sixfold_console::Progress;
use sixfold_core::Span;
use sixfold_editor::Shot;
use sixfold_render::{Gpu, Picture};
use wgpu::{RenderPassColorAttachment, RenderPassDescriptor};

use crate::{Bench, CommandError, panels};

pub(crate) const SIZE: [u32; 2] = [1280, 800];
/// Egui lays a panel out from its size in the pass before, and fades it in.
pub(crate) const SETTLING_PASSES: u32 = 4;
const FILTER: wgpu::FilterMode = wgpu::FilterMode::Linear;

pub(crate) struct Canvas {
    context: Context,
    renderer: Renderer,
    gpu: Gpu,
    /// The game's renderer and the texture of its last picture, once one has been asked for.
    camera: Option<(sixfold_render::Renderer, wgpu::Texture)>,
}

impl Canvas {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat, context: &Context) -> Self {
        let renderer = Renderer::new(&gpu.device, format, RendererOptions::default());
        Self { context: context.clone(), renderer, gpu: gpu.clone(), camera: None }
    }

    /// Draws the picture that egui knows as [`Shot::TEXTURE`].
    pub(crate) fn shoot(&mut self, shot: &Shot) -> Result<(), CommandError> {
        let (renderer, texture) = match &mut self.camera {
            Some(camera) => camera,
            None => {
                let (texture, view) = shot_texture(&self.gpu, shot.size);
                self.renderer.register_native_texture(&self.gpu.device, &view, FILTER);
                self.camera
                    .insert((sixfold_render::Renderer::new(&self.gpu, Default::default()), texture))
            }
        };
        if [texture.width(), texture.height()] != shot.size {
            let (resized, view) = shot_texture(&self.gpu, shot.size);
            self.renderer.update_egui_texture_from_wgpu_texture(
                &self.gpu.device,
                &view,
                FILTER,
                Shot::TEXTURE,
            );
            *texture = resized;
        }
        renderer.draw(&shot.scene, &[shot.eye], texture).map(drop).map_err(CommandError::failed)
    }

    pub(crate) fn paint(
        &mut self,
        mut output: FullOutput,
        target: &wgpu::Texture,
    ) -> PlatformOutput {
        let (device, queue) = (&self.gpu.device, &self.gpu.queue);
        for (id, deltas) in &output.textures_delta.set {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, *id, delta));
        }
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        let screen = ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: output.pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);

        let view = &target.create_view(&wgpu::TextureViewDescriptor::default());
        let ops = wgpu::Operations::default();
        let attachment =
            RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let pass =
            RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        let mut pass = encoder.begin_render_pass(&pass).forget_lifetime();
        self.renderer.render(&mut pass, &shapes, &screen);
        drop(pass);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));

        output.textures_delta.free.iter().for_each(|id| self.renderer.free_texture(id));
        output.textures_delta.clear();
        output.platform_output
    }
}

/// For the game's renderer, and a view of it for egui, which blends colours as they are stored and
/// so must not have them made linear.
fn shot_texture(gpu: &Gpu, [width, height]: [u32; 2]) -> (wgpu::Texture, wgpu::TextureView) {
    let stored = wgpu::TextureFormat::Rgba8Unorm;
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("the game's view"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: stored.add_srgb_suffix(),
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[stored],
    });
    let view = texture
        .create_view(&wgpu::TextureViewDescriptor { format: Some(stored), ..Default::default() });
    (texture, view)
}

/// The input of a window of the usual size, in which nothing happens, after so many seconds.
pub(crate) fn still(time: f64) -> RawInput {
    let screen = Rect::from_min_size(egui::Pos2::ZERO, SIZE.map(|side| side as f32).into());
    RawInput { screen_rect: Some(screen), time: Some(time), ..RawInput::default() }
}

/// Plays `--frames`, or else a whole recording, and writes what the window would show then.
pub(crate) fn photograph(
    mut bench: Bench,
    most: Option<u64>,
    path: &Path,
) -> Result<(), CommandError> {
    let frames = most.unwrap_or(if bench.subject.is_recorded() { u64::MAX } else { 0 });
    let (mut played, mut progress) = (0, Progress::new("playing"));
    while played < frames && bench.advance()? {
        played = bench.subject.recorded_frame().unwrap_or(played + 1);
        progress.show(bench.subject.progress().max(played as f32 / frames as f32));
    }
    drop(progress);

    let gpu = Gpu::new().map_err(CommandError::failed)?;
    let (target, context) = (gpu.canvas(SIZE, 1), panels::context());
    let mut canvas = Canvas::new(&gpu, target.format(), &context);
    for second in 0..SETTLING_PASSES {
        let input = still(second.into());
        let output = context.run_ui(input, |ui| panels::show(ui, &mut bench, Some(Span::ZERO)));
        canvas.paint(output, &target);
        // The scene has set its facts now, and one step shows what comes of them.
        if second == 0 && most.is_none() && !bench.subject.is_recorded() {
            bench.step();
        }
    }
    Picture::read(&gpu, &target).and_then(|it| it.save(path)).map_err(CommandError::failed)
}
