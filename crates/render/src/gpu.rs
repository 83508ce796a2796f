use std::sync::{Arc, OnceLock};

use bytemuck::Pod;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferDescriptor, BufferUsages, Features, TextureFormat, TextureUsages};

use crate::Error;

/// A Vulkan device that can draw scenes. Clones share it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gpu {
    /// Makes surfaces for windows.
    pub instance: wgpu::Instance,
    /// The hardware.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its one queue.
    pub queue: wgpu::Queue,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the fastest device, for pictures without a window.
    pub fn new() -> Result<Self, Error> {
        Self::open(Self::instance(), None)
    }

    /// An instance to make a window's surface with, before [`open`](Self::open).
    pub fn instance() -> wgpu::Instance {
        // Vulkan's validation layer is for whoever asks for it, as with WGPU_VALIDATION=1.
        let flags = wgpu::InstanceFlags::empty().with_env();
        let plain = wgpu::InstanceDescriptor::new_without_display_handle();
        wgpu::Instance::new(wgpu::InstanceDescriptor { flags, ..plain })
    }

    /// Opens the fastest device that can present to a surface.
    pub fn open(instance: wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, Error> {
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            pollster::block_on(instance.request_adapter(&wanted)).map_err(|_| Error::NoAdapter)?;
        let opened = pollster::block_on(adapter.request_device(&Self::needs(&adapter)));
        let name = adapter.get_info().name;
        let (device, queue) = opened.map_err(|it| Error::Device { name, cause: it.to_string() })?;
        Ok(Self::adopt(instance, adapter, device, queue))
    }

    /// What drawing asks of a device, for someone else who opens it.
    pub fn needs(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let welcome =
            Features::MULTIVIEW | Features::MULTISAMPLE_ARRAY | Features::DEPTH32FLOAT_STENCIL8;
        wgpu::DeviceDescriptor {
            label: Some("sixfold"),
            required_features: Features::CLIP_DISTANCES | (adapter.features() & welcome),
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }
    }

    /// Takes a device that was opened with [`needs`](Self::needs), as by an OpenXR runtime.
    pub fn adopt(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
    ) -> Self {
        // Left alone, wgpu panics, and the game would have no chance to save.
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        device.set_device_lost_callback(move |_, cause| {
            on_loss.get_or_init(|| cause);
        });
        Self { instance, adapter, device, queue, fault }
    }

    /// The first thing that went wrong on the device, if anything has.
    pub fn check(&self) -> Result<(), Error> {
        self.fault.get().map_or(Ok(()), |cause| Err(Error::Lost(cause.clone())))
    }

    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Whether it can draw both eyes in one pass.
    pub fn has_multiview(&self) -> bool {
        !self.confuses_layers()
            && self.device.features().contains(Features::MULTIVIEW | Features::MULTISAMPLE_ARRAY)
    }

    /// The software driver of Mesa 22, as in Debian 12, leaves parts of a second view undrawn, and
    /// resolves into the first layer whichever is asked for. That of Mesa 25 does neither.
    pub(crate) fn confuses_layers(&self) -> bool {
        let driver = self.adapter.get_info().driver_info;
        let major = |version: &str| version.split('.').next()?.parse::<u32>().ok();
        self.is_software() && driver.strip_prefix("Mesa ").and_then(major).is_some_and(|it| it < 25)
    }

    /// An sRGB texture with a layer for each eye, to draw into and to copy or sample from.
    pub fn canvas(&self, [width, height]: [u32; 2], eyes: u32) -> wgpu::Texture {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: eyes };
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        self.texture(size, TextureFormat::Rgba8UnormSrgb, 1, usage)
    }

    /// An empty buffer of that many bytes.
    pub(crate) fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        let plan = BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        self.device.create_buffer(&plan)
    }

    /// A buffer that is filled with these values.
    pub(crate) fn filled(&self, values: &[impl Pod], usage: BufferUsages) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(values);
        self.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    }

    /// A smooth sampler that stays sharp at a slant.
    pub(crate) fn sampler(&self, beyond_edges: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: beyond_edges,
            address_mode_v: beyond_edges,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: if self.is_software() { 1 } else { 8 },
            ..Default::default()
        })
    }

    /// A texture to sample, from its texels and then those of each smaller copy, down to one.
    pub(crate) fn image(
        &self,
        [width, height]: [u32; 2],
        format: TextureFormat,
        texels: &[u8],
    ) -> wgpu::Texture {
        let descriptor = wgpu::TextureDescriptor {
            label: Some("image"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: width.max(height).ilog2() + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        self.device.create_texture_with_data(&self.queue, &descriptor, Default::default(), texels)
    }

    /// A texture to draw into, with these other uses.
    pub(crate) fn texture(
        &self,
        size: wgpu::Extent3d,
        format: TextureFormat,
        sample_count: u32,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("target"),
            size,
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        })
    }
}

/// A view of one layer of a texture, or of all as an array.
pub(crate) fn view(texture: &wgpu::Texture, layer: Option<u32>) -> wgpu::TextureView {
    use wgpu::TextureViewDimension::{D2, D2Array};
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(if layer.is_some() { D2 } else { D2Array }),
        base_array_layer: layer.unwrap_or(0),
        array_layer_count: layer.map(|_| 1),
        ..Default::default()
    })
}
