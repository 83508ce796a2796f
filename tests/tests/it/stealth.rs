//! Guards and rails in the whole game.

use serde_json::{Value, json};
use sixfold_agents::{self as agents, Agents};
use sixfold_audio::Audio;
use sixfold_game::{FlowTest, Level};
use sixfold_player::{self as player, Player};
use sixfold_vision::Vision;

use crate::flows::plays;
use crate::support::{Run, number, play, root, status};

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
