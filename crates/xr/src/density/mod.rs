//! Fragment density maps, which tell a tiled GPU where it may shade less than every pixel.
//!
//! A map is an attachment of a render pass, and wgpu has no way to ask for one. But wgpu calls Vulkan through a
//! table of functions that we give it. Two entries of that table are ours: they add the selected [`Map`] to
//! each multiview pass and to its framebuffers, and then call the driver.
//!
//! Pipelines are compiled for a pass, and wgpu keeps its passes for as long as the device. So the first map must
//! be selected before any multiview pipeline is made, and from then on there must always be one.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ffi::CStr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ash::vk;
use wgpu::hal::api::Vulkan;

pub(crate) const EXTENSION: &CStr = ash::ext::fragment_density_map::NAME;
/// The one format that every GPU with the extension takes, and the one that runtimes use.
const FORMAT: vk::Format = vk::Format::R8G8_UNORM;
const LAYOUT: vk::ImageLayout = vk::ImageLayout::FRAGMENT_DENSITY_MAP_OPTIMAL_EXT;
const BOTH_EYES: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 2,
};

/// A function in the table is given only the device's handle, so this is how it finds the rest.
static DEVICES: Mutex<BTreeMap<vk::Device, Interposed>> = Mutex::new(BTreeMap::new());

struct Interposed {
    drivers_render_pass: vk::PFN_vkCreateRenderPass,
    drivers_framebuffer: vk::PFN_vkCreateFramebuffer,
    selected: Option<vk::ImageView>,
    /// The passes that have been given an attachment for a map.
    mapped: Vec<vk::RenderPass>,
}

fn devices() -> MutexGuard<'static, BTreeMap<vk::Device, Interposed>> {
    DEVICES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the device must be created with. wgpu's attachments are ordinary images, not subsampled ones.
pub(crate) fn features() -> vk::PhysicalDeviceFragmentDensityMapFeaturesEXT<'static> {
    vk::PhysicalDeviceFragmentDensityMapFeaturesEXT::default()
        .fragment_density_map(true)
        .fragment_density_map_non_subsampled_images(true)
}

/// Whether a GPU has the extension and those features.
pub(crate) fn is_offered(adapter: &wgpu::hal::vulkan::Adapter) -> bool {
    let mut offered = vk::PhysicalDeviceFragmentDensityMapFeaturesEXT::default();
    if adapter.physical_device_capabilities().supports_extension(EXTENSION) {
        let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut offered);
        let instance = adapter.shared_instance().raw_instance();
        // SAFETY: the GPU is this instance's, which has Vulkan 1.1, and it knows the chained structure.
        unsafe { instance.get_physical_device_features2(adapter.raw_physical_device(), &mut all) };
    }
    offered.fragment_density_map == vk::TRUE
        && offered.fragment_density_map_non_subsampled_images == vk::TRUE
}

/// The same device, with our two functions in its table.
pub(crate) fn interpose(device: &ash::Device) -> ash::Device {
    let mut table = device.fp_v1_0().clone();
    let interposed = Interposed {
        drivers_render_pass: std::mem::replace(&mut table.create_render_pass, create_render_pass),
        drivers_framebuffer: std::mem::replace(&mut table.create_framebuffer, create_framebuffer),
        selected: None,
        mapped: Vec::new(),
    };
    devices().insert(device.handle(), interposed);
    let later = (device.fp_v1_1().clone(), device.fp_v1_2().clone(), device.fp_v1_3().clone());
    ash::Device::from_parts_1_3(device.handle(), table, later.0, later.1, later.2)
}

/// A view of a density map. Drop it only once the GPU has finished all that was drawn with it.
pub(crate) struct Map {
    device: ash::Device,
    view: vk::ImageView,
    _keeps_device: wgpu::Device,
}

impl Map {
    /// # Safety
    ///
    /// The image must be a density map of this device, with a layer for each eye, in the format and the
    /// layout above. It must outlive the result.
    pub(crate) unsafe fn new(device: &wgpu::Device, image: vk::Image) -> Result<Self, vk::Result> {
        let info = vk::ImageViewCreateInfo::default()
            .image(image)
            .view_type(vk::ImageViewType::TYPE_2D_ARRAY)
            .format(FORMAT)
            .subresource_range(BOTH_EYES);
        // SAFETY: the caller vouches for the image, and the result keeps the device alive.
        unsafe {
            let raw = device.as_hal::<Vulkan>().ok_or(vk::Result::ERROR_DEVICE_LOST)?;
            let raw = raw.raw_device().clone();
            let view = raw.create_image_view(&info, None)?;
            Ok(Self { device: raw, view, _keeps_device: device.clone() })
        }
    }

