//! The app's folder, and the game that goes on from it.

use std::path::Path;
use std::sync::Arc;

use sixfold_campaign::KeptHeists;
use sixfold_document::{Faults, Node};
use sixfold_game::{
    Config, ConfigSources, Error, Game, Heist, Level, Registry, Services, Session, Slot, list_saves,
};

use crate::levels;

const SETTINGS: &str = "config.toml";
const SAVES: &str = "savegames";
const LEVELS: &str = "levels";

/// Starts the game where the player left it. There is no terminal to refuse a file on, so one that is faulty is left
/// as it is, and what is wrong with it is returned.
pub(crate) fn start(folder: &Path) -> Result<(Session, Vec<String>), Error> {
    let (registry, saves) = (Arc::new(Registry::standard()), folder.join(SAVES));
    let mut refused = Vec::new();
    let config = config(&folder.join(SETTINGS), &registry, &mut refused)?;

    let mut heists = KeptHeists::default();
    (heists.has_clock, heists.saves) = (true, Some(saves.clone()));
    heists.keeps = !config.chooses("persistence", "memory");
    let mut services = Services::default();
    services.chapters = sixfold_campaign::chapters();
    services.own_levels =
        levels::read(&folder.join(LEVELS), &services.chapters, &registry, &mut refused);
    let on_disk = heists.keeps.then_some(saves.as_path());
    let (level, resumes) = match on_disk.and_then(|saves| unfinished(saves, &services, &heists)) {
        Some(level) => (level, true),
        None => {
            let (level, resumes) = sixfold_campaign::level_reached(on_disk);
            (Arc::new(level), resumes)
        }
    };
    (services.saves, services.autosave, services.speakers) = (Some(saves), true, true);
    services.settings = Some(folder.join(SETTINGS));
    services.heists = Some(Arc::new(heists));

    let game = || Game::new(Arc::clone(&registry), Arc::clone(&level), config.clone());
    let session = sixfold_campaign::start(game, services, resumes)?;
    Ok((session, refused.iter().map(|faults| tell(faults, folder)).collect()))
}

/// The player's settings over those for a standalone headset, or only the latter if theirs are refused.
fn config(file: &Path, registry: &Registry, refused: &mut Vec<Faults>) -> Result<Config, Faults> {
    let mut sources = ConfigSources::default();
    sources.layer(Node::toml("defaults.toml", include_bytes!("../defaults.toml"))?);
    let defaults = sources.resolve(registry)?;
    if !file.exists() {
        return Ok(defaults);
    }
    let theirs = sources.file(file).and_then(|it| it.resolve(registry));
    Ok(theirs.map_err(|faults| refused.push(faults)).unwrap_or(defaults))
}

/// The level of the newest autosave, unless that has reached its goal. The system may have ended the game in the
/// middle of any level, and a player can't name one here.
fn unfinished(saves: &Path, services: &Services, heists: &KeptHeists) -> Option<Arc<Level>> {
    let autosaves = list_saves(saves).into_iter().filter(|it| it.slot == Slot::AUTO);
    let newest =
        autosaves.filter_map(|it| it.summary.ok()).max_by_key(|it| (it.written, !it.finished));
    let id = newest.filter(|it| !it.finished)?.level;
    let mut listed = services.chapters.iter().chain(&services.own_levels).map(|(_, level)| level);
    let listed = listed.find(|level| level.id() == id).cloned();
    listed.or_else(|| heists.kept(Heist::with_id(id)?).map(Arc::new))
}

/// Logs all that is wrong with a file, and returns the first of it, without the long path of the folder.
fn tell(faults: &Faults, folder: &Path) -> String {
    tracing::warn!("{faults}");
    let first = faults.iter().next().map(ToString::to_string).unwrap_or_default();
    format!("Not loaded: {}", first.replace(&*folder.join("").to_string_lossy(), ""))
}

#[cfg(test)]
mod tests {
    use sixfold_game::{Scenario, Script};

    use super::*;

    #[test]
    fn a_level_in_the_folder_is_chosen_in_the_menu_by_its_files_name() {
        let folder = tempfile::tempdir().unwrap();
        let level = r#"{ "zones": [{ "name": "a", "platforms": [{ "at": [0, 0] }] }] }"#;
        std::fs::create_dir(folder.path().join(LEVELS)).unwrap();
        for name in
            ["Überfall", "the great clock robbery, part 1", "the great clock robbery, part 2"]
        {
            std::fs::write(folder.path().join(format!("{LEVELS}/{name}.json")), level).unwrap();
        }
        let steps = r#"{ "steps": [{ "press": "pause" }, { "choose": "Menu" }, { "go": "N" }, { "choose": "Heists" },
            { "choose": "Your levels" }, { "choose": "the great …ery, part 2" }, { "wait": 0.1 }] }"#;
        let (mut session, troubles) = start(folder.path()).unwrap();
        Script::new(Scenario::parse("steps", steps).unwrap())
            .run(&mut session, |_| {})
            .unwrap()
            .unwrap();
        assert_eq!(session.game().frame().level.id(), "the great clock robbery, part 2");
        assert_eq!(troubles, [""; 0]);
    }
}
