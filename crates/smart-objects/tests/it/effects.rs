use serde_json::json;
use sixfold_actor::Solo;
use sixfold_core::{GameTime, Vec3};
use sixfold_smart_objects::{Effect, Effects, Input, Nearest, Outcome, Setting};

use crate::{Yard, outcomes, setup, stone};

fn with(kind: &str) -> Yard {
    let mut yard =
        Yard::new(json!([{ "name": "it", "kind": kind, "target": "door", "position": [0, 0, 0] }]));
    yard.reach(-0.5, 0.0);
    yard
}

fn interact(yard: &mut Yard, seconds: f32) -> Vec<Outcome> {
    outcomes([yard.tell(Input::Interact), yard.run(seconds)].concat())
}

#[test]
fn fruit_is_edible_only_once_ripe_and_only_once() {
    let mut yard = with("fruit");
    assert_eq!(interact(&mut yard, 4.9), []);
    yard.run(0.2);
    let eaten = [Outcome::Health(0.25), Outcome::Mana(0.25), Outcome::Removed];
    assert_eq!(interact(&mut yard, 1.0), eaten);
    assert_eq!(interact(&mut yard, 1.0), []);
}

#[test]
fn fruit_does_not_ripen_while_the_player_is_away() {
    let mut yard = with("fruit");
    yard.facts.zone = "cellar".into();
    yard.run(10.0);
    yard.facts.zone = "yard".into();
    assert_eq!(yard.reach(0.0, 0.0), "");
}

#[test]
fn a_shaken_tree_drops_three_fruits_at_most_and_a_felled_one_none() {
    let mut yard = with("tree");
    yard.reach(-0.99, 0.0);
    let caused = (0..5).flat_map(|_| interact(&mut yard, 0.7));
    assert_eq!(caused.filter(|it| matches!(it, Outcome::Appeared(Some(_)))).count(), 3);
    assert!(yard.things()[1..].iter().all(|fruit| fruit.position.y > 1.5));
    assert_eq!(yard.reach(0.6, 0.0), "it: cut down");
    assert_eq!(interact(&mut yard, 2.1), [Outcome::Noise(12.0)]);
    assert_eq!(yard.reach(-0.99, 0.0), "");
}

#[test]
fn a_lever_works_its_gate_both_ways_and_a_bell_is_loud() {
    let mut yard = with("lever");
    for action in ["it: pull", "it: push", "it: pull"] {
        assert_eq!(yard.reach(0.0, 0.0), action);
        assert_eq!(interact(&mut yard, 0.1), [Outcome::Gate("door".into(), Setting::Toggle)]);
    }
    assert_eq!(interact(&mut with("bell"), 0.1), [Outcome::Noise(16.0)]);
    assert_eq!(interact(&mut with("goal"), 0.1), [Outcome::Finished]);
}

#[test]
fn a_kick_goes_the_way_that_its_user_faces() {
    let mut yard = with("ball");
    yard.facts.player.as_mut().unwrap().heading = 90.0.into();
    let caused = interact(&mut yard, 0.2);
    assert!(matches!(caused[..], [Outcome::Pushed(it)] if it.x > 2.0 && it.y > 0.0));
}

#[test]
fn an_action_can_switch_on_another_objects() {
    let key = json!({ "effects": [{ "advertise": { "object": "chest" } }] });
    let chest = json!({ "advertising": false });
    let mut yard = Yard::new(json!([stone("key", 0.0, key), stone("chest", 5.0, chest)]));
    assert_eq!(yard.reach(5.0, 0.0), "");
    yard.reach(0.0, 0.0);
    yard.tell(Input::Interact);
    assert_eq!(yard.reach(5.0, 0.0), "chest: use");
}

#[test]
fn a_registered_effect_decides_what_happens_and_cannot_loop_for_ever() {
    let effect = json!({ "custom": { "name": "trade", "with": { "rate": 0.2 } } });
    let mut yard = Yard::new(json!([stone("altar", 0.0, json!({ "effects": [effect] }))]));
    let mut effects = Effects::default();
    effects.register("trade", |call| {
        call.with.values().flat_map(|it| [Effect::Health(-it), Effect::Mana(*it)]).collect()
    });
    yard.objects = Solo::new(&yard.setup, Nearest::with_effects(&yard.setup, effects.clone()));
    yard.reach(0.0, 0.0);
    let caused = interact(&mut yard, 0.0);
    assert!(matches!(caused[..], [Outcome::Health(-0.2), Outcome::Mana(0.2), Outcome::Custom(_)]));

    effects.register("trade", move |_| vec![serde_json::from_value(effect.clone()).unwrap()]);
    yard.objects = Solo::new(&yard.setup, Nearest::with_effects(&yard.setup, effects));
    assert_eq!(interact(&mut yard, 0.0).len(), 5, "itself, and four levels below it");
}

#[test]
fn a_kind_that_breeds_is_bounded() {
    let weed = json!([{ "name": "weed", "start": [{ "spawn": { "kind": "weed" } }, { "spawn": { "kind": "weed" } }] }]);
    let mut yard =
        Yard::of(setup(weed, json!([{ "name": "first", "kind": "weed", "position": [0, 0, 0] }])));
    yard.run(0.2);
    assert_eq!(yard.things().len(), 4097);
}

#[test]
fn a_rung_bell_swings_and_comes_to_rest() {
    let mut yard = with("bell");
    let pieces = |yard: &Yard| {
        let mut figures =
            yard.objects.view().figures(yard.objects.state(), "yard".into(), Vec3::ZERO, 9.0);
        figures.next().unwrap().pieces(GameTime::START).collect::<Vec<_>>()
    };
    let at_rest = pieces(&yard);
    interact(&mut yard, 0.2);
    let swung = pieces(&yard);
    assert_eq!(swung[0], at_rest[0], "the frame stands still");
    assert!(swung.last().unwrap().pose.position.z.abs() > 0.1);
    yard.run(3.0);
    assert_eq!(pieces(&yard), at_rest);
}
