//! A forgiving serde deserializer over a tree of nodes.
//!
//! Serde stops at its first error. To report all faults at once, decoding is tried again with the
//! value at fault left out.

mod error;
mod reader;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;

use crate::{Fault, Faults, Node};
use error::NodeId;
use reader::Reader;

const MAX_ATTEMPTS: usize = 24;
const MAX_UNKNOWN_KEYS: usize = 40;

/// What the attempts share.
#[derive(Default)]
struct Attempts {
    left_out: Vec<NodeId>,
    unknown_keys: RefCell<Vec<(NodeId, Fault)>>,
}

impl Attempts {
    fn leaves_out(&self, node: &Node) -> bool {
        self.left_out.contains(&NodeId::of(node))
    }

    fn skips(&self, node: &Node) -> bool {
        self.leaves_out(node)
            || self.unknown_keys.borrow().iter().any(|it| it.0 == NodeId::of(node))
    }

    fn report_key(&self, node: &Node, fault: impl FnOnce() -> Fault) {
        let (mut keys, id) = (self.unknown_keys.borrow_mut(), NodeId::of(node));
        if keys.len() < MAX_UNKNOWN_KEYS && keys.iter().all(|(known, _)| *known != id) {
            keys.push((id, fault()));
        }
    }
}

impl Node {
    /// Decodes a typed value.
    ///
    /// # Errors
    /// With every fault that was found, not only the first.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, Faults> {
        let mut faults = Faults::default();
        let value = self.decode_into(&mut faults);
        faults.or_value(value)
    }

    /// Decodes a typed value, adding to `faults`. If only keys were unknown the value is still
    /// given, so that the caller can go on to report what else is wrong with it.
    pub fn decode_into<T: DeserializeOwned>(&self, faults: &mut Faults) -> Option<T> {
        let mut attempts = Attempts::default();
        let (mut found, mut whole) = (Vec::new(), true);
        let value = loop {
            let error = match (Reader { node: self, attempts: &attempts }).read(PhantomData) {
                Ok(value) => break whole.then_some(value),
                Err(error) => error,
            };
            let culprit = error.culprit.filter(|_| attempts.left_out.len() < MAX_ATTEMPTS);
            whole &= error.stray;
            found.extend(error.fault(self));
            let Some(culprit) = culprit else { break None };
            attempts.left_out.push(culprit);
        };
        found.extend(attempts.unknown_keys.into_inner().into_iter().map(|(_, fault)| fault));
        found.sort_by_key(Fault::line);
        faults.extend(found);
        value
    }
}
