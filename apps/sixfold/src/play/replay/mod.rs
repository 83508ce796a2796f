//! `replay`: which recording, against which level, and what comes of it.

mod moment;
mod screening;
mod sinks;

use std::sync::Arc;

use sixfold_game::{Config, ConfigSources, Level, Parting, Registry, Replay, Services, Session};
use sixfold_orchestrator::{Display, FrameOutput};

use super::engine::{self, Engine};
use super::{check, display, interrupt};
use crate::cli::{self, DisplayChoice, Outputs, Settings};
use crate::{CommandError, console};
use screening::Screening;
use sinks::Sinks;

pub(crate) fn replay(
    options: &cli::Replay,
    settings: &Settings,
    registry: &Arc<Registry>,
) -> Result<(), CommandError> {
    // All that can be refused is, before a display is opened or any file is emptied.
    let (mut files, level) =
        (settings.files(), options.level.as_deref().map(Level::read).transpose()?);
    files.reads("the recording", [&options.file]).prints();
    let mut replay = match level {
        Some(level) => {
            files.reads("the level", level.files());
            super::files::of_following(&mut files, &level);
            level.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
            Replay::open_against(&options.file, Arc::clone(registry), settings.given()?, level)?
        }
        None => Replay::open(&options.file, Arc::clone(registry), settings.given()?)?,
    };
    options.until.map(|frame| replay.end_at(frame)).transpose()?;
    options.save.iter().try_for_each(|path| moment::announce(&mut files, path))?;
    check(&mut files, &options.outputs)?;
    let own = match options.display {
        DisplayChoice::None => Config::default(),
        _ => own_config(settings, registry)?,
    };
    let display = display::open(options.display, &own).map_err(CommandError::failed)?;

    replay.game_mut().set_tap(options.outputs.messages.is_some());
    let mut sinks = Sinks::open(options, &replay, settings.are_given(), display.is_some())?;
    let Some(mut display) = display else {
        let outcome = run_unseen(&mut replay, &mut sinks);
        return sinks.close(&replay, outcome).1;
    };
    let mut screening = Screening::new(replay, own, sinks, options.outputs.debug)?;
    let outcome = engine::show(&mut screening, &mut *display);

    let Screening { spectator, sinks, own, .. } = screening;
    let takes_over = outcome.is_ok() && spectator.parting() == Some(Parting::TakeOver);
    let (frames, debug) = (sinks.frames_left(), spectator.shows_debug());
    let replay = spectator.into_replay();
    let (journal, verdict) = sinks.close(&replay, outcome);
    if !takes_over {
        return verdict;
    }
    let verdict = verdict.map_err(|error| CommandError::Said(error.report()));
    let session = take_over(replay, own, options, &mut *display)?;
    let outputs = Outputs { frames, debug, ..Outputs::default() };
    interrupt::catch();
    Engine::going_on(session, journal, &outputs).run(Some(display), "playing").and(verdict)
}

fn run_unseen(replay: &mut Replay, sinks: &mut Sinks) -> Result<(), CommandError> {
    let mut progress = console::Progress::new("replaying");
    while sinks.want_more() && replay.advance()? {
        sinks.expect_no_divergence(replay)?;
        let tapped = replay.game_mut().tapped();
        sinks.speakers.play(replay.game().frame());
        sinks.take(replay.game().frame(), &tapped)?;
        if !sinks.journal.is_on_stdout() {
            progress.show(replay.progress().max(sinks.progress()));
        }
    }
    Ok(())
}

/// The spectator's settings. A recording can be watched without their file.
fn own_config(settings: &Settings, registry: &Registry) -> Result<Config, CommandError> {
    let own = settings.with_users().and_then(|sources| sources.resolve(registry));
    let own = own.inspect_err(|faults| tracing::warn!("your own settings are left out: {faults}"));
    Ok(own.or_else(|_| settings.given()?.resolve(registry))?)
}

/// Makes the replay's game the spectator's.
fn take_over(
    replay: Replay,
    config: Config,
    options: &cli::Replay,
    display: &mut dyn Display,
) -> Result<Session, CommandError> {
    let game = replay.take_over(config)?;
    tracing::info!("taking over at frame {}, as a trial", game.frame().number);
    // A window's body must stand where the player did before the game first hears of it.
    let mut output = FrameOutput::new(game.frame().clone());
    output.placed = Some(game.frame().input().real_head);
    if display.wait().map_err(CommandError::failed)?.is_some() {
        display.show(&output).map_err(CommandError::failed)?;
    }
    let mut services = Services::default();
    (services.saves, services.settings) =
        (Some(options.saves.folder()), ConfigSources::user_file());
    services.watch = game.frame().level.path().filter(|it| it.is_file()).map(Into::into);
    // A trial keeps its autosave in memory.
    (services.autosave, services.speakers) = (true, true);
    Ok(Session::start(game, services)?)
}
