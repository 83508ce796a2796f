use serde_json::json;
use sixfold_agents::{Duty, Input, Output};
use sixfold_core::{Floor, Heading, Hex, Span, Vec2, Vec3};

use crate::{NORTH, Yard, alarm, plaza, sees};

#[test]
fn a_camera_tells_what_it_sees_but_never_walks_hears_or_arrests() {
    let mut yard = Yard::guarded(json!({ "role": "camera", "patrol": [[3, 0]] }));
    let (zone, before) = (yard.facts.zone, yard.guard().walker.clone());
    yard.facts.player = Some(NORTH);
    yard.tell(Input::Noise { zone, at: Vec3::X, radius: 9.0 });
    yard.tell(Input::Struck { zone, guard: "sentry".into(), along: Vec3::X });
    yard.tell(alarm(9));
    assert_eq!(yard.duty(), Duty::Patrol);
    assert!(matches!(
        yard.tell(sees(NORTH, true))[..],
        [Output::Changed { duty: Duty::Chase, .. }]
    ));
    yard.until(|yard| yard.duty() == Duty::Patrol);
    assert_eq!(yard.guard().walker, before);
}

#[test]
fn a_sweep_turns_there_and_back_in_its_time_at_any_rate() {
    for rate in [30, 72, 144] {
        let sweep = json!({ "by": -90, "seconds": 6 });
        let mut yard = Yard::guarded(json!({ "role": "camera", "heading": 40, "sweep": sweep }));
        yard.dt = Span::per_frame(rate);
        for expected in [355.0, 310.0, 355.0, 40.0].repeat(10) {
            yard.run(1.5);
            assert!(yard.guard().walker.heading.turn_to(Heading::new(expected)).abs() < 0.01);
            yard.assert_loads_as_it_is();
        }
    }
}

#[test]
fn a_sweep_waits_while_the_camera_is_suspicious() {
    let sweep = json!({ "by": 90, "seconds": 6 });
    let mut yard = Yard::guarded(json!({ "role": "camera", "notice": 2, "sweep": sweep }));
    yard.run(1.0);
    let before = yard.guard().walker.heading;
    yard.glimpse(1.0);
    assert_eq!((yard.duty(), yard.guard().walker.heading), (Duty::Suspicious, before));
}

#[test]
fn a_guard_walks_straight_under_a_camera() {
    let guards = json!([
        { "name": "sentry", "position": [0, 0], "patrol": [[0, -4]] },
        { "name": "eye", "position": [0, -2], "role": "camera" },
    ]);
    let mut yard = Yard::new(plaza(3), guards, json!([]));
    yard.until(|yard| {
        assert_eq!(yard.place().x, 0.0);
        yard.place() == Vec2::new(0.0, -4.0)
    });
}

#[test]
fn beside_a_platform_a_camera_hangs_at_that_platform_s_height() {
    let camera = json!([{ "name": "eye", "position": [0, -1.4], "role": "camera" }]);
    let mut yard = Yard::new(Floor::from(vec![(Hex::ORIGIN, 3.0)]), camera, json!([]));
    yard.run(1.0);
    assert_eq!(yard.guard().walker.position.y, 3.0);
}
