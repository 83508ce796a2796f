//! What a run comes to, once everything is closed.

use sixfold_game::{Ending, Replay};

use crate::{CommandError, console};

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

/// With `aside`, standard output is taken, and the verdict goes to standard error.
pub(super) fn of_replay(replay: &Replay, frames: u64, aside: bool) -> Result<(), CommandError> {
    let (replayed, each) = match frames {
        1 => ("1 frame replayed".to_owned(), ""),
        _ => (format!("{frames} frames replayed"), "each "),
    };
    let verdict = match replay.divergence() {
        None => format!("{replayed}, {each}the same as recorded"),
        Some(found) if replay.has_same_rules() => {
            return Err(CommandError::Failed(format!("{found}; {replayed}")));
        }
        Some(found) => {
            tracing::warn!("{found}");
            format!("{replayed}, under other rules than recorded")
        }
    };
    match aside {
        true => console::complain(verdict),
        false => _ = console::say(verdict),
    }
    Ok(())
}
