//! Keeps a command from writing over its own files.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::{self, OpenOptions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use same_file::Handle;
use sixfold_document::Fault;

use crate::CommandError;

/// The files that a command is about to use, each with a few words on what it is.
///
/// ```
/// let mut files = sixfold_console::Files::default();
/// files.reads("the level", ["Cargo.toml"]).writes("the WAV file", ["./Cargo.toml"]);
/// assert!(files.check().is_err());
/// ```
#[derive(Debug, Default)]
pub struct Files {
    uses: Vec<Use>,
}

#[derive(Debug)]
struct Use {
    role: Role,
    what: String,
    path: PathBuf,
}

/// From the least to the most destructive. Of two uses of one file, the later here is the writer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Read,
    Kept,
    Written,
    Drawn,
    /// Standard output, which is open already.
    Printed,
}

impl Files {
    /// Files that it only reads.
    pub fn reads(
        &mut self,
        what: impl Display,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> &mut Self {
        self.add(Role::Read, what, paths)
    }

    /// Files that it may both read and replace, as it does the save slots.
    pub fn keeps(
        &mut self,
        what: impl Display,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> &mut Self {
        self.add(Role::Kept, what, paths)
    }

    /// Files that it writes anew.
    pub fn writes(
        &mut self,
        what: impl Display,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> &mut Self {
        self.add(Role::Written, what, paths)
    }

    /// Pictures that it writes anew, making their folders if need be.
    pub fn draws(
        &mut self,
        what: impl Display,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> &mut Self {
        self.add(Role::Drawn, what, paths)
    }

    /// It writes to standard output, which a shell may have pointed at a file.
    pub fn prints(&mut self) -> &mut Self {
        self.uses.retain(|it| it.role != Role::Printed);
        self.add(Role::Printed, "standard output", ["-"])
    }

    fn add(
        &mut self,
        role: Role,
        what: impl Display,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> &mut Self {
        let of = |path: &Path| Use { role, what: what.to_string(), path: path.to_owned() };
        self.uses.extend(paths.into_iter().map(|path| of(path.as_ref())));
        self
    }

    /// Sees that the files can be used as was said, and leaves them all as they are.
    ///
    /// # Errors
    /// If an output can't be written, or is the same file as an input or another output.
    pub fn check(&self) -> Result<(), CommandError> {
        // Only the file system knows every spelling of a path: links, `..`, letter case. So each
        // output is made to exist for a moment, and then the files themselves are compared.
        let mut made = Vec::new();
        let probed = self.uses.iter().try_for_each(|it| it.probe(&mut made));
        let verdict = probed.map_err(CommandError::from).and_then(|()| self.compare());
        for path in made.iter().rev() {
            drop(if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) });
        }
        verdict
    }

    fn compare(&self) -> Result<(), CommandError> {
        let mut seen = BTreeMap::new();
        for this in &self.uses {
            let Some(that) = this.identity().and_then(|it| seen.insert(it, this)) else { continue };
            if this.role != that.role || this.role >= Role::Written {
                let (writer, victim) =
                    if this.role >= that.role { (this, that) } else { (that, this) };
                return Err(CommandError::BadUsage(format!(
                    "{writer} would overwrite {victim}, which is the same file; give one of them \
                     another name"
                )));
            }
        }
        Ok(())
    }
}

impl Use {
    /// Opens an output without emptying it, and notes all that this has made.
    fn probe(&self, made: &mut Vec<PathBuf>) -> Result<(), Fault> {
        if self.role == Role::Drawn {
            let folders = Vec::from_iter(self.path.ancestors().skip(1));
            let new = folders.into_iter().rev().filter(|folder| fs::create_dir(folder).is_ok());
            made.extend(new.map(Path::to_owned));
        } else if self.role != Role::Written {
            return Ok(());
        }
        let found = self.path.metadata().ok();
        // Opening a pipe and closing it again would end its reader.
        if found.as_ref().is_some_and(|it| !it.is_file() && !it.is_dir()) {
            return Ok(());
        }
        match OpenOptions::new().write(true).create(true).truncate(false).open(&self.path) {
            // Through a link, it is the file at its end that is new.
            Ok(_) if found.is_none() => made.extend(self.path.canonicalize()),
            // A picture that can't be written fails when its time comes.
            Err(error) if self.role == Role::Written => {
                let cause = format!("{} can't be written: {error}", self.what);
                return Err(Fault::in_file(self.path.display(), cause));
            }
            _ => {}
        }
        Ok(())
    }

    /// The same for every way to one file, or `None` for a pipe, a device or nothing at all. It is a
    /// hash, so that a level with many sounds doesn't keep them all open.
    fn identity(&self) -> Option<u64> {
        let handle = match self.role {
            Role::Printed => Handle::stdout().ok()?,
            _ => Handle::from_path(Some(&self.path).filter(|path| path.is_file())?).ok()?,
        };
        let mut hasher = DefaultHasher::new();
        handle.hash(&mut hasher);
        handle.as_file().metadata().ok()?.is_file().then(|| hasher.finish())
    }
}

impl Display for Use {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({})", self.what, self.path.display())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_file_is_that_file_and_a_check_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::create_dir(at("sub")).unwrap();
        fs::write(at("level"), "mine").unwrap();
        fs::hard_link(at("level"), at("twin")).unwrap();
        let mut pairs = vec![["level", "sub/../level"], ["level", "twin"], ["new", "./new"]];
        pairs.extend([["level", "unmade/../level"], ["a/b/new", "a/./b/new"]]);
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("level", at("link")).unwrap();
            std::os::unix::fs::symlink("new", at("dangling")).unwrap();
            pairs.extend([["level", "link"], ["dangling", "new"]]);
        }
        #[cfg(windows)]
        pairs.extend([["level", "LEVEL"], ["new", "NEW"]]);

        let count = || fs::read_dir(&folder).unwrap().count();
        let before = count();
        for [first, second] in pairs {
            let check = |other| Files::default().draws("it", [at(first), at(other)]).check();
            let refusal = check(second).expect_err(second).to_string();
            assert!(refusal.contains("same file"), "{refusal}");
            assert!(check("elsewhere").is_ok());
        }
        assert_eq!((count(), fs::read(at("level")).unwrap()), (before, b"mine".into()));
    }

    #[test]
    fn a_file_may_be_read_twice_or_kept_twice_but_not_both() {
        let twice = ["Cargo.toml"; 2];
        assert!(Files::default().reads("a level", twice).check().is_ok());
        assert!(Files::default().keeps("a slot", twice).check().is_ok());
        assert!(Files::default().keeps("a slot", twice).reads("a level", twice).check().is_err());
    }
}
