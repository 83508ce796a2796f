//! What each edit makes of a level.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sixfold_core::{Hex, Vec2};
use sixfold_document::JsonText;
use sixfold_level::Level;

use crate::edit::arranging::{Motion, deleted, moved, raised};
use crate::edit::clipboard::{copied, pasted};
use crate::edit::keys::{Change, Outcome, changed};
use crate::edit::shaping::{Handle, dragged, new_rail, with_curve, without_point};
use crate::edit::{Attempt, Edit, wiring, zones};
use crate::sketch::Sketch;
use crate::thing::{Sort, Thing};
use crate::tools::snap;

fn museum() -> Value {
    JsonText::new("museum", include_bytes!("../../../../config/levels/museum.json"))
        .unwrap()
        .value()
}

fn yard() -> Value {
    json!({ "zones": [
        { "name": "yard",
          "platforms": [{ "at": [0, 0] }, { "at": [0, -1], "name": "step" }, { "at": [0, -2], "height": 1 }],
          "gates": [{ "from": [-0.6, -1], "to": [0.6, -1] }, { "from": [-0.6, -3], "to": [0.6, -3] }],
          "bridges": [{ "from": [0, -2], "direction": "N", "to": { "zone": "roof", "platform": [0, 0] } }],
          "objects": [
            { "kind": "lever", "target": "gate 2", "position": [0.5, 0, 0] },
            { "kind": "plate", "on": "step", "position": [0.5, 0, 0] },
            { "kind": "switch", "on": [0, -2], "position": [0.5, 0, 0] }] },
        { "name": "roof", "platforms": [{ "at": [0, 0] }],
          "gates": [{ "name": "hatch", "from": [-0.6, -1], "to": [0.6, -1] }],
          "bridges": [{ "from": [0, 0], "direction": "S", "to": { "zone": "yard", "platform": [0, -2] } }] }] })
}

fn thing(pointer: &str) -> Thing {
    Thing::at(&format!("/zones/{pointer}")).unwrap().0
}

fn things(pointers: &[&str]) -> BTreeSet<Thing> {
    pointers.iter().map(|it| thing(it)).collect()
}

fn after(level: &Value, attempt: Attempt) -> Value {
    let text = JsonText::new("level", level.to_string().as_bytes()).unwrap();
    text.patched(&attempt.unwrap().patch(level).into()).unwrap().value()
}

#[track_caller]
fn checked(level: &Value) -> Level {
    Level::parse("level", &level.to_string()).unwrap_or_else(|faults| panic!("{faults}"))
}

fn renamed(level: &Value, pointer: &str, to: Outcome) -> Value {
    after(level, changed(level, &Change { pointer: pointer.to_owned(), to }, &BTreeSet::new()))
}

