//! Small levels that are won, lost or doubtful, each in one way. They are in `tests/verdicts.json`.

use serde::Deserialize;
use serde_json::{Value, json};
use sixfold_game::Level;
use sixfold_solver::{Outcome, Solver};

use super::{parse, watch, win};
use crate::support::{notice, play, root, status};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Won,
    /// It can be won, but not by the solver's moves.
    Open,
    Lost,
    /// It is won, and has a slip.
    Doubted,
}

#[derive(Deserialize)]
struct Case {
    about: String,
    is: Kind,
    /// What its warnings must have in them.
    #[serde(default)]
    says: Vec<String>,
    level: Value,
}

fn cases() -> Vec<Case> {
    serde_json::from_slice(&std::fs::read(root("tests/verdicts.json")).unwrap()).unwrap()
}

fn level(about: &str) -> Value {
    cases().into_iter().find(|case| case.about.starts_with(about)).unwrap().level
}

#[test]
fn each_level_is_warned_of_for_its_own_cause_and_no_other() {
    for Case { about, is, says, level } in cases() {
        let warnings = parse(&level).review().to_string();
        assert_eq!(warnings.contains("the goal"), is == Kind::Lost, "{about} {warnings}");
        assert!(is == Kind::Doubted || !warnings.contains("can't be won"), "{about} {warnings}");
        assert!(says.iter().all(|it| warnings.contains(it)), "{about} {warnings}");
    }
}

#[test]
fn each_level_that_can_be_won_is_and_each_that_is_lost_is_said_to_be() {
    for Case { about, is, level, .. } in cases().into_iter().filter(|it| it.is != Kind::Open) {
        println!("{about}");
        let solver = Solver::new(parse(&level));
        if is == Kind::Lost {
            assert!(matches!(solver.solve(|_| false).unwrap(), Outcome::Lost(_)));
        } else {
            assert_eq!(status(&watch(&win(solver), |_| {}), "/player/state"), "finished");
        }
    }
}

#[test]
fn a_review_finds_nothing_in_the_levels_that_come_with_the_game() {
    for name in ["sixfold", "museum", "clockroom"] {
        let level = Level::read(&root(&format!("config/levels/{name}.json"))).unwrap();
        assert_eq!(level.review().to_string(), "");
    }
}

#[test]
fn a_start_in_a_hard_cone_is_warned_of_just_when_it_ends_in_an_arrest() {
    let low_wall = json!([{ "from": [-1, -1], "to": [1, -1], "height": 1.2 }]);
    let high_wall = json!([{ "from": [-1, -1], "to": [1, -1] }]);
    let guards = [
        (json!({ "heading": 180 }), json!([]), true),
        (json!({ "heading": 180 }), low_wall, true),
        (json!({ "heading": 180 }), high_wall, false),
        (json!({ "heading": 0 }), json!([]), false),
        (json!({ "heading": 180, "asleep": true }), json!([]), false),
        (json!({ "heading": 180, "role": "camera" }), json!([]), false),
    ];
    for (mut guard, walls, arrests) in guards {
        guard["position"] = json!([0, -1.5]);
        let platforms = json!([{ "at": [0, 0] }, { "at": [0, -1] }]);
        let level = json!({ "zones": [{ "name": "a", "platforms": platforms, "walls": walls, "guards": [guard] }] });
        let warnings = parse(&level).review().to_string();
        assert_eq!(warnings.contains("hard cone of guard \"guard 1\""), arrests, "{level}");
        let end = play(level.clone(), json!([{ "wait": 0.2 }])).pass();
        assert_eq!(status(&end, "/player/state") == "caught", arrests, "{level}");
    }
}

#[test]
fn a_lost_player_is_led_to_the_next_step_from_where_they_are() {
    let led = |about: &str, mut steps: Vec<Value>| {
        steps.push(json!({ "until": { "hint": { "state": "guide_move" } }, "seconds": 25 }));
        let frame = play(level(about), steps.into()).pass();
        let task = frame.world.state::<sixfold_hints::Hints>().task().cloned().unwrap();
        let sixfold_hints::Aim::Move { to, point: Some(point) } = task.aim else {
            panic!("{task:?}")
        };
        (format!("{:?} {} {point}", task.errand, to.location), notice(&frame).to_owned())
    };
    let take =
        || vec![json!({ "look": [90, 0] }), json!({ "hold": "interact" }), json!({ "wait": 0.5 })];
    assert_eq!(led("A switch in another zone", vec![]).0, r#"Use [0, 0] in zone "b" [0.6, 0, 0]"#);
    assert!(led("A key is brought", vec![]).0.starts_with(r#"Use [0, 0] in zone "a" [0.6"#));
    assert_eq!(led("A key is brought", take()).0, r#"Put [0, -2] in zone "a" [0.6, 0, -4]"#);
    assert_eq!(led("An echo holds it", vec![]).0, r#"LeaveEcho [2, 0] in zone "a" [3.46, 0, 2]"#);
    assert!(
        led("An echo holds it", vec![json!({ "go": "SE" })]).1.starts_with("An echo must stand")
    );
    assert!(led("A door opens by the clock", vec![]).0.starts_with("Wait"));

    let (errand, words) = led("A one-way bridge", vec![json!({ "go": "S" })]);
    assert!(
        errand.starts_with("Rewind") && words.starts_with("Only a rewind will help"),
        "{words}"
    );
    let (errand, _) = led("A one-way bridge", vec![]);
    assert_eq!(errand, r#"Use [0, -2] in zone "a" [0.6, 0, -4]"#);
}
