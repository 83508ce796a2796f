//! A Vulkan layer that offers density maps, which a software driver lacks. It takes the runtime's made-up maps out of each
//! call again, and notes what it has seen.
//!
//! The loader calls each function as the specification says, and the next layer is called likewise. That is why each is sound.

#![expect(unsafe_code, reason = "a layer is a C interface")]

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use ash::vk::{self, Handle};

use crate::Note;
use crate::foveation::{ACQUIRED, FIRST_MAP};

/// For each framebuffer that has had a map: the image that was acquired, and the one whose map it was.
static PAIRS: Mutex<BTreeSet<(u32, u64)>> = Mutex::new(BTreeSet::new());
static MAPPED_PASSES: Mutex<Vec<vk::RenderPass>> = Mutex::new(Vec::new());
static NEXT_INSTANCE: OnceLock<ash::Instance> = OnceLock::new();
static NEXT_DEVICE: OnceLock<ash::Device> = OnceLock::new();
static NEXT_LOOKUP: OnceLock<vk::PFN_vkGetInstanceProcAddr> = OnceLock::new();
static NEXT_DEVICE_LOOKUP: OnceLock<vk::PFN_vkGetDeviceProcAddr> = OnceLock::new();

/// The Vulkan loader's list of the layers below this one.
#[repr(C)]
struct Link {
    next: *mut Link,
    lookup: vk::PFN_vkGetInstanceProcAddr,
    /// Only in a device's list.
    device_lookup: vk::PFN_vkGetDeviceProcAddr,
}

/// What the loader chains to the structure that an instance or a device is created from.
#[repr(C)]
struct FromLoader {
    base: vk::BaseOutStructure<'static>,
    /// 0 for the list.
    purpose: u32,
    link: *mut Link,
}

/// The structures of a type in a chain.
unsafe fn chained<T>(
    first: *const c_void,
    kind: vk::StructureType,
) -> impl Iterator<Item = *mut T> {
    let first = first.cast_mut().cast::<vk::BaseOutStructure<'_>>();
    // SAFETY: every structure in a chain begins so.
    unsafe {
        let all = std::iter::successors(first.as_mut(), |it| it.p_next.as_mut());
        all.filter(move |it| it.s_type == kind).map(|it| std::ptr::from_mut(it).cast())
    }
}

/// Takes this layer's link off the list.
unsafe fn take_link(first: *const c_void, kind: vk::StructureType) -> *mut Link {
    // SAFETY: see the top of this file.
    unsafe {
        let list = chained::<FromLoader>(first, kind)
            .find(|it| (**it).purpose == 0)
            .expect("the loader has a list");
        let link = (*list).link;
        (*list).link = (*link).next;
        link
    }
}

/// Declares the layer's calls.
macro_rules! layer {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {
        fn of_layer(name: &CStr) -> vk::PFN_vkVoidFunction {
            $(if name.to_str() == Ok(concat!("vk", stringify!($name))) {
                unsafe extern "system" fn ours($($argument: $type),*) $(-> $result)? {
                    // SAFETY: see the top of this file.
                    unsafe { $body }
                }
                // SAFETY: a function is called only with its own type.
                return unsafe { transmute::<*const (), vk::PFN_vkVoidFunction>(ours as _) };
            })*
            None
        }
    };
}

