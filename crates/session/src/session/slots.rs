//! A session's side of the storage service.

use sixfold_actor::ActorError;
use sixfold_core::Slot;
use sixfold_document::{Fault, Faults, Node};
use sixfold_persistence::{Error as StorageError, Reply, Request, StorageHandle, Stored};
use sixfold_sim::{Entry, Error, SlotInfo};

use super::Written;
use crate::Session;
use crate::saves::Save;

impl Session {
    /// Begins to save the last frame. A game that is lost never replaces a save, or is autosaved.
    pub fn save(&mut self, slot: Slot) {
        let frame = self.game.frame();
        let taken = frame.present.slots.iter().any(|it| it.slot == slot && it.summary.is_ok());
        if !frame.is_lost() || slot != Slot::AUTO && !taken {
            self.ask(Request::Write(slot, Save(Box::new(frame.clone()))));
        } else if slot != Slot::AUTO {
            let text =
                format!("Slot {slot} keeps its save, as this game is lost. Rewind, and then save");
            // Only a frame or a load can fail.
            _ = self.enter(Entry::Notice(text));
        }
    }

    /// Begins to load a slot. The game goes on until it has been read.
    pub fn load(&mut self, slot: Slot) {
        self.ask(Request::Read(slot));
    }

    /// Loads a slot of this level at once.
    ///
    /// # Errors
    /// If it is empty or refused.
    pub fn load_now(&mut self, slot: Slot) -> Result<(), Error> {
        self.settle()?;
        self.enter(Entry::Load(read_now(&self.storage, slot)?))
    }

    /// The level has another id, and so other slots. Those in memory stay with a level that an edit
    /// has `renamed`, and otherwise wait for theirs to come round again.
    pub(super) fn change_slots(&mut self, renamed: bool) -> Result<(), Error> {
        let (id, frame) = (self.game.frame().level.id(), self.game.frame());
        let in_memory = self.services.folder(&frame.config).is_none();
        let keeps = in_memory || frame.level.is_trial();
        let mut failures = Vec::new();
        if !(in_memory && renamed) {
            let storage =
                self.parked.remove(&id).map_or_else(|| self.services.storage(frame), Ok)?;
            failures = self.finish_storage();
            let old = std::mem::replace(&mut self.storage, storage);
            self.parked.extend(keeps.then_some((self.stored_level, old)));
        }
        self.stored_level = id;
        self.survey();
        Ok(failures.iter().try_for_each(|cause| self.tell(cause))?)
    }

    /// Begins to find out what is kept for the level.
    pub(super) fn survey(&mut self) {
        self.ask(Request::List);
        self.update_bests(None);
    }

    pub(super) fn ask(&mut self, request: Request<Save>) {
        self.unsettled = true;
        self.storage.send(request);
    }

    pub(super) fn hear_storage(&mut self) -> Result<(), ActorError> {
        for reply in self.storage.replies().collect::<Vec<_>>() {
            match reply {
                Reply::Written(slot, outcome) => match self.note_save(slot, outcome) {
                    Some(cause) => self.tell(&cause)?,
                    None if slot == Slot::AUTO => {}
                    None => self.enter_or_tell(Entry::Notice(format!("Saved in slot {slot}")))?,
                },
                Reply::Read(slot, stored) => match parsed(stored) {
                    Ok(save) => self.take_save(slot, save)?,
                    Err(refusal) => self.tell(&format!("Not loaded: {refusal}"))?,
                },
                Reply::Listed(slots) => {
                    let slots =
                        slots.into_iter().map(|(slot, summary)| SlotInfo::new(slot, summary));
                    self.enter_or_tell(Entry::Slots(slots.collect()))?;
                }
                Reply::NoteRead(_, stored) => match self.merge_bests(stored) {
                    Ok(Some(kept)) => self.enter_or_tell(Entry::Bests(self.stored_level, kept))?,
                    Ok(None) => {}
                    Err(cause) => self.tell(&cause)?,
                },
                Reply::NoteWritten(_, outcome) => {
                    self.note_bests(outcome).iter().try_for_each(|cause| self.tell(cause))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Waits for the last writes of a level that is no longer played. Returns why any has failed.
    pub(super) fn finish_storage(&mut self) -> Vec<String> {
        let mut failures = Vec::new();
        // Bests are read before they are written, so they take a second round.
        for _ in 0..2 {
            self.storage.flush();
            for reply in self.storage.replies().collect::<Vec<_>>() {
                failures.extend(match reply {
                    Reply::Written(slot, outcome) => self.note_save(slot, outcome),
                    Reply::NoteRead(_, stored) => self.merge_bests(stored).err(),
                    Reply::NoteWritten(_, outcome) => self.note_bests(outcome),
                    _ => None,
                });
            }
        }
        failures
    }

    /// Remembers how a slot's last save went, and returns why it failed if it did.
    fn note_save(&mut self, slot: Slot, outcome: Result<(), StorageError>) -> Option<String> {
        let failure = outcome.err().map(|error| format!("Not saved in slot {slot}: {error}"));
        self.note_write(Written::Slot(self.stored_level, slot), failure)
    }

    pub(super) fn note_write(&mut self, file: Written, failure: Option<String>) -> Option<String> {
        self.unwritten.remove(&file);
        self.unwritten.extend(failure.clone().map(|cause| (file, cause)));
        failure
    }
}

/// Reads a slot of a storage that has nothing else to answer.
pub(super) fn read_now(storage: &StorageHandle<Save>, slot: Slot) -> Result<Node, Faults> {
    storage.send(Request::Read(slot));
    storage.flush();
    match storage.replies().next() {
        Some(Reply::Read(_, stored)) => parsed(stored),
        _ => Err(Fault::in_file(format!("slot {slot}"), "the storage service has stopped").into()),
    }
}

pub(super) fn parsed(stored: Result<Stored, StorageError>) -> Result<Node, Faults> {
    let stored = stored.map_err(Fault::from)?;
    Node::large_json(&stored.name, &stored.bytes)
}
