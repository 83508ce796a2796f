use std::io;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use sixfold_actor::{Service, ServiceHandle};

use crate::{Error, Slot, Store, Stored};

/// More requests than a player can make while a slow disk writes one.
const BACKLOG: usize = 64;

/// Something that can be stored in a slot. Both methods run on the service's thread.
pub trait Document: Send + 'static {
    /// What a list of slots says about one.
    type Summary: Send + 'static;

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
    /// Summarise the slots.
    List,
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
}

/// A running [`Storage`].
pub type StorageHandle<D> = ServiceHandle<Request<D>, Reply<<D as Document>::Summary>>;

/// The service that keeps documents of type `D` in slots.
pub struct Storage<D> {
    store: Box<dyn Store>,
    document: PhantomData<D>,
}

impl<D: Document> Storage<D> {
    /// Starts the service on its own thread.
    ///
    /// # Errors
    /// If the system has no thread to give.
    pub fn spawn(store: impl Store) -> io::Result<StorageHandle<D>> {
        let make = || Self { store: Box::new(store), document: PhantomData };
        ServiceHandle::spawn("persistence", BACKLOG, make)
    }
}

impl<D: Document> Service for Storage<D> {
    type Request = Request<D>;
    type Reply = Reply<D::Summary>;

    fn serve(&mut self, request: Request<D>, replies: &mut Vec<Self::Reply>) {
        replies.push(match request {
            Request::Write(slot, document) => {
                let text = document.into_text().map_err(Error::Refused);
                Reply::Written(slot, text.and_then(|text| self.store.write(slot, text.as_bytes())))
            }
            Request::Read(slot) => Reply::Read(slot, self.store.read(slot)),
            Request::List => {
                let summaries = Slot::all().filter_map(|slot| match self.store.read(slot) {
                    Err(Error::Empty(_)) => None,
                    contents => Some((slot, D::summarise(contents))),
                });
                Reply::Listed(summaries.collect())
            }
        });
    }
}
