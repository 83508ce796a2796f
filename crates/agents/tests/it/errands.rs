use serde_json::json;
use sixfold_agents::{Input, Offer, Output};
use sixfold_core::{Hex, Name, Span, Vec3};

use crate::{Yard, plaza};

fn offer(object: &str, at: [f32; 3], need: &str) -> Offer {
    Offer::new(object.into(), "use".into(), at.into(), need.into(), 1.0)
}

fn wait_for(yard: &mut Yard, wanted: fn(&Output) -> bool) -> Output {
    (0..6000).find_map(|_| yard.run(0.01).into_iter().find(wanted)).unwrap()
}

/// Answers the next question with these offers, and names the object that is chosen.
fn choice(yard: &mut Yard, offers: &[Offer]) -> Option<Name> {
    let asked = wait_for(yard, |it| matches!(it, Output::Browse { .. }));
    let Output::Browse { zone, agent, .. } = asked else { return None };
    let told = yard.tell(Input::Offers { zone, agent, offers: offers.to_vec() });
    if let [Output::Claim { object, .. }, ..] = told[..] { Some(object) } else { None }
}

fn grant(yard: &mut Yard, agent: &str, at: Option<Vec3>) {
    let (zone, agent) = (yard.facts.zone, agent.into());
    yard.tell(Input::Granted { zone, agent, at, range: 1.0, facing: None });
}

/// One critter that cares only for food, on a plaza with a tower to the south.
fn hungry() -> Yard {
    let floor = [&[(Hex::new(0, 1), 3.0)], plaza(3).platforms()].concat().into();
    let needs = json!({ "hunger": 9, "fun": 0 });
    let mote = json!({ "name": "mote", "position": [0, 0], "roam": 0, "needs": needs });
    Yard::new(floor, json!([]), json!([mote]))
}

#[test]
fn the_greater_need_outweighs_a_short_walk_and_the_closer_of_equals_wins() {
    let (near_toy, far_food) =
        (offer("toy", [1.0, 0.0, 0.0], "fun"), offer("far", [2.5, 0.0, 0.0], "hunger"));
    assert_eq!(choice(&mut hungry(), &[near_toy, far_food]), Some("far".into()));
    let near_food = offer("near", [2.0, 0.0, 0.0], "hunger");
    assert_eq!(choice(&mut hungry(), &[far_food, near_food]), Some("near".into()));
}

#[test]
fn what_cannot_be_reached_is_not_chosen() {
    let on_the_tower = offer("on the tower", [0.0, 3.0, 2.0], "hunger");
    let far = offer("far", [0.0, 0.0, -6.0], "hunger");
    assert_eq!(choice(&mut hungry(), &[on_the_tower, far]), Some("far".into()));
}

#[test]
fn a_critter_walks_up_to_its_claim_and_a_met_need_lets_it_be() {
    let critter = json!([{ "name": "mote", "position": [0, 0], "needs": { "hunger": 0.01 } }]);
    let mut yard = Yard::new(plaza(3), json!([]), critter);
    let food = offer("food", [4.0, 0.0, 0.0], "hunger");
    choice(&mut yard, &[food]);
    grant(&mut yard, "mote", Some(food.at));
    let used = wait_for(&mut yard, |it| matches!(it, Output::Use { .. }));
    assert!(matches!(used, Output::Use { at, .. } if at.distance(food.at) < 0.4));
    let needs = [(food.need, 1.0)].into();
    yard.tell(Input::Done { zone: "yard".into(), agent: "mote".into(), needs });
    assert_eq!(yard.run(45.0), []);
    wait_for(&mut yard, |it| matches!(it, Output::Browse { .. }));
}

#[test]
fn an_answer_that_never_comes_strands_nobody() {
    let mut yard = hungry();
    choice(&mut yard, &[offer("food", [1.0, 0.0, 0.0], "hunger")]);
    assert!(matches!(yard.run(1.1)[..], [Output::Release { .. }]));
    wait_for(&mut yard, |it| matches!(it, Output::Browse { .. }));
}

#[test]
fn a_resting_guard_gives_up_its_claim_at_a_noise() {
    let mut yard = Yard::guarded(json!({}));
    assert_eq!(choice(&mut yard, &[offer("bench", [3.0, 0.0, 0.0], "rest")]), Some("bench".into()));
    grant(&mut yard, "sentry", Some(Vec3::X * 3.0));
    wait_for(&mut yard, |it| matches!(it, Output::Use { .. }));
    let duration = Span::from_secs(8);
    yard.tell(Input::Began { zone: "yard".into(), agent: "sentry".into(), duration });
    yard.run(5.0);
    assert!(yard.place().x > 2.5);
    let told = yard.tell(Input::Noise { zone: "yard".into(), at: Vec3::ZERO, radius: 9.0 });
    assert!(matches!(told[..], [Output::Changed { .. }, Output::Release { .. }]), "{told:?}");
}
