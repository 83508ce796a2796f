use fastrand::Rng;
use sixfold_actor::{Actor, Solo, Subsystem};
use sixfold_core::{Anchor, Condition, Hex, Name, Span};

use crate::*;

const DT: Span = Span::from_millis(10);

fn variable(name: &str) -> Condition {
    Condition::Variable { name: name.into(), at_least: None, at_most: None }
}

fn setup(hall: Vec<Watch>, vault: Vec<Watch>) -> Setup {
    let variables = [("a".into(), 0), ("b".into(), 0)].into();
    Setup { variables, zones: [("hall".into(), hall), ("vault".into(), vault)].into() }
}

fn facts(zone: &str, sensed: &[Condition]) -> Facts {
    Facts { zone: Some(zone.into()), sensed: sensed.to_vec().into(), ..Facts::default() }
}

fn set(variable: &str, value: i32) -> Input {
    Input::Set { variable: variable.into(), value }
}

/// Each change as "zone: condition, whether it holds, how often it has".
fn changes(told: Vec<Output>) -> Vec<String> {
    let of = |output| match output {
        Output::Changed { zone, watches } => Vec::from_iter(
            watches
                .iter()
                .map(|it| format!("{zone}: {}, {}, {}", it.watch.condition, it.holds(), it.times)),
        ),
        Output::Became { .. } => Vec::new(),
    };
    told.into_iter().flat_map(of).collect()
}

#[test]
fn what_holds_at_the_start_is_told_and_then_the_actor_rests() {
    let setup = setup(vec![Watch::new(variable("a")), Watch::new(!variable("a"))], vec![]);
    let (mut logic, hall) = (Solo::new(&setup, Watching::new(&setup)), facts("hall", &[]));
    assert!(!Watching::rests(logic.state(), logic.view(), &hall));
    assert_eq!(changes(logic.step(DT, &hall, &[])), ["hall: not a, true, 1"]);
    assert!(Watching::rests(logic.state(), logic.view(), &hall));
    assert_eq!(
        changes(logic.step(DT, &hall, &[set("a", 5)])),
        ["hall: a, true, 1", "hall: not a, false, 1"]
    );
    assert_eq!(changes(logic.step(DT, &hall, &[set("a", 6), set("b", 1)])), [""; 0]);
}

#[test]
fn in_another_zone_a_gate_follows_and_a_trigger_waits() {
    let door = Watch::of_gate("door".into(), variable("a"));
    let setup = setup(vec![], vec![door, Watch::new(variable("b"))]);
    let (mut logic, hall) = (Solo::new(&setup, Watching::new(&setup)), facts("hall", &[]));
    assert_eq!(changes(logic.step(DT, &hall, &[])), ["vault: a, false, 0"]);
    assert_eq!(changes(logic.step(DT, &hall, &[set("a", 1), set("b", 1)])), ["vault: a, true, 1"]);
    assert_eq!(changes(logic.step(DT, &facts("vault", &[]), &[])), ["vault: b, true, 1"]);
}

#[test]
fn leaving_a_zone_leaves_its_platform() {
    let on = Condition::On(Anchor::Cell(Hex::ORIGIN));
    let setup = setup(vec![Watch::new(on)], vec![]);
    let mut logic = Solo::new(&setup, Watching::new(&setup));
    logic.step(DT, &facts("hall", &[on]), &[]);
    assert_eq!(changes(logic.step(DT, &facts("vault", &[]), &[])), ["hall: on [0, 0], false, 1"]);
}

#[test]
fn a_variable_stops_at_the_end_of_its_range() {
    let setup = setup(vec![], vec![]);
    let mut logic = Solo::new(&setup, Watching::new(&setup));
    let add = Input::Add { variable: "a".into(), amount: i32::MAX };
    logic.step(DT, &facts("hall", &[]), &[add.clone(), add, set("c", 1)]);
    assert_eq!(["a", "c"].map(|it| logic.state().value(it.into())), [Some(i32::MAX), None]);
}

#[test]
fn after_an_edit_only_a_new_condition_is_told() {
    let old = setup(vec![Watch::new(variable("a"))], vec![]);
    let (mut logic, hall) = (Solo::new(&old, Watching::new(&old)), facts("hall", &[]));
    logic.step(DT, &hall, &[set("a", 1)]);
    let mut new = setup(vec![Watch::new(!!variable("a")), Watch::new(variable("a"))], vec![]);
    new.variables.remove(&Name::new("b"));
    let mut warnings = Vec::new();
    let fitted = Logic::fit(&new, logic.state().clone(), &mut warnings).unwrap();
    assert_eq!(warnings, [r#"the variable "b" is gone"#]);
    let mut logic = Solo::new(&new, Watching::new(&new));
    logic.restore(logic.time(), fitted, &hall);
    assert_eq!(changes(logic.step(DT, &hall, &[])), ["hall: not not a, true, 1"]);
}

fn sensible() -> [Condition; 3] {
    [
        Condition::Alarm(true),
        Condition::On(Anchor::Cell(Hex::ORIGIN)),
        Condition::Gate("door".into()),
    ]
}

fn random(rng: &mut Rng, depth: u8) -> Condition {
    let parts = |rng: &mut Rng| Vec::from_iter((0..rng.u8(..4)).map(|_| random(rng, depth - 1)));
    match rng.u8(..if depth == 0 { 4 } else { 7 }) {
        0 => sensible()[rng.usize(..3)],
        1 => Condition::Alarm(false),
        2 => variable("a"),
        3 => Condition::Variable { name: "b".into(), at_least: Some(rng.i32(0..3)), at_most: None },
        4 => Condition::all(&parts(rng)),
        5 => Condition::any(&parts(rng)),
        _ => !random(rng, depth - 1),
    }
}

#[test]
fn watching_tells_just_what_polling_tells() {
    let mut told = 0;
    for rng in &mut (0..40).map(Rng::with_seed).collect::<Vec<_>>() {
        let mut watches = || {
            let watch = |_| Watch {
                condition: random(rng, 2),
                gate: rng.bool().then(Name::default),
                timed: rng.u8(..6) == 0,
            };
            Vec::from_iter(std::collections::BTreeSet::from_iter((0..8).map(watch)))
        };
        let setup = setup(watches(), watches());
        let mut both = [Solo::new(&setup, Watching::new(&setup)), Solo::new(&setup, Polling)];
        let mut facts = facts("hall", &[]);
        for _ in 0..100 {
            let some = |rng: &mut Rng| {
                Vec::from_iter(sensible().into_iter().filter(|_| rng.bool())).into()
            };
            match rng.u8(..8) {
                0 => facts.zone = [None, Some("hall".into()), Some("vault".into())][rng.usize(..3)],
                1 | 2 => (facts.sensed, facts.left) = (some(rng), some(rng)),
                _ => {}
            }
            let change = set(["a", "b"][rng.usize(..2)], rng.i32(0..3));
            let inputs = Vec::from_iter((rng.u8(..3) == 0).then_some(change));
            let [watched, polled] = both.each_mut().map(|it| it.step(DT, &facts, &inputs));
            assert_eq!((&watched, both[0].state()), (&polled, both[1].state()));
            assert_eq!(both[0].view().0, View::of(both[0].state()).0);
            let fitted = Logic::fit(&setup, both[0].state().clone(), &mut Vec::new());
            assert_eq!(fitted.as_ref(), Ok(both[0].state()));
            told += changes(watched).len();
        }
    }
    assert!(told > 2000, "{told}");
}
