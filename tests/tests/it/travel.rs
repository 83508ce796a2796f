//! Things that go from zone to zone, in the whole game.

use serde_json::{Value, json};

use crate::support::{Run, notice, play, status};

/// With a jewel in the hand, and a bridge to the north.
fn with_jewel(steps: Value) -> Run {
    let street = json!({ "zone": "street", "platform": [4, 0] });
    let around = [[4, 0], [4, -1], [4, -2], [4, -3], [4, -4], [4, -5], [4, -6]]
        .map(|at| json!({ "at": at, "height": 1 }));
    let level = json!({ "zones": [
        { "name": "vault", "platforms": [{ "at": [0, 0] }],
          "bridges": [{ "from": [0, 0], "direction": "N", "to": street }],
          "objects": [{ "name": "jewel", "kind": "jewel", "position": [0, 0, -0.4] }] },
        { "name": "street", "platforms": around },
    ] });
    let take = json!([{ "wait": 0.3 }, { "press": "interact" }, { "wait": 0.5 }]);
    play(level, [take, steps].iter().flat_map(|it| it.as_array().unwrap().clone()).collect())
}

#[test]
fn what_is_carried_outlasts_the_menu_and_a_load_in_another_zone() {
    let carried = |zone| json!({ "expect": { "player": { "zone": zone }, "bodies": [{ "name": "jewel", "carried": true }] } });
    let run = with_jewel(json!([
        { "press": "pause" }, { "choose": "Menu" }, { "go": "N" },
        { "expect": { "player": { "zone": "menu" }, "bodies": [] } },
        { "go": "S" }, carried("vault"),
        { "go": "N" }, carried("street"),
        { "save": 1 }, { "new_game": true }, { "load": 1 }, { "wait": 0.5 }, carried("street"),
    ]));
    run.watch(|frame| assert!(!notice(frame).contains("behind"), "{}", notice(frame)));
}

#[test]
fn what_is_thrown_ahead_has_landed_when_the_player_follows() {
    let frame = with_jewel(json!([
        { "walk_to": [0, 0.7] }, { "hold": "portal" }, { "wait": 0.5 },
        { "press": "interact" }, { "wait": 10 },
        { "expect": { "player": { "zone": "vault" }, "bodies": [] } },
        { "walk_to": [0, -0.2] }, { "release": "portal" }, { "wait": 0.1 },
    ]))
    .pass();
    let at = status(&frame, "/bodies/0/position");
    assert!(at[1].as_f64().unwrap() < 1.2 && at[2].as_f64().unwrap() < 1.0, "{at}");
    let object = status(&frame, "/objects/jewel/position");
    assert!((object[2].as_f64().unwrap() - at[2].as_f64().unwrap()).abs() < 0.01, "{object}");
}
