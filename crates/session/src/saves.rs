//! Which file holds which level's slot.
//!
//! A slot's file in the folder of saves belongs to the level that saved there first. Any other
//! level has that slot in a folder of its own, under `levels`. So a folder that only ever saw one
//! level has just the plain names, and no level can replace another's save. A level's bests are
//! always in its own folder.

use std::path::{Path, PathBuf};

use sixfold_core::{Name, Slot};
use sixfold_document::Node;
use sixfold_level::{Heist, Level};
use sixfold_persistence::{Document, Error, Files, Memory, Store, Stored, list};
use sixfold_sim::{Frame, SlotInfo, Summary};
use xxhash_rust::xxh3::xxh3_64;

const OTHER_LEVELS: &str = "levels";
/// The name of the note that has a level's bests.
pub(crate) const BESTS: &str = "bests.json";

/// Where saves are kept on this system.
pub fn saves_folder() -> PathBuf {
    let dirs = directories::ProjectDirs::from("", "", "sixfold");
    dirs.map_or_else(|| PathBuf::from("savegames"), |dirs| dirs.data_dir().join("savegames"))
}

/// The slots in a folder that aren't empty, of every level that has saved there.
pub fn list_saves(folder: &Path) -> Vec<SlotInfo> {
    let folders = folders(folder).into_iter();
    let slots = folders.flat_map(|folder| list::<Save>(&Files::new(folder)));
    slots.map(|(slot, summary)| SlotInfo::new(slot, summary)).collect()
}

/// The heist whose autosave is the newest in a folder.
pub(crate) fn last_heist(folder: &Path) -> Option<Heist> {
    let written = |folder: &PathBuf| folder.join(Slot::AUTO.file_name()).metadata()?.modified();
    let mut folders = folders(folder);
    folders.sort_by_cached_key(|folder| written(folder).ok());
    let owners = folders.into_iter().rev().map(|it| owner(&Files::new(it), Slot::AUTO));
    owners.flatten().find_map(Heist::with_id)
}

/// The level that a slot's file names. A damaged one names none.
fn owner(files: &Files, slot: Slot) -> Option<Name> {
    let stored = files.read(slot).ok()?;
    Node::large_json(&stored.name, &stored.bytes).ok()?.get("level")?.decode().ok()
}

/// A frame on its way to a slot.
pub(crate) struct Save(pub(crate) Box<Frame>);

impl Document for Save {
    type Summary = Result<Summary, String>;

    fn into_text(self) -> Result<String, Box<dyn std::error::Error + Send + Sync>> {
        Ok(self.0.to_save()?)
    }

    fn summarise(contents: Result<Stored, Error>) -> Self::Summary {
        let stored = contents.map_err(|error| error.to_string())?;
        let save = Node::large_json(&stored.name, &stored.bytes);
        save.and_then(|save| Summary::of(&save, stored.written)).map_err(|it| it[0].to_string())
    }
}

/// One level's slots in a folder of saves.
pub(crate) struct LevelSlots {
    level: Name,
    shared: Files,
    own: Files,
    /// The autosave of a trial, which must not replace the player's.
    trial: Option<Memory>,
}

impl LevelSlots {
    pub(crate) fn new(folder: &Path, level: &Level) -> Self {
        let (shared, own) = (Files::new(folder), Files::new(own_folder(folder, level.id())));
        Self { level: level.id(), shared, own, trial: level.is_trial().then(Memory::default) }
    }

    /// Whether the slot's shared file names another level.
    fn is_taken(&self, slot: Slot) -> bool {
        owner(&self.shared, slot).is_some_and(|owner| owner != self.level)
    }
}

impl Store for LevelSlots {
    fn write(&mut self, slot: Slot, bytes: &[u8]) -> Result<(), Error> {
        if let Some(apart) = self.trial.as_mut().filter(|_| slot == Slot::AUTO) {
            return apart.write(slot, bytes);
        }
        let moved = !matches!(self.own.read(slot), Err(Error::Empty(_)));
        if moved || self.is_taken(slot) { &mut self.own } else { &mut self.shared }
            .write(slot, bytes)
    }

    /// With no save of its own there, a level is given the other's, so that its refusal can say whose
    /// it is.
    fn read(&self, slot: Slot) -> Result<Stored, Error> {
        if let Some(apart) = self.trial.as_ref().filter(|_| slot == Slot::AUTO) {
            return apart.read(slot);
        }
        match self.own.read(slot) {
            Err(Error::Empty(_)) => self.shared.read(slot),
            own => own,
        }
    }

    fn write_note(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.own.write_note(name, bytes)
    }

    fn read_note(&self, name: &str) -> Result<Stored, Error> {
        self.own.read_note(name)
    }
}

/// Named by a hash, because an id can be any text and a file's name can't.
fn own_folder(folder: &Path, level: Name) -> PathBuf {
    folder.join(OTHER_LEVELS).join(format!("{:016x}", xxh3_64(level.as_str().as_bytes())))
}

/// A folder of saves, and then each level's own in it.
pub(crate) fn folders(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder.join(OTHER_LEVELS)).into_iter().flatten().flatten();
    let mut folders = Vec::from_iter(entries.map(|entry| entry.path()).chain([folder.to_owned()]));
    folders.sort();
    folders
}
