use std::time::Instant;

use glam::{Vec2, Vec3};
use sixfold_core::Eye;
use sixfold_scene::{Quality, Scene};
use wgpu::TextureFormat::{Depth24PlusStencil8, Depth32FloatStencil8};
use wgpu::{BindingResource, Features, Texture, TextureFormat};

use crate::attachments::Attachments;
use crate::baked::{Baked, Pictures};
use crate::buffers::Buffers;
use crate::camera::{self, Camera};
use crate::font::Font;
use crate::gather::Lists;
use crate::gpu::view;
use crate::hidden::Hidden;
use crate::instances::Instances;
use crate::models::Models;
use crate::pass::{self, Pass};
use crate::pipelines::{Pipelines, Variant, is_baked};
use crate::shadows::Shadows;
use crate::stats::Tally;
use crate::steady::Steady;
use crate::uniforms::{Frame, STRIDE};
use crate::{Error, Gpu, Overdraw, Picture, Stats, bindings, grain};

/// How a [`Renderer`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whether two eyes share one pass, where the device allows it. Otherwise each has its own.
    pub multiview: bool,
    /// Whether edges are smoothed with four samples a pixel.
    pub multisample: bool,
    /// Which shadows the sun casts, and how finely surfaces are shaded.
    pub quality: Quality,
}

/// The best of each.
impl Default for Options {
    fn default() -> Self {
        Self { multiview: true, multisample: true, quality: Quality::High }
    }
}

/// Draws scenes. It keeps only caches, so a picture depends on its scene and eyes alone.
#[derive(Debug)]
pub struct Renderer {
    gpu: Gpu,
    options: Options,
    /// Without a model's paint, and with it.
    layouts: [wgpu::PipelineLayout; 2],
    bindings: wgpu::BindGroup,
    uniforms: wgpu::Buffer,
    buffers: Buffers,
    instances: Instances,
    models: Models,
    shadows: Shadows,
    baked: Option<Baked>,
    font: Font,
    lists: Lists,
    steady: Steady,
    pipelines: Vec<Pipelines>,
    attachments: Option<Attachments>,
    hidden: Hidden,
    /// What the last photograph was drawn on.
    canvas: Option<Texture>,
    /// While overdraw is counted, the height of the picture that it is counted for.
    counts: Option<u32>,
}

impl Renderer {
    /// The distance to the near plane. Depth runs from 1 there to 0 at infinity.
    pub const NEAR: f32 = crate::camera::NEAR;

    /// A renderer on that device.
    pub fn new(gpu: &Gpu, options: Options) -> Self {
        let device = &gpu.device;
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let uniforms = gpu.buffer("frame", u64::from(STRIDE) * 4, usage);
        let sampler = gpu.sampler(wgpu::AddressMode::Repeat);
        let (font, group) = (Font::new(gpu), bindings::layout(device, &bindings::OF_SCENE));
        let (models, shadows) = (Models::new(gpu), Shadows::new(gpu, options.quality, &uniforms));
        let [grain, glyphs] = [&grain::texture(gpu), &font.atlas].map(|it| view(it, Some(0)));
        let bind = |pictures: &Pictures| {
            let resources = [
                bindings::frame(&uniforms),
                BindingResource::TextureView(&grain),
                BindingResource::Sampler(&sampler),
                BindingResource::TextureView(&glyphs),
            ];
            let all = resources.into_iter().chain(shadows.resources()).chain(pictures.resources());
            bindings::bind(device, &group, all)
        };
        let layouts = [&[&group][..], &[&group, &models.layout]]
            .map(|it| bindings::pipeline_layout(device, it));
        let (blank, quality) = (bind(&Pictures::blank(gpu)), options.quality);
        let baked = is_baked(quality).then(|| Baked::new(gpu, quality, &layouts[0], blank.clone()));
        Self {
            gpu: gpu.clone(),
            options: Options { multiview: options.multiview && gpu.has_multiview(), ..options },
            layouts,
            bindings: baked.as_ref().map_or(blank, |it| bind(&it.pictures)),
            uniforms,
            buffers: Buffers::new(gpu),
            instances: Instances::new(gpu, 1 << 19),
            models,
            shadows,
            baked,
            font,
            lists: Lists::default(),
            steady: Steady::new(gpu, quality),
            pipelines: Vec::new(),
            attachments: None,
            hidden: Hidden::default(),
            canvas: None,
            counts: None,
        }
    }

    /// From now on, leaves black the triangles that the lenses hide from a pair of eyes. Each corner
    /// is the x and y of a point one metre before its eye.
    pub fn hide(&mut self, triangles: [Vec<Vec2>; 2]) {
        self.hidden = Hidden::new(triangles);
    }

