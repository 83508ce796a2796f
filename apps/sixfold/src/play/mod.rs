//! `play` and `replay`: what to run, and the loops that run it.

mod cue;
mod engine;
mod interrupt;
mod journal;
mod pacer;
mod watched;

use std::path::Path;
use std::sync::Arc;

use sixfold_document::Node;
use sixfold_game::{
    ConfigSources, Entry, Game, Level, Registry, Replay, Scenario, Services, Session, Slot,
    Speakers,
};

use crate::cli::{self, DisplayChoice, Settings};
use crate::{Stop, display};
pub(crate) use cue::{Cue, Hotkey};
pub(crate) use engine::Engine;

/// What `--load` names.
enum Load {
    Slot(Slot),
    File(Node),
}

impl Load {
    fn read(path: &Path) -> Result<Self, Stop> {
        let name = path.to_string_lossy();
        match name.parse() {
            Ok(slot) => Ok(Self::Slot(slot)),
            Err(no_slot) if name.parse::<i64>().is_ok() && !path.exists() => {
                Err(Stop::BadUsage(no_slot.to_string()))
            }
            Err(_) => Ok(Self::File(Node::json_file(path)?)),
        }
    }
}

pub(crate) fn play(
    options: &cli::Play,
    settings: &Settings,
    registry: &Arc<Registry>,
) -> Result<(), Stop> {
    // Every file is read before a display is opened, so that a mistake shows at once.
    let mut scenario = options.scenario.as_deref().map(Scenario::read).transpose()?;
    let level = options.level.as_deref().map(Level::read).transpose()?.map(Arc::new);
    let load = options.load.as_deref().map(Load::read).transpose()?;
    if options.display == DisplayChoice::None
        && scenario.is_none()
        && options.outputs.frames.is_none()
    {
        return Err(Stop::BadUsage(
            "--display none would never end; give --scenario or --frames".to_owned(),
        ));
    }
    let display = display::open(options.display)?;
    let touring = options.display == DisplayChoice::Auto && display.is_none() && scenario.is_none();
    if touring && level.is_none() && load.is_none() {
        tracing::info!("playing the built-in tour without a picture; `sixfold doctor` says more");
        scenario = Some(Scenario::tour());
    } else if touring && options.outputs.frames.is_none() {
        let cause = "there is no display to play on; give --scenario or --frames to go without";
        return Err(Stop::Failed(cause.to_owned()));
    }
    let mut session =
        start(options, settings, registry, scenario.as_ref(), level, display.is_some())?;
    match load {
        Some(Load::Slot(slot)) => session.load_now(slot)?,
        Some(Load::File(save)) => session.enter(Entry::Load(save))?,
        None => {}
    }
    let engine = Engine::playing(session, scenario, &options.outputs)?;
    interrupt::catch();
    match display {
        Some(display) => watched::run(engine, display),
        None => engine.run_unseen("playing"),
    }
}

/// `seen` is whether there is a display, and so someone to listen too.
fn start(
    options: &cli::Play,
    settings: &Settings,
    registry: &Arc<Registry>,
    scenario: Option<&Scenario>,
    level: Option<Arc<Level>>,
    seen: bool,
) -> Result<Session, Stop> {
    // A scenario is written for its own settings, so the user's are left out of it.
    let sources = match scenario {
        Some(scenario) => scenario.config(&settings.given()?),
        None => settings.with_users()?,
    };
    let level =
        level.or_else(|| scenario?.level().cloned()).unwrap_or_else(|| Level::built_in().into());
    level.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
    let game = Game::new(Arc::clone(registry), level, sources.resolve(registry)?)?;

    let mut services = Services::default();
    // The tour that stands in for a missing display must not touch anybody's slots.
    let touring = scenario.is_some() && options.scenario.is_none();
    services.saves = Some(options.saves.folder()).filter(|_| !touring);
    // Only a person's own play may replace their autosave, unless they named the folder.
    services.autosave = (seen && scenario.is_none()) || options.saves.saves.is_some();
    services.settings = ConfigSources::user_file().filter(|_| scenario.is_none());
    services.speakers = seen;
    services.wav.clone_from(&options.outputs.wav);
    services.record.clone_from(&options.record);
    // A level from a pipe can be read only once.
    services.watch = options.level.clone().filter(|path| path.is_file());

    Ok(Session::start(game, services)?)
}

pub(crate) fn replay(
    options: &cli::Replay,
    settings: &Settings,
    registry: &Arc<Registry>,
) -> Result<(), Stop> {
    let replay = Replay::open(&options.file, Arc::clone(registry), settings.given()?)?;
    let (display, wav) = (display::open(options.display)?, options.outputs.wav.as_deref());
    let speakers = Speakers::start(replay.game().frame(), display.is_some(), wav)?;
    let engine = Engine::replaying(replay, speakers, &options.outputs)?;
    match display {
        Some(display) => watched::run(engine, display),
        None => engine.run_unseen("replaying"),
    }
}
