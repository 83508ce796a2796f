use sixfold_core::Intent;
use sixfold_quest::{Activity, Event};
use tempfile::tempdir;

use crate::phone::{PATIENCE, Phone, autosave, copy};

#[test]
fn a_game_that_is_killed_after_a_pause_goes_on_from_that_very_frame() {
    let (folder, left) = (tempdir().unwrap(), tempdir().unwrap());
    let mut phone = Phone::resumed(folder.path());
    phone.press(Intent::Cast);
    let last = phone.frames(30);
    phone.activity.handle(Event::Pause);
    copy(folder.path(), left.path());
    let first = Phone::created(left.path()).frames(1);
    assert_eq!((first.level.id().as_str(), first.world.hash()), ("sixfold-1", last.world.hash()));
}

#[test]
fn the_game_stands_still_until_it_is_resumed_any_number_of_times() {
    let folder = tempdir().unwrap();
    let phone = Phone::created(folder.path());
    for round in 0..5 {
        assert_eq!(phone.frames(3).number, round * 4);
        phone.activity.handle(Event::Resume);
        let last = phone.frames(4);
        phone.activity.handle(Event::Pause);
        assert_eq!(autosave(folder.path()).unwrap().time, last.world.time());
    }
}

#[test]
fn a_pause_after_no_play_leaves_the_autosave_and_its_backup_alone() {
    let folder = tempdir().unwrap();
    let mut phone = Phone::resumed(folder.path());
    let play = |phone: &Phone| {
        phone.activity.handle(Event::Resume);
        phone.frames(5);
        phone.activity.handle(Event::Pause);
    };
    let backup = || std::fs::read(folder.path().join("savegames/gamestate_auto.json.bak")).unwrap();
    (0..2).for_each(|_| play(&phone));
    let before = backup();
    phone.sample.focused = false;
    play(&phone);
    drop(phone);
    assert!(backup() == before);
}

#[test]
fn the_systems_menu_autosaves_without_a_pause() {
    let folder = tempdir().unwrap();
    let mut phone = Phone::resumed(folder.path());
    let last = phone.frames(20);
    phone.sample.focused = false;
    let is_saved = |_| {
        std::thread::sleep(PATIENCE / 6000);
        phone.frames(1);
        autosave(folder.path()).is_some_and(|it| it.time == last.world.time())
    };
    assert!((0..6000).any(is_saved));
}

#[test]
fn an_autosave_that_fails_is_tried_again_at_the_next_pause() {
    let folder = tempdir().unwrap();
    let phone = Phone::resumed(folder.path());
    let last = phone.frames(5);
    std::fs::write(folder.path().join("savegames"), "in the way").unwrap();
    phone.activity.handle(Event::Pause);
    std::fs::remove_file(folder.path().join("savegames")).unwrap();
    [Event::Resume, Event::Pause].into_iter().for_each(|event| phone.activity.handle(event));
    assert_eq!(autosave(folder.path()).unwrap().time, last.world.time());
}

#[test]
fn an_activity_that_is_destroyed_or_loses_its_runtime_is_saved_and_makes_way_for_another() {
    let folder = tempdir().unwrap();
    for is_destroyed in [true, false] {
        let mut phone = Phone::resumed(folder.path());
        let last = phone.frames(10);
        if is_destroyed {
            phone.activity.handle(Event::End);
        } else {
            phone.samples = None;
            phone.woken.recv_timeout(PATIENCE).unwrap();
        }
        assert!(phone.activity.has_ended());
        assert_eq!(autosave(folder.path()).unwrap().time, last.world.time());
    }
}

#[test]
fn a_display_that_cannot_be_opened_or_panics_ends_the_activity() {
    type Opened = Result<sixfold_display::Headset, sixfold_orchestrator::DisplayError>;
    let failures: [fn() -> Opened; 2] = [|| Err("no loader".into()), || panic!("a driver's fault")];
    for failure in failures {
        let (folder, (wake, woken)) = (tempdir().unwrap(), std::sync::mpsc::channel());
        let activity = Activity::create(
            folder.path().to_owned(),
            move |_| failure(),
            move || _ = wake.send(()),
        );
        woken.recv_timeout(PATIENCE).unwrap();
        assert!(activity.unwrap().has_ended() && autosave(folder.path()).is_none());
    }
}

#[test]
fn a_display_that_is_stuck_is_not_waited_for_and_costs_no_save() {
    let folder = tempdir().unwrap();
    let phone = Phone::resumed(folder.path());
    let last = phone.frames(10);
    assert!(!phone.activity.finish(PATIENCE / 6000));
    assert_eq!(autosave(folder.path()).unwrap().time, last.world.time());
}
