//! `play` and `replay`: what to run, and where to show it.

mod display;
mod engine;
pub(crate) mod files;
mod interrupt;
mod journal;
mod replay;
mod trial;
mod verdict;

use std::path::Path;
use std::sync::Arc;

use sixfold_campaign::{self as campaign, KeptHeists};
use sixfold_document::{Fault, Node};
use sixfold_game::{ConfigSources, Game, Level, Opening, Registry, Scenario, Services};

use crate::CommandError;
use crate::cli::{self, DisplayChoice, Outputs, Settings};
pub(crate) use engine::Engine;
pub(crate) use replay::replay;

pub(crate) fn play(
    options: &cli::Play,
    mut settings: Settings,
    registry: &Arc<Registry>,
) -> Result<(), CommandError> {
    // All that can be refused is, before a display is opened or any file is emptied.
    let mut scenario = options.scenario.as_deref().map(Scenario::read).transpose()?;
    let path = options.level.as_ref().or(options.file.as_ref());
    let mut heists = KeptHeists::default();
    heists.has_clock = scenario.is_none();
    heists.saves =
        (scenario.is_none() || options.saves.saves.is_some()).then(|| options.saves.folder());
    let named = match (path, options.heist) {
        (Some(path), _) => Some((Level::read(path)?, path.display().to_string())),
        (None, Some(heist)) => {
            Some((crate::heists::level(heist, &heists)?, format!("--heist {heist}")))
        }
        (None, None) => None,
    };
    let is_named = named.is_some();
    let (folder, mut services) = (options.saves.folder(), Services::default());
    services.opening = options.load.as_deref().map(opening).transpose()?;
    let mut level = match &services.opening {
        Some(opening) if !is_named && scenario.is_none() => {
            campaign::level_of_save(opening, &folder)
        }
        _ => level_of(named, scenario.as_ref())?,
    };
    trial::apply(&mut level, options.start.as_deref(), &mut settings.set)?;
    settings.given()?.resolve(registry)?;
    if level.is_trial() && options.load.is_some() {
        let cause = "a save has its own place and variables, so --load can't go with another start";
        return Err(CommandError::BadUsage(cause.to_owned()));
    }
    services.saves = Some(folder.clone());
    let endless = scenario.is_none() && options.outputs.frames.is_none();
    if options.display == DisplayChoice::None && endless {
        return Err(CommandError::BadUsage(
            "--display none would never end; give --scenario or --frames".to_owned(),
        ));
    }
    let mut files = settings.files();
    files.reads("the scenario", &options.scenario);
    files.reads("the level", level.files().iter().filter(|_| path.is_some()));
    files::of_following(&mut files, &level);
    let loaded = options.load.iter().filter(|_| matches!(services.opening, Some(Opening::Save(_))));
    files.keeps("a save", services.slot_files().iter().chain(loaded));
    scenario.iter().for_each(|scenario| _ = files::of_scenario(&mut files, scenario));
    check(files.writes("the recording", &options.record), &options.outputs)?;
    // A scenario is written for its own settings, so the user's are left out of it.
    let config_for = |scenario: Option<&Scenario>| match scenario {
        Some(scenario) => scenario.config(&settings.given()?).resolve(registry),
        None => settings.with_users()?.resolve(registry),
    };
    let mut config = config_for(scenario.as_ref())?;

    let display = display::open(options.display, &config).map_err(CommandError::failed)?;
    let touring = options.display == DisplayChoice::Auto && display.is_none() && scenario.is_none();
    let is_left_open = !is_named && !level.is_trial() && options.load.is_none();
    let (on_disk, mut resumes) = (!config.chooses("persistence", "memory"), false);
    if is_left_open && display.is_some() && scenario.is_none() {
        (level, resumes) = campaign::level_reached(on_disk.then_some(&folder));
    } else if touring && is_left_open {
        tracing::info!("playing the built-in tour without a picture; `sixfold doctor` says more");
        // The tour that stands in for a missing display must not touch anybody's slots.
        (scenario, services.saves) = (Some(Scenario::tour()), None);
        config = config_for(scenario.as_ref())?;
    } else if touring && endless {
        let cause = "there is no display to play on; give --scenario or --frames to go without";
        return Err(CommandError::Failed(cause.to_owned()));
    }

    if level.is_trial() {
        tracing::info!("this is a trial: it sets no best, and its autosave lasts until you quit");
    }
    level.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
    // Only a person's own play may replace their autosave, unless they named the folder.
    services.autosave = (display.is_some() && scenario.is_none()) || options.saves.saves.is_some();
    services.settings = ConfigSources::user_file().filter(|_| scenario.is_none());
    heists.keeps = services.autosave && on_disk;
    options.heist.into_iter().for_each(|heist| heists.keep(heist, &level));
    services.heists = Some(Arc::new(heists));
    services.chapters = campaign::chapters();
    services.speakers = display.is_some();
    services.wav.clone_from(&options.outputs.wav);
    services.record.clone_from(&options.record);
    // A level from a pipe can be read only once.
    services.watch = path.filter(|path| path.is_file()).cloned();

    let level = Arc::new(level);
    let game = || Game::new(Arc::clone(registry), Arc::clone(&level), config.clone());
    let (session, _) = campaign::start(game, services, resumes)?;
    let engine = Engine::playing(session, scenario, &options.outputs)?;
    interrupt::catch();
    engine.run(display, "playing")
}

/// The level that was given under a name, or else the scenario's, or else the built-in one. It is started as the
/// scenario says.
fn level_of(
    named: Option<(Level, String)>,
    scenario: Option<&Scenario>,
) -> Result<Level, CommandError> {
    let theirs = scenario.and_then(Scenario::level);
    let Some((mut level, name)) = named else {
        return Ok(theirs.map_or_else(Level::built_in, |it| Level::clone(it)));
    };
    match theirs.and_then(|theirs| level.replace(theirs).pop()) {
        Some(cause) => {
            Err(Fault::in_file(name, format!("the scenario's start doesn't fit: {cause}")).into())
        }
        None => Ok(level),
    }
}

/// What `--load` names.
fn opening(path: &Path) -> Result<Opening, CommandError> {
    let name = path.to_string_lossy();
    match name.parse() {
        Ok(slot) => Ok(Opening::Slot(slot)),
        Err(no_slot) if name.parse::<i64>().is_ok() && !path.exists() => {
            Err(CommandError::BadUsage(no_slot.to_string()))
        }
        Err(_) => Ok(Opening::Save(Node::large_json_file(path)?)),
    }
}

/// Refuses outputs that can't be had, or that would overwrite one of these files or each other.
fn check(files: &mut sixfold_console::Files, outputs: &Outputs) -> Result<(), CommandError> {
    if outputs.debug && !cfg!(feature = "debug") {
        return Err(CommandError::BadUsage(
            "this build was made without the debug layer".to_owned(),
        ));
    }
    files::of_outputs(files, outputs).check()
}
