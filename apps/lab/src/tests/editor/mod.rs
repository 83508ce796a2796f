//! The editor, worked by pointer and keys.

mod designer;

use std::fs;

use egui::{Key, Modifiers, pos2};
use serde_json::json;
use sixfold_core::{Hex, Vec2};
use sixfold_game::{Config, Game, Level, Registry, Scenario, Script, Services, Session};
use sixfold_solver::{Outcome, Solver};
use tempfile::TempDir;

use crate::window::App;
use designer::Designer;

const CTRL: Modifiers = Modifiers::COMMAND;
const NONE: Modifiers = Modifiers::NONE;
const YARD: &str = r#"// A yard.
{ "zones": [{
    "name": "yard",
    "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }, { "at": [1, -1] }, { "at": [0, -2] }],
    "gates": [
      { "name": "door", "from": [-0.60, -3.0], "to": [0.60, -3.0] } // The way out.
    ],
    "guards": [{ "name": "ada", "position": [1.732, -1], "heading": 90, "patrol": [[1.732, -1], [0, -2]] }],
    "objects": [{ "kind": "lever", "target": "door", "position": [-0.5, 0, 0] }]
}] }
"#;

fn open(text: &str) -> (Designer, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.json");
    fs::write(&path, text).unwrap();
    (Designer::open(&path), folder)
}

fn cell(q: i32, r: i32) -> Vec2 {
    Hex::new(q, r).centre()
}

