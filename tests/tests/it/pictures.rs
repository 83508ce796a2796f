//! What the game looks like. These tests need a Vulkan device, and fail without one.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sixfold_core::{Eye, Pose, Vec3};
use sixfold_game::{Frame, Progress, TimeMode};
use sixfold_player::Player;
use sixfold_render::{Gpu, Options, Picture, Renderer};
use sixfold_scene::{Emission, Panel, Scene};

use crate::support::*;

fn renderer() -> Renderer {
    Renderer::new(&Gpu::new().unwrap(), Options::default())
}

fn in_gallery(steps: Value) -> Run {
    play(json!(root("tests/pictures/gallery.json")), steps)
}

fn both_eyes(head: Pose) -> [Eye; 2] {
    [-0.032, 0.032].map(|x| Eye { pose: head * Pose::at(Vec3::X * x), ..Eye::default() })
}

/// The world alone, from the pose that it recorded.
fn world_picture(renderer: &mut Renderer, frame: &Frame) -> Picture {
    let eyes = both_eyes(frame.world.state::<Player>().body.head);
    renderer.photograph(&frame.world_scene(), &eyes, [96, 96]).unwrap()
}

#[test]
fn the_gallery_looks_like_its_reference_pictures() {
    let views = read_scenario(&root("tests/pictures/views.json"));
    let (mut session, mut script) = Run::of(views).start();
    let (mut renderer, mut compared) = (renderer(), Vec::new());
    loop {
        let (frame, name, stereo) = match script.advance(&mut session).unwrap() {
            Progress::Screenshot { frame, path, stereo } => (frame, path, stereo),
            Progress::Played(_) => continue,
            Progress::Failed(mismatch) => panic!("{mismatch}"),
            _ => break,
        };
        let eyes =
            if stereo { both_eyes(frame.body().head).to_vec() } else { vec![frame.eyes().left] };
        let picture = renderer.photograph(&frame.scene(), &eyes, [256, 256]).unwrap();
        let file = root("tests/pictures").join(&name);
        if std::env::var_os("SIXFOLD_RENEW_PICTURES").is_some() {
            picture.save(&file).unwrap();
        }
        // Drivers differ in where they put an edge's samples, and in how they filter.
        let difference = picture.difference(&Picture::load(&file).unwrap(), 16);
        if difference > 0.015 {
            let actual = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
            picture.save(&actual).unwrap();
            let (actual, file) = (actual.display(), file.display());
            panic!(
                "{difference} of {actual} differs from {file}; if it should, run `just pictures`"
            );
        }
        compared.push(file);
    }
    compared.sort();
    assert_eq!(compared, files("tests/pictures", "png"));
}

/// A spark flies, a portal opens, a gate sinks and a hint begins. Then come the steps `after`.
fn commotion(after: Value) -> Run {
    let steps = json!([
        { "wait": 5.5 }, { "walk_to": [0.3, 0], "seconds": 0.2 }, { "press": "interact" }, { "wait": 0.3 },
        { "walk_to": [0, 0.6], "seconds": 0.2 }, { "press": "cast" }, { "hold": "portal" }, { "wait": 0.25 },
        { "expect": { "portal": { "state": "opened" }, "gates": [{ "open": true }], "hint": { "state": "guide_look" } } }
    ]);
    in_gallery([steps, after].map(|list| list.as_array().unwrap().clone()).concat().into())
}

#[test]
fn a_loaded_frame_looks_exactly_as_it_did() {
    let after =
        json!([{ "save": 1 }, { "release": "portal" }, { "walk_to": [0.5, -0.3] }, { "load": 1 }]);
    let mut frames = Vec::new();
    let loaded = commotion(after).watch(|frame| frames.push(frame.clone()));
    let saved = frames.iter().position(|frame| frame.world.time() == loaded.world.time()).unwrap();
    assert!(saved + 50 < frames.len());
    let renderer = &mut renderer();
    assert_eq!(world_picture(renderer, &loaded), world_picture(renderer, &frames[saved]));
    assert_ne!(world_picture(renderer, &loaded), world_picture(renderer, &frames[saved - 1]));
}

