//! Re-running a recording, from one frame to the next.

mod substitute;
mod survey;

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use sixfold_document::Fault;
use sixfold_level::Level;
use sixfold_sim::record::{Outcome, RULES, Record};
use sixfold_sim::{Bookmark, Config, Entry, Error, Frame, Registry};
use sixfold_timeline::Recording;

use crate::{ConfigSources, Game};
use substitute::Substitute;
pub(crate) use survey::Survey;

/// Re-runs a recording, and compares each actor's hash in each frame with the recorded one.
pub struct Replay {
    name: String,
    recording: Recording<BufReader<File>>,
    /// The file's. A pipe has none, and can be read only once.
    size: Option<u64>,
    rules: u32,
    overrides: ConfigSources,
    substitute: Option<Substitute>,
    game: Game,
    /// The number of the frame before the first.
    origin: u64,
    /// The number of the latest frame that has been played.
    furthest: u64,
    /// The number of the frame to end with.
    until: u64,
    divergence: Option<Divergence>,
}

/// The first place where a replay differs from its recording.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("frame {frame} differs from the recording, first in {actor}")]
#[non_exhaustive]
pub struct Divergence {
    /// The frame's number.
    pub frame: u64,
    /// The first actor that differs, in the order that they run.
    pub actor: &'static str,
}

/// A place in a replay to go on from.
pub(crate) struct Mark {
    game: Bookmark,
    offset: u64,
}

impl Mark {
    pub(crate) fn frame(&self) -> &Frame {
        self.game.frame()
    }
}

impl Replay {
    /// Opens a recording. `overrides` are laid over the recorded settings, for example to replay
    /// with the other runner or another implementation.
    ///
    /// # Errors
    /// If it isn't a recording, or its start can't be restored.
    pub fn open(
        path: &Path,
        registry: impl Into<Arc<Registry>>,
        overrides: ConfigSources,
    ) -> Result<Self, Error> {
        Self::start(path, registry.into(), overrides, None)
    }