    /// Multiview passes that are encoded from now on use this map.
    pub(crate) fn select(&self) {
        devices().entry(self.device.handle()).and_modify(|it| it.selected = Some(self.view));
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        let unselect = |it: &mut Interposed| _ = it.selected.take_if(|view| *view == self.view);
        devices().entry(self.device.handle()).and_modify(unselect);
        // SAFETY: the view is ours, the GPU has finished with it, and no new framebuffer can get it.
        unsafe { self.device.destroy_image_view(self.view, None) };
    }
}

/// # Safety
///
/// As `vkCreateRenderPass`.
unsafe extern "system" fn create_render_pass(
    device: vk::Device,
    info: *const vk::RenderPassCreateInfo<'_>,
    allocator: *const vk::AllocationCallbacks<'_>,
    made: *mut vk::RenderPass,
) -> vk::Result {
    let mut devices = devices();
    let Some(device_state) = devices.get_mut(&device) else { return vk::Result::ERROR_UNKNOWN };
    // SAFETY: the caller vouches for its pointers. What is added to them lives until the driver returns.
    unsafe {
        let first = info.cast::<vk::BaseInStructure<'_>>().as_ref();
        let mut chain = std::iter::successors(first, |link| link.p_next.as_ref());
        let is_multiview =
            chain.any(|link| link.s_type == vk::StructureType::RENDER_PASS_MULTIVIEW_CREATE_INFO);
        if !is_multiview || device_state.selected.is_none() {
            return (device_state.drivers_render_pass)(device, info, allocator, made);
        }
        let map = vk::AttachmentDescription::default()
            .format(FORMAT)
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(vk::AttachmentLoadOp::LOAD)
            .store_op(vk::AttachmentStoreOp::DONT_CARE)
            .stencil_load_op(vk::AttachmentLoadOp::DONT_CARE)
            .stencil_store_op(vk::AttachmentStoreOp::DONT_CARE)
            .initial_layout(LAYOUT)
            .final_layout(LAYOUT);
        let count = (*info).attachment_count;
        let attachments = with_one_more((*info).p_attachments, count, map);
        let mut usage = vk::RenderPassFragmentDensityMapCreateInfoEXT::default()
            .fragment_density_map_attachment(vk::AttachmentReference {
                attachment: count,
                layout: LAYOUT,
            });
        let info = (*info).attachments(&attachments).push_next(&mut usage);
        let outcome = (device_state.drivers_render_pass)(device, &raw const info, allocator, made);
        device_state.mapped.extend((outcome == vk::Result::SUCCESS).then(|| *made));
        outcome
    }
}

/// # Safety
///
/// As `vkCreateFramebuffer`.
unsafe extern "system" fn create_framebuffer(
    device: vk::Device,
    info: *const vk::FramebufferCreateInfo<'_>,
    allocator: *const vk::AllocationCallbacks<'_>,
    made: *mut vk::Framebuffer,
) -> vk::Result {
    let devices = devices();
    let Some(device_state) = devices.get(&device) else { return vk::Result::ERROR_UNKNOWN };
    // SAFETY: the caller vouches for its pointers, and a view stays selected only while it is alive.
    unsafe {
        if !device_state.mapped.contains(&(*info).render_pass) {
            return (device_state.drivers_framebuffer)(device, info, allocator, made);
        }
        let Some(map) = device_state.selected else { return vk::Result::ERROR_UNKNOWN };
        let attachments = with_one_more((*info).p_attachments, (*info).attachment_count, map);
        let info = (*info).attachments(&attachments);
        (device_state.drivers_framebuffer)(device, &raw const info, allocator, made)
    }
}

/// # Safety
///
/// The list must have `count` items.
unsafe fn with_one_more<T: Copy>(list: *const T, count: u32, last: T) -> Vec<T> {
    // SAFETY: the caller vouches for each of these.
    (0..count as usize).map(|index| unsafe { *list.add(index) }).chain([last]).collect()
}
