//! Steering a rewind, stopping at births, and what a rewind leaves alone.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sixfold_core::{Controller, Intent, Intents, Pose, Sample, Span, Vec3};
use sixfold_document::{MAX_BYTES, Node};
use sixfold_game::{Entry, Level};

use super::{echo, run, stands, yard};
use crate::logic::exactly;
use crate::support::{new_game, number};

fn presses(intent: &str, count: usize) -> Value {
    vec![json!({ "press": intent }); count].into()
}

#[test]
fn a_rewind_is_slowed_held_and_run_forward_through_the_very_same_moments() {
    let pace = |speed: f32| json!({ "expect": { "rewind": { "speed": speed } } });
    let steps = json!([
        { "go": "N" }, { "go": "S" }, { "hold": "rewind" }, { "press": "faster" }, pace(4.0), { "wait": 0.4 },
        presses("slower", 2), pace(0.25), { "press": "slower" }, pace(0.0), { "wait": 3 },
        { "expect": { "player": { "platform": [0, 0] }, "rewind": { "back": 1.7 } }, "within": 0.1 },
        presses("slower", 5), pace(-1.0), { "wait": 2.5 }, { "expect": { "rewind": { "back": 0 } } }
    ]);
    let (mut played, mut last) = (BTreeMap::new(), None);
    let end = run(yard(json!({})), steps).watch(|frame| match &frame.present.rewind {
        None => {
            last =
                played.insert(frame.world.time(), frame.world.hash()).or(Some(frame.world.hash()))
        }
        Some(_) => assert_eq!(played[&frame.world.time()], frame.world.hash()),
    });
    assert_eq!(Some(end.world.hash()), last);
}

#[test]
fn an_echo_does_only_what_is_undone_when_the_rewind_is_let_go() {
    let steps = json!([
        { "go": "N" }, { "wait": 0.5 }, { "go": "S" }, { "hold": "rewind" }, { "press": "cast" }, { "until": { "time": 0 } },
        presses("slower", 4), { "until": { "time": 1.5 } }, { "release": "rewind" },
        { "expect": { "echoes": [{ "platform": [0, -1] }], "player": { "platform": [0, -1] } } },
        { "until": { "echoes": [{ "platform": [0, 0], "state": "standing", "astray": false }] }, "seconds": 1.5 }
    ]);
    exactly(run(yard(json!({})), steps));
}

#[test]
fn each_press_passes_one_birth_even_where_two_share_a_moment() {
    let back = |count: usize, at_birth: bool| {
        json!([
            { "hold": "rewind" }, { "wait": 1 },
            { "expect": { "time": 0, "rewind": { "at_birth": at_birth }, "echoes": vec![json!({}); count] } },
            { "release": "rewind" }, { "wait": 0.3 }
        ])
    };
    let (half, mut counts) = (json!({ "wait": 0.5 }), Vec::new());
    let steps =
        json!([half, echo(), half, echo(), half, back(2, true), back(1, true), back(0, false)]);
    run(yard(json!({})), steps).watch(|frame| counts.push(frame.echoes().count()));
    counts.dedup();
    assert_eq!(counts, [0, 1, 2, 1, 0]);
}

#[test]
fn a_save_has_an_echo_that_has_yet_to_take_a_tick() {
    let steps = json!([
        { "go": "N" }, { "hold": "rewind" }, { "press": "cast" }, { "until": { "time": 0 } }, { "focus": false },
        { "expect": { "flow": "paused", "time": 0 } }, { "save": 1 }, { "release": "rewind" }, { "focus": true },
        { "new_game": true }, { "expect": { "echoes": [] } }, { "load": 1 }, stands(),
        { "expect": { "echoes": [{ "platform": [0, -1] }] } }
    ]);
    run(yard(json!({})), steps).pass();
}

#[test]
fn a_timeless_value_outlasts_every_rewind_but_belongs_to_its_own_game() {
    let take = json!({ "position": [0, 0, -0.5], "actions": [{ "effects": [{ "add": { "key": 1, "a": 1 } }] }] });
    let has = |key: i32, a: i32| json!({ "expect": { "variables": { "key": key, "a": a } } });
    let use_it = json!([{ "wait": 0.2 }, { "press": "interact" }, { "wait": 0.2 }]);
    let rewind = |seconds: f32| json!([{ "hold": "rewind" }, { "wait": seconds }]);
    let let_go = json!([{ "release": "rewind" }, { "wait": 0.1 }]);
    let steps = json!([
        { "wait": 0.1 }, { "save": 1 }, use_it, has(1, 1), rewind(0.4), has(1, 0), { "save": 2 }, let_go, has(1, 0),
        use_it, rewind(2.0), let_go, has(2, 0), { "wait": 5 },
        { "load": 1 }, has(0, 0), { "wait": 0.3 }, rewind(0.2), has(0, 0), { "wait": 0.5 }, has(2, 0), let_go,
        { "load": 2 }, has(1, 0)
    ]);
    exactly(run(yard(json!({ "objects": [take] })), steps));
}

#[test]
fn eight_of_the_longest_tracks_fit_in_a_save() {
    let mut game =
        new_game(Level::parse("yard", &yard(json!({ "echoes": 8 })).to_string()).unwrap());
    let enter = |game: &mut sixfold_game::Game, frame: u32, rate: u32, keys: Intents| {
        let (mut sample, sway) = (Sample::default(), Vec3::X * (frame % 7) as f32 * 1e-3);
        (sample.dt, sample.keys) = (Span::per_frame(rate), keys);
        sample.head = sample.head.map(|head| head.shifted(sway));
        for hand in [&mut sample.hands.left, &mut sample.hands.right] {
            hand.controller.insert(Controller::default()).pose = Some(Pose::at(sway));
        }
        game.enter(&Entry::Frame(sample)).unwrap();
    };
    (0..125 * 121).for_each(|frame| enter(&mut game, frame, 125, Intents::NONE));
    let marked = Intents::from_iter([Intent::Rewind, Intent::Cast, Intent::Faster]);
    (0..620).for_each(|frame| enter(&mut game, frame, 20, marked));
    assert!(crate::support::notice(game.frame()).starts_with("An echo lasts 120 s"));
    enter(&mut game, 0, 125, Intents::NONE);

    let mut save: Value = serde_json::from_str(&game.frame().to_save().unwrap()).unwrap();
    let (echo, body) = (save["echoes"]["echoes"][0].clone(), save["echo_player"]["echo 1"].clone());
    for number in 2..=8 {
        let (name, mut copy) = (format!("echo {number}"), echo.clone());
        (copy["name"], save["echo_player"][&name]) = (json!(name), body.clone());
        copy["number"] = json!(number);
        save["echoes"]["echoes"].as_array_mut().unwrap().push(copy);
    }
    game.enter(&Entry::Load(Node::json("save", save.to_string().as_bytes()).unwrap())).unwrap();
    let size = game.frame().to_save().unwrap().len() as u64;
    assert!((15 << 20..MAX_BYTES * 2 / 3).contains(&size), "{size}");
    assert_eq!(number(game.frame(), "/echoes/7/platform/0"), 0.0);
}
