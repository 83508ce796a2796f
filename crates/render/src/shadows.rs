//! The sun's shadows. Those of a world's batches are drawn once, and kept until the room has gone
//! some way. Those of what moves are drawn anew, for both worlds in one small pass without shading.

use sixfold_core::Shared;
use sixfold_scene::{Batch, Quality, Scene, World};
use wgpu::{
    BindingResource, CommandBuffer, CommandEncoder, RenderPass, RenderPipeline, TextureView,
};

use crate::buffers::{Buffers, same_batches};
use crate::gpu::view;
use crate::instances::{Instances, List, Run};
use crate::models::Models;
use crate::opaque::{Brush, Opaque};
use crate::records::{Place, Record, SolidRecord};
use crate::stats::Tally;
use crate::sunview::{MOVING_TEXELS, SunView, still_texels};
use crate::uniforms::Shade;
use crate::{Gpu, bindings, pipelines};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
/// One for each world, and one so that a portal that opens again finds its own still there.
const LAYERS: u32 = 3;

/// What a map of still shadows is of. Nothing else decides what is in it.
#[derive(Debug)]
struct Subject {
    batches: Vec<Shared<Batch>>,
    sun: SunView,
}

impl Subject {
    fn is(&self, world: &World) -> bool {
        self.sun == SunView::still(world) && same_batches(&self.batches, &world.batches)
    }
}

#[derive(Debug)]
struct Map {
    layer: u32,
    target: TextureView,
    subject: Option<Subject>,
    /// The world of this frame that it has yet to be drawn from.
    due: Option<Place>,
}

#[derive(Debug)]
pub(crate) struct Shadows {
    quality: Quality,
    /// The one that was used longest ago comes first.
    maps: Vec<Map>,
    still: TextureView,
    moving: TextureView,
    sampler: wgpu::Sampler,
    frame: wgpu::BindGroup,
    /// For shapes and for models: those that are still, and then those that move.
    pipelines: [[RenderPipeline; 2]; 2],
    /// What is drawn into the map of each world.
    instances: [Instances; 2],
}

