//! Has the runtime create the Vulkan instance and device, with what wgpu needs, and hands both to
//! wgpu, which destroys them when the last handle to them is dropped.

use std::fmt::Display;

use ash::vk::{self, Handle};
use openxr as xr;
use wgpu::hal::{self, api::Vulkan};

use crate::error::Doing;
use crate::{Error, Runtime, density};

/// The device that a headset's frames must be drawn with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Graphics {
    /// It can also make a window's surface.
    pub instance: wgpu::Instance,
    /// The GPU that the headset is attached to.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// The queue, which the runtime shares: submit only from the thread that has the headset.
    pub queue: wgpu::Queue,
}

fn unusable(cause: impl Display) -> Error {
    Error::Unsupported(format!("Vulkan can't be used for the headset: {cause}"))
}

/// Also returns whether the device takes density maps, which it does if it `wants_maps` and can.
pub(crate) fn open(
    runtime: &Runtime,
    wants_maps: bool,
    needs: impl FnOnce(&wgpu::Adapter) -> wgpu::DeviceDescriptor<'static>,
) -> Result<(Graphics, xr::vulkan::SessionCreateInfo, bool), Error> {
    // SAFETY: the system's Vulkan loader behaves as the specification says.
    let entry = unsafe { ash::Entry::load() }.map_err(unusable)?;
    // SAFETY: the two crates each declare the same C function, with their own names for its types.
    let lookup = unsafe {
        std::mem::transmute::<vk::PFN_vkGetInstanceProcAddr, xr::sys::platform::VkGetInstanceProcAddr>(
            entry.static_fn().get_instance_proc_addr,
        )
    };
    let hal_instance = create_instance(runtime, entry, lookup)?;
    let instance_handle = hal_instance.shared_instance().raw_instance().handle().as_raw() as _;
    // SAFETY: the instance is alive, and this runtime created it.
    let physical_handle =
        unsafe { runtime.instance.vulkan_graphics_device(runtime.system, instance_handle) }
            .doing("name the headset's GPU")?;
    let physical = vk::PhysicalDevice::from_raw(physical_handle as _);
    let exposed =
        hal_instance.expose_adapter(physical).ok_or_else(|| unusable("its GPU is too old"))?;
    // SAFETY: the instance is valid and unshared, and it exposed this adapter.
    let (instance, adapter) = unsafe {
        let instance = wgpu::Instance::from_hal::<Vulkan>(hal_instance);
        let adapter = instance.create_adapter_from_hal(exposed);
        (instance, adapter)
    };

    let create = |info: &vk::DeviceCreateInfo<'_>| {
        let info = std::ptr::from_ref(info).cast();
        // SAFETY: `info` and all it points to outlive the call, and the runtime chose this GPU.
        unsafe {
            runtime.instance.create_vulkan_device(runtime.system, lookup, physical_handle, info)
        }
        .doing("create a Vulkan device")?
        .map(|handle| vk::Device::from_raw(handle as _))
        .map_err(|code| unusable(vk::Result::from_raw(code)))
    };
    // SAFETY: the runtime creates a device on this adapter as it is told, and leaves it to us.
    let Opened { device, queue, handle, family, has_maps } =
        unsafe { open_device(&adapter, &needs(&adapter), wants_maps, create) }?;
    let binding = xr::vulkan::SessionCreateInfo {
        instance: instance_handle,
        physical_device: physical_handle,
        device: handle.as_raw() as _,
        queue_family_index: family,
        queue_index: 0,
    };
    Ok((Graphics { instance, adapter, device, queue }, binding, has_maps))
}

pub(crate) struct Opened {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    handle: vk::Device,
    family: u32,
    pub(crate) has_maps: bool,
}

