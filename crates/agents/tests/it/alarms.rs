use serde_json::json;
use sixfold_actor::Actor;
use sixfold_agents::{Crowds, Duty, Input, Output};
use sixfold_core::{Span, Vec3, Vec3Swizzles};

use crate::{NORTH, Yard, alarm, plaza};

fn left(yard: &Yard) -> Span {
    yard.agents.state().alarm("yard".into())
}

#[test]
fn guards_run_to_where_the_player_was_and_search_there_until_it_ends() {
    let mut yard = Yard::guarded(json!({ "hearing": 0, "needs": {} }));
    yard.facts.player = Some(NORTH);
    yard.tell(alarm(15));
    yard.facts.player = Some(Vec3::X * 7.0);
    yard.run(2.0);
    assert!((yard.place().y + 2.8).abs() < 0.03, "{}", yard.place());
    yard.assert_loads_as_it_is();
    let told = yard.run(12.9);
    assert!(!told.iter().any(|it| matches!(it, Output::Changed { .. })), "{told:?}");
    assert!(yard.place().distance(NORTH.xz()) < 1.2);
    assert!(yard.until(|yard| yard.duty() == Duty::Patrol) < 3.2);
    assert_eq!(left(&yard), Span::ZERO);
}

#[test]
fn a_noise_draws_a_guard_off_only_for_a_while() {
    let mut yard = Yard::guarded(json!({}));
    yard.facts.player = Some(NORTH);
    yard.tell(alarm(40));
    yard.tell(Input::Noise { zone: "yard".into(), at: Vec3::X * 4.0, radius: 9.0 });
    yard.until(|yard| yard.place().x > 2.5);
    yard.until(|yard| yard.place().distance(NORTH.xz()) < 1.2);
}

#[test]
fn during_an_alarm_a_guard_needs_no_notice() {
    let mut yard = Yard::guarded(json!({ "notice": 5 }));
    yard.facts.player = Some(NORTH);
    yard.tell(alarm(9));
    yard.glimpse(0.01);
    assert_eq!(yard.duty(), Duty::Chase);
}

#[test]
fn it_runs_on_its_own_zone_s_time_and_needs_no_guards() {
    let mut yard = Yard::new(plaza(1), json!([]), json!([]));
    let rests = |yard: &Yard| Crowds::rests(yard.agents.state(), &(), &yard.facts);
    assert_eq!(yard.tell(alarm(2)), [Output::Alarm { zone: "yard".into(), on: true }]);
    yard.run(0.5);
    assert!(!rests(&yard));
    yard.facts.zone = "elsewhere".into();
    yard.run(5.0);
    assert!(rests(&yard) && left(&yard) == Span::from_millis(1500));
    yard.facts.zone = "yard".into();
    assert_eq!(yard.run(1.5), [Output::Alarm { zone: "yard".into(), on: false }]);
    assert!(rests(&yard));
}

#[test]
fn raised_from_elsewhere_it_calls_guards_to_where_the_player_comes_in() {
    let mut yard = Yard::guarded(json!({}));
    (yard.facts.zone, yard.facts.player) = ("elsewhere".into(), Some(Vec3::X));
    yard.tell(alarm(9));
    (yard.facts.zone, yard.facts.player) = ("yard".into(), Some(NORTH));
    yard.run(0.01);
    assert_eq!((yard.duty(), yard.guard().duty.data.lead), (Duty::Search, NORTH.xz()));
}

#[test]
fn zero_or_standing_down_ends_it() {
    for end in [alarm(0), Input::StandDown { zone: "yard".into() }] {
        let mut yard = Yard::guarded(json!({}));
        yard.tell(alarm(9));
        assert_eq!(yard.tell(end), [Output::Alarm { zone: "yard".into(), on: false }]);
        assert_eq!(left(&yard), Span::ZERO);
    }
}
