//! A run of levels, each of which names the next.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sixfold_game::{Level, Opening, Slot, list_saves};
use tempfile::TempDir;

use crate::reload::await_notice;
use crate::support::{Run, notice, play, status};

/// A level whose goal is in reach from its start, with a second platform to the south.
pub(crate) fn level(next: Option<&str>) -> Value {
    let platforms = json!([{ "at": [0, 0] }, { "at": [0, 1], "name": "porch" }]);
    let objects = json!([{ "kind": "goal", "position": [0, 0, -0.5] }]);
    json!({ "next": next, "zones": [{ "name": "hall", "platforms": platforms, "objects": objects }] })
}

/// The steps that finish such a level.
pub(crate) fn win() -> Vec<Value> {
    vec![
        json!({ "wait": 0.1 }),
        json!({ "press": "interact" }),
        json!({ "until": { "panel": "You made it" } }),
    ]
}

fn go_on() -> Vec<Value> {
    [win(), vec![json!({ "choose": "Next level" }), json!({ "look": [0, 0] })]].concat()
}

struct Levels(TempDir);

impl Levels {
    /// Each file's name, and the next that it names.
    fn new(files: &[(&str, Option<&str>)]) -> Self {
        let levels = Self(tempfile::tempdir().unwrap());
        for (name, next) in files {
            fs::create_dir_all(levels.path(name).parent().unwrap()).unwrap();
            fs::write(levels.path(name), level(*next).to_string()).unwrap();
        }
        levels
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn play(&self, steps: &[Vec<Value>]) -> Run {
        play(json!(self.path("one.json")), steps.concat().into())
    }

    fn following(&self) -> Vec<Result<String, String>> {
        let following = Level::read(&self.path("one.json")).unwrap().following();
        following.map(|it| it.map(|it| it.id().to_string()).map_err(|it| it.to_string())).collect()
    }
}

fn three() -> Levels {
    Levels::new(&[
        ("one.json", Some("more/two.json")),
        ("more/two.json", Some("../three.json")),
        ("three.json", Some("one.json")),
    ])
}

#[test]
fn a_run_is_followed_until_it_comes_round_or_breaks() {
    assert_eq!(three().following(), [Ok("two".into()), Ok("three".into())]);
    assert_eq!(Levels::new(&[("one.json", Some("one.json"))]).following(), []);
    let twins = Levels::new(&[
        ("one.json", Some("two.json")),
        ("two.json", Some("b/one.json")),
        ("b/one.json", None),
    ]);
    let [Ok(_), Err(fault)] = &twins.following()[..] else { panic!("the twin passes") };
    assert!(fault.contains("two.json:1:") && fault.contains("has the id \"one\""), "{fault}");
}

#[test]
fn the_autosave_leads_to_the_level_that_the_player_had_come_to() {
    let (levels, south) = (three(), vec![json!({ "go": "S" })]);
    let saves = levels.path("saves");
    levels.play(&[go_on(), go_on(), south]).saving_in(&saves).pass();
    assert_eq!(list_saves(&saves).len(), 3);
    let there = vec![json!({ "expect": { "level": "three", "player": { "platform": [0, 1] } } })];
    let opening = |run: &mut Run| run.services.opening = Some(Opening::Slot(Slot::AUTO));
    levels.play(std::slice::from_ref(&there)).saving_in(&saves).with(opening).pass();
    levels.play(&[vec![json!({ "load": "auto" })], there]).saving_in(&saves).pass();
}

#[test]
fn each_level_keeps_its_own_slots_and_bests_on_disk_and_in_memory() {
    let levels = Levels::new(&[("one.json", Some("two.json")), ("two.json", Some("one.json"))]);
    let save = vec![json!({ "wait": 0.5 }), json!({ "save": 1 })];
    let load = vec![
        json!({ "load": 1 }),
        json!({ "expect": { "level": "one", "time": 0.5, "score": { "best": { "seen": 0 } } } }),
    ];
    let steps = [save, go_on(), vec![json!({ "save": 1 })], go_on(), load];
    levels.play(&steps).pass();
    levels.play(&steps).saving_in(&levels.path("saves")).pass();
}

#[test]
fn a_broken_next_level_gives_a_notice_and_can_be_tried_again() {
    let levels = Levels::new(&[("one.json", Some("two.json"))]);
    let (mut session, script) = levels.play(&[go_on()]).start();
    script.run(&mut session, |_| {}).unwrap().unwrap();
    let frame = session.game().frame();
    assert!(notice(frame).contains("two.json: there is no such file"), "{}", notice(frame));
    assert_eq!(status(frame, "/panel"), "You made it");

    fs::write(levels.path("two.json"), level(None).to_string()).unwrap();
    let (_, again) = levels.play(&[vec![json!({ "choose": "Next level" })]]).start();
    again.run(&mut session, |_| {}).unwrap().unwrap();
    assert_eq!(status(session.game().frame(), "/level"), "two");
}

#[test]
fn the_watcher_follows_the_player_to_the_next_level() {
    let levels = three();
    let watch = |run: &mut Run| run.services.watch = Some(levels.path("one.json"));
    let (mut session, script) = levels.play(&[go_on()]).with(watch).start();
    script.run(&mut session, |_| {}).unwrap().unwrap();
    fs::write(levels.path("one.json"), "broken").unwrap();
    fs::write(levels.path("more/two.json"), level(None).to_string()).unwrap();
    let frame = await_notice(&mut session, "Level reloaded");
    assert!(frame.level.id() == "two" && !frame.level.has_next());
}

#[test]
fn a_trial_outlasts_an_edit_and_writes_nothing_in_any_level() {
    let levels = three();
    let text = json!({ "level": levels.path("one.json"), "start": "hall:0,0", "steps": go_on() });
    let watch = |run: &mut Run| run.services.watch = Some(levels.path("one.json"));
    let run = |text: &Value| {
        let scenario = sixfold_game::Scenario::parse("trial.json", &text.to_string()).unwrap();
        Run::of(scenario).saving_in(&levels.path("saves")).with(watch)
    };
    assert!(run(&text).pass().level.is_trial());
    assert!(!levels.path("saves").exists());

    let (mut session, _) = run(&json!({ "level": text["level"], "start": "porch" })).start();
    fs::write(levels.path("one.json"), level(None).to_string()).unwrap();
    await_notice(&mut session, "Level reloaded");
    session.enter(sixfold_game::Entry::NewGame).unwrap();
    assert_eq!(status(session.game().frame(), "/player/platform"), json!([0, 1]));
}
