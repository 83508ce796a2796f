//! A level's file while it is edited.

mod history;
mod recovery;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde_json::Value;
use sixfold_document::{Fault, Faults, JsonText, MAX_BYTES, expect_plain_file, read_file};
use sixfold_level::Level;
use sixfold_sim::Registry;

use history::History;
use recovery::Recovery;
pub(crate) use recovery::folder_of;

const NEW_LEVEL: &str = r#"{
  "zones": [
    {
      "name": "yard",
      "platforms": [
        { "at": [0, 0] }
      ]
    }
  ]
}
"#;

/// A level's file while it is edited. It is always JSON, but may have any fault as a level.
///
/// While it has unsaved work, a copy lies beside the file, with `.unsaved` added to its name. Only
/// saving, undoing all of it, or [`discard`](Self::discard) removes that.
#[derive(Debug)]
pub struct Draft {
    now: Version,
    /// The text that the work began from, or that was last saved.
    saved: Arc<JsonText>,
    /// The file's bytes at that time.
    on_disk: Option<Vec<u8>>,
    history: History,
    recovery: Recovery,
    revision: u64,
    /// The sounds and models that the level names, and when each was changed.
    assets: Vec<(PathBuf, Option<SystemTime>)>,
}

/// A draft at one moment, to give to another thread.
#[derive(Clone, Debug)]
pub(crate) struct Version {
    pub(crate) path: PathBuf,
    pub(crate) text: Arc<JsonText>,
    pub(crate) value: Arc<Value>,
}

impl Version {
    fn new(path: &Path, text: Arc<JsonText>) -> Self {
        Self { path: path.to_owned(), value: Arc::new(text.value()), text }
    }

    pub(crate) fn level(&self, registry: &Registry) -> Result<Level, Faults> {
        let level = Level::from_document(self.text.root(), &self.path)?;
        registry.check(&level).map(|()| level)
    }
}

impl Draft {
    /// Opens a level. If the file is missing or empty, it starts one, which [`save`](Self::save) writes.
    ///
    /// # Errors
    /// If the file can't be read, or isn't JSON.
    pub fn open(path: &Path) -> Result<Self, Faults> {
        let on_disk = read(path)?;
        let saved = Arc::new(parse(path, on_disk.as_deref())?);
        let (now, history, recovery) =
            (Version::new(path, Arc::clone(&saved)), History::default(), Recovery::default());
        Ok(Self { now, saved, on_disk, history, recovery, revision: 0, assets: Vec::new() })
    }

    /// What saving would write.
    pub fn bytes(&self) -> Vec<u8> {
        self.now.text.bytes()
    }

    /// The level that it is now.
    ///
    /// # Errors
    /// With everything that is wrong with it.
    pub fn level(&self, registry: &Registry) -> Result<Level, Faults> {
        self.now.level(registry)
    }

    /// Applies an operation of JSON Patch (RFC 6902), or a list of them, as one step to undo. One
    /// that only tests is no step.
    ///
    /// # Errors
    /// If any can't be applied. Nothing has changed then.
    pub fn apply(&mut self, patch: &Value) -> Result<(), Fault> {
        let text = self.now.text.patched(patch).map_err(|cause| self.fault(cause))?;
        let operations = patch.as_array().map_or(std::slice::from_ref(patch), Vec::as_slice);
        if operations.iter().any(|it| it["op"] != "test") {
            self.step_to(text);
        }
        Ok(())
    }

    /// Takes back the last step, to the byte.
    ///
    /// # Errors
    /// If there is none.
    pub fn undo(&mut self) -> Result<(), Fault> {
        let text = self.history.undo(self.now.text.text());
        self.return_to(text.ok_or_else(|| self.fault("there is nothing to undo"))?)
    }

    /// Takes again the step that was last undone.
    ///
    /// # Errors
    /// If there is none.
    pub fn redo(&mut self) -> Result<(), Fault> {
        let text = self.history.redo(self.now.text.text());
        self.return_to(text.ok_or_else(|| self.fault("there is nothing to redo"))?)
    }

    /// Whether it differs from what was opened or last saved.
    pub fn is_unsaved(&self) -> bool {
        self.now.text.text() != self.saved.text()
    }

    /// Writes the file atomically, faults and all.
    ///
    /// # Errors
    /// If another program has changed the file, or it can't be written. It is then as it was.
    pub fn save(&mut self) -> Result<(), Fault> {
        let found = read(&self.now.path)?;
        self.follow(found.as_deref())?;
        let (path, bytes) = (&self.now.path, self.bytes());
        if found.as_ref() != Some(&bytes) {
            sixfold_persistence::overwrite_file(path, &bytes)
                .map_err(|error| self.fault(format!("the level can't be saved: {error}")))?;
        }
        (self.saved, self.on_disk) = (Arc::clone(&self.now.text), Some(bytes));
        self.recovery.forget();
        Ok(())
    }

    /// Looks whether another program has changed the file. If nothing is unsaved, it takes that
    /// change, and returns `true`.
    ///
    /// # Errors
    /// If there is such a change that it can't take. [`merge`](Self::merge) or
    /// [`reload`](Self::reload) settles that.
    pub fn follow_file(&mut self) -> Result<bool, Fault> {
        self.follow(read(&self.now.path)?.as_deref())
    }

