//! The runtime's images, lent to wgpu as textures with a layer for each eye.

use std::ptr::null;

use ash::vk::{self, Handle};
use openxr::{self as xr, sys};
use sixfold_core::Foveation;
use wgpu::hal::{self, api::Vulkan};
use wgpu::{TextureFormat, TextureUsages, TextureUses};

use crate::density::Map;
use crate::error::{Doing, checked};
use crate::{Error, foveation};

/// A frame waits this long for an image, and then goes without.
const PATIENCE_NANOS: i64 = 100_000_000;

/// A format as Vulkan and wgpu name it.
pub(crate) type Format = (vk::Format, TextureFormat);

pub(crate) struct Swapchain {
    device: wgpu::Device,
    textures: Vec<wgpu::Texture>,
    /// One for each texture, if they are foveated. They are dropped before the handle.
    maps: Vec<Map>,
    handle: xr::Swapchain<xr::Vulkan>,
    size: [u32; 2],
    pub(crate) format: TextureFormat,
    turn: Turn,
}

/// How far the next image has got. One that is late stays ours, and is waited for again.
#[derive(Clone, Copy)]
enum Turn {
    Released,
    Acquired(usize),
    Writable(usize),
}

impl Swapchain {
    pub(crate) fn new(
        session: &xr::Session<xr::Vulkan>,
        device: &wgpu::Device,
        (raw_format, format): Format,
        [width, height]: [u32; 2],
        foveation: Option<Foveation>,
    ) -> Result<Self, Error> {
        let with_maps = foveation::request();
        let info = sys::SwapchainCreateInfo {
            ty: sys::SwapchainCreateInfo::TYPE,
            next: foveation.map_or(null(), |_| (&raw const with_maps).cast()),
            create_flags: xr::SwapchainCreateFlags::EMPTY,
            usage_flags: match format.has_depth_aspect() {
                true => xr::SwapchainUsageFlags::DEPTH_STENCIL_ATTACHMENT,
                false => xr::SwapchainUsageFlags::COLOR_ATTACHMENT,
            },
            format: raw_format.as_raw().into(),
            sample_count: 1,
            width,
            height,
            face_count: 1,
            array_size: 2,
            mip_count: 1,
        };
        // The `openxr` crate chains nothing to `info`, so this call is made directly.
        let (create, mut made) = (session.instance().fp().create_swapchain, Default::default());
        // SAFETY: the session is alive, `info` and its chain are whole, and only the result owns what is made.
        let handle = unsafe {
            checked(create(session.as_raw(), &raw const info, &raw mut made))
                .doing("create a swapchain")?;
            xr::Swapchain::from_raw(session.clone(), made)
        };
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 2 };
        let images = handle.enumerate_images().doing("lend its images")?;
        // SAFETY: these are the images of a swapchain made with this device, format and size, and
        // `drop` destroys the textures before the swapchain goes.
        let textures =
            images.into_iter().map(|image| unsafe { borrow(device, image, format, size) });
        let textures: Vec<_> = textures.collect::<Option<_>>().ok_or(Error::Lost)?;
        // SAFETY: the swapchain was asked for maps on this device, and they are dropped before it.
        let maps = foveation.map(|level| unsafe {
            foveation::maps(session, device, (&handle, textures.len()), level)
        });
        let maps = maps.transpose()?.unwrap_or_default();
        // Pipelines are compiled before the first image is drawn in, and need to know that there are maps.
        maps.first().into_iter().for_each(Map::select);
        let (device, size) = (device.clone(), [width, height]);
        Ok(Self { device, textures, maps, handle, size, format, turn: Turn::Released })
    }

    pub(crate) fn is_foveated(&self) -> bool {
        !self.maps.is_empty()
    }

    /// The image to draw in, or `None` if the runtime is still reading it. It must be left an
    /// attachment, and then released.
    pub(crate) fn next(&mut self) -> Result<Option<&wgpu::Texture>, Error> {
        if let Turn::Released = self.turn {
            self.turn =
                Turn::Acquired(self.handle.acquire_image().doing("acquire an image")? as usize);
        }
        if let Turn::Acquired(index) = self.turn {
            let (ty, next) = (sys::SwapchainImageWaitInfo::TYPE, null());
            let timeout = xr::Duration::from_nanos(PATIENCE_NANOS);
            let info = sys::SwapchainImageWaitInfo { ty, next, timeout };
            // The `openxr` crate takes a timeout for a success, so this call and the release are
            // made directly.
            let wait = self.handle.instance().fp().wait_swapchain_image;
            // SAFETY: the swapchain is alive and has an acquired image, and `info` is whole.
            let code = unsafe { wait(self.handle.as_raw(), &raw const info) };
            if checked(code).doing("free an image")? != sys::Result::TIMEOUT_EXPIRED {
                self.turn = Turn::Writable(index);
                self.maps.get(index).into_iter().for_each(Map::select);
            }
        }
        Ok(if let Turn::Writable(index) = self.turn { self.textures.get(index) } else { None })
    }

    /// Gives back the image that [`next`](Self::next) gave.
    pub(crate) fn release(&mut self) -> Result<(), Error> {
        self.turn = Turn::Released;
        let release = self.handle.instance().fp().release_swapchain_image;
        // SAFETY: the swapchain is alive, and the call may be given no structure.
        let code = unsafe { release(self.handle.as_raw(), null()) };
        checked(code).doing("take an image back").map(drop)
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
        let wait = wgpu::PollType::Wait { submission_index: None, timeout };
        if let Err(error) = self.device.poll(wait) {
            tracing::warn!("the GPU did not finish its last frame: {error}");
        }
    }
}

/// # Safety
///
/// The image must be an attachment of this device, format and size, and outlive all use of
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
        usage: match format.has_depth_aspect() {
            true => TextureUses::DEPTH_STENCIL_WRITE | TextureUses::DEPTH_STENCIL_READ,
            false => TextureUses::COLOR_TARGET,
        },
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
