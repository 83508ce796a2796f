//! The game says why it refuses or holds something, and stops when that is no longer so.

use serde_json::{Value, json};
use sixfold_game::Scenario;

use crate::support::{Run, notice, play};

/// Each notice in turn. An empty one is a time with none.
fn told(run: Run) -> Vec<String> {
    let mut notices = Vec::new();
    run.watch(|frame| notices.push(notice(frame).to_owned()));
    notices.dedup();
    notices
}

#[track_caller]
fn assert_told(run: Run, starts: &[&str]) {
    let notices = told(run);
    let fits = |(notice, start): (&String, &&str)| {
        notice.starts_with(start) && notice.is_empty() == start.is_empty()
    };
    assert!(notices.len() == starts.len() && notices.iter().zip(starts).all(fits), "{notices:#?}");
}

/// Two platforms in a row, with more keys for their zone.
fn yard(mut zone: Value, steps: Value) -> Run {
    (zone["name"], zone["platforms"]) =
        (json!("yard"), json!([{ "at": [0, 0] }, { "at": [0, -2] }]));
    play(json!({ "zones": [zone] }), steps)
}

fn sentry(z: f32, hard_range: f32) -> Value {
    json!({ "guards": [{ "name": "Ada", "position": [0, z], "heading": 180, "speed": 0, "hard_range": hard_range }] })
}

#[test]
fn the_first_hop_is_taught_one_step_at_a_time() {
    let steps = json!({ "steps": [
        { "wait": 3 }, { "expect": { "hint": { "visible": "inside" } } },
        { "walk_to": [0.3, 0] }, { "walk_to": [0, 0.4] }, { "wait": 0.1 },
        { "expect": { "hint": { "visible": "inside" } } },
        { "hold": "portal" }, { "walk_to": [0, -0.3] },
    ] });
    let run = Run::of(Scenario::parse("first.json", &steps.to_string()).unwrap());
    let mut notices = told(run);
    notices.dedup_by_key(|notice| notice.chars().take(12).collect::<String>());
    let starts = [
        "Step back (S) from the middle",
        "A portal leads away",
        "Well aimed",
        "The portal is open. Keep holding, and step forward (W)",
        "Let go now",
    ];
    notices.retain(|notice| !notice.is_empty());
    assert!(
        starts.iter().enumerate().all(|(at, start)| notices[at].starts_with(start)),
        "{notices:#?}"
    );
}

#[test]
fn a_portal_from_the_middle_is_explained_until_it_opens() {
    let steps =
        json!([{ "wait": 0.1 }, { "hold": "portal" }, { "wait": 6 }, { "walk_to": [0, 0.3] }]);
    assert_told(
        yard(json!({}), steps),
        &["", "A portal needs room in the middle. Keep holding, and step back", ""],
    );
}

#[test]
fn a_refused_portal_names_what_is_in_the_way() {
    let across = json!([{ "from": [-1, -2], "to": [1, -2] }]);
    let cases = [
        (json!({ "walls": across }), 0.3, "A wall blocks the portal ahead of you"),
        (json!({ "gates": across }), 0.3, "A shut gate ahead of you"),
        (json!({}), -0.3, "No platform is within reach behind you"),
    ];
    for (zone, z, cause) in cases {
        let steps = json!([{ "walk_to": [0, z] }, { "press": "portal" }, { "wait": 5 }]);
        assert_told(yard(zone, steps), &["", cause, ""]);
    }
}

#[test]
fn a_press_that_is_held_through_a_hop_is_explained() {
    let steps = json!([{ "walk_to": [0, 0.3] }, { "hold": "portal" }, { "walk_to": [0, -0.3] }, { "wait": 2 }, { "release": "portal" }]);
    assert_told(yard(json!({}), steps), &["", "Let go now. Each portal takes a new press", ""]);
}

#[test]
fn each_other_press_that_does_nothing_is_explained() {
    let lever = |z: f32| json!({ "objects": [{ "kind": "bell", "position": [0, 0, z] }] });
    let cast = json!({ "press": "cast" });
    let cases = [
        (json!({}), json!([{ "press": "jump" }]), "A jump only mounts a rail"),
        (json!({}), json!([cast, cast, cast, cast, cast]), "You have no mana"),
        (lever(0.9), json!([{ "press": "interact" }]), "The bell behind you is out of reach"),
        (json!({}), json!([{ "hold": "rewind" }, { "wait": 0.5 }]), "Time goes back no further"),
    ];
    for (zone, mut steps, cause) in cases {
        steps.as_array_mut().unwrap().insert(0, json!({ "wait": 0.1 }));
        assert_told(yard(zone, steps), &["", cause]);
    }
    let steps =
        json!([{ "wait": 0.1 }, { "press": "interact" }, { "look": [180, 0] }, { "wait": 0.1 }]);
    assert_told(yard(lever(0.9), steps), &["", "The bell behind you", ""]);
}

