use std::collections::BTreeMap;

use crate::{Error, Slot, Store, Stored};

/// `memory`: slots that last until the program ends, and never touch a disk.
#[derive(Debug, Default)]
pub struct Memory(BTreeMap<String, Vec<u8>>);

impl Store for Memory {
    fn write(&mut self, slot: Slot, bytes: &[u8]) -> Result<(), Error> {
        self.write_note(&format!("slot {slot}"), bytes)
    }

    fn read(&self, slot: Slot) -> Result<Stored, Error> {
        self.read_note(&format!("slot {slot}"))
    }

    fn write_note(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.0.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn read_note(&self, name: &str) -> Result<Stored, Error> {
        let Some(bytes) = self.0.get(name) else { return Err(Error::Empty(name.to_owned())) };
        Ok(Stored::new(name, bytes.clone()))
    }
}