#[test]
fn every_rewound_frame_looks_exactly_as_it_did() {
    let after = json!([{ "release": "portal" }, { "walk_to": [-0.4, 0.2] }, { "hold": "rewind" }, { "wait": 1.6 }]);
    let (mut played, mut rewound) = (BTreeMap::new(), Vec::new());
    commotion(after).watch(|frame| match frame.present.flow {
        TimeMode::Rewinding => rewound.push(frame.clone()),
        _ => drop(played.insert(frame.world.time(), frame.clone())),
    });
    assert!(rewound.len() > 100 && rewound.iter().any(|it| it.world_scene().portal.is_some()));
    let renderer = &mut renderer();
    for (index, frame) in rewound.iter().enumerate() {
        let original = &played[&frame.world.time()];
        assert!(frame.world_scene() == original.world_scene(), "at {:?}", frame.world.time());
        if index % 30 == 0 {
            assert_eq!(world_picture(renderer, frame), world_picture(renderer, original));
        }
    }
}

#[test]
fn crossing_a_bridge_changes_the_picture_no_more_than_any_other_millimetre() {
    let renderer = &mut renderer();
    // Ahead, and so far aside that one eye is through long before the other.
    for heading in [300, 15] {
        let mut frames = Vec::new();
        in_gallery(json!([
            { "walk_to": [0.52, 0.3] }, { "look": [heading, -20] }, { "hold": "portal" }, { "wait": 1 },
            { "walk_to": [0.0091, 0.00525] }, { "walk_to": [-0.00173, -0.001], "seconds": 0.139 }
        ]))
        .watch(|frame| frames.push(frame.clone()));
        let crossed =
            frames.iter().position(|frame| status(frame, "/player/zone") == "grove").unwrap();
        let pictures = Vec::from_iter(frames[crossed - 6..=crossed].iter().map(|frame| {
            renderer.photograph(&frame.scene(), &both_eyes(frame.body().head), [64, 64]).unwrap()
        }));
        let changes =
            Vec::from_iter(pictures.windows(2).map(|pair| pair[0].difference(&pair[1], 24)));
        let usual = changes[..5].iter().copied().fold(0.0, f32::max);
        assert!(changes[5] <= usual + 0.005, "facing {heading}: {changes:?}");
    }
}

fn unrest(scene: &Scene) -> Option<f32> {
    scene.room.emitters.iter().find_map(|emitter| match emitter.flow {
        Emission::Rim { unrest, .. } => Some(unrest),
        _ => None,
    })
}

#[test]
fn the_rim_bristles_only_if_its_destination_is_watched() {
    let from = |spot: [f32; 2]| {
        let steps = json!([{ "walk_to": spot }, { "hold": "portal" }, { "wait": 0.2 }]);
        unrest(&in_gallery(steps).pass().scene())
    };
    assert_eq!([from([0.0, 0.5]), from([0.0, -0.5])], [Some(1.0), Some(0.0)]);
}

#[test]
fn a_head_past_the_edge_sees_nothing_and_a_rewind_narrows_the_view_as_the_settings_say() {
    assert_eq!(in_gallery(json!([{ "walk_to": [0, 0.95] }])).pass().scene().fade, 0.0);
    assert_eq!(in_gallery(json!([{ "walk_to": [0, 1.2] }])).pass().scene().fade, 1.0);
    let rewinding = in_gallery(json!([{ "wait": 1 }, { "hold": "rewind" }, { "wait": 0.3 }]));
    assert_eq!(rewinding.set("comfort.vignette=0.25").pass().scene().vignette, 0.25);
}

#[test]
fn no_other_words_lie_over_a_panel() {
    let words_at = |frame: &Frame, start: &str| {
        let has = |panel: &&Panel| panel.texts.iter().any(|it| it.words.starts_with(start));
        frame.scene().room.panels.iter().find(has).map(|panel| panel.pose.position.y)
    };
    let steps = json!([{ "look": [0, -15] }, { "load": 5 }, { "wait": 0.1 }, { "press": "pause" }]);
    let paused = in_gallery(steps).pass();
    assert!(words_at(&paused, "Not loaded").unwrap() > words_at(&paused, "Paused").unwrap() + 0.15);

    for (seconds, has_panel) in [(1, false), (3, true)] {
        let astray = in_gallery(json!([{ "walk_to": [0, 1.2] }, { "wait": seconds }])).pass();
        let shown = ["Out of bounds", "This way"].map(|start| words_at(&astray, start).is_some());
        assert_eq!(shown, [has_panel, !has_panel]);
    }
}

