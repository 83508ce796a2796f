use sixfold_core::{BodyId, Direction, Hole, Shared, Vec3, Wall};
use sixfold_physics::{Ball, Hand, Input, Output};

use crate::{Yard, ball};

fn holding() -> Yard {
    let mut yard = Yard::new(6, [ball([0.0, 0.12, 0.0])]);
    let mut hand = Hand::default();
    (hand.position, hand.aim, hand.closed) = (Vec3::Y, Vec3::X, true);
    yard.facts.hand = Some(hand);
    yard.tell(Input::Grab { zone: yard.facts.zone, body: "ball".into() });
    yard
}

fn with_hand(yard: &mut Yard, change: impl FnOnce(&mut Hand)) -> Vec<Output> {
    change(yard.facts.hand.as_mut().unwrap());
    yard.physics.step(yard.dt, &yard.facts, &[])
}

#[test]
fn opening_a_swinging_hand_throws() {
    let mut yard = holding();
    for _ in 0..30 {
        with_hand(&mut yard, |hand| hand.position.z -= 3.0 / 90.0);
    }
    assert!(yard.at("ball").distance(Vec3::new(0.0, 1.0, -1.0)) < 0.001);
    let told = with_hand(&mut yard, |hand| {
        (hand.closed, hand.position.z) = (false, hand.position.z - 3.0 / 90.0)
    });
    assert!(matches!(told[..], [Output::Thrown { speed: 4.4..4.6, .. }]), "{told:?}");
}

#[test]
fn a_portal_does_not_fling_what_is_carried() {
    let mut yard = holding();
    yard.run(0.5);
    with_hand(&mut yard, |hand| (hand.position.z, hand.room.z) = (-0.2, -0.2));
    let told = with_hand(&mut yard, |hand| hand.closed = false);
    assert!(matches!(told[..], [Output::Thrown { speed: 0.0, .. }]), "{told:?}");
}

#[test]
fn a_tap_picks_up_and_the_next_tosses_along_the_aim() {
    let mut yard = holding();
    with_hand(&mut yard, |hand| hand.closed = false);
    yard.run(1.0);
    assert_eq!(yard.at("ball"), Vec3::Y);
    with_hand(&mut yard, |hand| hand.closed = true);
    yard.run(0.7);
    assert!(yard.at("ball").x > 4.0);
}

#[test]
fn a_hand_that_opened_while_play_stood_keeps_its_ball_until_it_lets_go_again() {
    let mut yard = holding();
    yard.run(0.5);
    with_hand(&mut yard, |hand| (hand.closed, hand.resumed, hand.position.z) = (false, true, 0.1));
    with_hand(&mut yard, |hand| hand.resumed = false);
    yard.run(1.0);
    with_hand(&mut yard, |hand| hand.closed = true);
    assert!(yard.physics.state().grip.is_some());
    let told = with_hand(&mut yard, |hand| hand.closed = false);
    assert!(matches!(told[..], [Output::Thrown { speed: ..0.01, .. }]), "{told:?}");
}

#[test]
fn what_is_held_out_through_a_wall_stays_on_the_side_of_the_head() {
    let mut yard = holding();
    yard.facts.walls = Shared::new(vec![Wall::new([0.5, -2.0], [0.5, 2.0])].into());
    with_hand(&mut yard, |hand| (hand.head, hand.position.x) = (Some(Vec3::Y), 0.8));
    assert!(yard.at("ball").abs_diff_eq(Vec3::new(0.33, 1.0, 0.0), 1e-3), "{}", yard.at("ball"));
}

#[test]
fn a_portal_passes_a_ball_on_unless_it_leads_to_another_zone() {
    for (exit, ends) in [(Some(Vec3::NEG_Z * 6.0), -9.0..-6.0), (None, 0.0..1.0)] {
        let mut yard = Yard::new(6, [ball([0.0, 1.0, 0.3])]);
        yard.facts.hole = Some(Hole::new(Vec3::ZERO, Direction::N, exit));
        yard.launch("ball", [0.0, 0.0, -3.0]);
        let kept = yard.run(0.3).iter().any(|it| matches!(it, Output::KeptBack { .. }));
        assert!(ends.contains(&yard.at("ball").z) && kept == exit.is_none(), "{}", yard.at("ball"));
    }
}

#[test]
fn a_body_is_not_carried_into_another_zone() {
    let mut yard = holding();
    yard.facts.zone = "elsewhere".into();
    with_hand(&mut yard, |hand| hand.position.x = 50.0);
    assert_eq!((yard.physics.state().grip, yard.at("ball").x), (None, 0.0));
}

#[test]
fn another_body_throws_its_own_ball_and_cannot_take_the_players() {
    let (mut yard, ghost) = (holding(), BodyId::Other("ghost".into()));
    let (zone, mut hand) = (yard.facts.zone, yard.facts.hand.unwrap());
    hand.position.x = 2.0;
    yard.facts.set_hand(ghost, Some(hand));
    yard.tell(Input::Add { zone, ball: Ball::new("own", Vec3::ONE, 0.12) });
    for body in ["ball", "own"] {
        yard.tell(Input::Grab { zone, body: body.into() }.about(ghost));
    }
    yard.run(0.5);
    assert_eq!([yard.at("ball"), yard.at("own")], [Vec3::Y, hand.position]);
    hand.closed = false;
    yard.facts.set_hand(ghost, Some(hand));
    let thrown = Output::Thrown { zone, body: "own".into(), at: hand.position, speed: 0.0 };
    assert_eq!(yard.run(0.01), [thrown.about(ghost)]);
    assert!(yard.physics.state().is_carried(zone, "ball".into()));
}

#[test]
fn a_ball_is_taken_out_of_another_hand_only_if_that_defers() {
    for defers in [false, true] {
        let mut yard = holding();
        let [first, second] = ["first", "second"].map(|name| BodyId::Other(name.into()));
        let (zone, mut hand) = (yard.facts.zone, yard.facts.hand.unwrap());
        (hand.position.x, hand.defers) = (2.0, defers);
        yard.tell(Input::Add { zone, ball: Ball::new("own", Vec3::ONE, 0.12) });
        for body in [first, second] {
            yard.facts.set_hand(body, Some(hand));
            yard.tell(Input::Grab { zone, body: "own".into() }.about(body));
        }
        let holds = [first, second].map(|body| yard.physics.state().grip_of(body).is_some());
        assert_eq!(holds, [!defers, defers]);
    }
}
