//! Hands a pass's depth on. A headset takes one sample a pixel, and wgpu resolves only colour, so the
//! depth is copied by drawing it.

use wgpu::{Texture, TextureFormat};

use crate::{Gpu, pipelines};

#[derive(Debug)]
pub(crate) struct DepthCopy {
    pub(crate) format: TextureFormat,
    pipeline: wgpu::RenderPipeline,
    /// One for each layer of the attachment.
    layers: Vec<wgpu::BindGroup>,
}

impl DepthCopy {
    /// From that attachment, to targets of that format.
    pub(crate) fn new(gpu: &Gpu, attachment: &Texture, format: TextureFormat) -> Self {
        let samples = if attachment.sample_count() > 1 { "multisampled_" } else { "" };
        let source = include_str!("shaders/depth.wgsl")
            .replace("DRAWN", &format!("texture_depth_{samples}2d"));
        let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("depth"),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let depth = wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        };
        let pipeline = pipelines::whole_target(&gpu.device, (module, None), &[], Some(depth));
        let layers = (0..attachment.depth_or_array_layers()).map(|layer| {
            let view = attachment.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                aspect: wgpu::TextureAspect::DepthOnly,
                base_array_layer: layer,
                array_layer_count: Some(1),
                usage: Some(wgpu::TextureUsages::TEXTURE_BINDING),
                ..Default::default()
            });
            let resources = [wgpu::BindingResource::TextureView(&view)];
            crate::bindings::bind(&gpu.device, &pipeline.get_bind_group_layout(0), resources)
        });
        Self { format, layers: layers.collect(), pipeline }
    }

    /// Copies each layer of the attachment to the next of these views.
    pub(crate) fn encode(&self, encoder: &mut wgpu::CommandEncoder, targets: &[wgpu::TextureView]) {
        for (bindings, view) in self.layers.iter().zip(targets) {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("depth"),
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(Default::default()),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, bindings, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
