//! The one subsystem that runs, and the recording that feeds it, if any.

use std::sync::Arc;

use sixfold_core::Span;
use sixfold_game::{Config, ConfigSources, Exchange, Isolated, Level, Registry, Replay};

use crate::storage::Storage;
use crate::{Cli, CommandError};

/// The length of a tick in the window.
pub(crate) const TICK: Span = Span::from_nanos(11_111_111);

pub(crate) struct Subject {
    pub(crate) name: &'static str,
    pub(crate) actor: Box<dyn Isolated>,
    pub(crate) level: Arc<Level>,
    pub(crate) config: Config,
    registry: Arc<Registry>,
    /// The settings apply to the actor alone, so that the recorded game stays as it was.
    recording: Option<(Replay, ConfigSources)>,
}

impl Subject {
    pub(crate) fn start(
        name: &'static str,
        cli: &Cli,
        registry: &Arc<Registry>,
    ) -> Result<Self, CommandError> {
        let (settings, mut inline) = (cli.settings()?, ConfigSources::default());
        inline.set("runner=inline")?;
        let open = |path| Replay::open(path, Arc::clone(registry), inline);
        let mut replay = cli.from.as_deref().map(open).transpose()?;
        let (level, config) = match (&mut replay, &cli.level) {
            (Some(replay), _) => {
                replay.game_mut().set_tap(true);
                let frame = replay.game().frame();
                (Arc::clone(&frame.level), settings.resolve_over(&frame.config, registry)?)
            }
            (None, Some(path)) => (Level::read(path)?.into(), settings.resolve(registry)?),
            (None, None) => (
                Level::parse("lab", include_str!("../level.json"))?.into(),
                settings.resolve(registry)?,
            ),
        };
        let in_memory = name == "persistence" && cli.saves.is_none();
        let config = if in_memory { config.with(name, "memory") } else { config };
        let actor = match (registry.isolate(name, &level, &config), &cli.from) {
            (Some(actor), _) => actor?,
            (None, None) => Box::new(
                Storage::start(cli.saves.as_deref(), &config).map_err(CommandError::failed)?,
            ),
            (None, Some(_)) => {
                return Err(CommandError::BadUsage(format!(
                    "--from can't feed {name}: it is a service outside the game, and a recording \
                     doesn't hold what it was asked. Use --saves DIR to work on real slots"
                )));
            }
        };
        let recording = replay.map(|replay| (replay, settings));
        Ok(Self { name, actor, level, config, registry: Arc::clone(registry), recording })
    }

    pub(crate) fn is_recorded(&self) -> bool {
        self.recording.is_some()
    }

    /// The name of the implementation that runs.
    pub(crate) fn implementation(&self) -> &'static str {
        let chosen = self.config.subsystems.get(&self.name.into());
        chosen.or(self.registry.implementations(self.name).first()).map_or("", |name| name.as_str())
    }

    /// Takes a step: of that length, or the recording's next. `None` at the recording's end.
    pub(crate) fn advance(&mut self, dt: Span) -> Result<Option<Exchange>, CommandError> {
        let Some((replay, settings)) = &mut self.recording else {
            return Ok(Some(self.actor.step(dt)?));
        };
        // In a paused frame, the world gets no turn.
        loop {
            let before = replay.game().frame().config.clone();
            if !replay.advance()? {
                return Ok(None);
            }
            let frame = replay.game().frame();
            if !Arc::ptr_eq(&frame.level, &self.level) || frame.config != before {
                self.config = settings.resolve_over(&frame.config, &self.registry)?;
                self.level = Arc::clone(&frame.level);
                if let Some(actor) = self.registry.isolate(self.name, &self.level, &self.config) {
                    self.actor = actor?;
                }
            }
            for tapped in replay.game_mut().tapped() {
                if let Some(exchange) = self.actor.follow(&tapped)? {
                    return Ok(Some(exchange));
                }
            }
        }
    }

    /// How much of the recording has been played, from 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        self.recording.as_ref().map_or(0.0, |(replay, _)| replay.progress())
    }

    /// The number of the recording's frame that was last played.
    pub(crate) fn recorded_frame(&self) -> Option<u64> {
        self.recording.as_ref().map(|(replay, _)| replay.game().frame().number)
    }
}
