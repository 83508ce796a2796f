//! From a path to bytes.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::Fault;

/// The size of the largest document, 32 MiB.
pub const MAX_BYTES: u64 = 32 << 20;

/// Refuses a pipe or a device, which may never answer. That is right for any file that the user
/// hasn't named themselves.
///
/// # Errors
/// If there is one at the path.
pub fn expect_plain_file(path: &Path) -> Result<(), Fault> {
    match path.metadata() {
        Ok(found) if !found.is_file() && !found.is_dir() => {
            Err(Fault::in_file(path.display(), "this is a pipe or a device, not a file"))
        }
        _ => Ok(()),
    }
}

/// Opens a file to read.
///
/// # Errors
/// If it is missing, unreadable or a folder.
pub fn open_file(path: &Path) -> Result<File, Fault> {
    if path.is_dir() {
        return Err(Fault::in_file(path.display(), "this is a folder, not a file"));
    }
    File::open(path).map_err(|error| unreadable(path, &error))
}

/// Reads a whole file of at most `limit` bytes.
///
/// # Errors
/// If it can't be opened or read, or is larger.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    let file = open_file(path)?;
    // A pipe has no size, so what is read is counted too.
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    if size > limit {
        return Err(too_large(path.display(), limit));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    let read = file.take(limit.saturating_add(1)).read_to_end(&mut bytes);
    if read.map_err(|error| unreadable(path, &error))? as u64 > limit {
        return Err(too_large(path.display(), limit));
    }
    Ok(bytes)
}

/// A path that stands inside a file. Either slash parts its folders, so that what was written on
/// Windows works everywhere.
pub fn written_path(text: &str) -> PathBuf {
    text.replace('\\', "/").into()
}

pub(crate) fn too_large(file: impl std::fmt::Display, limit: u64) -> Fault {
    Fault::in_file(file, format!("the file is larger than the limit of {} MiB", limit >> 20))
}

fn unreadable(path: &Path, error: &std::io::Error) -> Fault {
    match error.kind() {
        ErrorKind::NotFound => Fault::in_file(path.display(), "there is no such file"),
        _ => Fault::in_file(path.display(), format!("the file can't be read: {error}")),
    }
}
