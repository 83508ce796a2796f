//! A session's side of the storage service.

use sixfold_actor::Failure;
use sixfold_document::{Fault, Node};
use sixfold_persistence::{Error as StorageError, Reply, Request, Stored};
use sixfold_player::{Mode, Player};

use crate::save::Save;
use crate::{Entry, Error, Session, Slot, SlotInfo};

impl Session {
    /// Begins to save the last frame. The autosave never takes a caught player.
    pub fn save(&mut self, slot: Slot) {
        let frame = self.game.frame();
        if slot != Slot::AUTO || frame.game.state::<Player>().mode() != Mode::Caught {
            self.ask(Request::Write(slot, Save::of(frame)));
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
        self.load(slot);
        self.storage.flush();
        let Some(Reply::Read(_, stored)) = self.storage.replies().next() else {
            let fault = Fault::in_file(format!("slot {slot}"), "the storage service has stopped");
            return Err(fault.into());
        };
        self.enter(load_of(stored)?)
    }

    pub(super) fn ask(&mut self, request: Request<Save>) {
        self.unsettled = true;
        self.storage.send(request);
    }

    pub(super) fn hear_storage(&mut self) -> Result<(), Failure> {
        for reply in self.storage.replies().collect::<Vec<_>>() {
            match reply {
                Reply::Written(Slot::AUTO, Ok(())) => {}
                Reply::Written(slot, Ok(())) => {
                    self.enter_or_tell(Entry::Notice(format!("Saved in slot {slot}")))?;
                }
                Reply::Written(slot, Err(error)) => self.tell(&not_saved(slot, &error))?,
                Reply::Read(_, stored) => match load_of(stored) {
                    Ok(entry) => self.enter_or_tell(entry)?,
                    Err(refusal) => self.tell(&format!("Not loaded: {refusal}"))?,
                },
                Reply::Listed(slots) => {
                    let slots = slots.into_iter().map(|(slot, summary)| SlotInfo { slot, summary });
                    self.enter_or_tell(Entry::Slots(slots.collect()))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Waits for the last saves, when there is no game left to tell of one that fails.
    pub(super) fn finish_storage(&self) {
        self.storage.flush();
        for reply in self.storage.replies() {
            if let Reply::Written(slot, Err(error)) = reply {
                tracing::error!("{}", not_saved(slot, &error));
            }
        }
    }
}

fn load_of(stored: Result<Stored, StorageError>) -> Result<Entry, Error> {
    let stored = stored.map_err(Fault::from)?;
    Ok(Entry::Load(Node::json(&stored.name, &stored.bytes)?))
}

fn not_saved(slot: Slot, error: &StorageError) -> String {
    format!("Not saved in slot {slot}: {error}")
}
