//! Models and their images on the GPU. Each stays there for as long as anybody else holds it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

use sixfold_model::{Alpha, Image, Model, Paint, Texture, Wrap};
use wgpu::{AddressMode, BindGroup, BindingResource, FilterMode, TextureView};

use crate::Gpu;
use crate::bindings::{self, COLOURS, SAMPLER};
use crate::buffers::MeshBuffers;
use crate::gpu::view;

/// No other value has it while a weak pointer to this one is kept.
pub(crate) fn identity<T>(value: &Arc<T>) -> usize {
    Arc::as_ptr(value).addr()
}

#[derive(Debug)]
pub(crate) struct Uploaded {
    pub(crate) mesh: MeshBuffers,
    pub(crate) surfaces: Vec<(Range<u32>, BindGroup)>,
    /// How many of those, which come first, are opaque.
    pub(crate) opaque: usize,
}

#[derive(Debug)]
pub(crate) struct Models {
    pub(crate) layout: wgpu::BindGroupLayout,
    /// A paint that is no model's.
    pub(crate) plain: BindGroup,
    white: TextureView,
    models: BTreeMap<usize, (Weak<Model>, Uploaded)>,
    images: BTreeMap<usize, (Weak<Image>, TextureView)>,
    samplers: BTreeMap<([u8; 2], bool), wgpu::Sampler>,
}

impl Models {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let ty = wgpu::BufferBindingType::Uniform;
        let numbers =
            wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let layout = bindings::layout(&gpu.device, &[numbers, COLOURS, COLOURS, SAMPLER]);
        let white = upload(gpu, [1, 1], &[255; 4]);
        let plain = bind(gpu, &layout, &Paint::default(), [&white; 2], &sampler(gpu, None));
        let (models, images, samplers) = Default::default();
        Self { layout, plain, white, models, images, samplers }
    }

    pub(crate) fn get(&self, model: &Arc<Model>) -> Option<&Uploaded> {
        self.models.get(&identity(model)).map(|it| &it.1)
    }

    /// Sends those of these that are new.
    pub(crate) fn upload<'a>(&mut self, gpu: &Gpu, wanted: impl Iterator<Item = &'a Arc<Model>>) {
        self.models.retain(|_, it| it.0.strong_count() > 0);
        self.images.retain(|_, it| it.0.strong_count() > 0);
        for model in wanted {
            if self.get(model).is_some() || model.indices().is_empty() {
                continue;
            }
            let surfaces = model.surfaces().iter();
            let uploaded = Uploaded {
                mesh: MeshBuffers::new(gpu, model.corners(), model.indices()),
                opaque: surfaces.clone().take_while(|it| it.paint.alpha == Alpha::Opaque).count(),
                surfaces: surfaces
                    .map(|it| (it.indices.clone(), self.paint(gpu, &it.paint)))
                    .collect(),
            };
            self.models.insert(identity(model), (Arc::downgrade(model), uploaded));
        }
    }

    fn paint(&mut self, gpu: &Gpu, paint: &Paint) -> BindGroup {
        let [colours, glow] = [&paint.texture, &paint.glow_texture].map(|texture| {
            let Some(Texture { image, .. }) = texture else { return self.white.clone() };
            let new = || (Arc::downgrade(image), upload(gpu, image.size(), image.texels()));
            self.images.entry(identity(image)).or_insert_with(new).1.clone()
        });
        let first = paint.texture.as_ref().or(paint.glow_texture.as_ref());
        let kind = first.map(|it| (it.wrap.map(|wrap| wrap as u8), it.blocky)).unwrap_or_default();
        let sampler = self.samplers.entry(kind).or_insert_with(|| sampler(gpu, first));
        bind(gpu, &self.layout, paint, [&colours, &glow], sampler)
    }
}

/// Its numbers are as `model.wgsl` declares them.
fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    paint: &Paint,
    textures: [&TextureView; 2],
    sampler: &wgpu::Sampler,
) -> BindGroup {
    let (cutoff, clear) =
        if let Alpha::Mask(cutoff) = paint.alpha { (cutoff, 0.0) } else { (0.02, 1.0) };
    let numbers =
        [paint.glow.extend(paint.polish).to_array(), [cutoff, clear, paint.unlit.into(), 0.0]];
    let numbers = gpu.filled(&numbers, wgpu::BufferUsages::UNIFORM);
    let [colours, glow] = textures.map(BindingResource::TextureView);
    let resources = [numbers.as_entire_binding(), colours, glow, BindingResource::Sampler(sampler)];
    bindings::bind(&gpu.device, layout, resources)
}

fn sampler(gpu: &Gpu, texture: Option<&Texture>) -> wgpu::Sampler {
    let (wrap, blocky) = texture.map_or(([Wrap::Repeat; 2], false), |it| (it.wrap, it.blocky));
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if blocky { FilterMode::Nearest } else { FilterMode::Linear },
        min_filter: FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: if blocky || gpu.is_software() { 1 } else { 4 },
        ..Default::default()
    })
}

fn upload(gpu: &Gpu, size: [u32; 2], texels: &[u8]) -> TextureView {
    view(&gpu.image(size, wgpu::TextureFormat::Rgba8UnormSrgb, texels), Some(0))
}
