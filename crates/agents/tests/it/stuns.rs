use serde_json::{Value, json};
use sixfold_agents::{Duty, Input, Output};
use sixfold_core::{BodyId, Shared, Span, Vec3, Wall};

use crate::{Yard, alarm, sees};

const BEHIND: Vec3 = Vec3::new(0.0, 1.6, 0.9);

fn press() -> Input {
    Input::Interact { zone: "yard".into() }
}

fn stalked(guard: Value, head: Vec3) -> Yard {
    let mut yard = Yard::guarded(guard);
    (yard.facts.player, yard.facts.free_handed) = (Some(head), vec![BodyId::Player]);
    yard
}

fn stunned() -> Yard {
    let mut yard = stalked(json!({ "stunnable": true }), BEHIND);
    assert!(matches!(yard.run(0.05)[..], [Output::CanStun { .. }]));
    yard.tell(press());
    yard
}

#[test]
fn only_a_free_hand_close_behind_an_unwary_stunnable_guard_stuns() {
    let stuns = |change: fn(&mut Yard)| {
        let mut yard = stalked(json!({ "stunnable": true }), BEHIND);
        yard.run(0.01);
        change(&mut yard);
        yard.run(0.01);
        yard.tell(press());
        yard.duty() == Duty::Stunned
    };
    assert!(stuns(|_| {}));
    assert!(!stuns(|yard| *yard = stalked(json!({}), BEHIND)));
    assert!(!stuns(|yard| yard.facts.player = Some(BEHIND.with_z(1.05))));
    assert!(!stuns(|yard| yard.facts.player = Some(BEHIND.with_z(-0.9))));
    assert!(!stuns(|yard| yard.facts.player = Some(BEHIND.with_y(4.0))));
    assert!(!stuns(|yard| yard.facts.free_handed.clear()));
    assert!(!stuns(|yard| {
        yard.facts.walls = Shared::new(vec![Wall::new([-1.0, 0.4], [1.0, 0.4])].into())
    }));
}

#[test]
fn a_guard_who_chases_cannot_be_stunned() {
    let mut yard = stalked(json!({ "stunnable": true, "speed": 0 }), BEHIND);
    yard.glimpse(0.1);
    assert_eq!(yard.agents.state().stun, None);
    yard.tell(press());
    assert_eq!(yard.duty(), Duty::Search);
}

#[test]
fn a_stunned_guard_is_blind_and_deaf_for_twenty_seconds_and_then_searches() {
    let mut yard = stunned();
    yard.tell(sees(BEHIND, true));
    yard.tell(Input::Noise { zone: "yard".into(), at: Vec3::X, radius: 9.0 });
    yard.tell(alarm(1));
    yard.assert_loads_as_it_is();
    assert_eq!(yard.agents.state().stun, None);
    assert!((yard.until(|yard| yard.duty() != Duty::Stunned) - 19.97).abs() < 0.005);
    assert_eq!(yard.duty(), Duty::Search);
}

#[test]
fn found_it_wakes_and_the_alarm_is_raised_once() {
    let (mut yard, found) =
        (stunned(), Input::Found { zone: "yard".into(), guard: "sentry".into() });
    yard.tell(found.clone());
    yard.tell(found);
    assert_eq!(yard.duty(), Duty::Search);
    assert_eq!(yard.agents.state().alarm("yard".into()), Span::from_millis(19_990));
}

#[test]
fn another_body_stuns_as_the_player_does() {
    let (mut yard, echo) =
        (Yard::guarded(json!({ "stunnable": true })), BodyId::Other("echo".into()));
    yard.facts.set_head(echo, Some(BEHIND));
    yard.facts.free_handed = vec![BodyId::Player, echo];
    yard.run(0.01);
    yard.tell(press());
    assert_eq!(yard.duty(), Duty::Patrol);
    let told = yard.tell(press().about(echo));
    assert_eq!((told[0].split().0, yard.duty()), (echo, Duty::Stunned));
}

#[test]
fn the_offer_ends_when_the_player_leaves_the_zone() {
    let mut yard = stalked(json!({ "stunnable": true }), BEHIND);
    yard.run(0.01);
    assert!(yard.agents.state().stun.is_some());
    yard.facts.zone = "elsewhere".into();
    yard.run(0.01);
    assert_eq!(yard.agents.state().stun, None);
}
