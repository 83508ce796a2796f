//! A forgiving serde deserializer over a tree of nodes.
//!
//! Serde stops at its first error. To report all faults at once, decoding is tried again with the
//! value at fault left out.

mod access;
mod reader;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use serde::de::DeserializeOwned;

use crate::stumble::NodeId;
use crate::{Fault, Faults, Node};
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

    fn report_key(&self, node: &Node, fault: impl FnOnce() -> Fault) {
        let (mut keys, id) = (self.unknown_keys.borrow_mut(), NodeId::of(node));
        if keys.len() < MAX_UNKNOWN_KEYS && keys.iter().all(|(known, _)| *known != id) {
            keys.push((id, fault()));
        }
    }
}

pub(crate) fn decode<T: DeserializeOwned>(root: &Node, faults: &mut Faults) -> Option<T> {
    let mut attempts = Attempts::default();
    let (mut found, mut whole) = (Vec::new(), true);
    let value = loop {
        let stumble = match T::deserialize(Reader { node: root, attempts: &attempts }) {
            Ok(value) => break whole.then_some(value),
            Err(stumble) => stumble,
        };
        let culprit = stumble.culprit;
        whole &= stumble.stray;
        found.extend(stumble.fault(root));
        match culprit {
            Some(culprit) if attempts.left_out.len() < MAX_ATTEMPTS => {
                attempts.left_out.push(culprit);
            }
            _ => break None,
        }
    };
    found.extend(attempts.unknown_keys.into_inner().into_iter().map(|(_, fault)| fault));
    found.sort_by_key(Fault::line);
    faults.extend(found);
    value
}
