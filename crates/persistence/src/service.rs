use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};
use sixfold_actor::{Service, ServiceHandle};

use crate::{Error, Slot, Store, Stored};

/// More requests than a player can make while a slow disk writes one.
const BACKLOG: usize = 64;

/// Something that can be stored in a slot. Both methods run on the service's thread.
pub trait Document: Send + 'static {
    /// What a list of slots says about one.
    type Summary: Clone + Send + 'static;

    /// The text to store.
    ///
    /// # Errors
    /// If there is none that could be read back. The slot is then left alone.
    fn into_text(self) -> Result<String, Box<dyn std::error::Error + Send + Sync>>;

    /// Summarises a slot that isn't empty.
    fn summarise(contents: Result<Stored, Error>) -> Self::Summary;
}

/// Stored as it is, and summarised by its size in bytes.
impl Document for String {
    type Summary = Option<usize>;

    fn into_text(self) -> Result<String, Box<dyn std::error::Error + Send + Sync>> {
        Ok(self)
    }

    fn summarise(contents: Result<Stored, Error>) -> Option<usize> {
        contents.ok().map(|stored| stored.bytes.len())
    }
}

/// What storage can be asked. Requests are served in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request<D> {
    /// Store a document.
    Write(Slot, D),
    /// Fetch a slot's contents.
    Read(Slot),
    /// Summarise the slots. From then on, each write that succeeds is followed by a new list, for
    /// which only the written slot is read.
    List,
    /// Store a text as the [note](Store::write_note) of a name.
    WriteNote {
        /// Its name.
        name: String,
        /// Its contents.
        text: String,
    },
    /// Fetch the note of this name.
    ReadNote(String),
}

/// What storage answers.
#[derive(Debug)]
#[non_exhaustive]
pub enum Reply<Summary> {
    /// A document is on disk, or why it isn't.
    Written(Slot, Result<(), Error>),
    /// A slot's contents.
    Read(Slot, Result<Stored, Error>),
    /// The slots that aren't empty.
    Listed(Vec<(Slot, Summary)>),
    /// The note of this name is on disk, or why it isn't.
    NoteWritten(String, Result<(), Error>),
    /// The contents of the note of this name.
    NoteRead(String, Result<Stored, Error>),
}

/// A running [`Storage`].
pub type StorageHandle<D> = ServiceHandle<Request<D>, Reply<<D as Document>::Summary>>;

/// The service that keeps documents of type `D` in slots.
pub struct Storage<D: Document> {
    store: Box<dyn Store>,
    /// The last list, once one has been asked for.
    listed: Option<BTreeMap<Slot, D::Summary>>,
}

impl<D: Document> Storage<D> {
    /// Starts the service on its own thread.
    ///
    /// # Errors
    /// If the system has no thread to give.
    pub fn spawn(store: impl Store) -> io::Result<StorageHandle<D>> {
        let make = || Self { store: Box::new(store), listed: None };
        ServiceHandle::spawn("persistence", BACKLOG, make)
    }
}

impl<D: Document> Service for Storage<D> {
    type Request = Request<D>;
    type Reply = Reply<D::Summary>;

    fn serve(&mut self, request: Request<D>, replies: &mut Vec<Self::Reply>) {
        match request {
            Request::Write(slot, document) => {
                let text = document.into_text().map_err(Error::Refused);
                let written = text.and_then(|text| self.store.write(slot, text.as_bytes()));
                let listed = self.listed.as_mut().filter(|_| written.is_ok());
                replies.push(Reply::Written(slot, written));
                if let Some(listed) = listed {
                    listed.insert(slot, D::summarise(self.store.read(slot)));
                    replies.push(Reply::Listed(listed.clone().into_iter().collect()));
                }
            }
            Request::Read(slot) => replies.push(Reply::Read(slot, self.store.read(slot))),
            Request::WriteNote { name, text } => {
                let written = self.store.write_note(&name, text.as_bytes());
                replies.push(Reply::NoteWritten(name, written));
            }
            Request::ReadNote(name) => {
                let stored = self.store.read_note(&name);
                replies.push(Reply::NoteRead(name, stored));
            }
            Request::List => {
                let listed = list::<D>(&*self.store);
                self.listed = Some(listed.iter().cloned().collect());
                replies.push(Reply::Listed(listed));
            }
        }
    }
}

/// Summarises the slots of a store that aren't empty, on this thread.
pub fn list<D: Document>(store: &dyn Store) -> Vec<(Slot, D::Summary)> {
    let summarise = |slot| match store.read(slot) {
        Err(Error::Empty(_)) => None,
        contents => Some((slot, D::summarise(contents))),
    };
    Slot::all().filter_map(summarise).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Files;

    #[test]
    fn the_list_after_a_write_reads_no_other_slot() {
        let (folder, other) = (tempfile::tempdir().unwrap(), Slot::numbered(1).unwrap());
        let mut files = Files::new(folder.path());
        files.write(other, b"1").unwrap();
        let storage = Storage::<String>::spawn(files.clone()).unwrap();
        let listed = |request| {
            storage.send(request);
            storage.flush();
            let Some(Reply::Listed(slots)) = storage.replies().last() else { panic!("no list") };
            slots
        };
        assert_eq!(listed(Request::List), [(other, Some(1))]);
        files.write(other, b"22").unwrap();
        let write = Request::Write(Slot::AUTO, "333".into());
        assert_eq!(listed(write), [(Slot::AUTO, Some(3)), (other, Some(1))]);
        assert_eq!(listed(Request::List), [(Slot::AUTO, Some(3)), (other, Some(2))]);
    }
}
