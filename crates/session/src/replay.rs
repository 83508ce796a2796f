use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use sixfold_document::Fault;
use sixfold_sim::record::{RULES, Record};
use sixfold_sim::{Entry, Error, Registry};
use sixfold_timeline::Recording;

use crate::{ConfigSources, Game};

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
        let Some(Record::Start(start)) = Record::read(&mut recording, &name)? else {
            return Err(Fault::in_file(&name, "the recording ends before its first frame").into());
        };
        if start.rules != RULES {
            tracing::warn!(
                "{name} was made under rules {}, and these are rules {RULES}, so it may differ",
                start.rules
            );
        }

        let config = overrides.resolve_over(&start.config(), &registry)?;
        let (rules, game) = (start.rules, start.resume(&name, registry, config)?.into());
        Ok(Self { name, recording, size, rules, overrides, game, divergence: None })
    }

    /// Plays the next frame, and returns `false` if there is none.
    ///
    /// # Errors
    /// If the recording is damaged, or an actor fails, as one does in the recording of a fault.
    pub fn advance(&mut self) -> Result<bool, Error> {
        loop {
            // What the game asks for was answered when it was recorded, and the answers follow.
            self.game.effects();
            let (mut entry, outcome) = match Record::read(&mut self.recording, &self.name)? {
                Some(Record::Entry(entry, outcome)) => (*entry, outcome),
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
            if let Entry::Settings(config) = &mut entry {
                *config = self.overrides.resolve_over(config, &self.game.frame().registry)?;
            }
            self.game.enter(&entry)?;
            let frame = self.game.frame();
            match outcome {
                _ if !matches!(entry, Entry::Frame(_)) => continue,
                Some(recorded) if self.divergence.is_none() => {
                    let actor = recorded.difference(frame);
                    self.divergence = actor.map(|actor| Divergence { frame: frame.number, actor });
                }
                Some(_) => {}
                None => {
                    tracing::warn!("the recorded game failed in this frame, and this one has not")
                }
            }
            return Ok(true);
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
