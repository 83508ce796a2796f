//! The game itself, played on a draft as a program of its own.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use sixfold_core::Location;
use tempfile::{TempDir, TempPath};

use crate::draft::{Draft, folder_of};

const RECORDING: &str = "trial.sixrec";

/// Dropping it ends the game, and removes its files.
pub(crate) struct Trial {
    game: Child,
    /// A copy of the draft. It lies beside the level, to find the same sounds.
    level: TempPath,
    revision: u64,
    /// For the recording, and for what the game says.
    folder: TempDir,
}

impl Trial {
    /// `program` is the game, with any flags that it always gets.
    pub(crate) fn start(
        program: &[OsString],
        draft: &Draft,
        start: Location,
        display: &str,
    ) -> io::Result<Self> {
        let (program, flags) = program.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut named = tempfile::Builder::new();
        let level = named.prefix(".sixfold-trial-").suffix(".json");
        let level = level.tempfile_in(folder_of(&draft.version().path))?.into_temp_path();
        std::fs::write(&level, draft.bytes())?;
        let (folder, Location { zone, platform }) = (tempfile::tempdir()?, start);
        let mut command = Command::new(program);
        command.arg("play").args(flags).args(["--display", display]).arg("--level").arg(&level);
        command.arg(format!("--start={zone}:{},{}", platform.q, platform.r));
        command.arg("--record").arg(folder.path().join(RECORDING));
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(folder.path().join("log"))?);
        Ok(Self { game: command.spawn()?, level, revision: draft.revision(), folder })
    }

    /// Gives the game each edit, which it loads as it plays. Once it has ended, returns how.
    pub(super) fn follow(&mut self, draft: &Draft) -> Option<Result<(), String>> {
        let Ok(ending) = self.game.try_wait() else {
            return Some(Err("the game was lost sight of".to_owned()));
        };
        let Some(status) = ending else {
            let is_behind =
                std::mem::replace(&mut self.revision, draft.revision()) != draft.revision();
            let written =
                is_behind.then(|| sixfold_persistence::overwrite_file(&self.level, &draft.bytes()));
            return written?
                .err()
                .map(|error| Err(format!("the game can't be given the edit: {error}")));
        };
        if status.success() {
            return Some(Ok(()));
        }
        let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        let error = log.lines().rev().find_map(|line| line.strip_prefix("error: "));
        Some(Err(error.map_or_else(|| format!("the game has ended with {status}"), str::to_owned)))
    }

    /// Ends the game, unless it has ended, and returns its recording.
    pub(super) fn stop(&mut self) -> PathBuf {
        drop(self.game.kill().and_then(|()| self.game.wait()));
        self.folder.path().join(RECORDING)
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.stop();
    }
}
