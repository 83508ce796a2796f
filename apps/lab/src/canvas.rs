//! Paints what egui has laid out, for a window or a PNG file.

use std::path::Path;

use egui::{Context, FullOutput, PlatformOutput, RawInput, Rect};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use sixfold_console::Progress;
use sixfold_core::Span;
use sixfold_render::{Gpu, Picture};
use wgpu::{RenderPassColorAttachment, RenderPassDescriptor};

use crate::{Bench, CommandError, panels};

pub(crate) const SIZE: [u32; 2] = [1280, 800];
/// Egui lays a panel out from its size in the pass before, and fades it in.
const SETTLING_PASSES: u32 = 4;

pub(crate) struct Canvas {
    context: Context,
    renderer: Renderer,
    gpu: Gpu,
}

impl Canvas {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat, context: &Context) -> Self {
        let renderer = Renderer::new(&gpu.device, format, RendererOptions::default());
        Self { context: context.clone(), renderer, gpu: gpu.clone() }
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

/// Plays `--frames`, or else a whole recording, and writes what the window would show then.
pub(crate) fn photograph(mut bench: Bench, path: &Path) -> Result<(), CommandError> {
    let frames = bench.frames.unwrap_or(if bench.subject.is_recorded() { u64::MAX } else { 0 });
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
        let screen = Rect::from_min_size(egui::Pos2::ZERO, SIZE.map(|side| side as f32).into());
        let time = Some(second.into());
        let input = RawInput { screen_rect: Some(screen), time, ..RawInput::default() };
        let output = context.run_ui(input, |ui| panels::show(ui, &mut bench, Some(Span::ZERO)));
        canvas.paint(output, &target);
        // The scene has set its facts now, and one step shows what comes of them.
        if second == 0 && bench.frames.is_none() && !bench.subject.is_recorded() {
            bench.step();
        }
    }
    Picture::read(&gpu, &target).and_then(|it| it.save(path)).map_err(CommandError::failed)
}
