//! `--until` and `--save`.

use std::path::{Path, PathBuf};

use sixfold_console::Files;
use sixfold_document::Fault;
use sixfold_game::Frame;

use crate::CommandError;

/// The frame that a replay is run for: the one that `--until` names, or else the last that is shown.
pub(super) struct Moment {
    until: Option<u64>,
    save: Option<PathBuf>,
    frame: Frame,
}

/// Adds the save to the files of the command, with the copy that is kept of what it replaces.
pub(super) fn announce(files: &mut Files, save: &Path) -> Result<(), CommandError> {
    if save == Path::new("-") || save.exists() && !save.is_file() {
        let cause = "a save must be a plain file, and not a folder, a pipe or a device";
        return Err(Fault::in_file(save.display(), cause).into());
    }
    let replaced = if save.is_symlink() { save.canonicalize().ok() } else { Some(save.to_owned()) };
    let backup = replaced.filter(|it| it.exists()).map(|it| it.with_added_extension("bak"));
    files.writes("the save", [save]).writes("the save's backup", backup);
    Ok(())
}

impl Moment {
    pub(super) fn new(until: Option<u64>, save: Option<PathBuf>, start: &Frame) -> Self {
        Self { until, save, frame: start.clone() }
    }

    pub(super) fn is_to_be_saved(&self) -> bool {
        self.save.is_some()
    }

    /// Takes each frame that is shown.
    pub(super) fn watch(&mut self, frame: &Frame) {
        if self.until != Some(self.frame.number) {
            self.frame = frame.clone();
        }
    }

    /// Writes the save, if one is wanted, and returns what to say of it.
    pub(super) fn save(self) -> Result<Option<String>, CommandError> {
        let (Some(path), number) = (self.save, self.frame.number) else { return Ok(None) };
        let unsaved = |cause: String| {
            CommandError::Failed(format!("{} is not written: {cause}", path.display()))
        };
        if let Some(until) = self.until.filter(|until| *until != number) {
            return Err(unsaved(format!(
                "the replay ended at frame {number}, before frame {until}"
            )));
        }
        let text = self.frame.to_save().map_err(|error| unsaved(error.to_string()))?;
        let written = sixfold_persistence::replace_file(&path, text.as_bytes());
        written.map_err(|error| unsaved(error.to_string()))?;
        let level = self.frame.level.id();
        Ok(Some(format!("frame {number} is saved in {}, for the level {level:?}", path.display())))
    }
}
