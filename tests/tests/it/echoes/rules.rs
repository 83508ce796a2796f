//! What an echo can do, and what becomes of it.

use serde_json::json;
use sixfold_core::{Direction, Vec3};
use sixfold_game::{Level, Scenario};
use sixfold_scene::Emission;

use super::{echo, run, stands, yard};
use crate::logic::exactly;
use crate::support::{Run, number, read_scenario, root, status};

#[test]
fn an_echo_fails_at_a_gate_that_has_been_shut_since_and_shows_it() {
    let zone = json!({
        "gates": [{ "name": "door", "from": [-0.6, -1], "to": [0.6, -1], "open": true }],
        "objects": [{ "kind": "lever", "target": "door", "position": [0, 0, -0.5] }]
    });
    let steps = json!([
        { "wait": 1 }, { "go": "N" }, echo(), { "move_to": [0, 0] }, { "press": "interact" },
        { "until": { "echoes": [{ "astray": true, "platform": [0, 0] }] } }, stands()
    ]);
    let mut heard = false;
    run(yard(zone), steps)
        .watch(|it| heard |= status(it, "/sounds").to_string().contains("echo_stumble"));
    assert!(heard);
}

#[test]
fn an_echo_uses_what_the_player_has_in_focus_and_keeps_nothing_from_them() {
    let bell = json!({ "name": "till", "position": [0, 0, -0.5], "actions": [{ "effects": [{ "add": { "a": 1 } }] }] });
    let steps = json!([
        { "wait": 0.2 }, { "press": "interact" }, { "wait": 0.2 }, echo(), stands(),
        { "expect": { "variables": { "a": 1 }, "focus": { "object": "till" } } },
        { "press": "interact" }, { "wait": 0.1 }, { "expect": { "variables": { "a": 2 } } }
    ]);
    exactly(run(yard(json!({ "objects": [bell] })), steps));
}

#[test]
fn a_press_on_what_an_echo_is_using_says_so() {
    let safe = json!({ "name": "safe", "position": [0, 0, -0.5], "actions": [{ "duration": 2 }] });
    let told =
        json!({ "expect": { "notice": "Somebody is using the safe. Wait until they are done" } });
    let steps = json!([{ "wait": 0.1 }, { "press": "interact" }, { "wait": 1 }, echo(), { "wait": 0.5 }, { "press": "interact" }, told]);
    run(yard(json!({ "objects": [safe] })), steps).pass();
}

#[test]
fn an_echo_brings_a_key_to_its_lock_which_the_player_cannot_open_meanwhile() {
    let lock = |name, z: f32| json!({ "name": name, "position": [0, 0, z], "actions": [{ "if": { "holding": "coin" }, "effects": [{ "add": { "a": 1 } }] }] });
    let objects = json!([{ "name": "coin", "kind": "coin", "position": [0, 0, -0.4] }, lock("far", -2.8), lock("near", 2.0)]);
    let steps = json!([
        { "wait": 0.2 }, { "hold": "interact" }, { "wait": 0.3 }, { "go": "N" }, { "wait": 1.5 },
        { "release": "interact" }, { "wait": 0.1 }, { "expect": { "variables": { "a": 1 } } }, echo(),
        { "go": "S" }, { "expect": { "echoes": [{ "carries": "coin" }], "focus": null } },
        stands(), { "expect": { "variables": { "a": 1 } } }
    ]);
    exactly(run(yard(json!({ "objects": objects })), steps));
}

#[test]
fn a_standing_echo_holds_what_it_holds_until_the_player_takes_it() {
    let jewel = json!({ "name": "rose", "kind": "jewel", "position": [0, 0, -0.4] });
    let steps = json!([
        { "wait": 0.2 }, { "hold": "interact" }, { "wait": 0.5 }, { "hold": "rewind" }, { "release": "interact" },
        echo(), stands(), { "wait": 1 }, { "expect": { "echoes": [{ "carries": "rose" }] } },
        { "hold": "interact" }, { "wait": 0.3 },
        { "expect": { "echoes": [{ "carries": null }], "bodies": [{ "carried": true }] } }
    ]);
    exactly(run(yard(json!({ "objects": [jewel] })), steps));
}