/// The walk of the manual, step for step.
#[test]
fn a_level_is_built_from_nothing_and_the_solver_wins_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut designer = Designer::open(&folder.path().join("first.json"));
    designer.click("Paint");
    designer.draw(&[cell(0, 0), cell(0, -2)]);
    designer.draw(&[cell(1, -1), cell(3, -2), cell(3, 0), cell(1, 1), cell(1, 0)]);
    designer.click("Raise");
    designer.draw(&[cell(0, -2)]);
    designer.click("Gate");
    designer.draw(&[[0.0, -2.9]]);
    designer.click("card");
    designer.draw(&[cell(3, 0) + Vec2::X * 0.6]);
    designer.click("Wire");
    designer.draw(&[cell(3, 0) + Vec2::X * 0.6, [2.0, -1.0].into(), [0.0, -3.0].into()]);
    designer.click("Wall");
    designer.draw(&[cell(0, -2) + Vec2::new(0.8, 0.45)]);
    designer.draw(&[[2.89, -1.0], [4.04, -1.0]]);
    designer.draw(&[[2.89, 1.0], [4.04, 1.0]]);
    designer.settle();
    designer.expect("The level can't be won");
    designer.photograph("editor-1");

    designer.click("guard");
    designer.draw(&[cell(3, -2), cell(3, 0)]);
    designer.click("Patrol");
    designer.draw(&[cell(3, -1) + Vec2::Y * 0.7]);
    designer.press(NONE, Key::Escape);
    designer.fill_in("name", "warden");
    designer.fill_in("soft_range", "5");
    designer.settle();
    designer.photograph("editor-2");

    designer.click("Link");
    designer.draw(&[cell(0, -2)]);
    designer.click("Add a zone");
    designer.draw(&[cell(0, 0)]);
    designer.click("goal");
    designer.draw(&[[0.0, -0.6]]);
    designer.press(NONE, Key::Escape);
    designer.press(NONE, Key::Escape);
    designer.fill_in("name", "vault");
    designer.click("yard");
    designer.settle();
    designer.expect("Won in");
    designer.photograph("editor-3");

    assert!(designer.studio.title().ends_with("first.json *"));
    designer.saved();
    assert!(designer.studio.title().ends_with("first.json"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let level = Level::read(&designer.path).unwrap();
    let [yard, vault, _menu] = level.zones() else { panic!("it should have two zones") };
    assert_eq!((yard.guards[0].name, yard.guards[0].patrol.len()), ("warden".into(), 2));
    assert_eq!((vault.name, yard.bridges[0].to.zone), ("vault".into(), "vault".into()));
    assert_eq!(level.review().len(), 0, "{}", level.review());
    let Outcome::Won(proof) = Solver::new(level.clone()).solve(|_| true).unwrap() else {
        panic!("no win")
    };
    assert!(proof.time.secs() > 5.0);

    // The door does bar the way: without its card, there is none.
    let mut file = level.to_file();
    file.zones[0].objects.clear();
    let outcome = Solver::new(file.check("no card").unwrap()).solve(|_| true).unwrap();
    assert!(matches!(outcome, Outcome::Lost(_)));
}

#[test]
fn a_drag_or_a_typed_name_is_one_step_and_changes_only_its_own_words() {
    let (mut designer, _folder) = open(YARD);
    designer.draw(&[[0.0, -3.0]]);
    designer.fill_in("name", "wicket");
    designer.draw(&[[0.6, -3.0], [0.9, -2.5], [1.15, -2.0]]);
    designer.saved();
    let expected =
        YARD.replace("\"door\"", "\"wicket\"").replace("[0.60, -3.0] }", "[1.155, -2] }");
    assert_eq!(fs::read_to_string(&designer.path).unwrap(), expected);
    (0..2).for_each(|_| designer.press(CTRL, Key::Z));
    designer.saved();
    assert_eq!(fs::read_to_string(&designer.path).unwrap(), YARD);
    designer.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(designer.saved()["zones"][0]["objects"][0]["target"], "wicket");
}

#[test]
fn many_things_are_selected_copied_turned_and_deleted_by_the_usual_keys() {
    let (mut designer, _folder) = open(YARD);
    designer.draw(&[[-1.5, -5.2], [1.3, 1.2]]);
    designer.expect("5 things");
    designer.press(CTRL, Key::C);
    designer.point_at(designer.studio.editor.place_of([-5.2, -3.0]));
    designer.press(CTRL, Key::V);
    designer.press(NONE, Key::R);
    let zone = designer.saved()["zones"][0].take();
    let cells = Vec::from_iter(
        zone["platforms"].as_array().unwrap()[4..].iter().map(|it| it["at"].clone()),
    );
    assert_eq!(json!(cells), json!([[-3, 1], [-2, 0], [-1, -1]]));
    assert_eq!(
        (&zone["objects"][1]["target"], &zone["objects"][1]["heading"]),
        (&json!("door 2"), &json!(60))
    );
    designer.press(NONE, Key::Delete);
    designer.saved();
    assert_eq!(fs::read_to_string(&designer.path).unwrap(), YARD);
}

#[test]
fn a_crowd_that_is_dragged_as_a_box_lands_where_that_is_let_go() {
    let platforms = Vec::from_iter(Hex::ORIGIN.within(14).map(|at| json!({ "at": at })));
    let (mut designer, _folder) =
        open(&json!({ "zones": [{ "name": "a", "platforms": platforms }] }).to_string());
    designer.press(CTRL, Key::A);
    designer.expect("631 platforms");
    designer.draw(&[cell(0, 0), cell(1, 0), cell(3, -1)]);
    let moved = Hex::ORIGIN.within(14).map(|at| json!({ "at": [at.q + 3, at.r - 1] }));
    assert_eq!(designer.saved()["zones"][0]["platforms"], json!(Vec::from_iter(moved)));
}

#[test]
fn a_fault_is_shown_and_leads_to_its_thing() {
    let (mut designer, _folder) =
        open(&YARD.replace("\"target\": \"door\"", "\"target\": \"dor\""));
    designer.settle();
    designer.expect("!");
    let fault =
        designer.words().into_iter().find(|it| it.starts_with("Line 9: ")).unwrap().to_owned();
    designer.click(&fault);
    designer.fill_in("target", "door");
    designer.settle();
    assert!(!designer.words().contains(&"!"));
    assert_eq!(designer.saved()["zones"][0]["objects"][0]["target"], "door");
}

#[test]
fn the_time_slider_walks_the_guards_to_and_fro_and_they_never_see_the_player() {
    let (mut designer, _folder) =
        open(&YARD.replace("\"heading\": 90", "\"heading\": 240, \"angle\": 360"));
    let mut picture_at = |seconds: &str| {
        let slider = designer.text("time").left_center() - egui::vec2(30.0, 0.0);
        designer.stroke(&[slider]);
        designer.press(CTRL, Key::A);
        designer.frame([egui::Event::Text(seconds.to_owned())]);
        designer.press(NONE, Key::Enter);
        designer.settle();
        let scene = designer.studio.shot().unwrap().scene;
        assert_eq!(scene.game_time.secs().to_string(), seconds);
        scene.here.layer.overlays[0].origin
    };
    let [early, late, _] = ["2", "9", "40"].map(&mut picture_at);
    let round = sixfold_core::Wall::new([1.732, -1.0], [0.0, -2.0]);
    assert!(
        [early, late].iter().all(|at| round.closest(*at).distance(*at) < 0.2),
        "{early} {late}"
    );
    assert!(early.distance(round.from) > 0.2 && early != late, "{early} {late}");
    assert_eq!(picture_at("2"), early);
}

#[test]
fn a_playtest_shows_where_the_player_was_stuck_was_seen_and_rewound() {
    let level = r#"{ "zones": [{ "name": "a", "platforms": [{ "at": [0, 0] }, { "at": [0, -3] }],
        "guards": [{ "role": "camera", "position": [-3, -6], "heading": 90, "angle": 40 }] }] }"#;
    let steps = r#"[{ "wait": 25 }, { "go": "N" }, { "wait": 1 }, { "hold": "rewind" }, { "wait": 1 }, { "release": "rewind" }]"#;
    let scenario =
        Scenario::parse("s", &format!(r#"{{ "level": {level}, "steps": {steps} }}"#)).unwrap();
    let (mut designer, folder) = open(level);
    let (mut services, recording) = (Services::default(), folder.path().join("test.sixrec"));
    services.record = Some(recording.clone());
    let game =
        Game::new(Registry::standard(), scenario.level().unwrap().clone(), Config::default());
    let mut session = Session::start(game.unwrap(), services).unwrap();
    Script::new(scenario).run(&mut session, |_| {}).unwrap().unwrap();
    session.finish();

    designer.studio.editor.show_playtest(&recording);
    designer.settle();
    for (words, at) in [("stood 26 s", cell(0, 0)), ("seen", cell(0, -3)), ("rewound", cell(0, -3))]
    {
        assert!(
            designer.text(words).center().distance(designer.studio.editor.place_of(at)) < 50.0,
            "{words}"
        );
    }
    designer.studio.editor.show_playtest(&designer.path.clone());
    designer.settle();
    designer.expect("level.json");
}

#[test]
fn closing_a_change_from_outside_and_a_crash_each_ask_the_designer() {
    let (mut designer, _folder) = open(YARD);
    designer.draw(&[[-0.5, 0.0]]);
    designer.fill_in("name", "handle");
    assert!(!designer.studio.closes(true));
    designer.wait(3);
    designer.click("Go on editing");

    let theirs = YARD.replace("A yard", "My yard");
    fs::write(&designer.path, &theirs).unwrap();
    designer.wait(15);
    designer.click("Not now");
    designer.press(CTRL, Key::S);
    assert_eq!(fs::read_to_string(&designer.path).unwrap(), theirs);
    designer.click("Merge the two");

    let path = designer.path.clone();
    drop(designer);
    let mut designer = Designer::open(&path);
    designer.click("Recover it");
    designer.studio.closes(true);
    designer.wait(3);
    designer.click("Save and close");
    assert!(designer.studio.closes(false));
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        theirs.replace("0, 0] }]\n", "0, 0], \"name\": \"handle\" }]\n")
    );
}

