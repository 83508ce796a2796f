//! Which built-in level is played when a command names none.

use std::path::Path;
use std::sync::Arc;

use sixfold_core::Name;
use sixfold_game::{Level, Opening, Slot, Summary, list_saves};

/// The heists, and then the first level, each with the title that the menu gives it.
pub(crate) fn chapters() -> Vec<(String, Arc<Level>)> {
    let heists = Level::campaign().iter().map(|(title, level)| (title.to_string(), level.clone()));
    heists.chain([("The first level".to_owned(), Level::built_in().into())]).collect()
}

/// The one that a save belongs to. Each level has its own slots, so a slot stands for the newest.
pub(super) fn of_save(opening: &Opening, saves: &Path) -> Level {
    let owner = match opening {
        Opening::Slot(slot) => newest(saves, |it| it == *slot).map(|it| it.level),
        Opening::Save(save) => save.get("level").and_then(|it| it.decode().ok()),
        _ => None,
    };
    owner.and_then(with_id).unwrap_or_else(Level::built_in)
}

/// The one that a person has come to, and whether it has an autosave to go on from. One who has
/// saved only in the first level begins that anew, as they did before there were heists.
pub(super) fn of_person(saves: Option<&Path>) -> (Level, bool) {
    let opener = || Level::clone(&Level::campaign()[0].1);
    let last = saves.and_then(|saves| {
        newest(saves, |slot| slot == Slot::AUTO)
            .map(|it| (it, true))
            .or_else(|| newest(saves, |_| true).map(|it| (it, false)))
    });
    let Some((last, is_autosave)) = last else { return (opener(), false) };
    match with_id(last.level).filter(|it| it.id() != Level::built_in().id()) {
        None => (Level::built_in(), false),
        Some(heist) if !last.finished => (heist, is_autosave),
        Some(heist) => (heist.read_next().and_then(Result::ok).unwrap_or_else(opener), false),
    }
}

fn with_id(id: Name) -> Option<Level> {
    let mut levels = chapters().into_iter().map(|(_, level)| level);
    levels.find(|it| it.id() == id).map(Arc::unwrap_or_clone)
}

/// The newest save of any built-in level, among those slots.
fn newest(saves: &Path, is_wanted: impl Fn(Slot) -> bool) -> Option<Summary> {
    let ids = Vec::from_iter(chapters().iter().map(|(_, level)| level.id()));
    let slots = list_saves(saves).into_iter().filter(|it| is_wanted(it.slot));
    let summaries = slots.filter_map(|it| it.summary.ok()).filter(|it| ids.contains(&it.level));
    // Going on to the next level writes two autosaves, which a coarse clock can't tell apart.
    summaries.max_by_key(|it| (it.written, !it.finished))
}

#[cfg(test)]
mod tests {
    use sixfold_game::{Config, Game, Registry, Scenario, Script, Services, Session};

    use super::*;

    /// Plays a level with these steps, and quits.
    fn play(folder: &Path, level: Level, steps: &str) {
        let mut services = Services::default();
        (services.saves, services.autosave) = (Some(folder.to_owned()), true);
        let game = Game::new(Registry::standard(), level, Config::default()).unwrap();
        let mut session = Session::start(game, services).unwrap();
        let script =
            Script::new(Scenario::parse("steps", &format!("{{\"steps\": {steps}}}")).unwrap());
        script.run(&mut session, |_| {}).unwrap().unwrap();
        session.close();
    }

    #[test]
    fn a_person_begins_with_the_first_heist_and_comes_back_to_where_they_have_got() {
        let folder = tempfile::tempdir().unwrap();
        let opened = || {
            let (level, resumes) = of_person(Some(folder.path()));
            (level.id().as_str(), resumes)
        };
        let stand_in = |id: &str| {
            let zone = r#"{ "name": "a", "platforms": [{ "at": [0, 0] }],
                "triggers": [{ "when": { "on": [0, 0] }, "then": ["finish"] }] }"#;
            Level::parse(id, &format!("{{\"zones\": [{zone}]}}")).unwrap()
        };
        let moment = r#"[{ "wait": 0.2 }]"#;
        play(folder.path(), stand_in("somebody's own"), moment);
        assert_eq!(opened(), ("sixfold-1", false));
        play(folder.path(), Level::built_in(), moment);
        assert_eq!(opened(), ("sixfold", false));
        play(folder.path(), Level::clone(&Level::campaign()[1].1), moment);
        assert_eq!(opened(), ("sixfold-2", true));
        play(folder.path(), stand_in("sixfold-2"), moment);
        assert_eq!(opened(), ("sixfold-3", false));
        play(folder.path(), stand_in("sixfold-6"), moment);
        assert_eq!(opened(), ("sixfold-1", false));
    }
}
