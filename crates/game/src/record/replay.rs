use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use sixfold_document::{Fault, Node};
use sixfold_timeline::Recording;

use super::format::{Outcome, RULES, Record};
use crate::{ConfigSources, Entry, Error, Game, Level, Registry};

/// Re-runs a recording, and compares each actor's hash in each frame with the recorded one.
pub struct Replay {
    name: String,
    recording: Recording<BufReader<File>>,
    size: u64,
    rules: u32,
    overrides: ConfigSources,
    game: Game,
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
        let (name, registry) = (path.display().to_string(), registry.into());
        let fault = |cause: &dyn std::error::Error| Fault::in_file(&name, cause.to_string());
        let file = sixfold_document::open_file(path)?;
        let size = file.metadata().map_err(|error| fault(&error))?.len();
        let mut recording = Recording::new(BufReader::new(file)).map_err(|error| fault(&error))?;
        let Some(Record::Start(start)) = next(&mut recording, &name)? else {
            return Err(Fault::in_file(&name, "the recording ends before its first frame").into());
        };
        if start.rules != RULES {
            tracing::warn!(
                "{name} was made under rules {}, and these are rules {RULES}, so it may differ",
                start.rules
            );
        }

        let config = overrides.resolve_over(&start.config.without_devices(), &registry)?;
        let mut game = Game::new(registry, Level::recorded(&start.level)?, config)?;
        let [input, saved, shown] =
            start.checkpoints.map(|text| Node::json(&name, text.as_bytes()));
        game.resume(start.number, start.present, &[input?, saved?, shown?])?;
        Ok(Self { name, recording, size, rules: start.rules, overrides, game, divergence: None })
    }

    /// Plays the next frame, and returns `false` if there is none.
    ///
    /// # Errors
    /// If the recording is damaged, or an actor fails, as one does in the recording of a fault.
    pub fn advance(&mut self) -> Result<bool, Error> {
        loop {
            // What the game asks for was answered when it was recorded, and the answers follow.
            self.game.effects();
            let played = match next(&mut self.recording, &self.name)? {
                Some(Record::Frame(played)) => *played,
                Some(Record::Event(event)) => {
                    let mut entry = event.into_entry()?;
                    if let Entry::Settings(config) = &mut entry {
                        let registry = &self.game.frame().registry;
                        *config =
                            self.overrides.resolve_over(&config.without_devices(), registry)?;
                    }
                    self.game.enter(&entry)?;
                    continue;
                }
                Some(Record::Start(_)) => {
                    return Err(Fault::in_file(&self.name, "the recording starts twice").into());
                }
                None if self.recording.is_torn() => {
                    tracing::warn!(
                        "{} was cut off while it was written; it is whole up to there",
                        self.name
                    );
                    return Ok(false);
                }
                None => return Ok(false),
            };
            self.game.enter(&Entry::Frame(played.sample))?;
            match played.outcome {
                Some(recorded) if self.divergence.is_none() => self.compare(&recorded),
                Some(_) => {}
                None => {
                    tracing::warn!("the recorded game failed in this frame, and this one has not")
                }
            }
            return Ok(true);
        }
    }

    fn compare(&mut self, recorded: &Outcome) {
        let frame = self.game.frame();
        let outcome = Outcome::of(frame);
        if outcome != *recorded {
            let mut pairs = Outcome::actors(frame).zip(outcome.hashes.iter().zip(&recorded.hashes));
            let actor =
                pairs.find(|(_, (now, then))| now != then).map_or("the clock", |(name, _)| name);
            self.divergence = Some(Divergence { frame: frame.number, actor });
        }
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

    /// How much of the file has been played, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.recording.offset() as f64 / self.size.max(1) as f64).min(1.0) as f32
    }
}

fn next(recording: &mut Recording<BufReader<File>>, name: &str) -> Result<Option<Record>, Fault> {
    let offset = recording.offset();
    let bytes = recording.read().map_err(|error| Fault::in_file(name, error.to_string()))?;
    let unreadable =
        |cause| Fault::in_file(name, format!("the record at byte {offset} can't be read: {cause}"));
    bytes.map(|bytes| Record::decode(&bytes).map_err(unreadable)).transpose()
}