    /// Compiles all that drawing into such targets needs, so that no frame waits for it. Their size
    /// is a width, a height and the number of eyes.
    pub fn prepare(
        &mut self,
        [width, height, eyes]: [u32; 3],
        colour: TextureFormat,
        depth: Option<TextureFormat>,
    ) -> Result<(), Error> {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: eyes };
        let scratch = |format| self.gpu.texture(size, format, 1, wgpu::TextureUsages::empty());
        let (target, depth) = (scratch(colour), depth.map(scratch));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (set, mut attachments, _) = self.fit(&target, depth.as_ref());
        // Some drivers compile a pipeline only when it first draws.
        attachments.pass(&mut encoder, (&target, depth.as_ref(), 0), |pass| {
            let groups = [&self.bindings, &self.models.plain];
            pass::rehearse(pass, &self.pipelines[set], groups, (&self.buffers, &self.instances.0));
        });
        self.shadows.rehearse(&mut encoder, &self.buffers, &self.instances.0);
        self.attachments = Some(attachments);
        self.gpu.queue.submit([encoder.finish()]);
        let waited = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
        depth.iter().chain([&target]).for_each(Texture::destroy);
        self.gpu.check().and(waited.map(drop).map_err(|cause| Error::Lost(cause.to_string())))
    }

    /// Draws a scene into an sRGB texture that has a layer for each eye, and leaves the texture a
    /// colour attachment. The eyes are in the real room's coordinates.
    ///
    /// # Panics
    ///
    /// Unless there are one or two eyes, and as many layers.
    pub fn draw(&mut self, scene: &Scene, eyes: &[Eye], target: &Texture) -> Result<Stats, Error> {
        self.draw_with_depth(scene, eyes, target, None)
    }

    /// As [`draw`](Self::draw), and writes the picture's depth to a texture of the same size. What is
    /// seen through a portal counts as infinitely far.
    ///
    /// # Panics
    ///
    /// Unless there are one or two eyes, and as many layers.
    pub fn draw_with_depth(
        &mut self,
        scene: &Scene,
        eyes: &[Eye],
        target: &Texture,
        depth: Option<&Texture>,
    ) -> Result<Stats, Error> {
        let (maps, commands, stats) = self.encode_with_depth(scene, eyes, target, depth);
        self.gpu.queue.submit(maps.into_iter().chain([commands]));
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
        target: &Texture,
    ) -> (wgpu::CommandBuffer, Stats) {
        let (maps, commands, stats) = self.encode_with_depth(scene, eyes, target, None);
        // Later frames rely on these, whatever becomes of this one.
        if !maps.is_empty() {
            self.gpu.queue.submit(maps);
        }
        (commands, stats)
    }

    /// The commands for new maps of still shadows and for new skies, and those for the frame.
    fn encode_with_depth(
        &mut self,
        scene: &Scene,
        eyes: &[Eye],
        target: &Texture,
        depth: Option<&Texture>,
    ) -> (Vec<wgpu::CommandBuffer>, wgpu::CommandBuffer, Stats) {
        let layers = target.depth_or_array_layers() as usize;
        assert!(matches!(eyes.len(), 1 | 2) && layers == eyes.len(), "one layer for each eye");
        let (set, mut attachments, unprepared) = self.fit(target, depth);
        let variant = self.pipelines[set].variant;

        let started = Instant::now();
        let aperture = scene.portal.as_ref().map(|portal| &portal.aperture);
        let eyes = [0, layers - 1].map(|eye| eyes[eye].on(scene.rig));
        let cameras = eyes.map(|eye| Camera::new(&eye, aperture));
        let cameras = &cameras[..layers];
        let passes = if variant.multiview { 1 } else { layers };
        self.font.make_room();
        self.steady.follow(
            &self.gpu,
            scene,
            camera::gazes(&eyes[..layers], cameras, aperture),
            cameras[0].nearness,
        );
        self.lists.gather((scene, &self.steady), cameras, self.options.quality, &mut self.font);
        self.instances.send(&self.gpu, self.lists.runs());
        self.buffers.upload(&self.gpu, scene);
        let wanted = self.lists.seen.models().chain(self.lists.casting.models());
        self.models.upload(&self.gpu, wanted.chain(&scene.stock));
        let gaze = eyes.iter().map(|eye| eye.pose.forward()).sum::<Vec3>().normalize_or_zero();
        let shades = self.shadows.allot(scene, self.lists.casting.count() > 0);
        self.upload_frame(Frame::new(
            scene,
            cameras,
            shades,
            gaze,
            self.counts.unwrap_or(target.height()),
        ));
        let mut maps = self.shadows.draw_still(&self.gpu, &self.buffers, &mut self.models);
        let shadow_maps = maps.len() as u32;
        maps.extend(self.baked.as_mut().and_then(|it| it.draw_skies(&self.gpu, scene)));
        let gathered = Instant::now();

        let hidden = self.hidden.corners(&self.gpu, &eyes[..layers]);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let geometry = (&self.buffers, &self.models, &self.instances.0);
        let casting = self.shadows.draw_moving(&mut encoder, &self.lists.casting, geometry);
        let mut tally = Tally::default();
        for (eye, cameras) in cameras.chunks(layers / passes).enumerate() {
            attachments.pass(&mut encoder, (target, depth, eye as u32), |pass| {
                let pass = Pass {
                    pass,
                    pipelines: &self.pipelines[set],
                    bindings: &self.bindings,
                    buffers: &self.buffers,
                    models: &self.models,
                    instances: &self.instances.0,
                    lists: &self.lists,
                    steady: &self.steady,
                    scene,
                    hidden,
                    keeps_depth: depth.is_some(),
                    tally,
                };
                tally = pass.draw(eye, cameras);
            });
        }
        self.attachments = Some(attachments);
        let commands = encoder.finish();
        let stats = Stats {
            passes: passes as u32,
            shadow_maps,
            draw_calls: casting.calls + tally.calls,
            triangles: casting.triangles + tally.triangles,
            solids: self.lists.seen.count() + self.steady.solids.count(),
            particles: self.lists.particles,
            gathering: gathered - started,
            encoding: gathered.elapsed(),
            unprepared,
        };
        (maps, commands, stats)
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
        self.allows(size)?;
        let wanted = (size[0], size[1], eyes.len() as u32);
        let fits = |it: &Texture| (it.width(), it.height(), it.depth_or_array_layers()) == wanted;
        let kept = self.canvas.take().filter(fits);
        let canvas = kept.unwrap_or_else(|| self.gpu.canvas(size, wanted.2));
        self.draw(scene, eyes, &canvas)?;
        Picture::read(&self.gpu, self.canvas.insert(canvas))
    }

    /// Counts how often the pixels of such a photograph would be shaded, from a sample of 256 by 256.
    ///
    /// # Panics
    ///
    /// Unless there are one or two eyes.
    pub fn overdraw(
        &mut self,
        scene: &Scene,
        eyes: &[Eye],
        [width, height]: [u32; 2],
    ) -> Result<(Overdraw, Stats), Error> {
        self.allows([width, height])?;
        let size = wgpu::Extent3d {
            width: width.min(256),
            height: height.min(256),
            depth_or_array_layers: eyes.len() as u32,
        };
        let counts =
            self.gpu.texture(size, TextureFormat::Rgba8Unorm, 1, wgpu::TextureUsages::COPY_SRC);
        self.counts = Some(height);
        let drawn = self.draw(scene, eyes, &counts);
        self.counts = None;
        drawn.and_then(|stats| Ok((Overdraw::of(&Picture::read(&self.gpu, &counts)?), stats)))
    }

    fn allows(&self, size: [u32; 2]) -> Result<(), Error> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        let fits = size.iter().all(|side| (1..=limit).contains(side));
        if fits { Ok(()) } else { Err(Error::Size { size, limit }) }
    }

    /// The index of the pipelines for these targets, their attachments, and whether either had to be
    /// made.
    fn fit(&mut self, target: &Texture, depth: Option<&Texture>) -> (usize, Attachments, bool) {
        let (variant, size, depth) =
            (self.variant(target), target.size(), depth.map(Texture::format));
        let known = self.pipelines.iter().position(|set| set.variant == variant);
        let set = known.unwrap_or_else(|| {
            self.pipelines.push(Pipelines::new(
                &self.gpu.device,
                &self.layouts,
                variant,
                self.options.quality,
            ));
            self.pipelines.len() - 1
        });
        let kept = self.attachments.take().filter(|old| old.are_for(variant, size, depth));
        let made = kept.is_none();
        (set, kept.unwrap_or_else(|| Attachments::new(&self.gpu, variant, size, depth)), made)
    }

    fn variant(&self, target: &Texture) -> Variant {
        let float_depth = self.gpu.device.features().contains(Features::DEPTH32FLOAT_STENCIL8);
        Variant {
            colour: target.format(),
            depth: if float_depth { Depth32FloatStencil8 } else { Depth24PlusStencil8 },
            samples: if self.options.multisample && self.counts.is_none() { 4 } else { 1 },
            multiview: self.options.multiview && target.depth_or_array_layers() == 2,
            counts: self.counts.is_some(),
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
