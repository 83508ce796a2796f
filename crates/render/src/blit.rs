use crate::gpu::view;
use crate::{Gpu, pipelines};

/// Copies a finished picture by drawing it, which leaves the target a colour attachment and works
/// between any sizes and formats.
#[derive(Debug)]
pub struct Blit {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
}

impl Blit {
    /// For targets of one format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("shaders/blit.wgsl"));
        let pipeline =
            pipelines::whole_target(&gpu.device, (module, None), &[Some(format.into())], None);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { gpu: gpu.clone(), pipeline, sampler }
    }

    /// Fills each layer of `target` with the same layer of `source`, cropped to keep its shape.
    pub fn copy(&self, source: &wgpu::Texture, target: &wgpu::Texture) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        for layer in 0..target.depth_or_array_layers() {
            self.encode(&mut encoder, &view(source, Some(layer)), &view(target, Some(layer)));
        }
        self.gpu.queue.submit([encoder.finish()]);
    }

    pub(crate) fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        source: &wgpu::TextureView,
        target: &wgpu::TextureView,
    ) {
        let aspect = |texture: &wgpu::Texture| texture.width() as f32 / texture.height() as f32;
        let wider = aspect(target.texture()) / aspect(source.texture());
        let [width, height] = [wider, wider.recip()].map(|kept| (kept.min(1.0) * 16384.0) as u32);
        let kept = width << 15 | height;
        let resources = [
            wgpu::BindingResource::TextureView(source),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        let layout = self.pipeline.get_bind_group_layout(0);
        let bindings = crate::bindings::bind(&self.gpu.device, &layout, resources);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("blit"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, kept..kept + 1);
    }
}
