//! What is beyond a portal.

use serde_json::{Value, json};

use super::{Figures, Take, record, sentry, source, with, zone};

/// The portal opens to the north at 0.8 s, and is crossed at 1.8 s by a head that faces east.
fn cross(zones: Value) -> Take {
    let steps = json!([
        { "walk_to": [0, 0.4] }, { "look": [90, 0] }, { "wait": 0.39 }, { "hold": "portal" }, { "wait": 0.59 },
        { "walk_to": [0, -0.4] }, { "wait": 0.3 },
    ]);
    record(zones, steps)
}

fn bridge(zone: &str, platform: [i32; 2]) -> Value {
    let to = json!({ "zone": zone, "platform": platform });
    json!({ "bridges": [{ "from": [0, 0], "direction": "N", "to": to }] })
}

/// The far platform lies 16 m to the south, so that the portal and the source are on opposite sides.
fn folded(keys: Value) -> Value {
    json!([zone(10, with(bridge("here", [0, 8]), keys))])
}

fn joined(keys: Value) -> Value {
    json!([zone(0, bridge("there", [0, 0])), zone(3, with(json!({ "name": "there" }), keys))])
}

#[test]
fn a_far_sound_of_the_same_zone_comes_out_of_the_portal() {
    let take = cross(folded(source("noise", 0.0, 13.0)));
    let (shut, open) = (take.part(0.5, 0.8), take.part(1.0, 1.4));
    assert!(shut.lag() > 0.5 && open.lag() < -0.5, "{} and {}", shut.lag(), open.lag());
    assert!(open.level() > shut.level() + 9.0);
}

#[test]
fn another_zone_is_heard_only_from_the_open_portal() {
    for keys in [json!({ "guards": [sentry(0.0, -3.0)] }), json!({ "ambience": "noise" })] {
        let take = cross(joined(keys));
        let open = take.part(1.0, 1.4);
        assert!(take.part(0.0, 0.8).level() < -100.0);
        assert!(open.level() > -45.0 && open.lag() < -0.5, "{} {}", open.level(), open.lag());
    }
}

#[test]
fn a_wall_beyond_the_portal_muffles_too() {
    let level = |walls: Value| {
        let keys = json!({ "guards": [sentry(0.0, -3.0)], "walls": walls });
        cross(joined(keys)).part(1.0, 1.4).level()
    };
    assert!(level(json!([])) > level(json!([{ "from": [-2, -2], "to": [2, -2] }])) + 6.0);
}

#[test]
fn a_crossing_is_no_jump_and_no_click() {
    let [mut jump, mut click] = <[Figures; 2]>::default();
    let cases = |cue| {
        let placed = [(0.0, 13.0), (3.0, 16.0), (0.0, 19.0)];
        let placed = placed.map(|(x, z)| folded(source(cue, x, z)));
        placed.into_iter().chain([joined(json!({ "ambience": cue }))])
    };
    for zones in cases("noise") {
        let levels = cross(zones).part(1.7, 2.1).levels(0.05);
        for pair in levels.windows(2) {
            jump.expect((pair[1] - pair[0]).abs(), ..3.0, &format!("{levels:.1?}"));
        }
    }
    // Kira's fades of an ambience begin and end at -60 dB, which is a step of 10.
    for (zones, most) in cases("tone").zip([12.0, 12.0, 12.0, 32.0]) {
        click.expect(cross(zones).part(0.5, 2.4).click(), ..most, "a tone");
    }
    jump.print("the change in 50 ms of a crossing");
    click.print("the worst click of a crossing");

    // A guard of the other zone hums on, as one who had been here all along would.
    let guards = json!({ "guards": [sentry(0.0, -3.0)] });
    let mut zones = joined(guards.clone());
    let through = cross(zones.clone()).part(1.6, 2.1).levels(0.05);
    (zones[0]["name"], zones[1]["name"]) = (json!("there"), json!("here"));
    zones[0]["bridges"] = json!([]);
    let steps = json!([
        { "walk_to": [0, 0.4] }, { "look": [90, 0] }, { "wait": 0.99 }, { "walk_to": [0, -0.4] },
    ]);
    let walked = record(zones, steps).part(1.6, 2.1);
    let mean = through.iter().sum::<f64>() / through.len() as f64;
    assert!(through.iter().all(|it| (it - mean).abs() < 4.0), "{through:.1?}");
    assert!((mean - walked.level()).abs() < 4.0, "{mean} and {}", walked.level());
}
