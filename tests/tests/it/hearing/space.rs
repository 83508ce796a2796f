//! Direction, distance, walls and rooms.

use serde_json::{Value, json};

use super::{Figures, Take, record, record_at, sentry, source, with, zone};

/// Each sound in each style, as a name and a way to hear it from a place, with more keys for the zone.
fn each_case(mut check: impl FnMut(&str, &dyn Fn(f32, f32, Value) -> Take)) {
    for style in ["temple", "garden", "foundry", "castle", "city"] {
        for cue in ["noise", "alert", "thud", "guard"] {
            check(&format!("{cue} in a {style}"), &|x, z, keys| {
                let keys = with(with(source(cue, x, z), json!({ "style": style })), keys);
                record(json!([zone(9, keys)]), json!([{ "wait": 0.7 }]))
            });
        }
    }
}

#[test]
fn the_far_ear_is_late_and_duller() {
    let [mut lag, mut dull, mut soft] = <[Figures; 3]>::default();
    each_case(|case, hear| {
        for (x, near) in [(1.0, 1), (-3.0, 0), (9.0, 1)] {
            let take = hear(x, 0.0, json!({}));
            let [near, far] = [near, 1 - near].map(|side| take.ear(side));
            lag.expect(take.lag() * f64::from(x.signum()), 0.5..0.9, case);
            dull.expect(near.brightness() - far.brightness(), 0.2.., case);
            soft.expect(near.level() - far.level(), 5.0.., case);
        }
    });
    lag.print("the far ear's lag in ms");
    dull.print("the far ear is duller by");
    soft.print("the far ear is softer by");
}

#[test]
fn behind_is_softer_and_duller_than_ahead() {
    let [mut dull, mut soft] = <[Figures; 2]>::default();
    each_case(|case, hear| {
        let [ahead, behind] = [-3.0, 3.0].map(|z| hear(0.0, z, json!({})));
        assert!(ahead.lag().abs() < 0.05 && behind.lag().abs() < 0.05, "{case}");
        dull.expect(ahead.brightness() - behind.brightness(), 0.1.., case);
        soft.expect(ahead.level() - behind.level(), 1.5.., case);
    });
    dull.print("behind is duller by");
    soft.print("behind is softer by");
}

#[test]
fn four_times_the_distance_is_9_to_15_db_less() {
    let mut less = Figures::default();
    each_case(|case, hear| {
        let levels = [1.0, 4.0, 16.0].map(|metres| hear(0.0, -metres, json!({})).level());
        levels.windows(2).for_each(|pair| less.expect(pair[0] - pair[1], 9.0..15.0, case));
    });
    less.print("four times the distance is softer by");
}

#[test]
fn a_tall_wall_or_a_shut_gate_muffles_and_a_low_wall_or_an_open_gate_does_not() {
    let [mut dull, mut soft] = <[Figures; 2]>::default();
    let across = |keys| json!([with(json!({ "from": [-2, -2], "to": [2, -2] }), keys)]);
    each_case(|case, hear| {
        let clear = hear(0.0, -4.0, json!({}));
        for key in ["walls", "gates"] {
            let name = if key == "gates" { json!({ "name": "door" }) } else { json!({}) };
            let behind = hear(0.0, -4.0, json!({ key: across(name) }));
            soft.expect(clear.level() - behind.level(), 6.0.., case);
            dull.expect(clear.brightness() - behind.brightness(), 0.5.., case);
        }
        let low = json!({ "walls": across(json!({ "height": 1 })) });
        let open = json!({ "gates": across(json!({ "name": "door", "open": true })) });
        for keys in [low, open] {
            assert!((clear.level() - hear(0.0, -4.0, keys).level()).abs() < 0.3, "{case}");
        }
    });
    dull.print("a wall or a gate dulls by");
    soft.print("a wall or a gate softens by");
}

#[test]
fn a_sound_at_the_foot_of_a_low_wall_is_muffled_only_for_one_who_ducks() {
    let level = |height: f32, walls: Value| {
        let objects = json!([{ "kind": "noise", "position": [0, 0, -3] }]);
        let steps = json!([{ "head_height": height }, { "wait": 0.7 }]);
        let zone = zone(3, json!({ "objects": objects, "walls": walls }));
        record(json!([zone]), steps).part(0.3, 0.7).level()
    };
    let wall = json!([{ "from": [-2, -2.5], "to": [2, -2.5], "height": 1.1 }]);
    let [standing, ducked] = [1.6, 0.9].map(|it| level(it, json!([])) - level(it, wall.clone()));
    assert!(standing < 3.0 && ducked > 6.0, "{standing} and {ducked}");
}

