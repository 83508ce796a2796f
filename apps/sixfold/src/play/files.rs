//! The files that a run uses, so that none is written over another.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sixfold_console::Files;
use sixfold_game::{Level, Scenario};

use crate::cli::Outputs;

pub(super) fn of_outputs<'a>(files: &'a mut Files, outputs: &Outputs) -> &'a mut Files {
    let is_stdout = |path: &&PathBuf| *path == Path::new("-");
    if outputs.status.iter().chain(&outputs.messages).any(|path| is_stdout(&path)) {
        files.prints();
    }
    (files.writes("the status file", outputs.status.iter().filter(|it| !is_stdout(it))))
        .writes("the message file", outputs.messages.iter().filter(|it| !is_stdout(it)))
        .writes("the WAV file", &outputs.wav)
}

/// The files of the levels that follow one. It is played even if one of those can't be.
pub(super) fn of_following(files: &mut Files, level: &Level) {
    for next in level.following() {
        match next {
            Ok(next) => _ = files.reads("a later level", next.files()),
            Err(fault) => tracing::warn!("{fault}"),
        }
    }
}

/// Its level's files, and its screenshots. A scenario may take one of those again under the very
/// same name.
pub(crate) fn of_scenario<'a>(files: &'a mut Files, scenario: &Scenario) -> &'a mut Files {
    let mut shots = BTreeSet::new();
    for again in scenario.screenshots().filter(|path| !shots.insert(*path)).collect::<BTreeSet<_>>()
    {
        tracing::warn!("{} is taken more than once, and only the last is kept", again.display());
    }
    let level = scenario.level().into_iter().flat_map(|level| level.files());
    files.reads("the scenario's level", level).draws("a screenshot", shots)
}
