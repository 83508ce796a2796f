//! What only a headset asks of the renderer: depth, hidden corners, and no waiting.

use sixfold_core::{Eye, Heading, Vec2, Vec3};
use sixfold_render::{Options, Picture, Renderer};
use sixfold_scene::{Aperture, Portal, Scene};
use wgpu::{TextureFormat, TextureUsages};

use crate::drawables::sampler;
use crate::stage::*;

const SIDE: u32 = 64;

fn depth_target() -> wgpu::Texture {
    GPU.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 2 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: TextureFormat::Depth32Float,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        view_formats: &[],
    })
}

/// How far away each pixel of each eye is said to be, in metres.
fn distances(renderer: &mut Renderer, scene: &Scene, eyes: &[Eye; 2]) -> Vec<f32> {
    let depth = depth_target();
    renderer.draw_with_depth(scene, eyes, &GPU.canvas([SIDE; 2], 2), Some(&depth)).unwrap();
    let buffer = GPU.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(SIDE * SIDE * 8),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let (bytes_per_row, rows_per_image) = (Some(SIDE * 4), Some(SIDE));
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image };
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(depth.as_image_copy(), to, depth.size());
    GPU.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let bytes = buffer.get_mapped_range(..).unwrap();
    bytes.as_chunks().0.iter().map(|depth| Renderer::NEAR / f32::from_ne_bytes(*depth)).collect()
}

#[test]
fn depth_is_each_eyes_own_and_what_is_seen_through_a_portal_is_far() {
    let mut scene = scene_of(plain(BLUE));
    scene.here.layer.solids.push(lamp([0.0, 0.0, -1.1], 0.2, RED));
    let aperture = Aperture { centre: Vec3::NEG_Z * 2.0, heading: Heading::NORTH, radius: 1.3 };
    let eyes = [eye([0.0; 3], 0.0, 0.0), eye([0.0, 0.0, 0.5], 0.0, 0.0)];
    for portal in [None, Some(Portal::new(aperture, plain(GREEN)))] {
        scene.portal = portal;
        let found = with_renderer(|renderer| distances(renderer, &scene, &eyes));
        let at = |eye: u32, x: u32| found[((eye * SIDE + SIDE / 2) * SIDE + x) as usize];
        let lamp = [at(0, SIDE / 2), at(1, SIDE / 2)];
        assert!((lamp[0] - 1.0).abs() < 0.02 && (lamp[1] - 1.5).abs() < 0.02, "{lamp:?}");
        assert_eq!([at(0, 22), at(1, 22), at(0, 1)], [f32::INFINITY; 3]);
    }
}

#[test]
fn what_a_lens_hides_is_left_black_in_that_eye_alone() {
    let mut scene = scene_of(plain(BLUE));
    let aperture = Aperture { centre: Vec3::NEG_Z * 0.2, heading: Heading::NORTH, radius: 1.3 };
    let corner = |x: f32| vec![Vec2::new(x, 1.0), Vec2::new(x, 0.0), Vec2::Y];
    let open = Some(Portal::new(aperture, plain(GREEN)));
    for (portal, seen) in [(None, [0, 0, 255]), (open, [0, 255, 0])] {
        scene.portal = portal;
        let picture = with_renderer(|renderer| {
            renderer.hide([corner(-1.0), corner(1.0)]);
            let picture = renderer.photograph(&scene, &both(eye([0.0; 3], 0.0, 0.0)), [SIDE; 2]);
            renderer.hide(Default::default());
            picture.unwrap()
        });
        let top = [4, SIDE - 4, SIDE + 4, 2 * SIDE - 4].map(|x| picture.pixel(x, 4));
        assert_eq!(top, [[0; 3], seen, seen, [0; 3]]);
        assert_eq!(picture.pixel(4, SIDE - 4), seen);
    }
}

#[test]
fn a_prepared_renderer_makes_nothing_in_a_frame_and_draws_the_same() {
    let mut options = Options::default();
    options.multisample = false;
    let (mut renderer, eyes) =
        (Renderer::new(&GPU, options), both(eye([0.0, 1.6, 0.5], 0.0, -15.0)));
    let (canvas, depth) = (GPU.canvas([SIDE; 2], 2), depth_target());
    renderer.prepare([SIDE, SIDE, 2], canvas.format(), Some(depth.format())).unwrap();
    let stats = renderer.draw_with_depth(&sampler(), &eyes, &canvas, Some(&depth)).unwrap();
    assert!(!stats.unprepared);
    let prepared = Picture::read(&GPU, &canvas).unwrap();
    let stats = renderer.draw(&sampler(), &eyes, &canvas).unwrap();
    assert!(stats.unprepared, "it was prepared for depth");
    assert_eq!(prepared.difference(&Picture::read(&GPU, &canvas).unwrap(), 0), 0.0);
}
