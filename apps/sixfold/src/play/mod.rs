//! `play` and `replay`: what to run, and the loops that run it.

mod engine;
mod journal;
mod pacer;
mod watched;

use std::sync::Arc;

use sixfold_document::Node;
use sixfold_game::{
    ConfigSources, Entry, Game, Level, Registry, Replay, Scenario, Services, Session, Speakers,
};

use crate::cli::{self, DisplayChoice, Settings};
use crate::{Stop, console, display};
pub(crate) use engine::{Cue, Engine, Hotkey};

pub(crate) fn play(
    options: &cli::Play,
    settings: &Settings,
    registry: &Arc<Registry>,
) -> Result<(), Stop> {
    // Every file is read before a display is opened, so that a mistake shows at once.
    let mut scenario = options.scenario.as_deref().map(Scenario::read).transpose()?;
    let level = options.level.as_deref().map(Level::read).transpose()?.map(Arc::new);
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
    if touring && level.is_none() && options.load.is_none() {
        tracing::info!("playing the built-in tour without a picture; `sixfold doctor` says more");
        scenario = Some(Scenario::tour());
    } else if touring && options.outputs.frames.is_none() {
        let cause = "there is no display to play on; give --scenario or --frames to go without";
        return Err(Stop::Failed(cause.to_owned()));
    }
    let engine = start(options, settings, registry, scenario, level, display.is_some())?;
    console::catch_interrupts();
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
    scenario: Option<Scenario>,
    level: Option<Arc<Level>>,
    seen: bool,
) -> Result<Engine, Stop> {
    // A scenario is written for its own settings, so the user's are left out of it.
    let sources = match &scenario {
        Some(scenario) => scenario.config(&settings.given()?),
        None => settings.with_users()?,
    };
    let level = level
        .or_else(|| scenario.as_ref()?.level().cloned())
        .unwrap_or_else(|| Level::built_in().into());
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
    services.watch.clone_from(&options.level);

    let mut session = Session::start(game, services)?;
    if let Some(save) = &options.load {
        match save.to_string_lossy().parse() {
            Ok(slot) => session.load_now(slot)?,
            Err(no_slot) if save.to_string_lossy().parse::<i64>().is_ok() && !save.exists() => {
                return Err(Stop::BadUsage(format!("{no_slot}")));
            }
            Err(_) => session.enter(Entry::Load(Node::json_file(save)?))?,
        }
    }
    Engine::playing(session, scenario, &options.outputs)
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