    /// Opens a recording to play its input against another level, and compare no hashes. That level
    /// replaces the recorded one that has its id, or else that of the first frame. Recorded saves
    /// are matched to it by name, and recorded edits of the replaced level are left out.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn open_against(
        path: &Path,
        registry: impl Into<Arc<Registry>>,
        overrides: ConfigSources,
        level: Level,
    ) -> Result<Self, Error> {
        Self::start(path, registry.into(), overrides, Some(level))
    }

    fn start(
        path: &Path,
        registry: Arc<Registry>,
        overrides: ConfigSources,
        level: Option<Level>,
    ) -> Result<Self, Error> {
        let name = path.display().to_string();
        let fault = |cause: &dyn std::error::Error| Fault::in_file(&name, cause.to_string());
        let file = sixfold_document::open_file(path)?;
        let metadata = file.metadata().map_err(|error| fault(&error))?;
        let size = metadata.is_file().then_some(metadata.len());
        let mut recording = Recording::new(BufReader::new(file)).map_err(|error| fault(&error))?;
        let Some(Record::Start(start)) = Record::read(&mut recording, &name)? else {
            return Err(Fault::in_file(&name, "the recording ends before its first frame").into());
        };
        let rules = start.rules;
        if rules != RULES {
            tracing::warn!(
                "{name} was made under rules {rules}, and these are rules {RULES}, so it may differ"
            );
        }

        let config = overrides.resolve_over(&start.config(), &registry)?;
        let (simulation, substitute) = match level {
            None => (start.resume(&name, registry, config)?, None),
            Some(level) => {
                registry.check(&level)?;
                let survey = size.map(|_| Survey::of(&mut recording, &name, u64::MAX));
                let (first, ahead) = (start.level()?, survey.transpose()?.unwrap_or_default());
                let substitute = Substitute::new(level, &first, &ahead);
                let simulation = match substitute.replaced == first.id() {
                    true => start.resume_in(Arc::clone(&substitute.level), &name, registry, config),
                    false => start.resume(&name, registry, config),
                };
                (simulation?, Some(substitute))
            }
        };
        let origin = simulation.frame().number;
        Ok(Self {
            name,
            recording,
            size,
            rules,
            overrides,
            substitute,
            game: simulation.into(),
            origin,
            furthest: origin,
            until: u64::MAX,
            divergence: None,
        })
    }

    /// Makes it end after the frame of that number.
    ///
    /// # Errors
    /// If that frame has passed, or the recording has none. Of a pipe, that shows only at its end.
    pub fn end_at(&mut self, frame: u64) -> Result<(), Error> {
        let now = self.game.frame().number;
        let cause = match (frame.checked_sub(now), self.survey_to(frame)?) {
            (None, _) => format!("it begins at frame {now}"),
            (_, Some(Survey { damage: Some(faults), .. })) => return Err(faults.into()),
            (Some(wanted), Some(ahead))
                if ahead.frames + u64::from(ahead.ends_in_fault) < wanted =>
            {
                format!("its last is frame {}", now + ahead.frames + u64::from(ahead.ends_in_fault))
            }
            _ => {
                self.until = frame;
                return Ok(());
            }
        };
        Err(Fault::in_file(&self.name, format!("the recording has no frame {frame}; {cause}"))
            .into())
    }

    /// Plays the next frame, and returns `false` if there is none.
    ///
    /// # Errors
    /// If the recording is damaged, or an actor fails, as one does in the recording of a fault.
    pub fn advance(&mut self) -> Result<bool, Error> {
        while self.game.frame().number < self.until {
            // What the game asks for was answered when it was recorded, and the answers follow.
            self.game.effects();
            let (mut entry, outcome) = match Record::read(&mut self.recording, &self.name)? {
                Some(Record::Entry(entry, outcome)) => (*entry, outcome),
                Some(Record::Start(_)) => return Err(survey::starts_twice(&self.name).into()),
                None if self.recording.is_torn() => {
                    tracing::warn!(
                        "{} was cut off while it was written; it is whole up to there",
                        self.name
                    );
                    break;
                }
                None => break,
            };
            self.enter(&mut entry)?;
            if let Entry::Frame(_) = entry {
                self.compare(outcome);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn enter(&mut self, entry: &mut Entry) -> Result<(), Error> {
        let frame = self.game.frame();
        if let Entry::Settings(config) = entry {
            *config = self.overrides.resolve_over(config, &frame.registry)?;
        }
        let Some(substitute) = &self.substitute else { return self.game.enter(entry) };
        substitute.adapt(entry, &frame.level)?;
        match self.game.enter(entry) {
            Err(Error::Refused(faults)) if matches!(entry, Entry::Load(_)) => {
                tracing::warn!(
                    "a recorded load is left out, as it doesn't fit the level: {faults}"
                );
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// A frame is compared when it is first played.
    fn compare(&mut self, recorded: Option<Outcome>) {
        let frame = self.game.frame();
        if frame.number <= self.furthest {
            return;
        }
        self.furthest = frame.number;
        match recorded {
            Some(recorded) if self.divergence.is_none() && self.substitute.is_none() => {
                let actor = recorded.difference(frame);
                self.divergence = actor.map(|actor| Divergence { frame: frame.number, actor });
            }
            Some(_) => {}
            None => tracing::warn!("the recorded game failed in this frame, and this one has not"),
        }
    }

    /// Ends the replay, and gives its game to a player with these settings. See
    /// [`Simulation::hand_over`](sixfold_sim::Simulation::hand_over).
    ///
    /// # Errors
    /// If the settings can't be used, or an actor fails.
    pub fn take_over(mut self, config: Config) -> Result<Game, Error> {
        self.game.0.hand_over(config)?;
        Ok(self.game)
    }

    /// The game that is being replayed.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to tap it.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// The first difference so far.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    /// Whether it was recorded under the rules that replay it. If not, a difference is no fault.
    pub fn has_same_rules(&self) -> bool {
        self.rules == RULES
    }

    /// How many of its frames have been played, once or more often.
    pub fn frames_played(&self) -> u64 {
        self.furthest - self.origin
    }

    /// How much of the file has been played, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.recording.offset() as f64 / self.size.unwrap_or(0).max(1) as f64).min(1.0) as f32
    }

    /// What is still to come, unless it is read from a pipe.
    pub(crate) fn survey(&mut self) -> Result<Option<Survey>, Fault> {
        self.survey_to(self.until)
    }

    fn survey_to(&mut self, frame: u64) -> Result<Option<Survey>, Fault> {
        let most = frame.saturating_sub(self.game.frame().number);
        self.size.map(|_| Survey::of(&mut self.recording, &self.name, most)).transpose()
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { game: self.game.0.bookmark(), offset: self.recording.offset() }
    }

    pub(crate) fn return_to(&mut self, mark: &Mark) -> Result<(), Error> {
        let sought = self.recording.seek(mark.offset);
        sought.map_err(|error| Fault::in_file(&self.name, error.to_string()))?;
        self.game.0.return_to(&mark.game)
    }
}