#[unsafe(no_mangle)]
unsafe extern "system" fn meddler_look_up(
    instance: vk::Instance,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    // SAFETY: see the top of this file.
    unsafe { of_layer(CStr::from_ptr(name)).or_else(|| NEXT_LOOKUP.get()?(instance, name)) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn meddler_look_up_for_device(
    device: vk::Device,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    // SAFETY: see the top of this file.
    unsafe { of_layer(CStr::from_ptr(name)).or_else(|| NEXT_DEVICE_LOOKUP.get()?(device, name)) }
}

type Allocator<'a> = *const vk::AllocationCallbacks<'a>;
type Features<'a> = vk::PhysicalDeviceFragmentDensityMapFeaturesEXT<'a>;
const FEATURES: vk::StructureType =
    vk::StructureType::PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT;

layer! {
    fn GetInstanceProcAddr(instance: vk::Instance, name: *const c_char) -> vk::PFN_vkVoidFunction {
        meddler_look_up(instance, name)
    }

    fn GetDeviceProcAddr(device: vk::Device, name: *const c_char) -> vk::PFN_vkVoidFunction {
        meddler_look_up_for_device(device, name)
    }

    fn CreateInstance(info: *const vk::InstanceCreateInfo<'_>, allocator: Allocator<'_>, made: *mut vk::Instance) -> vk::Result {
        let link = take_link((*info).p_next, vk::StructureType::LOADER_INSTANCE_CREATE_INFO);
        let get_instance_proc_addr = *NEXT_LOOKUP.get_or_init(|| (*link).lookup);
        let create = get_instance_proc_addr(vk::Instance::null(), c"vkCreateInstance".as_ptr());
        let result = transmute::<vk::PFN_vkVoidFunction, vk::PFN_vkCreateInstance>(create)(info, allocator, made);
        NEXT_INSTANCE.get_or_init(|| ash::Instance::load(&ash::StaticFn { get_instance_proc_addr }, *made));
        result
    }

    fn EnumerateDeviceExtensionProperties(gpu: vk::PhysicalDevice, _layer: *const c_char, count: *mut u32, list: *mut vk::ExtensionProperties) -> vk::Result {
        let mut all = NEXT_INSTANCE.wait().enumerate_device_extension_properties(gpu).unwrap_or_default();
        all.extend(vk::ExtensionProperties::default().spec_version(2).extension_name(ash::ext::fragment_density_map::NAME));
        if !list.is_null() {
            all.truncate(*count as usize);
            list.copy_from(all.as_ptr(), all.len());
        }
        *count = all.len() as u32;
        vk::Result::SUCCESS
    }

    // wgpu enables the extension of this name, so the loader calls no other.
    fn GetPhysicalDeviceFeatures2KHR(gpu: vk::PhysicalDevice, features: *mut vk::PhysicalDeviceFeatures2<'_>) {
        NEXT_INSTANCE.wait().get_physical_device_features2(gpu, &mut *features);
        for offered in chained::<Features<'_>>((*features).p_next, FEATURES) {
            *offered = (*offered).fragment_density_map(true).fragment_density_map_non_subsampled_images(true);
        }
    }

    fn CreateDevice(gpu: vk::PhysicalDevice, info: *const vk::DeviceCreateInfo<'_>, allocator: Allocator<'_>, made: *mut vk::Device) -> vk::Result {
        let link = take_link((*info).p_next, vk::StructureType::LOADER_DEVICE_CREATE_INFO);
        let look_up = *NEXT_DEVICE_LOOKUP.get_or_init(|| (*link).device_lookup);
        for asked in chained::<Features<'_>>((*info).p_next, FEATURES) {
            *asked = (*asked).fragment_density_map(false).fragment_density_map_non_subsampled_images(false);
        }
        let result = (NEXT_INSTANCE.wait().fp_v1_0().create_device)(gpu, info, allocator, made);
        let load = |name: &CStr| transmute::<vk::PFN_vkVoidFunction, *const c_void>(look_up(*made, name.as_ptr()));
        NEXT_DEVICE.get_or_init(|| ash::Device::load_with(load, *made));
        result
    }

    fn CreateImageView(device: vk::Device, info: *const vk::ImageViewCreateInfo<'_>, allocator: Allocator<'_>, made: *mut vk::ImageView) -> vk::Result {
        if (*info).image.as_raw() >> 8 != FIRST_MAP >> 8 {
            return (NEXT_DEVICE.wait().fp_v1_0().create_image_view)(device, info, allocator, made);
        }
        *made = vk::ImageView::from_raw((*info).image.as_raw());
        vk::Result::SUCCESS
    }

    fn DestroyImageView(device: vk::Device, view: vk::ImageView, allocator: Allocator<'_>) {
        if view.as_raw() >> 8 != FIRST_MAP >> 8 {
            (NEXT_DEVICE.wait().fp_v1_0().destroy_image_view)(device, view, allocator);
        }
    }

    fn CreateRenderPass(device: vk::Device, info: *const vk::RenderPassCreateInfo<'_>, allocator: Allocator<'_>, made: *mut vk::RenderPass) -> vk::Result {
        let (mut info, kind) = (*info, vk::StructureType::RENDER_PASS_FRAGMENT_DENSITY_MAP_CREATE_INFO_EXT);
        let usage = chained::<vk::RenderPassFragmentDensityMapCreateInfoEXT<'_>>(info.p_next, kind).next();
        if let Some(usage) = usage {
            (info.p_next, info.attachment_count) = ((*usage).p_next, (*usage).fragment_density_map_attachment.attachment);
        }
        let result = (NEXT_DEVICE.wait().fp_v1_0().create_render_pass)(device, &raw const info, allocator, made);
        MAPPED_PASSES.lock().expect("nothing panics with it").extend(usage.map(|_| *made));
        result
    }

    fn CreateFramebuffer(device: vk::Device, info: *const vk::FramebufferCreateInfo<'_>, allocator: Allocator<'_>, made: *mut vk::Framebuffer) -> vk::Result {
        let mut info = *info;
        if MAPPED_PASSES.lock().expect("nothing panics with it").contains(&info.render_pass) {
            info.attachment_count -= 1;
            let map = (*info.p_attachments.add(info.attachment_count as usize)).as_raw();
            let mut pairs = PAIRS.lock().expect("nothing panics with it");
            pairs.insert((ACQUIRED.load(Relaxed), map.wrapping_sub(FIRST_MAP)));
            Note::Maps.write(format!("{pairs:?}"));
        }
        (NEXT_DEVICE.wait().fp_v1_0().create_framebuffer)(device, &raw const info, allocator, made)
    }
}
