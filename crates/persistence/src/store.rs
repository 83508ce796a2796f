use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use sixfold_document::Fault;

use crate::Slot;

/// Where slots are kept.
pub trait Store: Send + 'static {
    /// Replaces a slot's contents, wholly or not at all.
    ///
    /// # Errors
    /// If it can't. The slot is then as it was.
    fn write(&mut self, slot: Slot, bytes: &[u8]) -> Result<(), Error>;

    /// A slot's contents.
    ///
    /// # Errors
    /// [`Error::Empty`] if there are none, or why they can't be read.
    fn read(&self, slot: Slot) -> Result<Stored, Error>;

    /// As [`write`](Self::write), for a note: a document that is kept beside the slots, under a
    /// plain file name.
    ///
    /// # Errors
    /// If it can't, as a store without this method never can.
    fn write_note(&mut self, name: &str, _bytes: &[u8]) -> Result<(), Error> {
        Err(Error::Refused(format!("this store keeps only slots, and not {name}").into()))
    }

    /// As [`read`](Self::read), for a note.
    ///
    /// # Errors
    /// [`Error::Empty`] if there is none, or why it can't be read.
    fn read_note(&self, name: &str) -> Result<Stored, Error> {
        Err(Error::Empty(name.to_owned()))
    }
}

/// The contents of a slot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stored {
    /// What to call them in a message, such as a file's path.
    pub name: String,
    /// The contents.
    pub bytes: Vec<u8>,
    /// When they were written, if that is known.
    pub written: Option<SystemTime>,
}

impl Stored {
    /// With no time of writing.
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes, written: None }
    }
}

/// Why a slot could not be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing has been saved there.
    #[error("{0}: nothing has been saved in this slot")]
    Empty(String),
    /// The file can't be read.
    #[error(transparent)]
    Unreadable(#[from] Fault),
    /// The file can't be written.
    #[error("{}: {cause}", path.display())]
    Unwritable {
        /// The slot's file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The document would not turn into text.
    #[error(transparent)]
    Refused(Box<dyn std::error::Error + Send + Sync>),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Unreadable(fault) => fault,
            Error::Empty(name) => Self::in_file(name, "nothing has been saved in this slot"),
            Error::Unwritable { path, cause } => Self::in_file(path.display(), cause.to_string()),
            Error::Refused(cause) => Self::in_file("the save", cause.to_string()),
        }
    }
}
