use serde_json::json;
use sixfold_agents::{Duty, Input};
use sixfold_core::{BodyId, Heading, Span, Vec3};

use crate::{NORTH, Yard, sees};

#[test]
fn a_chase_begins_after_the_notice_at_any_rate() {
    for rate in [30, 72, 144] {
        let mut yard = Yard::guarded(json!({ "notice": 2 }));
        yard.dt = Span::per_frame(rate);
        yard.glimpse(1.0);
        assert!((yard.guard().suspicion() - 0.5).abs() < 0.001, "at {rate}");
        yard.glimpse(0.95);
        assert_eq!(yard.duty(), Duty::Suspicious);
        yard.glimpse(0.1);
        assert_eq!((yard.duty(), yard.guard().suspicion()), (Duty::Chase, 1.0));
    }
}

#[test]
fn a_suspicious_guard_stops_and_looks_and_then_walks_on() {
    let mut yard = Yard::guarded(json!({ "notice": 4, "heading": 90, "patrol": [[5, 0]] }));
    yard.run(1.0);
    let stopped = yard.place();
    yard.glimpse(1.6);
    assert_eq!(yard.place(), stopped);
    assert!(yard.guard().walker.heading.turn_to(Heading::new(349.0)).abs() < 1.0);
    yard.assert_loads_as_it_is();
    assert!((yard.until(|yard| yard.duty() != Duty::Suspicious) - 3.2).abs() < 0.03);
    assert_eq!((yard.duty(), yard.guard().target()), (Duty::Patrol, None));
    yard.until(|yard| yard.place().x == 5.0);
}

#[test]
fn from_above_a_half_it_goes_to_search_and_its_suspicion_drains_there() {
    let mut yard = Yard::guarded(json!({ "notice": 2 }));
    yard.glimpse(1.2);
    yard.run(1.0);
    assert_eq!(yard.duty(), Duty::Search);
    assert!((yard.guard().suspicion() - 0.35).abs() < 0.001 && yard.place().y < -0.5);
}

#[test]
fn a_glimpse_does_not_call_a_search_off() {
    let mut yard = Yard::guarded(json!({ "notice": 2 }));
    yard.tell(Input::Noise { zone: "yard".into(), at: Vec3::X * 4.0, radius: 9.0 });
    yard.glimpse(0.2);
    yard.until(|yard| yard.duty() != Duty::Suspicious);
    assert_eq!(yard.duty(), Duty::Search);
}

#[test]
fn a_chase_goes_on_after_a_blink_but_not_after_a_long_break() {
    for (unseen, duty) in [(0.2, Duty::Chase), (1.0, Duty::Suspicious)] {
        let mut yard = Yard::guarded(json!({ "notice": 2 }));
        yard.glimpse(2.1);
        yard.run(unseen);
        yard.glimpse(0.01);
        assert_eq!(yard.duty(), duty);
    }
}

#[test]
fn hard_sight_needs_no_notice_whoever_is_seen() {
    let (mut yard, echo) = (Yard::guarded(json!({ "notice": 9 })), BodyId::Other("echo".into()));
    yard.facts.set_head(echo, Some(NORTH));
    yard.tell(sees(NORTH, false).about(echo));
    assert_eq!((yard.duty(), yard.guard().target()), (Duty::Suspicious, Some(echo)));
    yard.tell(sees(NORTH, true).about(echo));
    assert_eq!(yard.duty(), Duty::Arrest);
}