#[test]
fn an_arrest_names_the_guard_and_leaves_it_in_view() {
    let frame = yard(sentry(-1.5, 2.0), json!([{ "wait": 0.2 }])).pass();
    let panel = frame.present.panel.as_ref().unwrap();
    assert!(panel.note.starts_with("The guard \"Ada\" ahead of you saw you"), "{}", panel.note);
    assert!(sixfold_core::Heading::NORTH.turn_to(panel.pose.heading()).abs() > 29.0);
}

#[test]
fn time_that_holds_after_a_rewind_says_which_way_is_safe() {
    let steps = json!([
        { "wait": 1 }, { "walk_to": [0, -0.4] }, { "expect": { "panel": "Caught" } },
        { "hold": "rewind" }, { "wait": 0.5 }, { "release": "rewind" }, { "wait": 0.2 },
        { "walk_to": [0, 0] }, { "expect": { "flow": "playing" } },
    ]);
    let cause = "Time holds, as the guard ahead of you would arrest you here. Step back (S)";
    assert_told(yard(sentry(-2.2, 2.0), steps), &["", cause, ""]);
}

#[test]
fn time_waits_for_one_who_walks_in_a_pause_only_where_that_could_gain_something() {
    let interruptions = [
        ["press", "pause", "pause"].map(Value::from),
        [json!("focus"), json!(false), json!(true)],
        [json!("tracking"), json!(false), json!(true)],
    ];
    for [key, stop, go] in interruptions {
        let key = key.as_str().unwrap();
        let steps = json!([
            { "wait": 0.1 }, { key: stop }, { "walk_to": [0.5, 0] }, { key: go }, { "wait": 0.2 },
            { "walk_to": [0, 0] }, { "expect": { "flow": "playing" } },
        ]);
        let cause = "Time holds, as you moved while it stood. Step left (A) into your ghost";
        assert_told(yard(sentry(-4.0, 1.0), steps.clone()), &["", cause, ""]);
        let fuse = json!({ "when": { "all": [] }, "then": [{ "after": { "seconds": 9, "effects": [{ "alarm": 5 }] } }] });
        for trigger in [fuse, json!({ "when": { "every": 2 } })] {
            assert_told(yard(json!({ "triggers": [trigger] }), steps.clone()), &["", cause, ""]);
        }
        assert_told(yard(json!({}), steps), &[""]);
    }
}

#[test]
fn a_notice_stays_still_to_be_read_and_comes_along_when_the_head_turns_away() {
    let heading_after = |turn: f32| {
        let steps = json!([{ "press": "jump" }, { "look": [turn, 0] }]);
        yard(json!({}), steps).pass().present.notice.unwrap().seen_from.heading().degrees()
    };
    assert_eq!(heading_after(10.0), 0.0);
    assert!((heading_after(150.0) - 138.0).abs() < 0.01);
}

#[test]
fn a_notice_comes_up_with_a_head_that_looked_at_the_floor_but_waits_to_be_read() {
    let pitch_after = |first: f32, then: f32| {
        let steps = json!([{ "look": [0, first] }, { "press": "jump" }, { "look": [0, then] }]);
        yard(json!({}), steps).pass().present.notice.unwrap().seen_from.pitch().round()
    };
    assert_eq!([pitch_after(-60.0, 0.0), pitch_after(0.0, 20.0)], [-4.0, 0.0]);
}

#[test]
fn words_are_never_drawn_beyond_a_wall() {
    let wall = json!({ "walls": [{ "from": [-3, -0.6], "to": [3, -0.6] }] });
    for press in ["pause", "jump"] {
        let scene = yard(wall.clone(), json!([{ "press": press }])).pass().scene();
        assert!(!scene.room.panels.is_empty());
        assert!(scene.room.panels.iter().all(|panel| panel.pose.position.z > -0.55), "{press}");
    }
}

#[test]
fn a_portal_that_is_pressed_just_after_an_arrest_does_not_quit() {
    let platforms = json!([{ "at": [0, 0] }, { "at": [0, -1] }]);
    let guards = json!([{ "position": [0, 0.8] }]);
    let level = json!({ "zones": [{ "name": "yard", "platforms": platforms, "guards": guards }] });
    let quits_after = |seconds: f32| {
        let steps = json!([
            { "until": { "panel": "Caught" } }, { "wait": seconds }, { "look": [0, -13.5] }, { "press": "portal" },
        ]);
        let (mut session, script) = play(level.clone(), steps).start();
        script.run(&mut session, |_| {}).unwrap().unwrap();
        session.is_quitting()
    };
    assert_eq!([0.5, 2.5].map(quits_after), [false, true]);
}