impl Shadows {
    pub(crate) fn new(gpu: &Gpu, quality: Quality, uniforms: &wgpu::Buffer) -> Self {
        let texture = |width, height, depth_or_array_layers| {
            let size = wgpu::Extent3d { width, height, depth_or_array_layers };
            gpu.texture(size, FORMAT, 1, wgpu::TextureUsages::TEXTURE_BINDING)
        };
        let (still, moving) =
            (still_texels(quality), if quality == Quality::High { MOVING_TEXELS } else { 1 });
        let (still, moving) = (texture(still, still, LAYERS), texture(2 * moving, moving, 1));
        let map =
            |layer| Map { layer, target: view(&still, Some(layer)), subject: None, due: None };
        let (device, group) = (&gpu.device, bindings::layout(&gpu.device, &[bindings::FRAME]));
        let (layout, module) = (
            bindings::pipeline_layout(device, &[&group]),
            pipelines::shader(device, false, quality),
        );
        let make = |when: &str| {
            [("shape", pipelines::SHAPES), ("model", pipelines::MODELS)].map(|(what, corners)| {
                pipeline(device, &layout, (&module, &format!("{when}_{what}_vertex")), corners)
            })
        };
        Self {
            quality,
            maps: (0..LAYERS).map(map).collect(),
            still: view(&still, None),
            moving: view(&moving, Some(0)),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..Default::default()
            }),
            frame: bindings::bind(device, &group, [bindings::frame(uniforms)]),
            pipelines: ["still", "moving"].map(make),
            instances: [(); 2].map(|()| Instances::new(gpu, 1 << 18)),
        }
    }

    pub(crate) fn resources(&self) -> [BindingResource<'_>; 3] {
        let [still, moving] = [&self.still, &self.moving].map(BindingResource::TextureView);
        [still, moving, BindingResource::Sampler(&self.sampler)]
    }

    /// Finds each world the map that has its still shadows, or else the one that is to get them.
    pub(crate) fn allot(&mut self, scene: &Scene, has_moving: bool) -> [Shade; 2] {
        let mut shades = [Shade { layer: 0, has_moving }; 2];
        for (place, world) in Place::worlds(scene).filter(|_| self.quality != Quality::Low) {
            let kept = self
                .maps
                .iter()
                .position(|map| map.subject.as_ref().is_some_and(|it| it.is(world)));
            let mut map = self.maps.remove(kept.unwrap_or(0));
            if kept.is_none() {
                let subject =
                    Subject { batches: world.batches.clone(), sun: SunView::still(world) };
                (map.subject, map.due) = (Some(subject), Some(place));
            }
            shades[place as usize].layer = map.layer;
            self.maps.push(map);
        }
        shades
    }

    /// Encodes each map that is due, by the uniforms of this frame. It counts as drawn from now on, so
    /// these commands must be submitted.
    pub(crate) fn draw_still(
        &mut self,
        gpu: &Gpu,
        buffers: &Buffers,
        models: &mut Models,
    ) -> Vec<CommandBuffer> {
        let mut commands = Vec::new();
        for map in &mut self.maps {
            let Some((place, Subject { batches, sun })) = map.due.take().zip(map.subject.as_ref())
            else {
                continue;
            };
            let (mut casters, mut meshes) = (Opaque::default(), List::default());
            for chunk in batches.iter().flat_map(|batch| batch.chunks()) {
                if chunk.bounds.is_some_and(|bounds| sun.holds(bounds)) {
                    casters.add_casters(&chunk.layer, sun, place);
                }
            }
            meshes.records.push(SolidRecord::of_meshes(place));
            let instances = &mut self.instances[place as usize];
            instances.send(gpu, casters.runs().chain([&mut meshes as &mut dyn Run]));
            models.upload(gpu, casters.models());

            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let [for_shapes, for_models] = &self.pipelines[0];
            let mut pass = begin(&mut encoder, &map.target, &self.frame, &instances.0);
            pass.set_pipeline(for_shapes);
            let mut brush =
                Brush { pass: &mut pass, buffers, models, tally: &mut Tally::default() };
            brush.meshes(batches, &meshes, 0);
            brush.solids(&casters, [true; 2]);
            brush.outlines(&casters, for_models);
            drop(pass);
            commands.push(encoder.finish());
        }
        commands
    }

    pub(crate) fn draw_moving(
        &self,
        encoder: &mut CommandEncoder,
        casters: &Opaque,
        (buffers, models, instances): (&Buffers, &Models, &wgpu::Buffer),
    ) -> Tally {
        let (mut tally, [for_shapes, for_models]) = (Tally::default(), &self.pipelines[1]);
        if casters.count() > 0 {
            let mut pass = begin(encoder, &self.moving, &self.frame, instances);
            pass.set_pipeline(for_shapes);
            let mut brush = Brush { pass: &mut pass, buffers, models, tally: &mut tally };
            brush.solids(casters, [true; 2]);
            brush.outlines(casters, for_models);
        }
        tally
    }

    /// Draws once with every pipeline, whatever the buffers hold.
    pub(crate) fn rehearse(
        &self,
        encoder: &mut CommandEncoder,
        buffers: &Buffers,
        instances: &wgpu::Buffer,
    ) {
        let mut pass = begin(encoder, &self.moving, &self.frame, instances);
        buffers.shapes.bind(&mut pass);
        for pipeline in self.pipelines.as_flattened() {
            pass.set_pipeline(pipeline);
            pass.draw(0..3, 0..1);
        }
    }
}

fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    view: &TextureView,
    frame: &wgpu::BindGroup,
    instances: &wgpu::Buffer,
) -> RenderPass<'a> {
    let depth_ops =
        Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store });
    let depth = wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("shadows"),
        depth_stencil_attachment: Some(depth),
        ..Default::default()
    });
    pass.set_bind_group(0, frame, &[0]);
    pass.set_vertex_buffer(0, instances.slice(..));
    pass
}

fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    (module, entry): (&wgpu::ShaderModule, &str),
    corners: wgpu::VertexBufferLayout,
) -> RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(entry),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            buffers: &[Some(SolidRecord::layout()), Some(corners)],
        },
        fragment: None,
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Greater),
            stencil: Default::default(),
            // Away from the sun, so that a slanting face doesn't shade itself.
            bias: wgpu::DepthBiasState { constant: -2, slope_scale: -1.5, clamp: 0.0 },
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