#[test]
fn an_echo_throws_and_casts_through_a_portal_of_its_own() {
    let level = json!({ "zones": [{
        "name": "yard", "echoes": 1, "platforms": [{ "at": [0, 0] }, { "at": [0, -3] }, { "at": [0, -4] }],
        "objects": [{ "kind": "coin", "position": [0, 0, 0.2] }]
    }] });
    let act = json!([
        { "move_to": [0, 0.7] }, { "press": "interact" }, { "look": [0, -50] }, { "hold": "portal" }, { "wait": 0.3 },
        { "press": "interact" }, { "press": "cast" }, { "wait": 3 }, { "release": "portal" }
    ]);
    let own = run(level.clone(), json!([act])).pass();
    assert!(number(&own, "/bodies/0/position/2") < -5.0);
    let echoed = exactly(run(level, json!([act, echo(), stands()])));
    assert_eq!(status(&echoed, "/bodies"), status(&own, "/bodies"));
    assert_eq!(number(&echoed, "/player/mana"), 1.0);
    assert_eq!(echoed.echoes().next().unwrap().1.mana, 0.75);
}

#[test]
fn an_echo_never_finishes_and_does_not_keep_the_player_from_it() {
    let goal = json!({ "objects": [{ "kind": "goal", "position": [0, 0, -2.8] }] });
    let exit = json!({ "triggers": [{ "when": { "on": [0, -1] }, "then": ["finish"] }] });
    let finish = json!([{ "go": "N" }, { "press": "interact" }, { "until": { "player": { "state": "finished" } } }]);
    for zone in [goal, exit] {
        let waits =
            json!([stands(), { "wait": 2 }, { "expect": { "player": { "state": "normal" } } }]);
        exactly(run(yard(zone), json!([finish, echo(), waits, finish])));
    }
}

#[test]
fn a_finish_may_need_an_echo_beside_the_player() {
    let both = json!({ "all": [{ "on": [0, -1] }, { "on": [0, 1] }] });
    let zone = json!({ "triggers": [{ "when": both, "then": ["finish"] }] });
    let steps = json!([{ "go": "N" }, echo(), { "go": "S" }, { "until": { "player": { "state": "finished" } } }]);
    run(yard(zone), steps).pass();
}

#[test]
fn a_condition_can_leave_the_echoes_out() {
    let when = json!({ "lately": { "on": [0, -1] }, "seconds": 1, "echoes": false });
    let zone = json!({ "triggers": [{ "when": when, "then": [{ "add": { "a": 1 } }] }] });
    let count = |a: i32| json!({ "expect": { "variables": { "a": a } } });
    let steps =
        json!([{ "go": "N" }, count(1), echo(), stands(), count(0), { "go": "N" }, count(1)]);
    exactly(run(yard(zone), steps));
}

#[test]
fn an_echo_dissolves_when_either_leaves_the_zone_but_not_for_the_menu() {
    let bridge =
        json!({ "from": [0, 0], "direction": "SE", "to": { "zone": "far", "platform": [0, 0] } });
    let mut level = yard(json!({ "bridges": [bridge] }));
    level["zones"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "name": "far", "platforms": [{ "at": [0, 0] }] }));
    let gone =
        |zone| json!({ "until": { "echoes": [], "player": { "zone": zone } }, "seconds": 2 });
    let menu = json!([
        { "press": "pause" }, { "choose": "Menu" }, { "go": "N" }, { "expect": { "player": { "zone": "menu" } } },
        { "go": "S" }, { "expect": { "player": { "zone": "yard" }, "echoes": [{ "state": "standing" }] } }
    ]);
    let steps = json!([
        { "go": "SE" }, echo(), { "expect": { "echoes": [{}] } }, gone("yard"),
        echo(), stands(), menu, { "go": "SE" }, gone("far")
    ]);
    run(level, steps).pass();
}

