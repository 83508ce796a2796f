use serde_json::json;
use sixfold_core::{Direction, Hex, Intent, Location, Vec3};
use sixfold_hints::{Clip, Input, Leg, Mode, Output, Way};

use crate::Pupil;

fn yard(r: i32) -> Location {
    Location::new("yard", [0, r])
}

fn north(to: i32) -> Input {
    let legs =
        (to + 1..=0).rev().map(|r| Leg { from: yard(r), way: Way::Portal(Direction::N) }).collect();
    Input::Route { to: yard(to), legs }
}

fn hop(pupil: &mut Pupil, to: Hex) -> Vec<Output> {
    let (view, room) = (&mut pupil.facts.viewpoint, sixfold_core::lift(to.centre(), 0.0));
    (view.head.position, view.room) = (view.head.position - view.room + room, room);
    (pupil.facts.location.platform, pupil.facts.portal) = (to, None);
    pupil.run(0.01)
}

#[test]
fn the_core_leads_slice_by_slice_and_comes_along_through_the_portal() {
    let mut pupil = Pupil::new(json!([{ "guide_move": { "platform": [0, -2] } }]));
    let wants_route = |from| Output::WantsRoute { from: yard(from), to: yard(-2) };
    assert!(pupil.run(0.01).contains(&wants_route(0)));
    pupil.tell(&[north(-2)]);
    pupil.run(1.0);
    pupil.assert_goal([0.0, 0.3, 0.6]);
    pupil.facts.viewpoint.head.position.z = 0.5;
    pupil.run(2.0);
    pupil.assert_goal([0.0, 1.1, -0.6]);
    assert_eq!(pupil.hints.state().showing.unwrap().clip, Clip::Portal);
    (pupil.facts.portal, pupil.facts.viewpoint.head.position.z) = (Some(Direction::N), 0.05);
    pupil.run(0.1);
    pupil.assert_goal([0.0, 1.1, -0.6]);

    assert_eq!(hop(&mut pupil, Hex::new(0, -1)), [], "the route still holds");
    assert!((pupil.hints.state().core.unwrap().position.z + 2.6).abs() < 0.02);
    assert_eq!(hop(&mut pupil, Hex::new(0, 5)), [wants_route(5)]);
    let ended = Output::Ended { mode: Mode::GuideMove, obeyed: true };
    assert_eq!(hop(&mut pupil, Hex::new(0, -2)), [ended]);
}

#[test]
fn a_player_is_lost_after_twenty_idle_seconds_and_not_once_they_go_their_own_way() {
    let mut pupil = Pupil::new(json!([]));
    pupil.run(15.0);
    pupil.tell(&[Input::Did(Intent::Cast)]);
    assert_eq!(pupil.run(19.99), []);
    assert_eq!(pupil.run(0.01), [Output::Lost(yard(0))]);
    pupil.tell(&[Input::Lead { to: yard(-2), point: Vec3::ZERO }]);
    pupil.tell(&[north(-2)]);
    hop(&mut pupil, Hex::new(0, -1));
    assert_eq!(pupil.mode(), Mode::GuideMove);
    hop(&mut pupil, Hex::new(1, -1));
    assert_eq!(pupil.mode(), Mode::Idle);
}

#[test]
fn a_gate_that_moves_makes_it_ask_for_the_way_again() {
    let mut pupil = Pupil::new(json!([{ "guide_move": { "platform": [0, -2] } }]));
    pupil.run(0.01);
    assert_eq!(pupil.tell(&[Input::Route { to: yard(-2), legs: Vec::new() }]), []);
    assert_eq!(pupil.run(1.0), []);
    let told = pupil.tell(&[Input::Rerouted]);
    assert_eq!(told, [Output::WantsRoute { from: yard(0), to: yard(-2) }]);
}
