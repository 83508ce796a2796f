//! What the shaders are given, in the order of their bindings.

use wgpu::{BindingType, SamplerBindingType, TextureSampleType, TextureViewDimension};

use crate::uniforms::Frame;

pub(crate) const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
pub(crate) const COLOURS: BindingType =
    texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2);
const LAYERS: BindingType =
    texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array);
const FRAME_SIZE: Option<wgpu::BufferSize> = wgpu::BufferSize::new(size_of::<Frame>() as u64);
pub(crate) const FRAME: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: true,
    min_binding_size: FRAME_SIZE,
};

/// The frame's uniforms, the grain, its sampler, the glyphs, both shadow maps, their sampler, the baked
/// patterns and skies, and a sampler that mirrors.
pub(crate) const OF_SCENE: [BindingType; 10] = [
    FRAME,
    COLOURS,
    SAMPLER,
    COLOURS,
    texture(TextureSampleType::Depth, TextureViewDimension::D2Array),
    texture(TextureSampleType::Depth, TextureViewDimension::D2),
    BindingType::Sampler(SamplerBindingType::Comparison),
    LAYERS,
    LAYERS,
    SAMPLER,
];

const fn texture(
    sample_type: TextureSampleType,
    view_dimension: TextureViewDimension,
) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// One copy of the frame's uniforms.
pub(crate) fn frame(buffer: &wgpu::Buffer) -> wgpu::BindingResource<'_> {
    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size: FRAME_SIZE })
}

pub(crate) fn layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = &Vec::from_iter((0..).zip(types).map(entry));
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

pub(crate) fn pipeline_layout(
    device: &wgpu::Device,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::PipelineLayout {
    let bind_group_layouts = &Vec::from_iter(groups.iter().copied().map(Some));
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts,
        ..Default::default()
    })
}

/// Binds resources in order.
pub(crate) fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries = &Vec::from_iter((0..).zip(resources).map(entry));
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
