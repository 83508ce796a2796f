//! A scene that is made for a pair of eyes shows them what the whole scene would.

use serde_json::json;
use sixfold_core::{Eye, Heading, Pose, Vec3};
use sixfold_game::{Frame, Level, TimeMode};
use sixfold_render::{Gpu, Options, Renderer};
use sixfold_scene::{Quality, Scene};

use crate::support::*;

fn looking(frame: &Frame, heading: f32) -> [Eye; 1] {
    [Eye {
        pose: Pose::looking(frame.body().head.position, Heading::new(heading), -15.0),
        ..Eye::default()
    }]
}

fn fixed_solids(scene: &Scene) -> usize {
    scene.here.fixtures.iter().flat_map(|it| it.chunks()).map(|it| it.layer.solids.len()).sum()
}

#[test]
fn nothing_that_the_eyes_could_see_is_left_out_nor_its_shadow() {
    let mut frames = Vec::new();
    Run::of(read_scenario(&root("config/tours/2-lure.json")))
        .watch(|frame| frames.extend((frame.number % 450 == 0).then(|| frame.clone())));
    let mut crowded = new_game(Level::parse("stress", &Level::stress(1, 0.03)).unwrap());
    (0..200).for_each(|_| crowded.enter(&sixfold_game::Entry::Frame(Default::default())).unwrap());
    frames.push(crowded.frame().clone());
    let (mut renderer, mut spared) = (Renderer::new(&Gpu::new().unwrap(), Options::default()), 0);
    for (frame, heading) in
        frames.iter().flat_map(|it| [10.0, 130.0, 250.0].map(|heading| (it, heading)))
    {
        let eyes = looking(frame, heading);
        let scenes = [frame.scene(), frame.scene_for(&eyes)];
        spared += scenes[0].here.layer.solids.len() - scenes[1].here.layer.solids.len();
        let [whole, own] = scenes.map(|it| renderer.photograph(&it, &eyes, [96; 2]).unwrap());
        let difference = whole.difference(&own, 12);
        assert!(difference < 0.001, "{difference} in frame {}, facing {heading}", frame.number);
    }
    assert!(frames.len() > 4 && spared > 1000, "{} frames, {spared} solids", frames.len());
}

#[test]
fn an_object_is_a_fixture_while_nothing_happens_to_it_and_again_after_a_rewind() {
    let urn = |z: f32| json!({ "position": [0, 0, z], "shape": [{ "at": [0, 0.5, 0], "size": [0.2, 0.2, 0.2] }], "actions": [{ "name": "take", "range": 0.4, "effects": ["remove"] }] });
    let level = json!({ "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [0, -2] }], "objects": [urn(-0.85), urn(-4.0)] }] });
    let steps = json!([
        { "walk_to": [0, 0.7], "seconds": 0.1 }, { "wait": 0.3 }, { "walk_to": [0, -0.4], "seconds": 0.3 }, { "press": "interact" },
        { "wait": 0.3 }, { "hold": "rewind" }, { "wait": 1.5 }
    ]);
    let eyes = [Eye { pose: Pose::at(Vec3::new(0.0, 1.0, 2.0)), ..Eye::default() }];
    let (mut counts, mut played) = (Vec::new(), std::collections::BTreeMap::new());
    play(level, steps).watch(|frame| {
        let scene = frame.scene_for(&eyes);
        counts.push((fixed_solids(&scene), scene.here.layer.solids.len()));
        match frame.present.flow {
            TimeMode::Rewinding => played
                .get(&frame.world.time())
                .into_iter()
                .for_each(|it| assert!(scene.here.fixtures == *it)),
            _ => drop(played.insert(frame.world.time(), scene.here.fixtures)),
        }
    });
    counts.dedup();
    let story = [(2, 0), (1, 1), (1, 0), (1, 1), (2, 0)];
    assert!(counts.windows(5).any(|it| it == story), "{counts:?}");
}

#[test]
fn each_heist_begins_within_what_a_tiled_gpu_can_bear() {
    let mut options = Options::default();
    options.quality = Quality::Medium;
    let mut renderer = Renderer::new(&Gpu::new().unwrap(), options);
    for (title, level) in Level::campaign() {
        let game = new_game(level.clone());
        for eyes in [0.0, 90.0, 180.0, 270.0].map(|it| looking(game.frame(), it)) {
            let (overdraw, stats) =
                renderer.overdraw(&game.frame().scene_for(&eyes), &eyes, [2064, 2208]).unwrap();
            assert!((1.0..2.0).contains(&overdraw.total()), "{title}: {overdraw:?}");
            // An open portal adds a second world.
            assert!(stats.draw_calls < 40 && stats.triangles < 250_000, "{title}: {stats:?}");
        }
    }
}
