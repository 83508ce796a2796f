use sixfold_core::{Heading, Pose, Span, Vec2, Vec3};
use sixfold_render::{Error, Picture};
use sixfold_scene::*;

use crate::stage::*;

/// Some of every drawable, north of the origin.
pub(crate) fn sampler() -> Scene {
    use Figure::*;
    let mut scene = scene_of(field(9));
    let (gold, layer) = (Colour::hex(0xffc860), &mut scene.here.layer);
    for (n, &shape) in Shape::ALL.iter().enumerate().skip(1) {
        let at = Vec3::new(n as f32 * 0.7 - 2.45, 0.25, -3.0);
        layer.solids.push(Solid::new(shape, at, Vec3::splat(0.5)).coloured(gold));
    }
    let wall = Solid::new(Shape::Block, Vec3::new(3.0, 1.25, -4.5), Vec3::new(3.0, 2.5, 0.1));
    layer.solids.push(wall.coloured(Colour::hex(0x908898)).made_of(Material::Masonry));
    let figures = [Shadow, Skirt, Glow, Ring, Slice, Hexagon, Chevrons, Frame];
    for (n, figure) in figures.iter().enumerate() {
        let at = Vec3::new(n as f32 * 0.6 - 2.1, 0.0, -2.2);
        layer.marks.push(Mark::new(*figure, at, Vec2::new(0.55, 0.47), gold));
    }
    for (x, pattern) in [(-1.1, Pattern::Soft), (0.0, Pattern::Hard), (1.1, Pattern::Hatched)] {
        let corners =
            [(0.0, -0.7), (-0.5, -1.8), (0.5, -1.8)].map(|(dx, z)| Vec3::new(x + dx, 0.0, z));
        layer.overlays.push(Overlay::new(corners, Vec2::new(x, -0.7), pattern, RED));
    }
    let at = |x: f32| Vec3::new(x, 1.1, -3.0);
    layer.lines.push(Line::new(at(-3.0), at(-2.5) + Vec3::Y, 0.01, gold));
    layer.lines.push(Line::new(at(3.0), at(9.0) - Vec3::Z * 9.0, 0.01, gold).on_top());
    let panel = Panel::new(Pose::at(Vec3::new(0.0, 2.1, -1.5))).plated(Colour::hex(0x101224), gold);
    let words = "Quick wafting zephyrs vex bold Jim. Größe, Ελλάδα, Москва 0123456789";
    layer.panels.push(panel.text("Paused", 0.12, gold).text(words, 0.06, Colour::WHITE));
    let aperture = Aperture { centre: at(-0.7), heading: Heading::NORTH, radius: 0.35 };
    let (source, velocity) = (at(1.4), Vec3::Y);
    let emissions = [
        Emission::Swarm { centre: at(-2.1), radius: 0.2, trail: Vec3::Y * 0.4 },
        Emission::Limb { ends: [at(-1.5), at(-1.3) + Vec3::Y * 0.4], radii: [0.1, 0.05] },
        Emission::Rim { aperture, unrest: 0.0 },
        Emission::Volley { ends: [at(0.0), at(0.7)], progress: 0.7, rebound: Vec3::NEG_X },
        Emission::Fountain { source, velocity, spread: 0.5, gravity: 2.0, life: 1.0 },
        Emission::Burst { centre: at(2.1), reach: Vec3::splat(0.3), progress: 0.3 },
        Emission::Motes { centre: at(0.0), reach: 5.0 },
    ];
    layer.emitters.extend(emissions.map(|it| Emitter::new(it, 600, gold).sized(0.01)));
    scene
}

fn lit(picture: &Picture) -> usize {
    picture.pixels().iter().filter(|pixel| pixel.iter().any(|&part| part > 24)).count()
}

