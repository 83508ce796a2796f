//! The files that a level names. No path leads out of its folder, and no link either.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use sixfold_document::{read_file, written_path};

const LARGEST_FILE: u64 = 32 << 20;

/// A level's folder, and what has been looked for in it.
pub(super) struct Folder<'a> {
    path: &'a Path,
    pub(super) sought: BTreeSet<PathBuf>,
}

impl<'a> Folder<'a> {
    pub(super) fn of(level: &'a Path) -> Self {
        Self { path: level.parent().unwrap_or(level), sought: BTreeSet::new() }
    }

    /// The bytes of a file, by its path from the folder, or why they can't be had.
    pub(super) fn read(&mut self, file: &Path) -> Result<Vec<u8>, String> {
        let outside = || "a level can only name files in its own folder".to_owned();
        let path =
            self.path.join(below(&written_path(&file.to_string_lossy())).ok_or_else(outside)?);
        self.sought.insert(path.clone());
        let real =
            |path: &Path| path.canonicalize().map_err(|_| "there is no such file".to_owned());
        let (folder, path) = (real(&self.path.join("."))?, real(&path)?);
        if !path.starts_with(folder) {
            return Err(outside());
        } else if !path.is_file() {
            return Err("this is not a file".to_owned());
        }
        read_file(&path, LARGEST_FILE).map_err(|fault| fault.cause().to_owned())
    }
}

/// The same path without its dots, unless it ever rises above where it starts.
fn below(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |mut path, part| match part {
        Component::Normal(name) => Some(path.join(name)),
        Component::CurDir => Some(path),
        Component::ParentDir => path.pop().then_some(path),
        Component::Prefix(_) | Component::RootDir => None,
    })
}
