use std::time::{Duration, Instant};

use glam::Vec3;
use sixfold_core::Eye;
use sixfold_scene::Scene;
use wgpu::{BindingResource, Features, TextureFormat};

use crate::attachments::Attachments;
use crate::buffers::Buffers;
use crate::camera::Camera;
use crate::font::Font;
use crate::gather::Lists;
use crate::gpu::view;
use crate::pass::Pass;
use crate::pipelines::{self, Pipelines, Variant};
use crate::uniforms::{Frame, STRIDE};
use crate::{Error, Gpu, Picture, grain};

/// How a [`Renderer`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whether two eyes share one pass, where the device allows it. Otherwise each has its own.
    pub multiview: bool,
    /// Whether edges are smoothed with four samples a pixel.
    pub multisample: bool,
}

/// Both on.
impl Default for Options {
    fn default() -> Self {
        Self { multiview: true, multisample: true }
    }
}

/// What a frame cost.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The render passes.
    pub passes: u32,
    /// The draw calls in all of them.
    pub draw_calls: u32,
    /// The solids that were left after culling.
    pub solids: u32,
    /// The particles that were left after culling.
    pub particles: u32,
    /// The CPU's time to cull the scene and upload it, which is done once for both eyes.
    pub gathering: Duration,
    /// The CPU's time to encode the passes.
    pub encoding: Duration,
}

/// Draws scenes. It keeps only caches, so a picture depends on its scene and eyes alone.
#[derive(Debug)]
pub struct Renderer {
    gpu: Gpu,
    options: Options,
    layout: wgpu::PipelineLayout,
    bindings: wgpu::BindGroup,
    uniforms: wgpu::Buffer,
    buffers: Buffers,
    font: Font,
    lists: Lists,
    pipelines: Vec<Pipelines>,
    attachments: Option<Attachments>,
    /// What the last photograph was drawn on.
    film: Option<wgpu::Texture>,
}

