//! Replaces a file so that a crash at any moment leaves the old one or the new one, whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".sixfold-draft-";
/// No write takes this long, so an older draft was left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
/// How long to wait before each new try at a file that is held: two and a half seconds in all.
const RETRY_MILLIS: [u64; 8] = [10, 20, 40, 80, 160, 320, 640, 1280];

/// Writes a file atomically, making its folder if need be. What it held before is kept beside it,
/// with `.bak` added to the name. A link stays a link, and the file that it leads to is replaced.
///
/// # Errors
/// If the disk is full or the folder can't be written. The file is then as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes, |path, folder, _| {
        // The old file is copied, not moved, so that there is no moment without one.
        match patiently(is_held, || File::open(path)) {
            Ok(mut old) => publish(draft(folder, &mut old)?, &path.with_added_extension("bak")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(error),
        }
    })
}

/// As [`replace_file`], for a file that people look after themselves. It keeps its permissions, and
/// no copy is left beside it.
///
/// # Errors
/// Also if the file is read-only.
pub fn overwrite_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes, |path, _, new| match path.metadata().map(|old| old.permissions()) {
        Ok(old) if old.readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(old) => new.set_permissions(old),
        Err(_) => Ok(()),
    })
}

/// `prepare` gets the path, its folder and the new file, just before that takes the old one's place.
fn write(
    path: &Path,
    bytes: &[u8],
    prepare: impl FnOnce(&Path, &Path, &File) -> io::Result<()>,
) -> io::Result<()> {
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
    prepare(path, folder, new.as_file())?;
    publish(new, path)?;
    // Windows can't open a folder to sync it, and journals the rename itself.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

fn draft(folder: &Path, contents: &mut impl io::Read) -> io::Result<NamedTempFile> {
    // With the usual permissions: tempfile's own would hide it from other users' backups.
    let create = |path: &Path| File::create_new(path);
    let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?;
    io::copy(contents, draft.as_file_mut())?;
    draft.flush()?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn publish(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let mut draft = draft.into_temp_path();
    patiently(is_held, || fs::rename(&draft, path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// On Windows a virus scanner, an indexer or a backup opens each new file for a moment, and nobody
/// may rename or replace it meanwhile. That shows as denied access, or a sharing or lock violation.
fn is_held(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Tries again for as long as the error is one that passes, but not for ever.
fn patiently<T>(
    passes: fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for millis in RETRY_MILLIS {
        match attempt() {
            Err(error) if passes(&error) => std::thread::sleep(Duration::from_millis(millis)),
            outcome => return outcome,
        }
    }
    attempt()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_that_passes_is_tried_again() {
        for (passes, tries) in [((|_| true) as fn(&io::Error) -> bool, 3), (|_| false, 1)] {
            let mut made = 0;
            let outcome = patiently(passes, || {
                made += 1;
                if made < 3 { Err(io::Error::other("held")) } else { Ok(()) }
            });
            assert_eq!((made, outcome.is_ok()), (tries, tries == 3));
        }
    }

    #[test]
    #[cfg(windows)]
    fn a_file_that_a_scanner_holds_is_replaced_once_it_lets_go() {
        use std::os::windows::fs::OpenOptionsExt;

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save.json");
        // One scanner shares nothing, and the other lets the file be read but not replaced.
        for sharing in [0, 1] {
            fs::write(&path, "old").unwrap();
            let held = File::options().read(true).share_mode(sharing).open(&path).unwrap();
            assert!(is_held(&fs::remove_file(&path).unwrap_err()));
            let scanner = std::thread::spawn(move || {
                std::thread::sleep(Duration::from_millis(300));
                drop(held);
            });
            replace_file(&path, b"new").unwrap();
            scanner.join().unwrap();
            assert_eq!(fs::read(&path).unwrap(), b"new");
        }
    }

    #[test]
    #[cfg(unix)]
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
