use std::collections::BTreeMap;

use crate::{Error, Slot, Store, Stored};

/// `memory`: slots that last until the program ends, and never touch a disk.
#[derive(Debug, Default)]
pub struct Memory(BTreeMap<Slot, Vec<u8>>);

impl Store for Memory {
    fn write(&mut self, slot: Slot, bytes: &[u8]) -> Result<(), Error> {
        self.0.insert(slot, bytes.to_vec());
        Ok(())
    }

    fn read(&self, slot: Slot) -> Result<Stored, Error> {
        let name = format!("slot {slot}");
        let Some(bytes) = self.0.get(&slot) else { return Err(Error::Empty(name)) };
        Ok(Stored::new(name, bytes.clone()))
    }
}
