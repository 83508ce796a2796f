//! The copy of unsaved work that lies beside a level, for after a crash.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sixfold_document::Fault;

const ENDING: &str = "unsaved";

#[derive(Debug, Default)]
pub(super) struct Recovery {
    /// The copy of this draft, while it has one.
    pub(super) own: Option<PathBuf>,
    /// Why the last one couldn't be written.
    pub(super) trouble: Option<Fault>,
}

impl Recovery {
    /// Never over a copy that another draft has left.
    pub(super) fn keep(&mut self, level: &Path, bytes: &[u8]) {
        let name = |number| match number {
            1 => level.with_added_extension(ENDING),
            _ => level.with_added_extension(format!("{ENDING}-{number}")),
        };
        let free = || (1..).map(name).find(|path| path.symlink_metadata().is_err());
        let Some(path) = self.own.clone().or_else(free) else { return };
        let failure = sixfold_persistence::overwrite_file(&path, bytes).err();
        self.trouble = failure.map(|error| {
            Fault::in_file(path.display(), format!("unsaved work can't be kept here: {error}"))
        });
        if self.trouble.is_none() {
            self.own = Some(path);
        }
    }

    pub(super) fn forget(&mut self) {
        // One that can't be removed is offered again, which does no harm.
        self.own.take().inspect(|path| drop(fs::remove_file(path)));
        self.trouble = None;
    }

    /// The newest copy that another draft has left.
    pub(super) fn leftover(&self, level: &Path) -> Option<PathBuf> {
        let stem = level.with_added_extension(ENDING).file_name()?.to_string_lossy().into_owned();
        let is_copy = |name: &std::ffi::OsString| {
            name.to_string_lossy().strip_prefix(&stem).is_some_and(|rest| {
                rest.is_empty()
                    || rest.strip_prefix('-').is_some_and(|it| it.parse::<u32>().is_ok())
            })
        };
        let names = fs::read_dir(folder_of(level)).ok()?.flatten().map(|it| it.file_name());
        let copies = names.filter(is_copy).map(|name| level.with_file_name(name));
        let others = copies.filter(|path| path.is_file() && Some(path) != self.own.as_ref());
        others.max_by_key(|path| (changed_at(path), path.clone()))
    }
}

pub(super) fn changed_at(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}
