use sixfold_core::Eye;
use sixfold_render::{Gpu, Options, Renderer};
use sixfold_scene::Scene;

use super::*;
use crate::vulkan::{Opened, open_device};

/// An image such as a runtime lends. Its texels are never read, and it is never freed.
fn density_image(device: &wgpu::Device, queue: &wgpu::Queue) -> vk::Image {
    let info = vk::ImageCreateInfo::default()
        .image_type(vk::ImageType::TYPE_2D)
        .format(FORMAT)
        .extent(vk::Extent3D { width: 16, height: 16, depth: 1 })
        .mip_levels(1)
        .array_layers(2)
        .samples(vk::SampleCountFlags::TYPE_1)
        .usage(vk::ImageUsageFlags::FRAGMENT_DENSITY_MAP_EXT);
    let mut encoder = device.create_command_encoder(&Default::default());
    // SAFETY: the device is alive and has the extension, and the memory is of the size and type that the image asks for.
    unsafe {
        let device = device.as_hal::<Vulkan>().unwrap().raw_device().clone();
        let image = device.create_image(&info, None).unwrap();
        let needs = device.get_image_memory_requirements(image);
        let memory = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index(needs.memory_type_bits.trailing_zeros());
        device.bind_image_memory(image, device.allocate_memory(&memory, None).unwrap(), 0).unwrap();
        let barrier = vk::ImageMemoryBarrier::default()
            .image(image)
            .new_layout(LAYOUT)
            .subresource_range(BOTH_EYES);
        encoder.as_hal_mut::<Vulkan, _, _>(|raw| {
            let (commands, all) = (raw.unwrap().raw_handle(), vk::PipelineStageFlags::ALL_COMMANDS);
            device.cmd_pipeline_barrier(
                commands,
                all,
                all,
                Default::default(),
                &[],
                &[],
                &[barrier],
            );
        });
        queue.submit([encoder.finish()]);
        image
    }
}

#[test]
#[ignore = "needs a driver with density maps: just test-arm64"]
fn a_tiled_gpu_takes_a_map_in_the_pass_for_both_eyes_and_in_no_other() {
    let Gpu { instance, adapter, .. } = Gpu::new().unwrap();
    // SAFETY: the device is created on this adapter, as it is asked for.
    let opened = unsafe {
        open_device(&adapter, &Gpu::needs(&adapter), true, |info| {
            let adapter = adapter.as_hal::<Vulkan>().unwrap();
            let instance = adapter.shared_instance().raw_instance();
            Ok(instance.create_device(adapter.raw_physical_device(), info, None).unwrap().handle())
        })
    };
    let Opened { device, queue, has_maps, .. } = opened.unwrap();
    assert!(has_maps, "{} has no density maps", adapter.get_info().name);
    // SAFETY: the image is such a map, and outlives it.
    let map = unsafe { Map::new(&device, density_image(&device, &queue)) }.unwrap();
    map.select();

    let gpu = Gpu::adopt(instance, adapter, device, queue);
    let mut options = Options::default();
    options.quality = sixfold_scene::Quality::Medium;
    let mut renderer = Renderer::new(&gpu, options);
    let mut mapped_after = |eyes: &[Eye]| {
        renderer.draw(&Scene::default(), eyes, &gpu.canvas([256, 256], eyes.len() as u32)).unwrap();
        devices()[&map.device.handle()].mapped.len()
    };
    assert_eq!(mapped_after(&[Eye::default()]), 0);
    assert_ne!(mapped_after(&[Eye::default(); 2]), 0);
    // A driver with no GPU never finishes its work, and dropping these would wait for that.
    std::mem::forget((renderer, map));
}
