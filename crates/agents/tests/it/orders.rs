use serde_json::json;
use sixfold_actor::Subsystem;
use sixfold_agents::{Agents, Duty, Input};
use sixfold_core::{Vec2, Vec3};

use crate::{NORTH, Yard, alarm, order, sees};

#[test]
fn a_guard_that_is_off_is_blind_deaf_and_still_until_it_is_switched_on() {
    let mut yard = Yard::guarded(json!({ "active": false, "patrol": [[3, 0]] }));
    let before = yard.guard().walker.clone();
    yard.facts.player = Some(NORTH);
    yard.tell(sees(NORTH, true));
    yard.tell(Input::Noise { zone: "yard".into(), at: Vec3::X, radius: 9.0 });
    yard.tell(alarm(1));
    yard.run(40.0);
    assert_eq!((yard.duty(), &yard.guard().walker), (Duty::Inactive, &before));
    yard.tell(order(json!({ "active": true })));
    yard.until(|yard| yard.place() == Vec2::new(3.0, 0.0));
}

#[test]
fn switched_off_in_a_chase_it_stops_and_stays_off_after_standing_down() {
    let mut yard = Yard::guarded(json!({}));
    yard.glimpse(1.0);
    yard.tell(order(json!({ "active": false })));
    let stopped = yard.place();
    yard.glimpse(1.0);
    assert_eq!((yard.place(), yard.guard().target()), (stopped, None));
    yard.tell(Input::StandDown { zone: "yard".into() });
    assert_eq!((yard.duty(), yard.place()), (Duty::Inactive, Vec2::ZERO));
    yard.assert_loads_as_it_is();
}

#[test]
fn orders_add_up_and_are_saved() {
    let mut yard = Yard::guarded(json!({ "speed": 0 }));
    yard.tell(order(json!({ "patrol": [[0, -4]], "hearing": 0 })));
    yard.tell(order(json!({ "speed": 2 })));
    yard.tell(Input::Noise { zone: "yard".into(), at: Vec3::X, radius: 9.0 });
    assert!((yard.until(|yard| yard.place() == Vec2::new(0.0, -4.0)) - 2.0).abs() < 0.05);
    yard.assert_loads_as_it_is();
    yard.tell(order(json!({ "patrol": [] })));
    yard.until(|yard| yard.place().y > -2.0);
    yard.tell(order(json!({ "speed": 0 })));
    let stopped = yard.place();
    yard.run(2.0);
    assert_eq!(yard.place(), stopped);
    yard.assert_loads_as_it_is();
}

#[test]
fn an_order_reaches_a_zone_that_the_player_has_left() {
    let mut yard = Yard::guarded(json!({}));
    yard.facts.zone = "elsewhere".into();
    yard.tell(order(json!({ "active": false })));
    assert_eq!(yard.duty(), Duty::Inactive);
}

#[test]
fn an_order_out_of_range_is_ignored_in_a_message_and_refused_in_a_save() {
    let mut yard = Yard::guarded(json!({}));
    yard.tell(order(json!({ "speed": -1 })));
    yard.tell(order(json!({ "patrol": [[1e30, 0]] })));
    assert_eq!(yard.guard().orders, None);
    let mut saved = serde_json::to_value(yard.agents.state()).unwrap();
    saved["zones"]["yard"]["guards"][0]["orders"] = json!({ "name": "sentry", "angle": 900 });
    let saved = serde_json::from_value(saved).unwrap();
    assert!(Agents::fit(&yard.setup, saved, &mut Vec::new()).is_err());
}
