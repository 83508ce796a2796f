//! What is done to make a frame cheap must not show in its picture.

use sixfold_core::{Fov, Heading, Vec2, Vec3};
use sixfold_render::{Options, Renderer};
use sixfold_scene::*;

use crate::drawables::sampler;
use crate::stage::*;

#[test]
fn a_picture_is_the_same_whatever_was_drawn_before_it() {
    let (scene, elsewhere) = (scene_of(field(40)), scene_of(field(3)));
    with_renderer(|renderer| {
        let mut shoot = |scene, x, heading| {
            renderer.photograph(scene, &both(eye([x, 1.6, 0.0], heading, -10.0)), [48; 2]).unwrap()
        };
        for step in (0..12_u8).map(f32::from) {
            shoot(&scene, 0.0, 0.0);
            let turned = shoot(&scene, 0.08 * step, 1.1 * step);
            shoot(&elsewhere, 0.0, 180.0);
            assert_eq!(turned, shoot(&scene, 0.08 * step, 1.1 * step), "after {step} steps");
        }
    });
}

#[test]
fn what_is_behind_the_eyes_or_in_the_fog_is_not_sent_to_the_gpu() {
    let eyes = [eye([0.0, 1.6, 0.0], 0.0, 0.0)];
    let solids = |side| {
        with_renderer(|it| it.overdraw(&scene_of(field(side)), &eyes, [8; 2]).unwrap().1.solids)
    };
    // The whole circle within the fog has about 7,500 columns.
    assert!((2000..3200).contains(&solids(120)), "{}", solids(120));
    assert!(solids(120).abs_diff(solids(200)) < 30, "a larger field adds only what is in the fog");
}

#[test]
fn a_fixture_looks_and_shades_as_it_would_in_the_frames_own_layer() {
    let (mut loose, mut fixed) = (scene_of(field(5)), scene_of(field(5)));
    let post = Solid::new(Shape::Block, Vec3::new(0.0, 1.0, -2.0), Vec3::new(0.5, 2.0, 0.5));
    let (bare, eyes) = (loose.clone(), [eye([0.0, 1.6, 1.0], 0.0, -25.0)]);
    loose.here.layer.solids.push(post);
    fixed.here.fixtures = vec![Batch::new(loose.here.layer.clone(), Mesh::default()).into()].into();
    assert_eq!(shoot(&fixed, &eyes, 96), shoot(&loose, &eyes, 96));
    fixed.here.fixtures = Default::default();
    assert_eq!(shoot(&fixed, &eyes, 96), shoot(&bare, &eyes, 96));
}

#[test]
fn a_far_ring_keeps_its_hole_through_a_long_lens() {
    let mut ring = lamp([0.0, -200.0, 0.0], 1.0, RED);
    (ring.shape, ring.size.y) = (Shape::Ring, 0.1);
    let (mut scene, mut above) = (scene_of(plain(BLUE)), eye([0.0; 3], 0.0, -90.0));
    (scene.here.sky.visibility, scene.here.sky.mist) = (1e6, -300.0);
    above.fov = Fov::symmetric(0.35, 0.35);
    scene.here.layer.solids.push(ring);
    scene.here.batches.push(Batch::new(scene.here.layer.clone(), Mesh::default()).into());
    let picture = shoot(&scene, &[above], 64);
    assert!(
        count(&picture, 0) > 200 && picture.pixel(32, 32) == [0, 0, 255],
        "{}",
        count(&picture, 0)
    );
}

