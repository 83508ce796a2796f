//! Which built-in level is played when none is named.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use sixfold_core::Name;
use sixfold_game::{Error, Game, Level, Opening, Services, Session, Slot, Summary, list_saves};

static FIRST_LEVEL: LazyLock<Arc<Level>> = LazyLock::new(|| Level::built_in().into());

/// The heists, and then the first level, each with the title that the menu gives it.
pub fn chapters() -> Vec<(String, Arc<Level>)> {
    let heists = Level::campaign().iter().map(|(title, level)| (title.to_string(), level.clone()));
    heists.chain([("The first level".to_owned(), FIRST_LEVEL.clone())]).collect()
}

/// The built-in level that a save belongs to. Each level has its own slots, so a slot stands for the newest.
pub fn level_of_save(opening: &Opening, saves: &Path) -> Level {
    let owner = match opening {
        Opening::Slot(slot) => {
            built_in_saves(saves).into_iter().rfind(|it| it.0 == *slot).map(|it| it.1.level)
        }
        Opening::Save(save) => save.get("level").and_then(|it| it.decode().ok()),
        _ => None,
    };
    Level::clone(owner.and_then(heist).unwrap_or(&FIRST_LEVEL))
}

/// The built-in level that a player has come to, and whether it has an autosave to go on from. One who has
/// saved only in the first level begins that anew, as they did before there were heists.
pub fn level_reached(saves: Option<&Path>) -> (Level, bool) {
    let opener = || Level::clone(&Level::campaign()[0].1);
    let saves = saves.map(built_in_saves).unwrap_or_default();
    let Some((slot, last)) = saves.iter().rfind(|it| it.0 == Slot::AUTO).or(saves.last()) else {
        return (opener(), false);
    };
    match heist(last.level) {
        None => (Level::clone(&FIRST_LEVEL), false),
        Some(heist) if !last.finished => (heist.clone(), *slot == Slot::AUTO),
        Some(heist) => (heist.read_next().and_then(Result::ok).unwrap_or_else(opener), false),
    }
}

/// Starts a session, from the level's autosave if it `resumes`. Nobody has asked for that autosave, so one that is
/// refused doesn't keep them from playing: a new game begins, and the refusal is returned with it.
///
/// # Errors
/// If the game or the services can't be started.
pub fn start(
    game: impl Fn() -> Result<Game, Error>,
    services: Services,
    resumes: bool,
) -> Result<(Session, Option<Error>), Error> {
    let mut refusal = None;
    if resumes {
        let mut services = services.clone();
        services.opening = Some(Opening::Slot(Slot::AUTO));
        match Session::start(game()?, services) {
            Ok(session) => return Ok((session, None)),
            Err(error) => {
                tracing::warn!("a new game begins: {error}");
                refusal = Some(error);
            }
        }
    }
    Ok((Session::start(game()?, services)?, refusal))
}

fn heist(id: Name) -> Option<&'static Level> {
    Level::campaign().iter().map(|(_, level)| &**level).find(|it| it.id() == id)
}

/// The saves of all built-in levels, the newest last.
fn built_in_saves(folder: &Path) -> Vec<(Slot, Summary)> {
    let read = list_saves(folder).into_iter().filter_map(|it| Some((it.slot, it.summary.ok()?)));
    let is_built_in = |id| id == FIRST_LEVEL.id() || heist(id).is_some();
    let mut saves = Vec::from_iter(read.filter(|(_, it)| is_built_in(it.level)));
    // Going on to the next level writes two autosaves, which a coarse clock can't tell apart.
    saves.sort_by_key(|(_, it)| (it.written, !it.finished));
    saves
}

#[cfg(test)]
mod tests {
    use sixfold_game::{Config, Registry, Scenario, Script};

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
            let (level, resumes) = level_reached(Some(folder.path()));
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