#[test]
fn past_the_zones_number_the_oldest_dissolves_and_where_it_is_none_no_echo_is_left() {
    let each =
        Vec::from_iter(["N", "S", "NE"].iter().flat_map(|way| [json!({ "go": way }), echo()]));
    let both = json!({ "until": { "echoes": [{ "platform": [0, 1] }, { "platform": [1, -1] }] } });
    let end = exactly(run(yard(json!({})), [&each[..], &[both]].concat().into()));
    assert_eq!(end.echoes().count(), 2);
    assert_eq!(run(yard(json!({ "echoes": 0 })), each.into()).pass().echoes().count(), 0);
}

#[test]
fn a_guard_goes_for_the_nearer_and_searches_after_arresting_an_echo() {
    let guard = json!({ "position": [0, -2.9], "heading": 180, "hard_range": 1.2, "notice": 2, "needs": {} });
    let steps = json!([
        { "move_to": [0, -0.6] }, { "wait": 0.1 }, echo(), { "go": "S" },
        { "never": { "player": { "state": "caught" } } },
        { "until": { "guards": [{ "state": "chase", "target": "echo", "sees": "soft" }] } },
        { "until": { "echoes": [] } }
    ]);
    let mut states = Vec::new();
    run(yard(json!({ "guards": [guard] })), steps)
        .watch(|it| states.push(status(it, "/guards/0/state")));
    states.dedup();
    assert!(states.ends_with(&[json!("arrest"), json!("search")]), "{states:?}");
}

#[test]
fn an_echo_goes_by_whichever_implementations_the_config_chooses() {
    let steps = json!([{ "press": "portal" }, { "wait": 0.1 }, echo(), stands()]);
    let platform = |choice| {
        status(&run(yard(json!({})), steps.clone()).set(choice).pass(), "/echoes/0/platform")
    };
    assert_eq!(platform("subsystems.portal=blink"), json!([0, -1]));
    assert_eq!(platform("subsystems.portal=walk"), json!([0, 0]));
}

#[test]
fn an_echo_in_the_players_own_place_is_unseen_and_one_on_the_next_platform_is_whole() {
    let strongest = |steps| {
        let frame = run(yard(json!({})), steps).pass();
        let (head, scene) = (frame.echoes().next().unwrap().1.head().position, frame.scene());
        let is_the_head = |ends: [Vec3; 2]| ends[0].distance(head) < 0.3;
        let limbs = scene.here.layer.emitters.iter();
        let limbs =
            limbs.filter(|it| matches!(it.flow, Emission::Limb { ends, .. } if is_the_head(ends)));
        limbs.map(|it| it.colour.to_array()[3]).reduce(f32::max).unwrap()
    };
    assert_eq!(strongest(json!([{ "wait": 0.2 }, echo(), stands()])), 0.0);
    assert_eq!(strongest(json!([{ "go": Direction::N }, echo(), stands()])), 1.0);
}

#[test]
fn slips_in_the_new_keys_are_faults() {
    let fault = |level: serde_json::Value| {
        Level::parse("a.json", &level.to_string()).unwrap_err().to_string()
    };
    assert!(fault(yard(json!({ "echoes": 9 }))).contains("echoes"));
    let mut level = yard(json!({}));
    level["timeless"] = json!(["kye"]);
    let fault = fault(level);
    assert!(fault.contains(r#"unknown variable "kye""#) && fault.contains(r#""key""#), "{fault}");
}

#[test]
fn the_clock_room_is_won_but_not_with_one_echo_or_a_key_that_rewinds() {
    let path = root("config/clockroom.json");
    assert_eq!(status(&exactly(Run::of(read_scenario(&path))), "/player/state"), "finished");
    let read = |path| -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(root(path)).unwrap()).unwrap()
    };
    for (key, value) in [("/zones/0/echoes", json!(1)), ("/timeless", json!([]))] {
        let mut scenario = read("config/clockroom.json");
        scenario["level"] = read("config/levels/clockroom.json");
        *scenario["level"].pointer_mut(key).unwrap() = value;
        let scenario = Scenario::parse("a.json", &scenario.to_string()).unwrap();
        assert!(Run::of(scenario).attempt(|_| {}).is_err(), "{key}");
    }
    assert_eq!(
        Level::read(&root("config/levels/clockroom.json")).unwrap().warnings().to_string(),
        ""
    );
}