#[test]
fn every_drawable_leaves_its_mark_on_the_picture() {
    let (scene, eyes) = (sampler(), [eye([0.0, 1.6, 0.5], 0.0, -15.0)]);
    keep(&shoot(&scene, &eyes, 1000), "sampler");
    let (all, empty) = (&scene.here.layer, scene_of(plain(Colour::BLACK)));
    let shows = |add: &dyn Fn(&mut Layer)| {
        let mut scene = empty.clone();
        add(&mut scene.here.layer);
        lit(&shoot(&scene, &eyes, 96)) > 0
    };
    all.solids.iter().for_each(|it| assert!(shows(&|to| to.solids.push(*it)), "{it:?}"));
    all.marks.iter().for_each(|it| assert!(shows(&|to| to.marks.push(*it)), "{it:?}"));
    all.overlays.iter().for_each(|it| assert!(shows(&|to| to.overlays.push(*it)), "{it:?}"));
    all.lines.iter().for_each(|it| assert!(shows(&|to| to.lines.push(*it)), "{it:?}"));
    let enlarged = all.emitters.iter().map(|it| it.sized(0.03));
    enlarged.for_each(|it| assert!(shows(&|to| to.emitters.push(it)), "{it:?}"));
    assert!(!shows(&|_| ()));
}

#[test]
fn particles_depend_on_their_seed_and_their_own_clock_alone() {
    let at = |game: f64, live: f64, seed: u32| {
        let mut scene = scene_of(plain(Colour::BLACK));
        let swarm = Emission::Swarm { centre: Vec3::NEG_Z, radius: 0.5, trail: Vec3::ZERO };
        scene.here.layer.emitters.push(Emitter::new(swarm, 300, GREEN).sized(0.02).seeded(seed));
        (scene.game_time, scene.live_time) = (Span::from_secs(game), Span::from_secs(live));
        shoot(&scene, &[eye([0.0; 3], 0.0, 0.0)], 64)
    };
    let first = at(3.0, 0.0, 1);
    assert!(at(3.2, 0.0, 1).difference(&first, 24) > 0.02);
    assert!(at(3.0, 0.0, 2).difference(&first, 24) > 0.02);
    assert_eq!(at(3.0, 9.0, 1), first);
    // Ten hours in, the shader's clock wraps for the thirty-fifth time.
    assert!(at(35_839.999_9, 0.0, 1).difference(&at(35_840.000_1, 0.0, 1), 24) < 0.001);
}

#[test]
fn a_hundred_thousand_particles_are_one_draw_call() {
    let mut scene = scene_of(plain(Colour::BLACK));
    let motes = Emission::Motes { centre: Vec3::NEG_Z * 3.0, reach: 2.0 };
    scene.here.layer.emitters.push(Emitter::new(motes, 100_000, GREEN).sized(0.02));
    let canvas = GPU.canvas([32, 32], 1);
    let stats = with_renderer(|it| it.draw(&scene, &[eye([0.0; 3], 0.0, 0.0)], &canvas).unwrap());
    assert_eq!((stats.particles, stats.draw_calls), (100_000, 2), "the other is the sky");
    assert!(lit(&Picture::read(&GPU, &canvas).unwrap()) > 200);
}

#[test]
fn a_letter_keeps_a_sharp_edge_however_close_it_is() {
    let mut scene = scene_of(plain(Colour::BLACK));
    scene.here.layer.panels.push(Panel::new(Pose::at(Vec3::NEG_Z * 0.3)).text("O", 0.6, GREEN));
    let picture = shoot(&scene, &[eye([0.0; 3], 0.0, 0.0)], 256);
    let row = Vec::from_iter((0..256).map(|x| picture.pixel(x, 128)[1]));
    assert!(row.iter().filter(|&&green| green == 255).count() > 30 && row[128] == 0, "{row:?}");
    assert!(row.iter().filter(|green| (1..255).contains(*green)).count() <= 8, "{row:?}");
}

#[test]
fn a_vignette_spares_the_middle_and_a_fade_spares_only_what_is_on_top() {
    let (mut scene, eyes) = (scene_of(plain(GREEN)), [eye([0.0; 3], 0.0, 0.0)]);
    scene.vignette = 1.0;
    let narrowed = shoot(&scene, &eyes, 64);
    assert_eq!([narrowed.pixel(32, 32), narrowed.pixel(1, 32)], [[0, 255, 0], [0; 3]]);
    scene.fade = 1.0;
    assert_eq!(lit(&shoot(&scene, &eyes, 64)), 0);
    scene.room.panels.push(Panel::new(Pose::at(Vec3::NEG_Z)).text("Back", 0.4, RED).on_top());
    assert!(count(&shoot(&scene, &eyes, 64), 0) > 20);
}

#[test]
fn a_picture_without_pixels_is_refused() {
    let made = with_renderer(|it| it.photograph(&sampler(), &[eye([0.0; 3], 0.0, 0.0)], [0, 9]));
    assert!(matches!(made, Err(Error::Size { .. })));
}
