//! Smart objects with the player and with agents.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use sixfold_agents::{Agents, Phase};
use sixfold_core::{Hex, Name};
use sixfold_game::{Config, Frame, Game, Level, Registry};
use sixfold_smart_objects::{Claim, Effect, SmartObjects, User};

use crate::support::{number, play};

/// A zone of 19 platforms, with these other fields.
fn meadow(mut zone: Value) -> Value {
    let cells = (-2..=2).flat_map(|q| (-2..=2).map(move |r| Hex::new(q, r)));
    let platforms =
        cells.filter(|cell| cell.distance(Hex::ORIGIN) <= 2).map(|at| json!({ "at": at }));
    (zone["name"], zone["platforms"]) = (json!("meadow"), platforms.collect());
    json!({ "start": { "zone": "meadow", "platform": [0, 0] }, "zones": [zone] })
}

fn claims(frame: &Frame) -> Vec<(Name, Claim)> {
    let claims = frame.world.state::<SmartObjects>().claims("meadow".into());
    claims.map(|(thing, _, claim)| (thing.name, claim)).collect()
}

fn users(frame: &Frame) -> impl Iterator<Item = (Name, User)> {
    let in_use = claims(frame).into_iter().filter(|it| it.1.using.is_some());
    in_use.map(|(object, claim)| (object, claim.user))
}

#[test]
fn twenty_critters_share_one_ball_and_no_claim_outlives_its_holder() {
    let critter = |index: i32| json!({ "position": [index % 5 - 2, index / 5 - 2], "speed": 2 });
    let ball = json!({ "kind": "ball", "position": [1.5, 0, 0] });
    let level =
        meadow(json!({ "critters": Value::from_iter((0..20).map(critter)), "objects": [ball] }));
    let (mut kickers, mut orphaned) = (BTreeSet::new(), BTreeMap::new());
    play(level, json!([{ "wait": 60 }])).watch(|frame| {
        // What each critter believes must agree with what the owner of claims has written.
        let critters = frame.world.state::<Agents>().critters("meadow".into());
        let phases: BTreeMap<_, _> = critters
            .filter_map(|it| Some((User::Agent(it.name), it.drive.errand?.phase)))
            .collect();
        let believers =
            phases.values().filter(|phase| matches!(phase, Phase::Going | Phase::Using));
        assert!(believers.count() <= 1, "frame {}: {phases:?}", frame.number);
        for (_, claim) in claims(frame).into_iter().filter(|it| it.1.user != User::Player) {
            // A claim may outlive its critter's errand by the one tick that the message takes.
            let last =
                orphaned.insert(claim.user, (frame.number, !phases.contains_key(&claim.user)));
            assert!(phases.contains_key(&claim.user) || last != Some((frame.number - 1, true)));
        }
        kickers.extend(users(frame).map(|it| it.1));
    });
    assert!(kickers.len() >= 8, "{kickers:?}");
}

#[test]
fn a_kind_that_only_the_level_knows_is_used_by_the_player_and_by_a_critter() {
    let spring = json!({ "name": "spring", "position": [0, 0, -0.6], "kind": "fountain" });
    let mut level = meadow(
        json!({ "objects": [spring], "critters": [{ "name": "mote", "position": [2, 2], "needs": { "thirst": 0.2 } }] }),
    );
    level["kinds"] = json!([{
        "name": "fountain",
        "shape": [{ "form": "ring", "size": [0.6, 0.2, 0.6], "colour": "#66ccff" }],
        "actions": [{ "name": "sip", "duration": 0.3, "needs": { "thirst": 1 }, "effects": [{ "mana": 0.125 }] }]
    }]);
    let steps = json!([
        { "press": "cast" }, { "press": "interact" }, { "until": { "player": { "mana": 0.875 } } },
        { "look": [180, 0] }, { "walk_to": [0, 0.5] }, { "wait": 12 }, { "expect": { "player": { "mana": 0.875 } } },
    ]);
    let mut seen = BTreeSet::new();
    play(level, steps).watch(|frame| seen.extend(users(frame).map(|it| it.1)));
    assert_eq!(seen, [User::Player, User::Agent("mote".into())].into());
}