#[test]
fn overdraw_counts_what_is_shaded_and_not_what_is_hidden() {
    let (mut scene, eyes) = (scene_of(plain(GREEN)), [eye([0.0, 1.0, 0.0], 0.0, -90.0)]);
    let count = |scene: &Scene| {
        let it = with_renderer(|it| it.overdraw(scene, &eyes, [64; 2]).unwrap().0);
        [it.solids, it.sky, it.others]
    };
    assert_eq!(count(&scene), [0.0, 1.0, 0.0]);
    let mut floors = Layer::default();
    floors.solids.extend([-30.0, -5.0].map(|y| lamp([0.0, y, 0.0], -2.0 * y - 0.1, RED)));
    floors.solids[0].position.y -= 1.0;
    scene.here.batches.push(Batch::new(floors, Mesh::default()).into());
    assert_eq!(count(&scene), [1.0, 0.0, 0.0], "the nearer is drawn first");

    let corners = [[-9.0, 9.0], [9.0, 9.0], [0.0, -9.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
    let cone = |pattern| Overlay::new(corners, Vec2::ZERO, pattern, BLUE);
    scene
        .here
        .layer
        .overlays
        .extend([Pattern::Soft, Pattern::Soft, Pattern::Hard, Pattern::Hard].map(cone));
    assert_eq!(count(&scene), [1.0, 0.0, 3.0], "soft cones are painted once");
    scene.vignette = 1.0;
    assert!((0.5..0.8).contains(&count(&scene)[0]), "{:?}", count(&scene));
}

#[test]
fn of_two_soft_cones_the_stronger_shows_on_each_side_of_a_portal() {
    let corners = [[-9.0, 9.0], [9.0, 9.0], [0.0, -30.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
    let picture = |colours: &[Colour]| {
        let mut world = plain(Colour::BLACK);
        world
            .layer
            .overlays
            .extend(colours.iter().map(|it| Overlay::new(corners, Vec2::ZERO, Pattern::Soft, *it)));
        let aperture = Aperture { centre: Vec3::Y * 0.5, heading: Heading::NORTH, radius: 1.3 };
        let mut scene = scene_of(world.clone());
        scene.portal = Some(Portal::new(aperture, world));
        shoot(&scene, &[eye([0.0, 1.0, 1.0], 0.0, -35.0)], 64)
    };
    let alone = picture(&[RED]);
    assert!([24, 40, 56].iter().all(|y| alone.pixel(32, *y)[0] > 50));
    assert_eq!(
        [picture(&[BLUE.faded(0.5), RED]), picture(&[RED, BLUE.faded(0.5)])],
        [alone.clone(), alone]
    );
}

#[test]
fn at_a_phones_quality_every_material_and_the_sky_look_much_as_at_the_best() {
    use Material::*;
    let mut options = Options::default();
    options.quality = Quality::Medium;
    let (mut lean, mut scene, mut walls) =
        (Renderer::new(&GPU, options), sampler(), Layer::default());
    let materials = [
        Matt,
        Gloss,
        Unlit,
        Masonry,
        Distant,
        DistantWindows,
        Marble,
        Planks,
        Plates,
        Flagstones,
        Bricks,
        Tiles,
        Windows,
    ];
    for (way, material) in (0_u8..).map(|it| Heading::new(27.0 * f32::from(it))).zip(materials) {
        let wall = Solid::new(
            Shape::Slab,
            way.rotation() * Vec3::new(0.0, 1.5, -6.0),
            Vec3::new(2.6, 3.0, 0.2),
        );
        walls
            .solids
            .push(wall.turned(way.rotation()).coloured(Colour::hex(0xa09080)).made_of(material));
    }
    scene.here.batches.push(Batch::new(walls, Mesh::default()).into());
    // Only the best quality has shadows of what moves.
    scene.here.layer.solids.clear();
    for (heading, horizon) in
        [(0.0, scene.here.sky.horizon), (120.0, GREEN.scaled(0.2)), (240.0, RED.scaled(0.2))]
    {
        scene.here.sky.horizon = horizon;
        let eyes = [eye([0.0, 1.6, 0.5], heading, 5.0)];
        let picture = lean.photograph(&scene, &eyes, [200; 2]).unwrap();
        keep(&picture, &format!("lean-{heading}"));
        let difference = picture.difference(&shoot(&scene, &eyes, 200), 24);
        assert!(difference < 0.04, "{difference}, facing {heading}");
    }
}
