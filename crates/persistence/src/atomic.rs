//! Replaces a file so that a crash at any moment leaves the old one or the new one, whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".sixfold-draft-";
/// No write takes this long, so an older draft was left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Writes a file atomically, making its folder if need be. What it held before is kept beside it,
/// with `.bak` added to the name. A link stays a link, and the file that it leads to is replaced.
///
/// # Errors
/// If the disk is full or the folder can't be written. The file is then as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let linked = path.canonicalize().ok().filter(|_| path.is_symlink());
    let path = linked.as_deref().unwrap_or(path);
    // A pipe or a device is not ours to replace, and opening one may never return.
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("something that is not a file has this name"));
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    sweep(folder);

    let new = draft(folder, &mut &*bytes)?;
    // The old file is copied, not moved, so that there is no moment without one.
    match File::open(path) {
        Ok(mut old) => drop(draft(folder, &mut old)?.persist(path.with_added_extension("bak"))?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    new.persist(path)?;
    // Windows can't open a folder to sync it, and journals the rename itself.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

fn draft(folder: &Path, contents: &mut impl io::Read) -> io::Result<NamedTempFile> {
    // Made as any other file is: tempfile's own way would hide it from other users' backups.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    io::copy(contents, draft.as_file_mut())?;
    draft.flush()?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX);
        if is_draft && age().is_some_and(|age| age > ABANDONED_AFTER) {
            // If it can't be removed, the write that follows will say what is wrong.
            drop(fs::remove_file(entry.path()));
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link] = ["dotfiles.toml", "config.toml"].map(|name| folder.path().join(name));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        replace_file(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
    }
}
