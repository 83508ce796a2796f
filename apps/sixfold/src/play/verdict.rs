//! What a run comes to, once everything is closed.

use sixfold_game::{Ending, Replay};

use crate::{Stop, console};

pub(super) fn of_play(ending: Ending, outcome: Result<(), Stop>) -> Result<(), Stop> {
    let outcome = match (ending.fault_recording, outcome) {
        (Some(recording), Err(stop)) => Err(Stop::Failed(format!(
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
    outcome: Result<(), Stop>,
    causes: impl IntoIterator<Item = String>,
) -> Result<(), Stop> {
    causes
        .into_iter()
        .fold(outcome, |outcome, cause| outcome.and(Err(Stop::Said(Stop::Failed(cause).report()))))
}

/// With `aside`, standard output is taken, and the verdict goes to standard error.
pub(super) fn of_replay(replay: &Replay, frames: u64, aside: bool) -> Result<(), Stop> {
    let (replayed, each) = match frames {
        1 => ("1 frame replayed".to_owned(), ""),
        _ => (format!("{frames} frames replayed"), "each "),
    };
    let verdict = match replay.divergence() {
        None => format!("{replayed}, {each}the same as recorded"),
        Some(found) if replay.has_same_rules() => {
            return Err(Stop::Failed(format!("{found}; {replayed}")));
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
