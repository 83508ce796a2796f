//! The runtime's side of fixed foveation, which Monado lacks. The loader calls each function as the specification says,
//! which is why each is sound.

#![expect(unsafe_code, reason = "a runtime is a C interface")]

use std::ffi::{CStr, c_void};
use std::mem::transmute;
use std::sync::atomic::AtomicU32;

use openxr::sys::{self as xr, Handle};

use crate::Note;

pub(crate) const EXTENSIONS: [&CStr; 4] = [
    c"XR_FB_foveation",
    c"XR_FB_foveation_configuration",
    c"XR_FB_foveation_vulkan",
    c"XR_FB_swapchain_update_state",
];
/// The handle of the first image's map, and of its view. The others follow.
pub(crate) const FIRST_MAP: u64 = 0xf0fe_0000_0000_0000;

/// The index of the swapchain's image that was acquired last.
pub(crate) static ACQUIRED: AtomicU32 = AtomicU32::new(0);

/// The runtime's functions. A profile's handle is its level.
pub(crate) fn function(name: &CStr) -> Option<xr::pfn::VoidFunction> {
    unsafe extern "system" fn create(
        _: xr::Session,
        info: *const xr::FoveationProfileCreateInfoFB,
        made: *mut xr::FoveationProfileFB,
    ) -> xr::Result {
        // SAFETY: see the top of this file.
        unsafe {
            let level = (*(*info).next.cast::<xr::FoveationLevelProfileCreateInfoFB>()).level;
            *made = xr::FoveationProfileFB::from_raw(level.into_raw() as u64);
        }
        xr::Result::SUCCESS
    }
    unsafe extern "system" fn update(
        _: xr::Swapchain,
        state: *const xr::SwapchainStateFoveationFB,
    ) -> xr::Result {
        // SAFETY: likewise.
        let level = unsafe { (*state).profile.into_raw() };
        Note::Foveation.write(format!("{:?}", xr::FoveationLevelFB::from_raw(level as i32)));
        xr::Result::SUCCESS
    }
    extern "system" fn destroy(_: xr::FoveationProfileFB) -> xr::Result {
        xr::Result::SUCCESS
    }
    extern "system" fn refuse(_: xr::Swapchain, _: *mut c_void) -> xr::Result {
        xr::Result::ERROR_RUNTIME_FAILURE
    }
    let ours = match name.to_bytes() {
        b"xrCreateFoveationProfileFB" => create as *const (),
        b"xrUpdateSwapchainFB" => update as _,
        b"xrDestroyFoveationProfileFB" => destroy as _,
        b"xrGetSwapchainStateFB" => refuse as _,
        _ => return None,
    };
    // SAFETY: a function is called only with its own type.
    Some(unsafe { transmute::<*const (), xr::pfn::VoidFunction>(ours) })
}