#[test]
fn a_seated_glide_narrows_the_view_until_it_stops() {
    let mut vignettes = Vec::new();
    in_gallery(json!([{ "stick": [0, 1], "side": "left", "seconds": 0.3 }, { "wait": 0.3 }]))
        .set("player.seated=true")
        .watch(|frame| vignettes.push(frame.scene().vignette));
    assert!(vignettes[20] > 0.2 && vignettes.last() == Some(&0.0), "{vignettes:?}");
}

#[test]
fn without_focus_the_hands_are_hidden() {
    let particles = |focus: bool| {
        in_gallery(json!([{ "wait": 0.1 }, { "focus": focus }])).pass().scene().room.emitters.len()
    };
    assert!(particles(true) > 20 && particles(false) == 0);
}

#[test]
fn a_name_is_one_line_of_text_in_a_label() {
    let object =
        json!({ "name": "a\nb", "position": [0, 0, -0.5], "actions": [{ "name": "c_d\u{1b}" }] });
    let level = json!({ "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }], "objects": [object] }] });
    let scene = play(level, json!([{ "wait": 0.1 }])).pass().scene();
    let texts = scene.room.panels.iter().flat_map(|panel| &panel.texts);
    assert_eq!(Vec::from_iter(texts.map(|text| &text.words)), [r"C d\u{1b}  [E]", r"a\nb"]);
}

#[test]
fn a_map_shows_each_platform_where_it_lies_with_north_up() {
    let frame = in_gallery(json!([{ "wait": 0.1 }])).pass();
    let map = frame.map("grove".into()).unwrap();
    let size = (map.size * 20.0).as_uvec2().to_array();
    let picture = renderer().photograph(&map.scene, &[map.eye], size).unwrap();
    // The platforms' centres reach from x = -6.93 to 0 and from z = -4 to 0.
    let green = |x: f32, z: f32| {
        let x = (x + 3.465) * 20.0 + size[0] as f32 / 2.0;
        let y = (z + 2.0) * 20.0 + size[1] as f32 / 2.0;
        picture.pixel(x as u32, y as u32)[1]
    };
    let (platform, void) = (green(-6.93, -4.5), green(-6.93, 0.5));
    assert!(platform > 50 && void < 30, "{platform} {void}");
    assert!(frame.map("nowhere".into()).is_none());
}

#[test]
fn under_one_sky_each_two_styles_differ_in_grey() {
    let renderer = &mut renderer();
    let greys = ["temple", "garden", "foundry", "castle", "city"].map(|style| {
        let level = json!({ "zones": [{ "name": "yard", "palette": "dusk", "style": style, "platforms": [{ "at": [0, 0] }] }] });
        let picture = world_picture(renderer, &play(level, json!([{ "look": [100, -5] }, { "wait": 0.1 }])).pass());
        let grey = |[red, green, blue]: &[u8; 3]| 0.3 * f32::from(*red) + 0.59 * f32::from(*green) + 0.11 * f32::from(*blue);
        Vec::from_iter(picture.pixels().iter().map(grey))
    });
    for (a, b) in (0..5).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let unlike = greys[a].iter().zip(&greys[b]).filter(|(a, b)| (*a - *b).abs() > 12.0).count();
        assert!(unlike * 3 > greys[a].len(), "styles {a} and {b} differ in only {unlike} pixels");
    }
}

#[test]
fn the_lamps_of_a_scene_are_the_lights_of_the_rules() {
    let lamp =
        |x: f32, stage: &str| json!({ "kind": "lamp", "position": [x, 0, -0.6], "stage": stage });
    for (dark, count) in [(true, 1), (false, 0)] {
        let objects = [lamp(0.5, "lit"), lamp(-0.5, "dark")];
        let level = json!({ "zones": [{ "name": "yard", "dark": dark, "platforms": [{ "at": [0, 0] }], "objects": objects }] });
        let frame = play(level, json!([{ "wait": 0.1 }])).pass();
        let lamps = frame.scene().here.lamps;
        assert_eq!(lamps, frame.lights("yard".into()).map(|it| it.to_vec()).unwrap_or_default());
        assert_eq!(lamps.len(), count);
    }
}