#[test]
fn critters_shake_a_tree_and_eat_its_fruit_while_a_guard_rests_on_a_bench() {
    let level = meadow(json!({
        "objects": [{ "name": "tree", "kind": "tree", "position": [-2, 0, -2] }, { "name": "bench", "kind": "bench", "position": [3, 0, 0], "heading": 90 }],
        "critters": [{ "position": [-3, 0] }],
        "guards": [{ "name": "sentry", "position": [2, 2], "heading": 120, "soft_range": 1, "hearing": 0, "needs": { "rest": 0.1 } }],
    }));
    let mut used = BTreeSet::new();
    play(level, json!([{ "wait": 25 }])).watch(|frame| {
        for (object, _) in users(frame) {
            used.insert(object.as_str());
            assert!(object != "bench" || number(frame, "/guards/0/heading").round() == 90.0);
        }
    });
    let fruit = used.iter().any(|it| it.starts_with("fruit"));
    assert!(used.contains("tree") && used.contains("bench") && fruit, "{used:?}");
}

#[test]
fn a_program_registers_an_effect_and_a_level_that_names_it_needs_that_program() {
    let curse = json!({ "custom": { "name": "curse", "with": { "strength": 0.5 } } });
    let level = meadow(
        json!({ "objects": [{ "position": [0, 0, -0.5], "actions": [{ "effects": [curse] }] }] }),
    );
    let parsed = Level::parse("my.json", &level.to_string()).unwrap();
    let refusal = Game::new(Registry::standard(), parsed, Config::default());
    assert!(refusal.err().unwrap().to_string().contains("has registered no effect \"curse\""));

    let steps = json!([{ "press": "interact" }, { "expect": { "player": { "health": 0.5 } } }]);
    let harm = |call: sixfold_smart_objects::Call<'_>| {
        call.with.values().map(|it| Effect::Health(-it)).collect()
    };
    play(level, steps).with(|run| _ = run.registry.effect("curse", harm)).pass();
}

#[test]
fn priority_picks_the_lever_where_nearest_picks_the_ball() {
    let level = || {
        meadow(json!({
            "gates": [{ "name": "door", "from": [3, 0], "to": [3, 1] }],
            "objects": [{ "name": "ball", "kind": "ball", "position": [0, 0, -0.5] }, { "name": "lever", "kind": "lever", "target": "door", "position": [0.7, 0, -0.4] }],
        }))
    };
    for (choice, object) in [("nearest", "ball"), ("priority", "lever")] {
        let steps = json!([{ "wait": 0.05 }, { "expect": { "focus": { "object": object } } }]);
        play(level(), steps).set(&format!("subsystems.smart_objects={choice}")).pass();
    }
}

#[test]
fn a_toss_lands_where_its_arc_ends() {
    let cells = [0, -1, -2, -3].map(|r| json!({ "at": [0, r] }));
    let coin = json!({ "kind": "jewel", "position": [0, 0, -0.4] });
    let level = json!({ "zones": [{ "name": "lane", "platforms": cells, "objects": [coin] }] });
    let aim = [
        json!({ "wait": 0.3 }),
        json!({ "press": "interact" }),
        json!({ "look": [0, -10] }),
        json!({ "wait": 0.5 }),
    ];
    let glows = |frame: &sixfold_game::Frame| {
        let marks = frame.scene().here.layer.marks.clone();
        Vec::from_iter(marks.iter().map(|it| it.centre).filter(|it| it.z < -2.0))
    };
    let [shown] = glows(&play(level.clone(), aim.to_vec().into()).pass())[..] else { panic!() };
    let mut landed = None;
    let toss = [&aim[..], &[json!({ "press": "interact" }), json!({ "wait": 1.5 })]].concat();
    play(level, toss.into()).watch(|frame| {
        let [y, z] = [1, 2].map(|axis| number(frame, &format!("/bodies/0/position/{axis}")));
        landed = landed.or((y < 0.12 && z < -2.0).then_some(z));
    });
    assert!((landed.unwrap() - f64::from(shown.z)).abs() < 0.2, "{landed:?} beside {shown}");
}
