mod bytes;
mod edits;
mod files;
mod schema;

use std::path::PathBuf;

use tempfile::TempDir;

use crate::Draft;

/// A draft of a file with these bytes, in a folder of its own.
fn draft_of(bytes: impl AsRef<[u8]>) -> (Draft, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.json");
    std::fs::write(&path, bytes).unwrap();
    (Draft::open(&path).unwrap(), path, folder)
}
