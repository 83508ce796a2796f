//! The app's folder, and the game that goes on from it.

use std::path::Path;
use std::sync::Arc;

use sixfold_campaign::KeptHeists;
use sixfold_document::{Faults, Node};
use sixfold_game::{Config, ConfigSources, Error, Game, Registry, Services, Session};

use crate::troubles::Troubles;
use crate::{levels, place};

const SETTINGS: &str = "config.toml";
const SAVES: &str = "savegames";
const LEVELS: &str = "levels";

/// Starts the game where the player left it.
pub(crate) fn start(folder: &Path) -> Result<(Session, Troubles), Error> {
    let (registry, saves) = (Arc::new(Registry::standard()), folder.join(SAVES));
    let mut troubles = Troubles::in_folder(folder);
    let config = config(&folder.join(SETTINGS), &registry, &mut troubles)?;

    let mut heists = KeptHeists::default();
    (heists.has_clock, heists.saves) = (true, Some(saves.clone()));
    heists.keeps = !config.chooses("persistence", "memory");
    let mut services = Services::default();
    services.chapters = sixfold_campaign::chapters();
    services.own_levels =
        levels::read(&folder.join(LEVELS), &services.chapters, &registry, &mut troubles);
    let (level, resumes) = place::find(&services, &heists, &mut troubles);
    (services.saves, services.autosave, services.speakers) = (Some(saves), true, true);
    services.settings = Some(folder.join(SETTINGS));
    services.heists = Some(Arc::new(heists));

    let game = || Game::new(Arc::clone(&registry), Arc::clone(&level), config.clone());
    let (session, refusal) = sixfold_campaign::start(game, services, resumes)?;
    refusal.into_iter().for_each(|cause| troubles.refuse(cause));
    Ok((session, troubles))
}

/// The player's settings over those for a standalone headset, or only the latter if theirs are refused.
fn config(file: &Path, registry: &Registry, troubles: &mut Troubles) -> Result<Config, Faults> {
    let mut sources = ConfigSources::default();
    sources.layer(Node::toml("defaults.toml", include_bytes!("../defaults.toml"))?);
    let defaults = sources.resolve(registry)?;
    if !file.exists() {
        return Ok(defaults);
    }
    let theirs = sources.file(file).and_then(|it| it.resolve(registry));
    Ok(theirs.map_err(|faults| troubles.refuse(faults)).unwrap_or(defaults))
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
        let (mut session, _) = start(folder.path()).unwrap();
        Script::new(Scenario::parse("steps", steps).unwrap())
            .run(&mut session, |_| {})
            .unwrap()
            .unwrap();
        assert_eq!(session.game().frame().level.id(), "the great clock robbery, part 2");
    }
}
