//! What a run comes to, once everything is closed.

use std::path::Path;

use sixfold_game::{Ending, Replay};

use crate::CommandError;

pub(super) fn of_play(
    ending: Ending,
    outcome: Result<(), CommandError>,
) -> Result<(), CommandError> {
    let outcome = match (ending.fault_recording, outcome) {
        (Some(recording), Err(stop)) => Err(CommandError::Failed(format!(
            "{stop}\nThe last good frame is in the autosave, and this reproduces the fault:\n  \
             sixfold replay \"{}\"",
            recording.display()
        ))),
        (_, outcome) => outcome,
    };
    with_unwritten(outcome, ending.unwritten)
}

/// Tells of each file that could not be written. A run that has one has failed.
pub(super) fn with_unwritten(
    outcome: Result<(), CommandError>,
    causes: impl IntoIterator<Item = String>,
) -> Result<(), CommandError> {
    causes.into_iter().fold(outcome, |outcome, cause| {
        outcome.and(Err(CommandError::Said(CommandError::Failed(cause).report())))
    })
}

/// What to say of a replay that has had no trouble, `against` another level or its own.
pub(super) fn of_replay(replay: &Replay, against: Option<&Path>) -> Result<String, CommandError> {
    let (replayed, each) = match replay.frames_played() {
        1 => ("1 frame replayed".to_owned(), ""),
        frames => (format!("{frames} frames replayed"), "each "),
    };
    match (against, replay.divergence()) {
        (Some(level), _) => Ok(format!("{replayed} against {}", level.display())),
        (None, None) => Ok(format!("{replayed}, {each}the same as recorded")),
        (None, Some(found)) if replay.has_same_rules() => {
            Err(CommandError::Failed(format!("{found}; {replayed}")))
        }
        (None, Some(found)) => {
            tracing::warn!("{found}");
            Ok(format!("{replayed}, under other rules than recorded"))
        }
    }
}
