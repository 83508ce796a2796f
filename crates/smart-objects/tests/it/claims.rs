use fastrand::Rng;
use serde_json::{Value, json};
use sixfold_core::Vec3;
use sixfold_smart_objects::{Input, Output, User};

use crate::{Yard, stone};

fn toy() -> Yard {
    Yard::new(json!([{ "name": "toy", "kind": "ball", "position": [0, 0, 0] }]))
}

#[test]
fn nobody_else_takes_a_claimed_action() {
    let mut yard = toy();
    assert!(yard.claim("ant", "toy", "kick"));
    assert!(!yard.claim("bee", "toy", "kick"));
    assert!(!yard.claim("bee", "toy", "pick up"), "that one is the player's");
    assert!(matches!(yard.take("bee", Vec3::ZERO)[..], [Output::Denied { .. }]));
}

#[test]
fn the_player_wins_a_claim_only_until_it_is_being_used() {
    let mut yard = toy();
    yard.claim("ant", "toy", "kick");
    assert_eq!(yard.reach(0.6, 0.0), "toy: kick");
    assert_eq!(yard.holders(), [User::Player]);
    yard.reach(5.0, 0.0);
    yard.claim("ant", "toy", "kick");
    yard.take("ant", Vec3::ZERO);
    assert_eq!(yard.reach(0.6, 0.0), "");
}

#[test]
fn every_way_of_leaving_ends_an_agents_claim() {
    let ways: [fn(&mut Yard); 5] = [
        |yard| drop(yard.tell(Input::Release { zone: "yard".into(), agent: "ant".into() })),
        |yard| drop(yard.tell(Input::Vanish { zone: "yard".into(), object: "toy".into() })),
        |yard| drop((yard.take("ant", Vec3::ZERO), yard.run(0.2))),
        |yard| yard.facts.carried = Some("toy".into()),
        |yard| drop(yard.run(30.0)),
    ];
    for (index, leave) in ways.into_iter().enumerate() {
        let mut yard = toy();
        assert!(yard.claim("ant", "toy", "kick"));
        leave(&mut yard);
        yard.run(0.01);
        assert_eq!(yard.holders(), [], "way {index}");
    }
}

#[test]
fn every_way_of_leaving_ends_the_players_claim() {
    let ways: [fn(&mut Yard); 3] = [
        |yard| yard.facts.player = None,
        |yard| yard.facts.zone = "cellar".into(),
        |yard| yard.facts.carried = Some("something".into()),
    ];
    for leave in ways {
        let mut yard = toy();
        assert_eq!(yard.reach(0.6, 0.0), "toy: kick");
        leave(&mut yard);
        yard.run(0.01);
        assert_eq!((yard.holders(), yard.objects.view().focus), (vec![], None));
    }
}

#[test]
fn an_agent_is_sent_after_a_ball_that_rolled_away() {
    let mut yard = toy();
    yard.claim("ant", "toy", "kick");
    yard.facts.moving = vec![("toy".into(), Vec3::X * 3.0)];
    let told = yard.take("ant", Vec3::ZERO);
    assert!(matches!(told[..], [Output::Granted { at: Some(at), .. }] if at.x == 3.0));
}

fn browse(yard: &mut Yard, at: Vec3, radius: f32) -> Vec<String> {
    let needs = vec!["fun".into()];
    let told =
        yard.tell(Input::Browse { zone: "yard".into(), agent: "ant".into(), at, radius, needs });
    let [Output::Offers { offers, .. }] = &told[..] else { panic!("{told:?}") };
    offers.iter().map(|offer| offer.object.to_string()).collect()
}

#[test]
fn an_internal_action_is_offered_and_taken_anywhere() {
    let action = json!({ "internal": true, "needs": { "fun": 1 } });
    let mut yard = Yard::new(json!([stone("daydream", 0.0, action)]));
    let far = Vec3::X * 500.0;
    assert_eq!(browse(&mut yard, far, 1.0), ["daydream"]);
    yard.claim("ant", "daydream", "use");
    assert!(matches!(yard.take("ant", far)[..], [Output::Began { .. }, Output::Done { .. }]));
}

#[test]
fn browsing_gives_the_answers_of_a_linear_scan() {
    let mut rng = Rng::with_seed(4);
    let mut point = || Vec3::new(rng.f32(), 0.0, rng.f32()) * 100.0;
    let places: Vec<_> = (0..2000).map(|_| point()).collect();
    let object = |(index, at): (usize, &Vec3)| {
        let need = ["fun", "hunger"][index % 2];
        json!({ "name": index.to_string(), "position": at, "actions": [{ "needs": { need: 1 } }] })
    };
    let mut yard = Yard::new(Value::from_iter(places.iter().enumerate().map(object)));
    for from in (0..200).map(|_| point()) {
        let mut scan: Vec<_> =
            (0..2000).step_by(2).filter(|at| places[*at].distance(from) <= 4.0).collect();
        scan.sort_by(|a, b| places[*a].distance(from).total_cmp(&places[*b].distance(from)));
        let nearest = Vec::from_iter(scan.iter().take(3).map(usize::to_string));
        assert_eq!(browse(&mut yard, from, 4.0), nearest);
    }
}
