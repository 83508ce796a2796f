//! The runtime's images, lent to wgpu as textures with a layer for each eye.

use ash::vk::{self, Handle};
use openxr as xr;
use wgpu::hal::{self, api::Vulkan};
use wgpu::{TextureFormat, TextureUsages, TextureUses};

use crate::error::Doing;
use crate::headset::STEREO;
use crate::{Error, Runtime};

/// A runtime that keeps an image for this long has hung.
const PATIENCE_NANOS: i64 = 3_000_000_000;

pub(crate) struct Swapchain {
    device: wgpu::Device,
    textures: Vec<wgpu::Texture>,
    handle: xr::Swapchain<xr::Vulkan>,
    pub(crate) size: [u32; 2],
}

impl Swapchain {
    pub(crate) fn new(
        runtime: &Runtime,
        session: &xr::Session<xr::Vulkan>,
        device: &wgpu::Device,
    ) -> Result<Self, Error> {
        let views = (runtime.instance.enumerate_view_configuration_views(runtime.system, STEREO))
            .doing("describe the eyes")?;
        let [width, height] = views.iter().fold([1, 1], |[width, height], view| {
            [
                view.recommended_image_rect_width.max(width),
                view.recommended_image_rect_height.max(height),
            ]
        });
        let offered = session.enumerate_swapchain_formats().doing("list its formats")?;
        let (raw_format, format) = choose_format(&offered)
            .ok_or_else(|| Error::Unsupported("the OpenXR runtime offers no sRGB format".into()))?;
        let handle = session
            .create_swapchain(&xr::SwapchainCreateInfo {
                create_flags: xr::SwapchainCreateFlags::EMPTY,
                usage_flags: xr::SwapchainUsageFlags::COLOR_ATTACHMENT,
                format: raw_format,
                sample_count: 1,
                width,
                height,
                face_count: 1,
                array_size: 2,
                mip_count: 1,
            })
            .doing("create a swapchain")?;
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 2 };
        let images = handle.enumerate_images().doing("lend its images")?;
        // SAFETY: these are the images of a swapchain made with this device, format and size, and
        // `drop` destroys the textures before the swapchain goes.
        let textures =
            images.into_iter().map(|image| unsafe { borrow(device, image, format, size) });
        let textures = textures.collect::<Option<_>>().ok_or(Error::Lost)?;
        Ok(Self { device: device.clone(), textures, handle, size: [width, height] })
    }

    /// Lends the next image, which `draw` must leave as a colour attachment.
    pub(crate) fn draw<T>(&mut self, draw: impl FnOnce(&wgpu::Texture) -> T) -> Result<T, Error> {
        let index = self.handle.acquire_image().doing("acquire an image")?;
        self.handle.wait_image(xr::Duration::from_nanos(PATIENCE_NANOS)).doing("free an image")?;
        let drawn = draw(&self.textures[index as usize]);
        self.handle.release_image().doing("take an image back")?;
        Ok(drawn)
    }

    /// The layer of one eye.
    pub(crate) fn image(&self, eye: u32) -> xr::SwapchainSubImage<'_, xr::Vulkan> {
        let extent = xr::Extent2Di { width: self.size[0] as i32, height: self.size[1] as i32 };
        xr::SwapchainSubImage::new()
            .swapchain(&self.handle)
            .image_array_index(eye)
            .image_rect(xr::Rect2Di { offset: Default::default(), extent })
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // Destroying reaches any clone that a caller kept, and waiting frees their views.
        self.textures.iter().for_each(wgpu::Texture::destroy);
        let timeout = Some(std::time::Duration::from_secs(2));
        if let Err(error) =
            self.device.poll(wgpu::PollType::Wait { submission_index: None, timeout })
        {
            tracing::warn!("the GPU did not finish its last frame: {error}");
        }
    }
}

/// # Safety
///
/// The image must be a colour attachment of this device, format and size, and outlive all use of
/// the texture.
unsafe fn borrow(
    device: &wgpu::Device,
    image: u64,
    format: TextureFormat,
    size: wgpu::Extent3d,
) -> Option<wgpu::Texture> {
    let (label, dimension) = (Some("headset"), wgpu::TextureDimension::D2);
    let raw = hal::TextureDescriptor {
        label,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage: TextureUses::COLOR_TARGET,
        memory_flags: hal::MemoryFlags::empty(),
        view_formats: Vec::new(),
    };
    let public = wgpu::TextureDescriptor {
        label,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    // SAFETY: the caller vouches for the image. A drop callback that does nothing, and external
    // memory, keep wgpu from freeing what the runtime owns.
    unsafe {
        let (image, memory) = (vk::Image::from_raw(image), hal::vulkan::TextureMemory::External);
        let texture =
            device.as_hal::<Vulkan>()?.texture_from_raw(image, &raw, Some(Box::new(|| ())), memory);
        Some(device.create_texture_from_hal::<Vulkan>(texture, &public, TextureUses::UNINITIALIZED))
    }
}

/// The runtime's favourite among its sRGB formats. It would take any other for linear light, in
/// too few bits.
fn choose_format(offered: &[u32]) -> Option<(u32, TextureFormat)> {
    offered.iter().find_map(|&raw| match vk::Format::from_raw(raw as i32) {
        vk::Format::R8G8B8A8_SRGB => Some((raw, TextureFormat::Rgba8UnormSrgb)),
        vk::Format::B8G8R8A8_SRGB => Some((raw, TextureFormat::Bgra8UnormSrgb)),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_srgb_format_that_is_offered_is_chosen() {
        let offered =
            [vk::Format::R16G16B16A16_UNORM, vk::Format::R8G8B8A8_UNORM, vk::Format::B8G8R8A8_SRGB]
                .map(|format| format.as_raw() as u32);
        assert_eq!(choose_format(&offered), Some((offered[2], TextureFormat::Bgra8UnormSrgb)));
        assert_eq!(choose_format(&offered[..2]), None);
    }
}