/// Also on levels that are JSON and little else.
#[test]
fn whatever_a_clumsy_designer_does_can_be_undone_to_the_byte() {
    let nonsense = r#"{ "kinds": 3, "start": [], "zones": [{ "name": 7, "platforms": [{ "at": [0, 0], "height": "x" }, 5, { "at": [1e30, 0] }, { "at": [0, 0] }],
        "walls": {}, "rails": [{ "points": [[0, 0], [1, 0, 1]] }], "gates": [{ "from": [1, 1], "to": [1, 1], "open_while": 3 }], "odd": [1],
        "guards": [{ "position": [0, 0.5], "angle": -3, "soft_range": 1e9, "patrol": 4 }], "objects": [{ "on": "no", "position": [0, 0], "actions": [3] }] }, null] }"#;
    let keys = [
        Key::Delete,
        Key::R,
        Key::PageUp,
        Key::ArrowLeft,
        Key::Escape,
        Key::F,
        Key::Enter,
        Key::Tab,
    ];
    let chords = [Key::A, Key::C, Key::V, Key::X, Key::D, Key::Z, Key::Y];
    let tools = [
        Key::Num1,
        Key::Num1,
        Key::Num2,
        Key::Num3,
        Key::Num4,
        Key::Num5,
        Key::Num6,
        Key::Num7,
        Key::Num8,
        Key::Num9,
    ];
    let seeds = std::env::var("SIXFOLD_SEEDS").map_or(6, |it| it.parse().unwrap());
    let mut changed = 0;
    for (seed, text) in
        (0..seeds).zip([YARD, nonsense, YARD, "[]", nonsense, "{}"].into_iter().cycle())
    {
        let ((mut designer, folder), mut dice) = (open(text), fastrand::Rng::with_seed(seed));
        let mut has_changed = false;
        for _ in 0..120 {
            let mut near = || {
                designer.studio.editor.place_of([dice.f32() * 5.0 - 2.0, dice.f32() * 6.0 - 4.0])
            };
            let (a, b, across, down) = (near(), near(), dice.f32(), dice.f32());
            designer.modifiers =
                [NONE, NONE, NONE, Modifiers::SHIFT, Modifiers::ALT][dice.usize(..5)];
            match dice.u8(..12) {
                0..=2 => designer.stroke(&[a]),
                3 | 4 => designer.stroke(&[a, b]),
                5 => designer.stroke(&[pos2(50.0, 40.0 + 550.0 * down)]),
                6 => designer.stroke(&[pos2(930.0 + 250.0 * across, 300.0 + 480.0 * down)]),
                7 => designer.press(NONE, keys[dice.usize(..keys.len())]),
                8 => designer.press(CTRL, chords[dice.usize(..chords.len())]),
                9 => designer.press(NONE, tools[dice.usize(..tools.len())]),
                10 => designer
                    .frame([egui::Event::Text(["7", "x y", "-"][dice.usize(..3)].to_owned())]),
                _ => {
                    designer.point_at(a);
                    designer.button(dice.bool());
                }
            }
            has_changed |= designer.studio.title().ends_with('*');
        }
        changed += u64::from(has_changed);
        designer.button(false);
        (0..3).for_each(|_| designer.press(NONE, Key::Escape));
        (0..150).for_each(|_| designer.press(CTRL, Key::Z));
        designer.press(CTRL, Key::S);
        assert_eq!(fs::read_to_string(&designer.path).unwrap(), text, "seed {seed}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "seed {seed}");
    }
    assert!(2 * changed >= seeds, "only {changed} levels were changed");
}
