use serde_json::json;
use sixfold_actor::{Actor, Solo};
use sixfold_core::{BodyId, Shared, Vec3, Wall};
use sixfold_smart_objects::{Input, Nearest, Outcome, Output, Priority, Reach, User};

use crate::{Yard, outcomes, stone};

fn two_stones() -> Yard {
    Yard::new(json!([stone("west", -0.5, json!({})), stone("east", 0.5, json!({}))]))
}

#[test]
fn focus_skips_what_is_not_on_offer_to_the_player() {
    let mut yard = Yard::new(json!([
        stone("theirs", 0.0, json!({ "users": "ai" })),
        stone("placeless", 0.0, json!({ "internal": true })),
        stone("quiet", 0.0, json!({ "advertising": false })),
        stone("short", 0.3, json!({ "range": 0.2 })),
        stone("open", 0.9, json!({})),
    ]));
    assert_eq!(yard.reach(0.0, 0.0), "open: use");
    assert_eq!(yard.reach(-0.2, 0.0), "");
}

#[test]
fn focus_does_not_flicker_midway_and_leaves_no_claim_behind() {
    let mut yard = two_stones();
    assert_eq!(yard.reach(-0.1, 0.0), "west: use");
    assert_eq!(yard.reach(0.02, 0.0), "west: use");
    assert_eq!(yard.reach(0.05, 0.0), "east: use");
    assert_eq!(yard.reach(-0.02, 0.0), "east: use");
    assert_eq!(yard.holders(), [User::Player]);
    assert!(yard.claim("ant", "west", "use"));
}

#[test]
fn another_body_has_a_focus_and_a_claim_of_its_own() {
    let (mut yard, ghost) = (two_stones(), BodyId::Other("ghost".into()));
    yard.facts.set_reach(ghost, Some(Reach::at(Vec3::new(-0.2, 1.2, 0.0))));
    assert_eq!(yard.reach(-0.2, 0.0), "west: use");
    let focus = yard.objects.view().focus_of(yard.objects.state(), ghost);
    assert_eq!(focus.unwrap().object, "east", "the nearer one is the player's");
    let told = yard.tell(Input::Interact.about(ghost));
    let (body, done) = told.last().unwrap().split();
    assert!(body == ghost && matches!(done, Output::Done { object, .. } if *object == "east"));
    yard.run(0.01);
    assert_eq!(yard.holders().len(), 2);
    yard.facts.set_reach(ghost, None);
    assert_eq!((yard.reach(-0.2, 0.0).as_str(), yard.holders().len()), ("west: use", 1));
}

#[test]
fn the_focus_of_a_body_that_defers_claims_nothing_until_it_acts() {
    let (mut yard, ghost) = (two_stones(), BodyId::Other("ghost".into()));
    let mut reach = Reach::at(Vec3::new(-0.2, 1.2, 0.0));
    reach.defers = true;
    yard.facts.set_reach(ghost, Some(reach));
    assert_eq!(yard.reach(-0.2, 0.0), "west: use");
    let focus = |yard: &Yard| yard.objects.view().focus_of(yard.objects.state(), ghost);
    assert_eq!((focus(&yard).unwrap().object.as_str(), yard.holders().len()), ("west", 1));
    let told = yard.tell(Input::Interact.about(ghost));
    let (body, done) = told.last().unwrap().split();
    assert!(body == ghost && matches!(done, Output::Done { object, .. } if *object == "west"));
    assert_eq!((yard.reach(9.0, 0.0).is_empty(), yard.holders().len()), (true, 0));
    assert!(focus(&yard).is_some() && yard.claim("ant", "west", "use"));
    yard.facts.set_reach(ghost, None);
    yard.run(0.01);
    assert_eq!(focus(&yard), None);
}

#[test]
fn nothing_is_reached_through_a_wall() {
    let mut yard = Yard::new(json!([stone("prize", 0.5, json!({}))]));
    yard.facts.walls = Shared::new(vec![Wall::new([0.2, -1.0], [0.2, 1.0])].into());
    assert_eq!(yard.reach(0.0, 0.0), "");
    assert_eq!(yard.reach(0.3, 0.0), "prize: use");
    yard.facts.player.as_mut().unwrap().head = Vec3::Y;
    yard.run(0.01);
    assert_eq!(yard.objects.view().focus, None);
}

#[test]
fn one_object_offers_several_actions_by_place_and_by_range() {
    let mut yard = Yard::new(json!([
        { "name": "oak", "kind": "tree", "position": [0, 0, 0], "heading": 90 },
        { "name": "toy", "kind": "ball", "position": [9, 0, 0] },
    ]));
    assert_eq!(yard.reach(0.5, 0.0), "oak: shake");
    assert_eq!(yard.reach(0.0, 0.5), "oak: cut down");
    assert_eq!(yard.reach(8.4, 0.0), "toy: kick");
    assert_eq!(yard.reach(8.8, 0.0), "toy: pick up");
}

#[test]
fn priority_prefers_the_important_action_that_nearest_passes_over() {
    let crown = stone("crown", 0.9, json!({ "priority": 2 }));
    let mut yard = Yard::new(json!([stone("pebble", 0.2, json!({})), crown]));
    assert_eq!(yard.reach(0.0, 0.0), "pebble: use");
    yard.objects = Solo::new(&yard.setup, Priority::new(&yard.setup));
    assert_eq!(yard.reach(0.0, 0.0), "crown: use");
}

/// The player has just begun an action that takes a second.
fn at_work() -> Yard {
    let slow = stone("slow", 0.0, json!({ "duration": 1, "effects": [{ "mana": 0.5 }] }));
    let mut yard = Yard::new(json!([slow, stone("other", 0.6, json!({ "effects": ["finish"] }))]));
    yard.reach(0.0, 0.0);
    yard.tell(Input::Interact);
    yard
}

#[test]
fn a_timed_action_applies_once_at_its_end_and_keeps_the_player_busy() {
    let mut yard = at_work();
    assert_eq!(yard.reach(0.6, 0.0), "slow: use");
    assert_eq!(outcomes([yard.tell(Input::Interact), yard.run(0.97)].concat()), []);
    assert!(yard.objects.view().focus.unwrap().progress > Some(0.98));
    assert_eq!(outcomes(yard.run(0.01)), [Outcome::Mana(0.5)]);
}

#[test]
fn walking_away_cuts_an_action_short() {
    let mut yard = at_work();
    assert_eq!(yard.reach(2.0, 0.0), "");
    assert_eq!(outcomes(yard.run(2.0)), []);
}

#[test]
fn objects_sleep_until_a_hand_comes_near_and_while_the_focus_stays() {
    let mut yard = two_stones();
    yard.reach(3.0, 0.0);
    assert!(Nearest::rests(yard.objects.state(), yard.objects.view(), &yard.facts));
    assert_eq!(yard.reach(-1.49, 0.0), "west: use");
    let rests_at = |x: f32| {
        let mut facts = yard.facts.clone();
        facts.player = Some(Reach::at(Vec3::new(x, 1.2, 0.0)));
        Nearest::rests(yard.objects.state(), yard.objects.view(), &facts)
    };
    assert_eq!([-0.6, 0.02, 0.05, -2.0].map(rests_at), [true, true, false, false]);
}