#[test]
fn renaming_anything_leaves_a_level_without_faults_and_with_all_its_wires() {
    let mut level = museum();
    let wires = |level: &Value| {
        let level = checked(level);
        Vec::from_iter(level.zones().iter().map(|zone| level.wires(zone.name).len()))
    };
    let (before, zones) = (wires(&level), 0..level["zones"].as_array().unwrap().len());
    let lists = zones.clone().flat_map(|zone| Sort::ALL.map(|sort| (zone, sort)));
    let all = lists.flat_map(|(zone, sort)| Thing::all(&level, zone, sort));
    let mut named = Vec::from_iter(
        all.filter(|(it, value)| it.name(value).is_some()).map(|(it, _)| it.pointer()),
    );
    named.extend(zones.map(|zone| format!("/zones/{zone}")).chain(["/kinds/0".to_owned()]));
    assert!(named.len() > 30);
    for (number, pointer) in named.iter().enumerate() {
        level = renamed(
            &level,
            &format!("{pointer}/name"),
            Outcome::Value(json!(format!("new {number}"))),
        );
    }
    level = renamed(&level, "/variables/card", Outcome::Key("pass/key".to_owned()));
    assert_eq!(wires(&level), before);
    assert!(!level.to_string().contains(r#""card""#));
}

#[test]
fn a_name_is_followed_only_where_it_meant_that_thing() {
    let mut level = yard();
    level["zones"][1]["gates"][0]["name"] = json!("gate 2");
    level["zones"][1]["objects"] =
        json!([{ "kind": "lever", "target": "gate 2", "text": "gate 2", "position": [0, 0, 0] }]);
    let new = renamed(&level, "/zones/1/gates/0/name", Outcome::Value(json!("hatch")));
    assert_eq!(new["zones"][0], level["zones"][0]);
    assert_eq!(
        [&new["zones"][1]["objects"][0]["target"], &new["zones"][1]["objects"][0]["text"]],
        ["hatch", "gate 2"]
    );

    let clash =
        Change { pointer: "/zones/0/gates/0/name".to_owned(), to: Outcome::Value(json!("gate 2")) };
    assert_eq!(
        changed(&level, &clash, &BTreeSet::new()).unwrap_err(),
        "Another gate is named \"gate 2\"."
    );
}

#[test]
fn a_deletion_leaves_no_wire_with_the_wrong_thing() {
    let (level, sketch) = (yard(), Sketch::of(&yard(), 0));
    let target = |gate| {
        after(&level, Ok(deleted(&level, &sketch, &things(&[gate]))))["zones"][0]["objects"][0]["target"].clone()
    };
    assert_eq!([target("0/gates/0"), target("0/gates/1")], ["gate 1", "deleted gate 2"]);

    let bare = after(&level, Ok(deleted(&level, &sketch, &things(&["0/platforms/2"]))));
    let bare = checked(&bare);
    assert_eq!(bare.zones()[0].objects.len(), 2);
    assert!(bare.zones()[..2].iter().all(|zone| zone.bridges.is_empty()));
    assert_eq!(checked(&after(&level, zones::removed(&level, 1))).zones()[0].bridges, []);
}

#[test]
fn a_platform_takes_along_what_is_on_it_and_what_leads_to_it() {
    let (level, sketch) = (yard(), Sketch::of(&yard(), 0));
    let (all, east) =
        (things(&["0/platforms/0", "0/platforms/1", "0/platforms/2"]), Hex::new(2, -1).centre());
    let new = checked(&after(&level, moved(&level, &sketch, &all, Motion::by(east))));
    for (old, new) in checked(&level).zones()[0].objects.iter().zip(&new.zones()[0].objects) {
        assert!((new.position - old.position).distance(sixfold_core::lift(east, 0.0)) < 0.001);
    }
    assert_eq!(
        [new.zones()[0].bridges[0].from, new.zones()[1].bridges[0].to.platform],
        [Hex::new(2, -3); 2]
    );

    // One that comes to where another has just been doesn't take that one's bridges.
    let south = checked(&after(&level, moved(&level, &sketch, &all, Motion::by(Vec2::Y * 2.0))));
    assert_eq!(
        [south.zones()[0].bridges[0].from, south.zones()[1].bridges[0].to.platform],
        [Hex::new(0, -1); 2]
    );
    assert!(
        moved(&level, &sketch, &things(&["0/platforms/2"]), Motion::by(Vec2::Y * 2.0)).is_err()
    );

    let high = checked(&after(&level, Ok(raised(&level, &sketch, &all, 0.5))));
    assert_eq!(
        Vec::from_iter(high.zones()[0].objects.iter().map(|it| it.position.y)),
        [0.5, 0.5, 1.5]
    );
}

#[test]
fn an_object_comes_to_stand_on_the_platform_that_it_is_dragged_to() {
    let (level, sketch) = (yard(), Sketch::of(&yard(), 0));
    let new = after(
        &level,
        moved(&level, &sketch, &things(&["0/objects/0"]), Motion::by(Vec2::Y * -4.0)),
    );
    assert_eq!(new["zones"][0]["objects"][0]["position"], json!([0.5, 1, -4]));
    let new =
        after(&level, moved(&level, &sketch, &things(&["0/objects/2"]), Motion::by(Vec2::Y * 4.0)));
    assert_eq!(
        new["zones"][0]["objects"][2],
        json!({ "kind": "switch", "on": [0, 0], "position": [0.5, 0, 0] })
    );
}

#[test]
fn a_turned_zone_is_as_sound_as_it_was_and_six_turns_bring_it_back() {
    let mut level = museum();
    let first = checked(&level);
    for turn in 1..=6 {
        let sketch = Sketch::of(&level, 1);
        let all = sketch.figures().map(|it| it.thing).collect();
        level =
            after(&level, moved(&level, &sketch, &all, Motion { sixths: 1, ..Motion::default() }));
        let turned = checked(&level);
        assert_eq!(turned.review().len(), first.review().len(), "{}", turned.review());
        let [old, new] = [&first, &turned].map(|level| &level.zones()[1].guards[0]);
        assert!(old.heading.turned(60.0 * turn as f32).turn_to(new.heading).abs() < 0.01);
        assert_eq!(old.position.distance(new.position) < 0.005, turn == 6);
    }
    assert_eq!(checked(&level).zones()[1].platforms, first.zones()[1].platforms);
}

#[test]
fn what_is_pasted_is_wired_to_its_own_copies() {
    let (level, sketch) = (yard(), Sketch::of(&yard(), 0));
    let text = copied(&level, &sketch, &things(&["0/platforms/0", "0/platforms/1", "0/gates/1"]));
    let new = checked(&after(&level, pasted(&level, &sketch, &text, Vec2::new(6.9, -1.5), snap)));
    let zone = &new.zones()[0];
    assert_eq!((zone.platforms.len(), zone.gates.len(), zone.objects.len()), (5, 3, 5));
    assert_eq!(
        [zone.objects[0].target, zone.objects[3].target],
        [Some("gate 2".into()), zone.gates[2].name]
    );
    assert!((zone.objects[4].position.x - zone.objects[1].position.x - 6.928).abs() < 0.001);

    // From a high platform to a low one in another zone.
    let text = copied(&level, &sketch, &things(&["0/objects/2"]));
    let new =
        after(&level, pasted(&level, &Sketch::of(&level, 1), &text, Vec2::new(0.5, 0.0), snap));
    assert_eq!(new["zones"][1]["objects"], json!([{ "kind": "switch", "position": [0.5, 0, 0] }]));
    assert!(pasted(&level, &sketch, "a shopping list", Vec2::ZERO, snap).is_err());
}

#[test]
fn each_kind_of_thing_is_wired_in_its_own_way() {
    let kinds = Sketch::of(&yard(), 0).kinds;
    let wired = |level: &Value, ends: [&str; 2]| wiring::wired(level, &kinds, ends.map(thing));
    let mut level = yard();
    for ends in
        [["0/objects/1", "0/gates/0"], ["0/gates/0", "0/objects/2"], ["0/objects/1", "1/gates/0"]]
    {
        level = after(&level, wired(&level, ends));
    }
    let both =
        json!({ "all": [{ "pressed": "object 2" }, { "object": "object 3", "stage": "on" }] });
    assert_eq!(level["zones"][0]["gates"][0]["open_while"], both);
    assert_eq!(level["zones"][1]["gates"][0]["open_while"], json!({ "variable": "object 2" }));
    assert_eq!(checked(&level).zones()[0].triggers.len(), 1);
    assert_eq!(
        after(&yard(), wired(&yard(), ["0/objects/0", "0/gates/0"]))["zones"][0]["objects"][0]["target"],
        "gate 1"
    );
    for (ends, why) in [
        (["0/objects/0", "0/gates/0"], "follows its open_while"),
        (["0/objects/1", "0/gates/1"], "Clear its target"),
        (["0/objects/0", "1/gates/0"], "its own zone"),
        (["0/objects/1", "0/gates/0"], "wired already"),
        (["0/objects/1", "0/objects/2"], "ends at a gate"),
    ] {
        assert!(wired(&level, ends).unwrap_err().contains(why), "{ends:?}");
    }
}

#[test]
fn a_rail_stays_a_chain_of_curves() {
    let mut level = yard();
    let rail = new_rail(&Sketch::of(&level, 0), Vec2::ZERO, Vec2::Y * -2.0);
    level = after(&level, Ok(Edit::adding(&level, 0, Sort::Rail, rail)));
    let mut change = |edit: &dyn Fn(&Value, &Sketch, &crate::sketch::Figure) -> Option<Edit>| {
        let sketch = Sketch::of(&level, 0);
        level = after(&level, Ok(edit(&level, &sketch, &sketch.all(Sort::Rail)[0]).unwrap()));
        checked(&level).zones()[0].rails[0].points.clone()
    };
    let points = change(&|level, sketch, rail| with_curve(level, sketch, rail, Vec2::Y * -4.0));
    assert_eq!((points.len(), points[6].to_array()), (7, [0.0, 1.0, -4.0]));
    let points = change(&|level, sketch, rail| {
        Some(dragged(level, sketch, rail, Handle::Point(3), Vec2::new(0.5, -2.0)))
    });
    assert_eq!(Vec::from_iter(points.iter().map(|it| it.x)), [0.0, 0.0, 0.5, 0.5, 0.5, 0.0, 0.0]);
    assert!(change(&|level, _, rail| without_point(level, rail, 3)).iter().all(|it| it.x == 0.0));
}
