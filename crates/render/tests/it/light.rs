//! The sun's shadows, and lamps.

use sixfold_core::{Eye, Heading, Light, Vec3};
use sixfold_render::{Options, Picture, Renderer};
use sixfold_scene::{Aperture, Batch, Layer, Mesh, Portal, Quality, Scene, Shape, Solid, World};

use crate::stage::*;

const SIDE: u32 = 96;

fn slab(at: [f32; 3], size: [f32; 3]) -> Solid {
    Solid::new(Shape::Slab, at.into(), size.into())
}

/// A floor, and the sun in the west. A post at x = -1 shades the line from there to the east.
fn yard(room: Vec3, is_still: bool) -> World {
    let (mut world, mut layer) = (World::default(), Layer::default());
    (world.sky.sun, world.room, world.sky.mist) = (Vec3::NEG_X, room, -1e3);
    let placed = |solid: Solid| solid.placed(sixfold_core::Pose::at(room));
    layer.solids.push(placed(slab([0.0, -0.5, 0.0], [40.0, 1.0, 40.0])));
    let post = placed(slab([-1.0, 1.0, -2.0], [0.2, 2.0, 0.6]));
    if is_still { &mut layer } else { &mut world.layer }.solids.push(post);
    world.batches.push(Batch::new(layer, Mesh::default()).into());
    world
}

/// How bright a point is in each eye.
fn brightness(renderer: &mut Renderer, scene: &Scene, point: [f32; 3]) -> [u8; 2] {
    let from = Vec3::new(0.0, 1.4, 0.5);
    let way = Vec3::from(point) - from;
    let heading = Heading::of([way.x, way.z].into()).unwrap().degrees();
    let mut head = eye(
        from.into(),
        heading,
        Heading::of([way.y, -way.with_y(0.0).length()].into()).unwrap().degrees(),
    );
    head.fov = sixfold_core::Fov::symmetric(40.0, 40.0);
    let picture = renderer.photograph(scene, &both(head), [SIDE; 2]).unwrap();
    [0, SIDE].map(|left| picture.pixel(left + SIDE / 2, SIDE / 2)[0])
}

fn is_shaded(renderer: &mut Renderer, scene: &Scene) -> bool {
    let [behind, beside] = [-2.0, -2.8].map(|z| brightness(renderer, scene, [0.3, 0.0, z]));
    let darker = [0, 1].map(|eye| i32::from(beside[eye]) - i32::from(behind[eye]));
    assert!(
        darker.iter().all(|it| *it > 50) || darker.iter().all(|it| it.abs() < 20),
        "{darker:?}"
    );
    darker[0] > 50
}

#[test]
fn the_quality_says_what_casts_a_shadow_and_both_eyes_see_it() {
    for (quality, expected) in [
        (Quality::High, [true, true]),
        (Quality::Medium, [true, false]),
        (Quality::Low, [false, false]),
    ] {
        let mut options = Options::default();
        options.quality = quality;
        let renderer = &mut Renderer::new(&GPU, options);
        let found = [true, false]
            .map(|is_still| is_shaded(renderer, &scene_of(yard(Vec3::ZERO, is_still))));
        assert_eq!(found, expected, "{quality:?}");
    }
}

#[test]
fn a_world_has_its_own_shadows_through_a_portal_wherever_its_room_is() {
    let aperture = Aperture { centre: Vec3::Y * 1.2, heading: Heading::NORTH, radius: 1.3 };
    for is_still in [true, false] {
        let (far, mut bare) =
            (yard(Vec3::new(903.0, 41.0, -77.0), is_still), yard(Vec3::ZERO, false));
        bare.layer.solids.clear();
        for (here, beyond, expected) in [(&bare, &far, true), (&far, &bare, false)] {
            let mut scene = scene_of(here.clone());
            scene.portal = Some(Portal::new(aperture, beyond.clone()));
            assert_eq!(with_renderer(|it| is_shaded(it, &scene)), expected, "{is_still}");
        }
    }
}

#[test]
fn still_shadows_are_kept_until_the_room_has_gone_some_way_and_nothing_shows_when_they_are_redrawn()
{
    let (mut scene, canvas) = (scene_of(yard(Vec3::ZERO, true)), GPU.canvas([SIDE; 2], 1));
    let mut draw = |room: f32, heading: f32| {
        scene.here.room = Vec3::Z * room;
        let eyes: [Eye; 1] = [eye([0.0, 1.6, -room], heading, -30.0)];
        with_renderer(|renderer| {
            // Another test may have used the renderer, so a frame is drawn after one at the origin.
            let mut before = scene.clone();
            before.here.room = Vec3::ZERO;
            renderer.draw(&before, &eyes, &canvas).unwrap();
            let maps = renderer.draw(&scene, &eyes, &canvas).unwrap().shadow_maps;
            (maps, Picture::read(&GPU, &canvas).unwrap())
        })
    };
    let [turned, near, far] = [(0.0, 90.0), (3.9, 0.0), (4.1, 0.0)].map(|it| draw(it.0, it.1));
    assert_eq!([turned.0, near.0, far.0], [0, 0, 1]);
    assert!(near.1.difference(&far.1, 24) < 0.003, "{}", near.1.difference(&far.1, 24));
}

#[test]
fn a_lamp_lights_all_within_its_radius_at_any_height_and_nothing_further() {
    let mut world = plain(sixfold_scene::Colour::BLACK);
    (world.sky.daylight, world.room) = (0.0, Vec3::X * 50.0);
    world.layer.solids.extend([
        slab([50.0, -0.5, 0.0], [20.0, 1.0, 20.0]),
        slab([50.0, 0.0, -3.1], [20.0, 9.0, 0.2]),
    ]);
    world.lamps = vec![Light::new(Vec3::X * 500.0, 3.0); World::MOST_LAMPS - 1];
    world.lamps.push(Light::new(Vec3::new(50.0, 0.0, -3.0), 1.5));
    let scene = scene_of(world);
    for [y, z] in [[0.0, -2.9], [1.6, -3.0], [4.0, -3.0]] {
        let [within, past] =
            [1.35, 1.65].map(|x| with_renderer(|it| brightness(it, &scene, [x, y, z])));
        assert!(
            within.iter().all(|it| *it > 120) && past.iter().all(|it| *it < 10),
            "{within:?} {past:?}"
        );
    }
}
