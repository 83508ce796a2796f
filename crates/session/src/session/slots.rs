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

    /// Loads a slot at once.
    ///
    /// # Errors
    /// If it is empty or refused.
    pub fn load_now(&mut self, slot: Slot) -> Result<(), Error> {
        self.settle()?;
        self.enter(Entry::Load(read_now(&self.storage, slot)?))
    }

    /// An edit has given the level another id, and so other slots. Those in memory stay.
    pub(super) fn change_slots(&mut self) -> Result<(), Error> {
        if self.services.folder(&self.game.frame().config).is_some() {
            self.settle()?;
            self.storage = self.services.storage(self.game.frame())?;
        }
        self.ask(Request::List);
        Ok(())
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
                Reply::Read(_, stored) => match parsed(stored) {
                    Ok(save) => self.enter_or_tell(Entry::Load(save))?,
                    Err(refusal) => self.tell(&format!("Not loaded: {refusal}"))?,
                },
                Reply::Listed(slots) => {
                    let slots =
                        slots.into_iter().map(|(slot, summary)| SlotInfo::new(slot, summary));
                    self.enter_or_tell(Entry::Slots(slots.collect()))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Waits for the last saves, when there is no game left to tell of one that fails.
    pub(super) fn finish_storage(&mut self) {
        self.storage.flush();
        for reply in self.storage.replies().collect::<Vec<_>>() {
            if let Reply::Written(slot, outcome) = reply {
                self.note_save(slot, outcome);
            }
        }
    }

    /// Remembers how a slot's last save went, and returns why it failed if it did.
    fn note_save(&mut self, slot: Slot, outcome: Result<(), StorageError>) -> Option<String> {
        self.unwritten.remove(&Written::Slot(slot));
        let cause = format!("Not saved in slot {slot}: {}", outcome.err()?);
        self.unwritten.insert(Written::Slot(slot), cause.clone());
        Some(cause)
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

fn parsed(stored: Result<Stored, StorageError>) -> Result<Node, Faults> {
    let stored = stored.map_err(Fault::from)?;
    Node::json(&stored.name, &stored.bytes)
}
