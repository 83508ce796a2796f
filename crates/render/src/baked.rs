//! What the shaders of the lower qualities look up, where those of the highest work it out for each pixel:
//! the materials' patterns, and the sky. Both are drawn by the functions that those others call.

use sixfold_scene::{Quality, Scene, Sky};
use wgpu::TextureFormat::{Rgba8UnormSrgb, Rgba16Float};
use wgpu::{
    BindGroup, BindingResource, CommandBuffer, CommandEncoder, RenderPipeline, TextureView,
};

use crate::gpu::view;
use crate::records::Place;
use crate::{Gpu, pipelines};

/// The texels along the side of each picture. Those of a pattern are about 6 mm wide.
const SIDE: u32 = 512;
/// One for each material, and three for a platform's seams.
const PATTERNS: u32 = 17;
/// For each world, its fog and its sky.
const SKIES: u32 = 4;

/// The pictures, as the shaders are given them.
#[derive(Debug)]
pub(crate) struct Pictures {
    patterns: TextureView,
    skies: TextureView,
    mirroring: wgpu::Sampler,
}

impl Pictures {
    /// Those that nothing looks at.
    pub(crate) fn blank(gpu: &Gpu) -> Self {
        Self::new(gpu, 1)
    }

    fn new(gpu: &Gpu, side: u32) -> Self {
        let layers = |layers, format, mip_level_count| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("baked"),
                size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layers },
                mip_level_count,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                    | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            view(&texture, None)
        };
        Self {
            patterns: layers(PATTERNS, Rgba8UnormSrgb, side.ilog2() + 1),
            skies: layers(SKIES, Rgba16Float, 1),
            mirroring: gpu.sampler(wgpu::AddressMode::MirrorRepeat),
        }
    }

    pub(crate) fn resources(&self) -> [BindingResource<'_>; 3] {
        let [patterns, skies] = [&self.patterns, &self.skies].map(BindingResource::TextureView);
        [patterns, skies, BindingResource::Sampler(&self.mirroring)]
    }
}

#[derive(Debug)]
pub(crate) struct Baked {
    pub(crate) pictures: Pictures,
    /// The scene's bindings, with blank pictures.
    bindings: BindGroup,
    for_skies: RenderPipeline,
    /// The sky that each world's layers hold.
    skies: [Option<Sky>; 2],
}

impl Baked {
    /// Draws the patterns, which never change.
    pub(crate) fn new(
        gpu: &Gpu,
        quality: Quality,
        layout: &wgpu::PipelineLayout,
        bindings: BindGroup,
    ) -> Self {
        let (pictures, module) =
            (Pictures::new(gpu, SIDE), pipelines::shader(&gpu.device, false, quality));
        let make = |fragment, format: wgpu::TextureFormat| {
            let entries = Some((layout, ["baking_vertex", fragment]));
            pipelines::whole_target(&gpu.device, (&module, entries), &[Some(format.into())], None)
        };
        let for_patterns = make("bake_pattern_fragment", Rgba8UnormSrgb);
        let for_skies = make("bake_sky_fragment", Rgba16Float);
        let baked = Self { pictures, bindings, for_skies, skies: [None; 2] };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for layer in 0..PATTERNS {
            baked.draw(&mut encoder, &for_patterns, baked.pictures.patterns.texture(), layer);
        }
        // Some drivers compile a pipeline only when it first draws.
        baked.draw(&mut encoder, &baked.for_skies, baked.pictures.skies.texture(), 0);
        gpu.queue.submit([encoder.finish()]);
        baked
    }

    /// Encodes each sky that has changed, by the uniforms of this frame. It counts as drawn from now on,
    /// so these commands must be submitted.
    pub(crate) fn draw_skies(&mut self, gpu: &Gpu, scene: &Scene) -> Option<CommandBuffer> {
        let mut encoder = None;
        for (place, world) in Place::worlds(scene) {
            if self.skies[place as usize].replace(world.sky) != Some(world.sky) {
                let encoder = encoder
                    .get_or_insert_with(|| gpu.device.create_command_encoder(&Default::default()));
                for layer in [0, 1].map(|it| 2 * place as u32 + it) {
                    self.draw(encoder, &self.for_skies, self.pictures.skies.texture(), layer);
                }
            }
        }
        encoder.map(CommandEncoder::finish)
    }

    /// Fills a layer, and each of its smaller copies. The instance's number tells the shader which it is.
    fn draw(
        &self,
        encoder: &mut CommandEncoder,
        pipeline: &RenderPipeline,
        texture: &wgpu::Texture,
        layer: u32,
    ) {
        for base_mip_level in 0..texture.mip_level_count() {
            let view = &texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_mip_level,
                mip_level_count: Some(1),
                base_array_layer: layer,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let target = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("baking"),
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &self.bindings, &[0]);
            pass.draw(0..3, layer..layer + 1);
        }
    }
}
