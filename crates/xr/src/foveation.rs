//! The runtime's side of fixed foveation. It knows its lenses, so it paints the density maps, and lends one with
//! each image of the swapchain.

use std::ptr::null_mut;

use ash::vk::{self, Handle};
use openxr::{self as xr, sys};
use sixfold_core::Foveation;

use crate::Error;
use crate::density::Map;
use crate::error::{Doing, checked};

/// Asks for all the extensions that it takes, or for none.
pub(crate) fn ask_for(wanted: &mut xr::ExtensionSet, offered: &xr::ExtensionSet) {
    let has_all = offered.fb_foveation
        && offered.fb_foveation_configuration
        && offered.fb_foveation_vulkan
        && offered.fb_swapchain_update_state;
    (wanted.fb_foveation, wanted.fb_foveation_configuration) = (has_all, has_all);
    (wanted.fb_foveation_vulkan, wanted.fb_swapchain_update_state) = (has_all, has_all);
}

pub(crate) fn is_offered(instance: &xr::Instance) -> bool {
    instance.exts().fb_foveation_vulkan.is_some()
}

/// What a swapchain must be created with, to have maps.
pub(crate) fn request() -> sys::SwapchainCreateInfoFoveationFB {
    sys::SwapchainCreateInfoFoveationFB {
        ty: sys::SwapchainCreateInfoFoveationFB::TYPE,
        next: null_mut(),
        flags: sys::SwapchainCreateFoveationFlagsFB::FRAGMENT_DENSITY_MAP,
    }
}

/// Has the maps of a swapchain's `count` images painted, and borrows them.
///
/// # Safety
///
/// The swapchain must have been made with [`request`] on this device, and outlive the maps.
pub(crate) unsafe fn maps(
    session: &xr::Session<xr::Vulkan>,
    device: &wgpu::Device,
    (swapchain, count): (&xr::Swapchain<xr::Vulkan>, usize),
    level: Foveation,
) -> Result<Vec<Map>, Error> {
    const LENDING: &str = "lend its density maps";
    paint(session, swapchain, level).doing("foveate the picture")?;
    let ty = sys::SwapchainImageFoveationVulkanFB::TYPE;
    let blank = sys::SwapchainImageFoveationVulkanFB {
        ty,
        next: null_mut(),
        image: 0,
        width: 0,
        height: 0,
    };
    let mut maps = vec![blank; count];
    let mut images = Vec::from_iter(maps.iter_mut().map(|map| sys::SwapchainImageVulkanKHR {
        ty: sys::SwapchainImageVulkanKHR::TYPE,
        next: std::ptr::from_mut(map).cast(),
        image: 0,
    }));
    let (list, mut listed) = (session.instance().fp().enumerate_swapchain_images, 0);
    // SAFETY: there is room for `count` images, and each points to a structure of its own.
    let code = unsafe {
        list(swapchain.as_raw(), count as u32, &raw mut listed, images.as_mut_ptr().cast())
    };
    checked(code).doing(LENDING)?;
    let borrow = |map: sys::SwapchainImageFoveationVulkanFB| match map.image {
        0 => Err("it gave none".to_owned()),
        image => {
            // SAFETY: the runtime has made this map for the swapchain, which the caller vouches for.
            unsafe { Map::new(device, vk::Image::from_raw(image)) }.map_err(|it| it.to_string())
        }
    };
    let borrowed = maps.into_iter().map(borrow).collect::<Result<_, _>>();
    borrowed.map_err(|cause| Error::Failed { doing: LENDING, cause })
}

fn paint(
    session: &xr::Session<xr::Vulkan>,
    swapchain: &xr::Swapchain<xr::Vulkan>,
    level: Foveation,
) -> xr::Result<()> {
    let level = match level {
        Foveation::Low => xr::FoveationLevelFB::LOW,
        Foveation::Medium => xr::FoveationLevelFB::MEDIUM,
        Foveation::High => xr::FoveationLevelFB::HIGH,
        _ => xr::FoveationLevelFB::NONE,
    };
    let dynamic = xr::FoveationDynamicFB::DISABLED;
    let pattern = xr::FoveationLevelProfile { level, vertical_offset: 0.0, dynamic };
    // The swapchain keeps the pattern, so the profile need not outlive this.
    let profile = session.create_foveation_profile(Some(pattern))?;
    let state = sys::SwapchainStateFoveationFB {
        ty: sys::SwapchainStateFoveationFB::TYPE,
        next: null_mut(),
        flags: sys::SwapchainStateFoveationFlagsFB::EMPTY,
        profile: profile.as_raw(),
    };
    let calls = session.instance().exts().fb_swapchain_update_state;
    let update = calls.ok_or(sys::Result::ERROR_EXTENSION_NOT_PRESENT)?.update_swapchain;
    // SAFETY: the swapchain and the profile are alive, and `state` is whole.
    checked(unsafe { update(swapchain.as_raw(), (&raw const state).cast()) }).map(drop)
}
