//! Saves: a checkpoint as readable JSON, with its format and its level.

mod prototype;
mod score;
mod summary;

use serde::{Deserialize, Serialize};
use sixfold_actor::{Checkpoint, RunOptions, Runner, Threading, WriteError};
use sixfold_core::Name;
use sixfold_document::{Faults, Node, indent};
use sixfold_level::Level;

use crate::{Config, Controls, Error, Frame, Registry};
pub use score::Score;
pub(crate) use summary::clock;
pub use summary::{SlotInfo, Summary};

/// Turns a save of one format into the next. The first turns format 1 into 2.
type Migration = fn(&Node) -> Result<Node, Faults>;

/// A change to any state that an older save wouldn't decode into needs an entry here, and a sample
/// of the new format in `savegames/`. A new field with a default needs neither.
const MIGRATIONS: &[Migration] = &[];
const FORMAT: u32 = 1 + MIGRATIONS.len() as u32;
const HEADER_KEYS: &[&str] = &["format", "level", "history"];

#[derive(Serialize)]
struct Header {
    format: u32,
    level: Name,
    #[serde(skip_serializing_if = "History::is_clean")]
    history: History,
}

/// What a game has been through that is no part of its world, so that no rewind undoes it. A save
/// keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct History {
    /// How many times it has been rewound.
    pub(crate) rewinds: u32,
    /// Whether it has been played in a [trial](Level::is_trial).
    pub(crate) trial: bool,
}

impl History {
    /// Of a save.
    pub(crate) fn of(document: &Node) -> Result<Self, Faults> {
        document.get("history").map_or(Ok(Self::default()), Node::decode)
    }

    fn is_clean(&self) -> bool {
        *self == Self::default()
    }
}

impl Frame {
    /// The text of a save of this frame.
    ///
    /// # Errors
    /// If a state holds what would not load again, such as a number that isn't finite.
    pub fn to_save(&self) -> Result<String, WriteError> {
        let history = History { trial: self.is_trial(), ..self.present.history };
        Ok(indent(&self.game.to_json(&Header {
            format: FORMAT,
            level: self.level.id(),
            history,
        })?))
    }
}

/// Migrates a save, checks it against the level, and fits it to the runner's actors. Nothing changes
/// until the checkpoint is restored.
///
/// # Errors
/// If it is no save of this level that this version can read.
pub fn read_save(
    document: &Node,
    level: &Level,
    runner: &Runner<Controls>,
    warnings: &mut Vec<String>,
) -> Result<Checkpoint, Faults> {
    if prototype::recognises(document) {
        return prototype::read(document, runner, warnings);
    }
    let document = migrate(document)?;
    let owner = owner(&document)?;
    if owner != level.id() {
        let cause = format!(
            "this save belongs to the level {owner:?}, and {:?} is being played",
            level.id()
        );
        return Err(document.near("level").fault(cause).into());
    }
    runner.read(&document, HEADER_KEYS, warnings)
}

fn migrate(document: &Node) -> Result<Node, Faults> {
    let Some(format) = document.get("format") else {
        return Err(document.fault("this is not a save: the key \"format\" is missing").into());
    };
    sixfold_document::check_format(document, "save", FORMAT)?;
    let due = &MIGRATIONS[format.decode::<usize>()? - 1..];
    let document = due.iter().try_fold(document.clone(), |it, migration| migration(&it))?;
    History::of(&document)?;
    Ok(document)
}

fn owner(document: &Node) -> Result<Name, Faults> {
    let missing = || document.fault("this is not a save: the key \"level\" is missing");
    document.get("level").ok_or_else(missing)?.decode()
}

/// Checks a save as a load would, and returns the warnings. Without a `level` it is checked against
/// the built-in level that it names; a save of any other level is then only checked for its form.
///
/// # Errors
/// If a load would refuse it.
pub fn check_save(
    document: &Node,
    level: Option<&Level>,
    registry: &Registry,
) -> Result<Vec<String>, Error> {
    let (built_in, config, mut warnings) = (Level::built_in(), Config::default(), Vec::new());
    let named = document.get("level").and_then(|it| it.decode::<Name>().ok());
    let heist = || Level::campaign().iter().map(|it| &*it.1).find(|it| Some(it.id()) == named);
    let against = level.or_else(heist).unwrap_or(&built_in);
    let runner =
        Runner::start(registry.actors(against, &config)?, RunOptions::new(Threading::Inline))?;
    if level.is_none() && !prototype::recognises(document) {
        let document = migrate(document)?;
        let owner = owner(&document)?;
        if owner != against.id() {
            runner.read(&document, HEADER_KEYS, &mut warnings)?;
            return Ok(vec![format!(
                "only its form was checked; give --level to check it against {owner:?}"
            )]);
        }
    }
    read_save(document, against, &runner, &mut warnings)?;
    Ok(warnings)
}
