use std::path::Path;

use sixfold_core::{Foveation, Slot};
use sixfold_game::{Config, Game, Heist, Level, Registry, Services, Session};
use sixfold_quest::Event;
use tempfile::tempdir;

use crate::phone::Phone;

fn write(folder: &Path, name: &str, text: &str) {
    std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    std::fs::write(folder.join(name), text).unwrap();
}

fn level(id: &str) -> String {
    format!(
        r#"{{ "id": "{id}", "zones": [{{ "name": "a", "platforms": [{{ "at": [0, 0] }}] }}] }}"#
    )
}

/// Leaves an autosave of a level, as a game that was played in it does.
fn play(folder: &Path, level: Level) {
    let mut services = Services::default();
    services.saves = Some(folder.join("savegames"));
    let game = Game::new(Registry::standard(), level, Config::default()).unwrap();
    let mut session = Session::start(game, services).unwrap();
    (0..9).for_each(|_| _ = session.play(Default::default()).unwrap());
    session.save(Slot::AUTO);
    session.close();
}

/// The notices of the first minute in which the player has the focus.
fn notices(folder: &Path) -> Vec<String> {
    let mut phone = Phone::resumed(folder);
    (phone.sample.focused, phone.sample.dt) = (false, sixfold_core::Span::MAX_TICK);
    phone.frames(400);
    phone.sample.focused = true;
    let shown = (0..60).filter_map(|_| phone.frames(20).present.notice.clone());
    let mut texts =
        Vec::from_iter(shown.map(|it| it.text).filter(|it| it.starts_with("Not loaded")));
    texts.dedup();
    texts.iter().map(|text| text.replace('\\', "/")).collect()
}

#[test]
fn the_players_settings_go_over_those_for_a_phone() {
    let folder = tempdir().unwrap();
    let display = || Phone::created(folder.path()).frames(1).config.display;
    let usual = display();
    assert!(
        usual.foveation == Foveation::Medium && usual.quality != Config::default().display.quality
    );
    assert!(!usual.depth && !usual.mirror);
    write(folder.path(), "config.toml", "\u{feff}[display]\r\nfoveation = \"Off\"\r\n");
    let changed = display();
    assert_eq!((changed.foveation, changed.quality), (Foveation::Off, usual.quality));
}

#[test]
fn each_faulty_file_is_told_of_in_turn_and_left_as_it_is() {
    let folder = tempdir().unwrap();
    let files = [
        ("config.toml", "[player]\nseatd = true\n".to_owned()),
        ("levels/a.json", "{ \"zones\":\n 7 }".to_owned()),
        ("levels/b/copy.JSON", level("sixfold-2")),
        ("levels/c.json", level("fine")),
        ("levels/._c.json", "\0\u{5}".to_owned()),
        ("levels/notes.txt", "no level".to_owned()),
    ];
    files.iter().for_each(|(name, text)| write(folder.path(), name, text));
    let told = notices(folder.path());
    let beginnings = [
        "config.toml:2:1: unknown key \"seatd\"",
        "levels/a.json:2:2: ",
        "levels/b/copy.JSON: \"2. The Silver Chime\" has the id",
    ];
    assert_eq!(told.len(), beginnings.len(), "{told:#?}");
    for (text, beginning) in told.iter().zip(beginnings) {
        assert!(text.starts_with(&format!("Not loaded: {beginning}")), "{text}");
    }
    for (name, text) in files {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn a_hundred_levels_are_listed_and_the_next_is_told_of() {
    let folder = tempdir().unwrap();
    (0..102).for_each(|it| {
        write(folder.path(), &format!("levels/{it:03}.json"), &level(&it.to_string()))
    });
    let told = "Not loaded: levels/100.json: only 100 levels are listed, so this and the later ones are not";
    assert_eq!(notices(folder.path()), [told]);
}

#[test]
fn play_goes_on_in_whichever_level_it_stopped_in() {
    let heist = Heist::new(7, 1).unwrap();
    let kept = format!("savegames/heists/{heist}.json");
    for (file, id) in [
        ("levels/pack/mine.json", "mine"),
        (&kept, heist.id().as_str()),
        ("unused.json", "sixfold"),
    ] {
        let folder = tempdir().unwrap();
        write(folder.path(), file, &level(id));
        let own = Level::read(&folder.path().join(file)).unwrap();
        play(folder.path(), if id == "sixfold" { Level::built_in() } else { own });
        let first = Phone::created(folder.path()).frames(1);
        assert!(first.level.id() == id && first.world.time() > Default::default(), "{id}");
    }
}

#[test]
fn without_the_level_of_the_last_game_the_first_heist_begins_and_its_save_is_kept() {
    let folder = tempdir().unwrap();
    play(folder.path(), Level::parse("gone", &level("gone")).unwrap());
    let save = || std::fs::read(folder.path().join("savegames/gamestate_auto.json")).unwrap();
    let (before, phone) = (save(), Phone::resumed(folder.path()));
    assert_eq!(phone.frames(5).level.id(), "sixfold-1");
    phone.activity.handle(Event::Pause);
    assert!(save() == before);
}

#[test]
fn after_a_fault_another_level_begins_and_the_player_is_told() {
    let folder = tempdir().unwrap();
    play(folder.path(), Level::clone(&Level::campaign()[2].1));
    write(folder.path(), "savegames/fault.sixrec", "");
    let phone = Phone::resumed(folder.path());
    assert_eq!(phone.frames(1).level.id(), "sixfold");
    let is_told =
        |_| phone.frames(30).present.notice.iter().any(|it| it.text.contains("on a fault"));
    assert!((0..60).any(is_told));
}

#[test]
fn an_autosave_that_is_damaged_or_out_of_range_is_told_of_although_the_level_has_a_notice_too() {
    let greeting = r#"{ "zones": [{ "name": "a", "platforms": [{ "at": [0, 0] }],
        "triggers": [{ "when": { "on": [0, 0] }, "then": [{ "say": "Hello" }] }] }] }"#;
    for health in ["\"health\": ?", "\"health\": 77."] {
        let folder = tempdir().unwrap();
        write(folder.path(), "levels/mine.json", greeting);
        play(folder.path(), Level::read(&folder.path().join("levels/mine.json")).unwrap());
        let name = "savegames/gamestate_auto.json";
        let save = std::fs::read_to_string(folder.path().join(name)).unwrap();
        write(folder.path(), name, &save.replacen("\"health\": 1.", health, 1));
        let told = notices(folder.path());
        assert!(
            told.len() == 1 && told[0].starts_with(&format!("Not loaded: {name}:")),
            "{told:?}"
        );
    }
}
