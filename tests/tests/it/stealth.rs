//! Guards, cameras and rails in the whole game.

use serde_json::{Value, json};
use sixfold_agents::{self as agents, Agents};
use sixfold_audio::Audio;
use sixfold_game::{FlowTest, Frame, Level, Scenario};
use sixfold_player::{self as player, Player};
use sixfold_vision::Vision;

use crate::flows::plays;
use crate::support::{Run, notice, number, play, root, status};

fn on(level: &str, steps: Value) -> Run {
    play(json!(root(&format!("tests/scenarios/levels/{level}.json"))), steps)
}

fn watched_from(z: f32, walls: Value) -> Value {
    let guard = json!({ "name": "sentry", "position": [0, z], "heading": 180, "speed": 0 });
    json!({ "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }], "guards": [guard], "walls": walls }] })
}

#[test]
fn a_sighting_goes_through_vision_and_agents_to_the_player() {
    let level = Level::parse("yard", &watched_from(-2.3, json!([])).to_string()).unwrap();
    let mut flow = FlowTest::start(level, &["vision", "agents", "player"]);
    flow.tick().step_to(0.0, -0.4).tick().tick();
    let sees = |wanted: bool| move |told: &agents::Input| matches!(told, agents::Input::Sees { hard, .. } if *hard == wanted);

    assert_eq!(flow.told::<Vision, Agents>(sees(false)), 1);
    assert_eq!(flow.told::<Agents, Audio>(plays("alert")), 2);
    assert_eq!(flow.told::<Vision, Agents>(sees(true)), 2);
    let arrest = player::Input::Arrest("yard".into());
    assert_eq!(flow.told::<Agents, Player>(|told| *told == arrest), 3);
    let caught = player::Output::Became(player::Mode::Caught);
    assert_eq!(flow.said::<Player>(|said| *said == caught), 4);
}

/// The counterpart of the scenario `guards-throw`.
#[test]
fn without_the_throw_the_same_walk_is_caught() {
    let steps = json!([{ "wait": 3 }, { "go": "N" }, { "until": { "player": { "state": "caught" } }, "seconds": 1 }]);
    on("watchpost", steps).pass();
}

#[test]
fn a_spark_draws_a_guard_to_where_it_lands() {
    let steps = json!([
        { "look": [90, -5] }, { "press": "cast" },
        { "until": { "guards": [{ "state": "search" }] }, "seconds": 2 },
        { "until": { "guards": [{ "position": [5.3, -0.7] }] }, "within": 0.6 },
        { "until": { "guards": [{ "state": "patrol" }] }, "seconds": 5 },
    ]);
    on("watchpost", steps).pass();
}

#[test]
fn a_tired_guard_with_nowhere_to_rest_keeps_to_its_round() {
    let place_with = |needs: Value| {
        let guard = json!({ "position": [0, -4], "soft_range": 0, "patrol": [[0, -4.6], [0, -3.4]], "needs": needs });
        let level = json!({ "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [0, -2] }], "guards": [guard] }] });
        number(&play(level, json!([{ "wait": 12.7 }])).pass(), "/guards/0/position/1")
    };
    let (tired, tireless) = (place_with(json!({ "rest": 9 })), place_with(json!({})));
    assert!((tired - tireless).abs() < 0.15, "{tired} and {tireless}");
    assert!((tireless + 4.0).abs() < 0.5, "{tireless}");
}

#[test]
fn raycast_misses_the_shadow_of_a_pole_that_exact_finds() {
    let level = || watched_from(-7.0, json!([{ "from": [-0.01, -4], "to": [0.01, -4] }]));
    let area = |vision: &str| {
        let run = play(level(), json!([{ "wait": 0.05 }]));
        let frame = run.set(&format!("subsystems.vision={vision}")).pass();
        assert_eq!(status(&frame, "/guards/0/sees"), "none");
        number(&frame, "/guards/0/area")
    };
    // The shadow is 2 cm wide at 3 m, and reaches to 8 m.
    assert!((area("raycast") - area("exact") - 0.01 / 3.0 * (64.0 - 9.0)).abs() < 0.002);
}

#[test]
fn blink_rails_arrive_where_the_ride_does_in_a_fraction_of_the_time() {
    let ride = |rails: &str| {
        let steps = json!([{ "look": [90, 0] }, { "press": "jump" }, { "until": { "player": { "state": "normal" } } }]);
        let frame = on("lines", steps).set(&format!("subsystems.rails={rails}")).pass();
        assert_eq!(status(&frame, "/player/platform"), json!([4, -2]));
        frame.world.time().elapsed().secs()
    };
    assert!(ride("blink") < 0.3 && ride("ride") > 2.0);
}

/// Three platforms from south to north, with these guards.
fn hall(guards: Value) -> Value {
    let platforms = json!([{ "at": [0, 0] }, { "at": [0, -1] }, { "at": [0, -2] }]);
    json!({ "zones": [{ "name": "hall", "platforms": platforms, "guards": guards }] })
}

fn at_rate(rate: u32, level: Value, steps: Value) -> Run {
    let text = json!({ "level": level, "rate": rate, "steps": steps }).to_string();
    Run::of(Scenario::parse("test.json", &text).unwrap())
}

/// Whether the first guard ever sees the player.
fn is_seen(run: Run) -> bool {
    let mut seen = false;
    run.watch(|frame| seen |= frame.world.state::<Vision>().sees_anybody("guard 1".into()));
    seen
}

fn beam(z: f32) -> Value {
    json!({ "role": "camera", "position": [-3, z], "heading": 90, "angle": 0.05 })
}

#[test]
fn a_beam_is_tripped_by_a_dash_a_hop_and_a_blink_at_any_rate() {
    let (dash, hop) = (json!([{ "walk_to": [0, -0.9], "seconds": 0.1 }]), json!([{ "go": "N" }]));
    for rate in [20, 72, 90, 144] {
        let run = |z, steps: &Value| at_rate(rate, hall(json!([beam(z)])), steps.clone());
        assert!(is_seen(run(-0.37, &dash)) && !is_seen(run(-0.95, &dash)), "at {rate}");
        for z in [-0.003, -1.0, -1.997] {
            assert!(is_seen(run(z, &hop)), "{z} at {rate}");
        }
        let blink = json!([{ "press": "portal" }]);
        assert!(is_seen(run(-1.0, &blink).set("subsystems.portal=blink")), "at {rate}");
        assert!(!is_seen(run(-2.6, &hop)), "at {rate}");
    }
}

#[test]
fn a_sweeping_beam_never_skips_a_player_who_stands_still() {
    let mut sweeper = beam(-1.0);
    sweeper["sweep"] = json!({ "by": 170, "seconds": 1 });
    for rate in [20, 72, 90, 144] {
        assert!(
            is_seen(at_rate(rate, hall(json!([sweeper])), json!([{ "wait": 0.3 }]))),
            "at {rate}"
        );
    }
}

#[test]
fn a_hop_over_a_bridge_passes_no_beam() {
    let mut level = hall(json!([beam(-1.0)]));
    level["zones"][0]["bridges"] = json!([{ "from": [0, 0], "direction": "N", "to": { "zone": "hall", "platform": [0, -2] } }]);
    assert!(!is_seen(play(level, json!([{ "go": "N" }]))));
}

#[test]
fn neither_a_camera_nor_a_guard_that_is_off_holds_time_or_loses_the_game() {
    let near = |more: Value| {
        let mut guard = json!({ "position": [0, -1.5], "heading": 180 });
        guard.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        hall(json!([guard]))
    };
    for (level, watched) in
        [(near(json!({ "role": "camera" })), "soft"), (near(json!({ "active": false })), "none")]
    {
        let steps = json!([
            { "never": { "flow": "holding" } },
            { "wait": 0.5 }, { "hold": "rewind" }, { "wait": 0.2 }, { "release": "rewind" }, { "wait": 0.1 },
            { "walk_to": [0, -0.4] }, { "look": [180, 0] }, { "walk_to": [0, 0.4] },
            { "expect": { "player": { "state": "normal" }, "guards": [{ "sees": watched }] } },
        ]);
        play(level, steps).watch(|frame| assert!(!frame.is_lost()));
    }
}

#[test]
fn a_portal_is_not_watched_by_a_guard_who_could_not_see_its_far_side() {
    let watched = |dark: bool, active: bool, z: f32| {
        let guard = json!({ "position": [0, z], "heading": 180, "speed": 0, "soft_range": 4, "active": active });
        let mut level = hall(json!([guard]));
        level["zones"][0]["dark"] = json!(dark);
        let steps = json!([{ "walk_to": [0, 0.4] }, { "hold": "portal" }, { "wait": 0.1 }]);
        status(&play(level, steps).pass(), "/portal/watched")
    };
    assert_eq!(watched(false, true, -4.9), "soft");
    assert_eq!(watched(false, false, -4.9), "none");
    assert_eq!(watched(true, true, -4.9), "none");
    assert_eq!(watched(true, true, -3.9), "hard");
}

fn stunnable() -> Value {
    let mut level = hall(json!([{ "position": [0, -0.9], "stunnable": true }]));
    // A press on nothing would be explained as a reach for this.
    level["zones"][0]["objects"] = json!([{ "kind": "bell", "position": [1.5, 0, 0.6] }]);
    level
}

#[test]
fn a_stun_is_no_refused_press_and_opens_no_wheel() {
    let steps = json!([
        { "wait": 0.1 }, { "hold": "interact" }, { "wait": 1 },
        { "expect": { "guards": [{ "state": "stunned" }] } },
    ]);
    play(stunnable(), steps).set("player.one_handed=true").watch(|frame| {
        assert!(frame.input().wheel.is_none());
        assert_eq!(notice(frame), "");
    });
}

#[test]
fn a_bare_fist_stuns() {
    let steps = json!([
        { "gesture": "relaxed" }, { "wait": 0.2 }, { "gesture": "fist" },
        { "until": { "guards": [{ "state": "stunned" }] }, "seconds": 0.5 },
    ]);
    play(stunnable(), steps).pass();
}

#[test]
fn an_object_in_focus_takes_the_press_from_a_stun() {
    let mut level = stunnable();
    level["zones"][0]["objects"] = json!([{ "kind": "bell", "position": [0, 0, -0.5] }]);
    let steps = json!([
        { "wait": 0.1 }, { "expect": { "stun": null, "focus": {} } },
        { "press": "interact" }, { "about": "It has heard the bell.", "expect": { "guards": [{ "state": "search" }] } },
    ]);
    play(level, steps).pass();
}

#[test]
fn a_spark_flies_through_a_camera() {
    let flight = |guards: Value| {
        let steps = json!([{ "look": [0, -10] }, { "press": "cast" }, { "wait": 0.35 }]);
        status(&play(hall(guards), steps).pass(), "/bodies")
    };
    assert_eq!(flight(json!([{ "role": "camera", "position": [0, -2] }])), flight(json!([])));
    assert_ne!(flight(json!([{ "position": [0, -2] }])), flight(json!([])));
}

#[test]
fn each_state_has_a_sound_of_its_own() {
    let heard = |guard: Value, steps: Value| {
        let mut cues = Vec::new();
        play(hall(json!([guard])), steps).watch(|frame: &Frame| {
            for voice in frame.mix().voices {
                cues.extend((!cues.contains(&voice.cue)).then_some(voice.cue));
            }
        });
        Vec::from_iter(cues.iter().map(|cue| cue.as_str())).join(" ")
    };
    let wait = json!([{ "wait": 1.2 }]);
    let wary = json!({ "position": [0, -4], "heading": 180, "notice": 1, "speed": 0 });
    assert_eq!(heard(wary, wait.clone()), "guard_hum doubt suspicious distrust certainty alert");
    let camera = json!({ "position": [0, -4], "heading": 180, "role": "camera" });
    assert_eq!(heard(camera, wait.clone()), "camera_whir camera_beep camera_alert");
    assert_eq!(heard(json!({ "position": [0, -4], "active": false }), wait), "");
    let stun = json!([{ "wait": 0.1 }, { "press": "interact" }]);
    assert_eq!(
        heard(json!({ "position": [0, -0.9], "stunnable": true }), stun),
        "guard_hum snore stun"
    );
}

#[test]
fn an_order_changes_a_cone_and_a_rewind_takes_it_back() {
    let mut level = hall(
        json!([{ "name": "eye", "role": "camera", "position": [0, -7], "heading": 180, "soft_range": 2 }]),
    );
    let order = json!({ "guard": { "name": "eye", "soft_range": 6, "angle": 60 } });
    level["zones"][0]["triggers"] = json!([{ "when": { "on": [0, -1] }, "then": [order] }]);
    let steps = json!([
        { "go": "N" }, { "wait": 0.1 },
        { "expect": { "guards": [{ "sees": "soft", "area": 19.5 }] }, "within": 0.1 },
        { "hold": "rewind" },
        { "until": { "guards": [{ "sees": "none", "area": 3.73 }] }, "seconds": 2 },
    ]);
    play(level, steps).pass();
}

#[test]
fn an_alarm_needs_no_guard_and_brings_a_siren_and_music_while_it_lasts() {
    let mut level = hall(json!([]));
    level["zones"][0]["triggers"] = json!([
        { "when": { "on": [0, 0] }, "then": [{ "alarm": 1 }] },
        { "when": { "alarm": true }, "then": [{ "music": "pursuit" }], "otherwise": [{ "music": "dusk" }] },
    ]);
    let heard = |seconds: f32| {
        let frame = play(level.clone(), json!([{ "wait": seconds }])).pass();
        Vec::from_iter(frame.mix().voices.iter().map(|it| it.cue.as_str())).join(" ")
    };
    assert_eq!(heard(0.5), "siren pursuit");
    assert_eq!(heard(1.3), "all_clear dusk");
}

#[test]
fn a_guard_s_new_keys_are_checked() {
    let faults = |guard: Value| {
        let level = Level::parse("a.json", &hall(json!([guard])).to_string());
        level.err().map(|faults| faults.to_string()).unwrap_or_default()
    };
    let sweep = |by, seconds| json!({ "by": by, "seconds": seconds });
    for (guard, cause) in [
        (json!({ "position": [0, 0], "notice": -1 }), "from 0 to 600"),
        (json!({ "position": [0, 0], "sweep": sweep(90, 6) }), "only a camera sweeps"),
        (
            json!({ "position": [0, 0], "role": "camera", "sweep": sweep(90, 0) }),
            "from 0.5 to 3600",
        ),
        (
            json!({ "position": [0, 0], "role": "camera", "sweep": sweep(400, 6) }),
            "from -360 to 360",
        ),
        (json!({ "position": [0, 0], "role": "camra" }), "camera"),
    ] {
        assert!(faults(guard.clone()).contains(cause), "{}", faults(guard));
    }
    let afloat = hall(json!([{ "position": [9, 0], "role": "camera" }])).to_string();
    assert!(Level::parse("a.json", &afloat).unwrap().warnings().is_empty());
}
