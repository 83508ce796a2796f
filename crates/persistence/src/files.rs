use std::path::{Path, PathBuf};

use sixfold_document::{MAX_LARGE_BYTES, expect_plain_file, read_file};

use crate::{Error, Slot, Store, Stored, replace_file};

/// `files`: each slot is a file in one folder, written by [`replace_file`].
#[derive(Clone, Debug)]
pub struct Files {
    folder: PathBuf,
}

impl Files {
    /// In a folder, which is made when it is first written to.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    fn path_of(&self, name: &str) -> Result<PathBuf, Error> {
        let is_plain = Path::new(name).file_name().is_some_and(|it| it == name);
        let refusal = || Error::Refused(format!("{name:?} is not a plain file name").into());
        is_plain.then(|| self.folder.join(name)).ok_or_else(refusal)
    }
}

impl Store for Files {
    fn write(&mut self, slot: Slot, bytes: &[u8]) -> Result<(), Error> {
        self.write_note(&slot.file_name(), bytes)
    }

    fn read(&self, slot: Slot) -> Result<Stored, Error> {
        self.read_note(&slot.file_name())
    }

    fn write_note(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.path_of(name)?;
        let written = if bytes.len() as u64 > MAX_LARGE_BYTES {
            Err(std::io::Error::other("it would be too large to load again"))
        } else {
            replace_file(&path, bytes)
        };
        written.map_err(|cause| Error::Unwritable { path, cause })
    }

    fn read_note(&self, name: &str) -> Result<Stored, Error> {
        let path = self.path_of(name)?;
        let name = path.display().to_string();
        if path.try_exists().is_ok_and(|exists| !exists) || !self.folder.is_dir() {
            return Err(Error::Empty(name));
        }
        expect_plain_file(&path)?;
        let written = path.metadata().and_then(|metadata| metadata.modified()).ok();
        Ok(Stored { bytes: read_file(&path, MAX_LARGE_BYTES)?, name, written })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_write_keeps_the_previous_save_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let saves = folder.path().join("my saves");
        let (mut files, slot) = (Files::new(&saves), Slot::numbered(3).unwrap());
        assert!(matches!(files.read(slot), Err(Error::Empty(_))));
        for text in ["first", "second", "third"] {
            files.write(slot, text.as_bytes()).unwrap();
        }
        assert_eq!(files.read(slot).unwrap().bytes, b"third");
        assert_eq!(fs::read(saves.join("gamestate_3.json.bak")).unwrap(), b"second");
        assert_eq!(fs::read_dir(&saves).unwrap().count(), 2);
    }

    #[test]
    fn a_note_is_kept_in_the_folder_and_nowhere_else() {
        let folder = tempfile::tempdir().unwrap();
        let mut files = Files::new(folder.path().join("saves"));
        files.write_note("bests.json", b"1").unwrap();
        assert_eq!(files.read_note("bests.json").unwrap().bytes, b"1");
        assert!(matches!(files.write_note("../bests.json", b"2"), Err(Error::Refused(_))));
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_slot_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let mut files = Files::new(folder.path());
        files.write(Slot::AUTO, b"old").unwrap();
        fs::create_dir(folder.path().join("gamestate_auto.json.bak")).unwrap();
        assert!(matches!(files.write(Slot::AUTO, b"new"), Err(Error::Unwritable { .. })));
        assert_eq!(files.read(Slot::AUTO).unwrap().bytes, b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