/// # Safety
///
/// `create` must create a device on this adapter with all that it is asked for, which nothing else will destroy.
pub(crate) unsafe fn open_device(
    adapter: &wgpu::Adapter,
    wanted: &wgpu::DeviceDescriptor<'_>,
    wants_maps: bool,
    create: impl FnOnce(&vk::DeviceCreateInfo<'_>) -> Result<vk::Device, Error>,
) -> Result<Opened, Error> {
    let features = wanted.required_features;
    if !adapter.features().contains(features) {
        return Err(unusable(format!("its GPU lacks {}", features - adapter.features())));
    }
    // SAFETY: the adapter is only read, and outlives this guard.
    let hal_adapter =
        unsafe { adapter.as_hal::<Vulkan>() }.ok_or_else(|| unusable("no adapter"))?;
    let (instance, physical) =
        (hal_adapter.shared_instance().raw_instance(), hal_adapter.raw_physical_device());
    // SAFETY: the physical device belongs to this instance.
    let families = unsafe { instance.get_physical_device_queue_family_properties(physical) };
    let draws =
        |family: &vk::QueueFamilyProperties| family.queue_flags.contains(vk::QueueFlags::GRAPHICS);
    let family =
        families.iter().position(draws).ok_or_else(|| unusable("its GPU can't draw"))? as u32;
    let has_maps = wants_maps && density::is_offered(&hal_adapter);
    let mut extensions = hal_adapter.required_device_extensions(features);
    extensions.extend(has_maps.then_some(density::EXTENSION));
    let names = Vec::from_iter(extensions.iter().map(|name| name.as_ptr()));
    let queues =
        [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
    let mut enabled = hal_adapter.physical_device_features(&extensions, features);
    let info =
        vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names);
    let (info, mut of_maps) = (enabled.add_to_device_create(info), density::features());
    let handle = create(&if has_maps { info.push_next(&mut of_maps) } else { info })?;
    // SAFETY: the device was just created from this adapter with exactly these extensions, features
    // and queue, and nothing else will destroy it.
    let (device, queue) = unsafe {
        let raw = ash::Device::load(instance.fp_v1_0(), handle);
        let raw = if has_maps { density::interpose(&raw) } else { raw };
        let (limits, hints) = (&wanted.required_limits, &wanted.memory_hints);
        let opened = hal_adapter
            .device_from_raw(raw, None, &extensions, features, limits, hints, family, 0)
            .map_err(unusable)?;
        adapter.create_device_from_hal(opened, wanted).map_err(unusable)?
    };
    Ok(Opened { device, queue, handle, family, has_maps })
}

fn create_instance(
    runtime: &Runtime,
    entry: ash::Entry,
    lookup: xr::sys::platform::VkGetInstanceProcAddr,
) -> Result<hal::vulkan::Instance, Error> {
    let least = (runtime.instance.graphics_requirements::<xr::Vulkan>(runtime.system))
        .doing("say which Vulkan it needs")?
        .min_api_version_supported;
    let least = vk::make_api_version(0, least.major().into(), least.minor().into(), 0);
    // SAFETY: the call has no preconditions.
    let version = unsafe { entry.try_enumerate_instance_version() }.map_err(unusable)?.unwrap_or(0);
    // Multiview needs 1.1.
    if version < least.max(vk::API_VERSION_1_1) {
        return Err(unusable("its version is too old"));
    }
    let flags = wgpu::InstanceFlags::empty();
    let extensions =
        hal::vulkan::Instance::desired_extensions(&entry, version, flags).map_err(unusable)?;
    let names = Vec::from_iter(extensions.iter().map(|name| name.as_ptr()));
    // wgpu uses all that the GPU has, up to 1.3. That may be more than the system's loader has, as on Android 12,
    // and is allowed only if it is asked for here.
    let newest = vk::API_VERSION_1_3.max(least);
    let application =
        vk::ApplicationInfo::default().application_name(c"Sixfold").api_version(newest);
    let info = vk::InstanceCreateInfo::default()
        .application_info(&application)
        .enabled_extension_names(&names);
    // SAFETY: `info` and all it points to outlive the call.
    let handle = unsafe {
        runtime.instance.create_vulkan_instance(runtime.system, lookup, (&raw const info).cast())
    }
    .doing("create a Vulkan instance")?
    .map_err(|code| unusable(vk::Result::from_raw(code)))?;
    // SAFETY: the instance was just created from this entry with this version and these extensions,
    // and nothing else will destroy it.
    unsafe {
        let raw = ash::Instance::load(entry.static_fn(), vk::Instance::from_raw(handle as _));
        let budget = Default::default();
        hal::vulkan::Instance::from_raw(
            entry,
            raw,
            version.min(newest),
            0,
            None,
            extensions,
            flags,
            budget,
            false,
            None,
        )
    }
    .map_err(unusable)
}