    /// `found` is what the file has now.
    fn follow(&mut self, found: Option<&[u8]>) -> Result<bool, Fault> {
        // Some text editors move a file away or empty it for a moment, as they save.
        if found == self.on_disk.as_deref() || found.is_none_or(<[u8]>::is_empty) {
            return Ok(false);
        } else if self.is_unsaved() {
            return Err(self.fault(
                "another program has changed the file, and it won't be overwritten; merge the two, or reload it",
            ));
        }
        self.reload().map(|()| true)
    }

    /// Reads the file anew. Unsaved work stays behind as a [`leftover`](Self::leftover).
    ///
    /// # Errors
    /// If it can't be read, or isn't JSON.
    pub fn reload(&mut self) -> Result<(), Fault> {
        let fresh = Self::open(&self.now.path).map_err(|faults| faults[0].clone())?;
        *self = Self { revision: self.revision + 1, ..fresh };
        Ok(())
    }

    /// Joins the unsaved work with what another program has changed in the file, line by line. That
    /// can't be undone, and is yet to be saved.
    ///
    /// # Errors
    /// If both have changed the same lines, or the result isn't JSON. Nothing has changed then.
    pub fn merge(&mut self) -> Result<(), Fault> {
        let theirs = Self::open(&self.now.path).map_err(|faults| faults[0].clone())?;
        let both = diffy::merge(self.saved.text(), self.now.text.text(), theirs.saved.text());
        let both = both.ok().and_then(|text| theirs.saved.with_text(text).ok());
        let both = both.ok_or_else(|| {
            self.fault("the two can't be merged, since both have changed the same lines")
        })?;
        (self.saved, self.on_disk, self.history) = (theirs.saved, theirs.on_disk, theirs.history);
        self.set(both);
        Ok(())
    }

    /// The newest copy of unsaved work that an earlier draft has left beside the file.
    pub fn leftover(&self) -> Option<PathBuf> {
        self.recovery.leftover(&self.now.path)
    }

    /// Takes the text of the [`leftover`](Self::leftover), as one step to undo.
    ///
    /// # Errors
    /// If there is none, or it can't be read.
    pub fn recover(&mut self) -> Result<(), Fault> {
        let path = self.leftover().ok_or_else(|| self.fault("there is no work to recover"))?;
        let found = JsonText::new(&path.display().to_string(), &read_file(&path, MAX_BYTES)?);
        let text = found.and_then(|it| self.now.text.with_text(it.text().to_owned()));
        let text = text.map_err(|faults| faults[0].clone())?;
        self.recovery.forget();
        self.recovery.own = Some(path);
        self.step_to(text);
        Ok(())
    }

    /// The copy of its unsaved work, if it has any.
    ///
    /// # Errors
    /// If that couldn't be written, so that a crash would lose work.
    pub fn copy(&self) -> Result<Option<&Path>, Fault> {
        self.recovery.trouble.clone().map_or(Ok(self.recovery.own.as_deref()), Err)
    }

    /// Gives up the copy of its unsaved work.
    pub fn discard(&mut self) {
        self.recovery.forget();
    }

    pub(crate) fn version(&self) -> &Version {
        &self.now
    }

    /// Grows with each change.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Counts it as a change if a file that the level names is no longer as it was at the last call.
    pub(crate) fn follow_assets(&mut self, level: &Level) {
        let named = level.files().iter().filter(|it| Some(it.as_path()) != level.path());
        let now = Vec::from_iter(named.map(|it| (it.clone(), recovery::changed_at(it))));
        let differs =
            |(file, time): &(_, _)| self.assets.iter().any(|it| it.0 == *file && it.1 != *time);
        self.revision += u64::from(now.iter().any(differs));
        self.assets = now;
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(crate) fn was_changed_after(&self, other: &Path) -> bool {
        recovery::changed_at(&self.now.path) > recovery::changed_at(other)
    }

    fn return_to(&mut self, text: String) -> Result<(), Fault> {
        self.set(self.now.text.with_text(text).map_err(|faults| faults[0].clone())?);
        Ok(())
    }

    fn step_to(&mut self, text: JsonText) {
        self.history.record(self.now.text.text(), text.text());
        self.set(text);
    }

    fn set(&mut self, text: JsonText) {
        self.now = Version::new(&self.now.path, Arc::new(text));
        self.revision += 1;
        if self.is_unsaved() {
            self.recovery.keep(&self.now.path, &self.now.text.bytes());
        } else {
            self.recovery.forget();
        }
    }

    fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::in_file(self.now.path.display(), cause)
    }
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, Fault> {
    expect_plain_file(path)?;
    let is_missing = path.try_exists().is_ok_and(|exists| !exists);
    if is_missing { Ok(None) } else { read_file(path, MAX_BYTES).map(Some) }
}

fn parse(path: &Path, bytes: Option<&[u8]>) -> Result<JsonText, Faults> {
    let bytes = bytes.filter(|bytes| !bytes.trim_ascii().is_empty());
    JsonText::new(&path.display().to_string(), bytes.unwrap_or(NEW_LEVEL.as_bytes()))
}
