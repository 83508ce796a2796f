//! The menu's heists, with a source that makes tiny levels in place of the generator.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use sixfold_core::Sample;
use sixfold_game::{Heist, HeistSource, Level, Session};

use crate::recordings::replay;
use crate::runs::{level, win};
use crate::support::{Run, in_yard, notice, status};

/// Noon on 31 January 2027.
const NOW: Duration = Duration::from_secs(1_801_396_800);
/// The seeds of a heist that is never done, and of one that fails.
const ENDLESS: u64 = 8;
const FAILING: u64 = 9;

/// Keeps the code of each heist that it begins to make.
#[derive(Debug, Default)]
struct Tiny(Mutex<Vec<String>>);

impl HeistSource for Tiny {
    fn make(&self, heist: Heist, wanted: &dyn Fn() -> bool) -> Result<Level, String> {
        self.0.lock().unwrap().push(heist.to_string());
        while heist.seed() == ENDLESS && wanted() {
            std::thread::yield_now();
        }
        let made = Level::parse(heist.id().as_str(), &level(None).to_string()).unwrap();
        if heist.seed() == FAILING { Err("no luck".to_owned()) } else { Ok(made) }
    }

    fn now(&self) -> Duration {
        NOW
    }
}

impl Tiny {
    /// Plays until it has begun to make that heist.
    fn await_order(&self, code: &str, session: &mut Session) {
        let has_begun = (0..1_000_000).any(|_| {
            session.play(Sample::default()).unwrap();
            self.0.lock().unwrap().iter().any(|it| it == code)
        });
        assert!(has_begun, "{code} is not among {self:?}");
    }
}

pub(crate) fn run(steps: &[Vec<Value>]) -> Run {
    let run = in_yard(steps.concat().into());
    run.with(|run| run.services.heists = Some(Arc::new(Tiny::default())))
}

pub(crate) fn choose(labels: &[&str]) -> Vec<Value> {
    let choices = labels.iter().map(|label| json!({ "choose": label }));
    choices.chain([json!({ "look": [0, 0] })]).collect()
}

/// Goes to the menu's page of heists, and chooses those.
pub(crate) fn from_menu(labels: &[&str]) -> Vec<Value> {
    let to_hub =
        vec![json!({ "press": "pause" }), json!({ "choose": "Menu" }), json!({ "go": "N" })];
    [to_hub, choose(&[&["Heists"], labels].concat())].concat()
}

pub(crate) fn hop(direction: &str) -> Vec<Value> {
    vec![json!({ "go": direction })]
}

pub(crate) fn expect(level: &str, platform: [i32; 2]) -> Vec<Value> {
    vec![json!({ "expect": { "level": level, "player": { "platform": platform }, "panel": null } })]
}

pub(crate) fn centred_win() -> Vec<Value> {
    [vec![json!({ "move_to": [0, 0] })], win()].concat()
}

#[test]
fn the_heist_of_the_day_goes_by_the_date_and_replays_without_a_source() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let steps = [from_menu(&["Heist of the day"]), expect("heist-20270131-3", [0, 0]), hop("S")];
    let last = run(&steps).recording_to(file.path()).pass();
    let replay = replay(file.path()).unwrap();
    assert!(replay.divergence().is_none());
    assert_eq!(replay.game().frame().status().to_string(), last.status().to_string());
}

#[test]
fn an_endless_run_grows_harder_however_the_player_is_set_up() {
    let steps = [
        from_menu(&["Endless run"]),
        expect("heist-0-1", [0, 0]),
        centred_win(),
        choose(&["Next level"]),
        expect("heist-271829-2", [0, 0]),
    ];
    for setting in [
        "runner=threaded",
        "player.seated=true",
        "player.one_handed=true",
        "subsystems.input=hands",
    ] {
        run(&steps).set(setting).pass();
    }
}