impl Renderer {
    /// A renderer on that device.
    pub fn new(gpu: &Gpu, options: Options) -> Self {
        let device = &gpu.device;
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame"),
            size: u64::from(STRIDE) * 4,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: if gpu.is_software() { 1 } else { 8 },
            ..Default::default()
        });
        let (font, group) = (Font::new(gpu), pipelines::bindings(device));
        let [grain, glyphs] = [&grain::texture(gpu), &font.atlas].map(|it| view(it, Some(0)));
        let size = wgpu::BufferSize::new(size_of::<Frame>() as u64);
        let resources = [
            BindingResource::Buffer(wgpu::BufferBinding { buffer: &uniforms, offset: 0, size }),
            BindingResource::TextureView(&grain),
            BindingResource::Sampler(&sampler),
            BindingResource::TextureView(&glyphs),
        ];
        Self {
            gpu: gpu.clone(),
            options: Options { multiview: options.multiview && gpu.has_multiview(), ..options },
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&group)],
                ..Default::default()
            }),
            bindings: pipelines::bind(device, &group, resources),
            uniforms,
            buffers: Buffers::new(gpu),
            font,
            lists: Lists::default(),
            pipelines: Vec::new(),
            attachments: None,
            film: None,
        }
    }

    /// Draws a scene into an sRGB texture that has a layer for each eye, and leaves the texture a
    /// colour attachment. The eyes are in the real room's coordinates.
    ///
    /// # Panics
    ///
    /// Unless there are one or two eyes, and as many layers.
    pub fn draw(
        &mut self,
        scene: &Scene,
        eyes: &[Eye],
        target: &wgpu::Texture,
    ) -> Result<Stats, Error> {
        let (commands, stats) = self.encode(scene, eyes, target);
        self.gpu.queue.submit([commands]);
        self.gpu.check().map(|()| stats)
    }

    /// Does all that [`draw`](Self::draw) does but submit. The commands show this scene only until
    /// the renderer is next given one.
    ///
    /// # Panics
    ///
    /// Unless there are one or two eyes, and as many layers.
    pub fn encode(
        &mut self,
        scene: &Scene,
        eyes: &[Eye],
        target: &wgpu::Texture,
    ) -> (wgpu::CommandBuffer, Stats) {
        let layers = target.depth_or_array_layers() as usize;
        assert!(matches!(eyes.len(), 1 | 2) && layers == eyes.len(), "one layer for each eye");
        let variant = self.variant(target);
        let known = self.pipelines.iter().position(|set| set.variant == variant);
        let set = known.unwrap_or_else(|| {
            self.pipelines.push(Pipelines::new(&self.gpu.device, &self.layout, variant));
            self.pipelines.len() - 1
        });
        self.attachments.take_if(|old| (old.variant, old.size) != (variant, target.size()));

        let started = Instant::now();
        let aperture = scene.portal.as_ref().map(|portal| &portal.aperture);
        let eyes = [0, layers - 1].map(|eye| eyes[eye].on(scene.rig));
        let cameras = eyes.map(|eye| Camera::new(&eye, aperture));
        let cameras = &cameras[..layers];
        let passes = if variant.multiview { 1 } else { layers };
        self.font.make_room();
        self.lists.gather(scene, cameras, &mut self.font);
        self.buffers.upload(&self.gpu, scene, &mut self.lists);
        let gaze = eyes.iter().map(|eye| eye.pose.forward()).sum::<Vec3>().normalize_or_zero();
        self.upload_frame(Frame::new(scene, cameras, gaze, target.height()));
        let gathered = Instant::now();

        let gpu = &self.gpu;
        let attachments =
            self.attachments.get_or_insert_with(|| Attachments::new(gpu, variant, target.size()));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut draw_calls = 0;
        for (eye, cameras) in cameras.chunks(layers / passes).enumerate() {
            attachments.pass(&mut encoder, (target, eye as u32), |pass| {
                let pass = Pass {
                    pass,
                    pipelines: &self.pipelines[set],
                    bindings: &self.bindings,
                    buffers: &self.buffers,
                    lists: &self.lists,
                    scene,
                    draw_calls,
                };
                draw_calls = pass.draw(eye, cameras);
            });
        }
        let commands = encoder.finish();
        let stats = Stats {
            passes: passes as u32,
            draw_calls,
            solids: self.lists.solids.iter().map(|list| list.records.len() as u32).sum(),
            particles: self.lists.particles,
            gathering: gathered - started,
            encoding: gathered.elapsed(),
        };
        (commands, stats)
    }

    /// Draws a scene and reads it back, with two eyes side by side. The size is that of one eye.
    ///
    /// # Panics
    ///
    /// Unless there are one or two eyes.
    pub fn photograph(
        &mut self,
        scene: &Scene,
        eyes: &[Eye],
        size: [u32; 2],
    ) -> Result<Picture, Error> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        if !size.iter().all(|side| (1..=limit).contains(side)) {
            return Err(Error::Size { size, limit });
        }
        let wanted = (size[0], size[1], eyes.len() as u32);
        let fits =
            |it: &wgpu::Texture| (it.width(), it.height(), it.depth_or_array_layers()) == wanted;
        let film = self.film.take().filter(fits).unwrap_or_else(|| self.gpu.canvas(size, wanted.2));
        self.draw(scene, eyes, &film)?;
        Picture::read(&self.gpu, self.film.insert(film))
    }

    fn variant(&self, target: &wgpu::Texture) -> Variant {
        let has = |features| self.gpu.device.features().contains(features);
        Variant {
            colour: target.format(),
            depth: if has(Features::DEPTH32FLOAT_STENCIL8) {
                TextureFormat::Depth32FloatStencil8
            } else {
                TextureFormat::Depth24PlusStencil8
            },
            samples: if self.options.multisample { 4 } else { 1 },
            multiview: self.options.multiview && target.depth_or_array_layers() == 2,
        }
    }

    fn upload_frame(&self, frame: Frame) {
        let mut bytes = [0; STRIDE as usize * 4];
        for (eye, through) in [(0, false), (0, true), (1, false), (1, true)] {
            bytes[Frame::offset(eye, through) as usize..][..size_of::<Frame>()]
                .copy_from_slice(bytemuck::bytes_of(&frame.for_part(eye, through)));
        }
        self.gpu.queue.write_buffer(&self.uniforms, 0, &bytes);
    }
}