#[test]
fn nothing_that_moves_clicks() {
    let mut click = Figures::default();
    let turns =
        [180, 90, 270, 0, 45].map(|to| [json!({ "look": [to, 0] }), json!({ "wait": 0.2 })]);
    let wall = json!([{ "name": "door", "from": [1, -0.1], "to": [1, 2] }]);
    let blinking = json!([with(wall[0].clone(), json!({ "open_while": { "every": 0.6 } }))]);
    let past =
        json!([{ "walk_to": [0, 0.8], "seconds": 0.4 }, { "walk_to": [0, -0.8], "seconds": 0.5 }]);
    let close = json!([{ "kind": "tone", "position": [0.02, 1.6, 0.3] }]);
    let cases = [
        ("a head that snaps round", json!({}), json!(turns.concat())),
        ("a gate that opens and shuts", json!({ "gates": blinking }), json!([{ "wait": 1.5 }])),
        ("a wall's edge", json!({ "gates": wall }), past.clone()),
        ("a source that passes through the head", json!({ "objects": close }), past),
    ];
    for rate in [30, 90] {
        for (case, keys, steps) in cases.clone() {
            let zones = json!([zone(3, with(source("tone", 2.0, 0.0), keys))]);
            let take = record_at(rate, &[], zones, steps, |_| {}).part(0.2, 0.88);
            assert!(take.level() > -40.0, "{case}");
            click.expect(take.click(), ..10.0, case);
        }
    }
    let runner =
        with(sentry(-3.0, -1.0), json!({ "heading": 90, "speed": 5, "patrol": [[4, -1]] }));
    let zones = json!([zone(4, json!({ "guards": [runner] }))]);
    let replaced = [("guard_hum", "tone"), ("step", "silence")];
    let take = record_at(90, &replaced, zones, json!([{ "wait": 1.3 }]), |_| {});
    assert!(take.part(0.2, 0.3).lag() < -0.5 && take.part(1.1, 1.2).lag() > 0.5);
    click.expect(take.part(0.2, 1.3).click(), ..10.0, "a guard who runs past");
    click.print("the worst click");
    let still = record(json!([zone(3, source("tone", 2.0, 0.0))]), json!([{ "wait": 0.5 }]));
    assert!(still.click() > 10.0, "the tone's bare start is a click");
}

/// The seconds in which the reverberation of a tick falls by 60 dB, going by its first 0.2 s.
fn decay(rings: u32, keys: Value) -> f64 {
    let zone = zone(rings, with(source("tick", 0.0, -0.5), keys));
    let levels = record(json!([zone]), json!([{ "wait": 0.5 }])).levels(0.1);
    60.0 * 0.2 / (levels[1] - levels[3])
}

#[test]
fn a_zone_rings_by_its_style_its_size_and_its_walls() {
    let styles = ["garden", "city", "castle", "foundry", "temple"];
    let decays = styles.map(|style| decay(5, json!({ "style": style })));
    println!("decays of {styles:?}: {decays:.2?}");
    assert!(decays.windows(2).all(|pair| pair[1] > 1.05 * pair[0]), "{decays:?}");

    let corners = [[-9, -9], [9, -9], [9, 9], [-9, 9], [-9, -9]];
    let walls = Vec::from_iter(corners.windows(2).map(|it| json!({ "from": it[0], "to": it[1] })));
    assert!(decay(1, json!({ "style": "temple" })) < 0.8 * decays[4]);
    assert!(decay(5, json!({ "style": "temple", "walls": walls })) > 1.2 * decays[4]);
}

#[test]
fn a_room_rings_on_after_a_load_as_it_would_have() {
    let zones = json!([zone(5, with(source("alert", 2.0, -1.0), json!({ "style": "temple" })))]);
    let steps =
        json!([{ "wait": 0.4 }, { "save": 1 }, { "wait": 0.6 }, { "load": 1 }, { "wait": 0.5 }]);
    // At this rate a frame is a whole number of samples. The one that shows the load repeats the one
    // that was saved.
    let (take, loaded) = (record_at(100, &[], zones, steps, |_| {}), 1.01);
    let (first, again) = (take.part(0.42, 0.8), take.part(loaded + 0.02, loaded + 0.4));
    let difference = first.minus(&again).level() - first.level();
    println!("after a load, the difference is {difference:.0} dB");
    assert!(difference < -20.0, "{difference}");
}