#[test]
fn a_code_is_typed_on_the_keypad() {
    let keys = ["Enter a code", "4", "7", "2", "Erase", "0", "Difficulty", "Difficulty", "Play"];
    run(&[from_menu(&keys), expect("heist-470-3", [0, 0])]).pass();
    let overlong = [&["Enter a code"], &["1"; 25][..], &["Difficulty"; 5], &["Play"]].concat();
    run(&[from_menu(&overlong), expect("heist-11111111111111111111-1", [0, 0])]).pass();
}

#[test]
fn a_player_goes_back_and_forth_between_a_level_and_a_heist_and_keeps_their_places() {
    let folder = tempfile::tempdir().unwrap();
    let steps = [
        hop("N"),
        from_menu(&["Endless run"]),
        hop("S"),
        from_menu(&["Leave the heists"]),
        expect("yard", [0, -1]),
        from_menu(&["Continue"]),
        expect("heist-0-1", [0, 1]),
    ];
    run(&steps).pass();
    run(&steps).saving_in(folder.path()).pass();
}

#[test]
fn a_heist_is_continued_on_another_day_with_its_best() {
    let folder = tempfile::tempdir().unwrap();
    let day = |steps: &[Vec<Value>], folder: &Path| run(steps).saving_in(folder).pass();
    day(
        &[from_menu(&["Heist of the day"]), centred_win(), choose(&["New game"]), hop("S")],
        folder.path(),
    );
    let last = day(&[from_menu(&["Continue"]), expect("heist-20270131-3", [0, 1])], folder.path());
    assert_eq!(status(&last, "/score/best/seen"), 0);
}

#[test]
fn a_heist_that_cannot_be_made_leaves_the_player_in_the_menu_with_the_cause() {
    let last = run(&[from_menu(&["Enter a code", "9", "Play"])]).pass();
    assert_eq!(notice(&last), "Heist 9-1 can't be made: no luck");
    assert_eq!(status(&last, "/panel"), "Sixfold");
}

#[test]
fn the_next_heist_is_made_ahead_of_time() {
    let source = Arc::new(Tiny::default());
    let run = run(&[from_menu(&["Endless run"])]);
    let (mut session, script) = run.with(|it| it.services.heists = Some(source.clone())).start();
    script.run(&mut session, |_| {}).unwrap().unwrap();
    source.await_order("271829-2", &mut session);
    assert_eq!(session.game().frame().level.id(), "heist-0-1");
}

/// The source would go on for ever, so this ends only if it is called off.
#[test]
fn play_goes_on_while_a_heist_is_made_and_quitting_calls_it_off() {
    let source = Arc::new(Tiny::default());
    let run = run(&[from_menu(&["Enter a code", "8", "Play"])]);
    let (mut session, mut script) =
        run.with(|it| it.services.heists = Some(source.clone())).start();
    while session.game().frame().awaited_heist().is_none() {
        script.advance(&mut session).unwrap();
    }
    source.await_order("8-1", &mut session);
    assert_eq!(status(&session.play(Sample::default()).unwrap(), "/panel"), "Making the heist");
    session.finish();
}

#[test]
fn without_a_source_no_heist_is_offered() {
    let mismatch = in_yard(from_menu(&[]).into()).attempt(|_| {}).err().unwrap();
    assert!(mismatch.to_string().contains("unknown button \"Heists\""), "{mismatch}");
}

#[test]
fn own_levels_are_listed_ten_to_a_page_and_replay_without_their_files() {
    let own = |number: usize| {
        let level = Level::parse(&format!("own-{number}"), &level(None).to_string()).unwrap();
        (format!("Mine {number}"), Arc::new(level))
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    // The last page leads to the first again.
    let labels =
        ["Your levels", "More", "Back", "Your levels", "More", "More", "More", "More", "Mine 20"];
    let steps = [from_menu(&labels), expect("own-20", [0, 0]), hop("S")];
    let run = run(&steps).with(|run| run.services.own_levels = (1..=21).map(own).collect());
    let last = run.recording_to(file.path()).pass();
    assert_eq!(replay(file.path()).unwrap().game().frame().world.hash(), last.world.hash());
}
