//! A storage service with atomic slots of documents.
//!
//! [`Storage`] runs on its own thread, so writing never stalls a frame. It doesn't interpret what it
//! stores: a [`Document`] turns itself into text, on that thread too. The slots are kept in
//! [`Files`], in [`Memory`], or in any other [`Store`].
//!
//! ```
//! use sixfold_persistence::{Memory, Reply, Request, Slot, Storage};
//!
//! let storage = Storage::<String>::spawn(Memory::default())?;
//! storage.send(Request::Write(Slot::AUTO, "a game".to_owned()));
//! storage.send(Request::Read(Slot::AUTO));
//! storage.flush();
//! let last = storage.replies().last();
//! assert!(matches!(last, Some(Reply::Read(_, Ok(stored))) if stored.bytes == b"a game"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod atomic;
mod files;
mod memory;
mod service;
mod store;

pub use atomic::{overwrite_file, replace_file};
pub use files::Files;
pub use memory::Memory;
pub use service::{Document, Reply, Request, Storage, StorageHandle, list};
pub use sixfold_core::{NoSuchSlot, Slot};
pub use store::{Error, Store, Stored};
