use sixfold_core::{Fov, Heading, Vec3};
use sixfold_render::{Blit, Options, Picture, Renderer};
use sixfold_scene::{Aperture, Colour, Portal};

use crate::drawables::sampler;
use crate::stage::*;

#[test]
fn half_the_light_reads_back_as_188_also_after_a_blit() {
    let mut scene = scene_of(plain(Colour::BLACK));
    scene.here.layer.solids.push(lamp([0.0, 0.0, -2.0], 1.0, Colour::linear(0.5, 0.5, 0.5)));
    let (canvas, window) = (GPU.canvas([32, 32], 2), GPU.canvas([48, 20], 1));
    with_renderer(|it| it.draw(&scene, &both(eye([0.0; 3], 0.0, 0.0)), &canvas).unwrap());
    Blit::new(&GPU, window.format()).copy(&canvas, &window);
    let [eyes, mirror] = [canvas, window].map(|it| Picture::read(&GPU, &it).unwrap());
    // The exact value is 187.52, which a software driver's quicker curve rounds down.
    let grey = if GPU.is_software() { 187..=188 } else { 188..=188 };
    let read = [eyes.pixel(16, 16), eyes.pixel(48, 16), mirror.pixel(24, 10)];
    assert!(read.as_flattened().iter().all(|part| grey.contains(part)), "{read:?}");
    assert_eq!(mirror.pixel(2, 10), [0; 3]);
}

#[test]
fn the_rig_carries_and_turns_the_eyes() {
    let mut scene = scene_of(field(3));
    let walked = eye([0.4, 1.6, 0.2], 45.0, -20.0);
    let picture = shoot(&scene, &[walked], 48);
    scene.rig = eye([0.4, 0.5, 0.2], 45.0, 0.0).pose;
    assert_eq!(shoot(&scene, &[eye([0.0, 1.1, 0.0], 0.0, -20.0)], 48).difference(&picture, 8), 0.0);
}

#[test]
fn a_thing_at_the_outer_edge_of_a_canted_eye_is_drawn_there() {
    let fov = Fov { left: -0.7, right: 1.0, up: 0.8, down: -0.8 };
    let mut eyes = [eye([-0.03, 0.0, 0.0], -20.0, 0.0), eye([0.03, 0.0, 0.0], 20.0, 0.0)];
    eyes[1].fov = fov;
    // 74 degrees to the right: 54 from that eye's own axis, and far outside the other's view.
    let at = Heading::new(74.0).unit() * 2.0;
    let mut scene = scene_of(plain(Colour::BLACK));
    scene.here.layer.solids.push(lamp([at.x + 0.03, 0.0, at.y], 0.08, GREEN));
    // tan 54° lies 92% of the way from tan -0.7 to tan 1.0.
    assert_eq!(shoot(&scene, &eyes, 100).pixel(192, 50), [0, 255, 0]);
}

#[test]
#[ignore = "needs multiview, which Debian 12's software driver lacks; `just test-headset` runs it"]
fn a_pass_for_each_eye_gives_the_picture_of_one_multiview_pass() {
    let mut scene = sampler();
    let aperture = Aperture { centre: Vec3::Y * 1.25, heading: Heading::new(90.0), radius: 1.3 };
    scene.portal = Some(Portal::new(aperture, field(3)));
    let (eyes, canvas) = (both(eye([0.0, 1.6, 0.5], 0.0, -15.0)), GPU.canvas([96, 96], 2));
    let mut options = Options::default();
    options.multiview = false;
    let apart = Renderer::new(&GPU, options).draw(&scene, &eyes, &canvas).unwrap();
    let picture = Picture::read(&GPU, &canvas).unwrap();
    let together = with_renderer(|it| it.draw(&scene, &eyes, &canvas).unwrap());
    assert_eq!((apart.passes, together.passes), (2, 1));
    assert_eq!(picture.difference(&Picture::read(&GPU, &canvas).unwrap(), 2), 0.0);
}

#[test]
fn ten_thousand_platforms_in_each_world_take_under_fifty_draw_calls_a_pass() {
    let mut scene = sampler();
    scene.here.batches.extend(field(100).batches);
    let aperture = Aperture { centre: Vec3::Y * 1.25, heading: Heading::new(90.0), radius: 1.3 };
    scene.portal = Some(Portal::new(aperture, scene.here.clone()));
    scene.vignette = 0.5;
    let (eyes, canvas) = (both(eye([0.0, 1.6, 0.5], 0.0, -15.0)), GPU.canvas([16, 16], 2));
    let stats = with_renderer(|it| it.draw(&scene, &eyes, &canvas).unwrap());
    assert!(stats.draw_calls / stats.passes < 50, "{stats:?}");
    assert!((2_000..8_000).contains(&stats.solids), "most are culled: {stats:?}");
}
