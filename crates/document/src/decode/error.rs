//! The error that ends one attempt at decoding.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

use crate::place::Place;
use crate::{Fault, Node};

pub(crate) type Decoded<T> = Result<T, DecodeError>;

/// A node's identity, for as long as its tree is borrowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(usize);

impl NodeId {
    pub(crate) fn of(node: &Node) -> Self {
        Self(std::ptr::from_ref(node).addr())
    }
}

/// Serde knows only the cause. The rest is filled in on the way out, by the innermost value that
/// knows it.
#[derive(Debug, Default, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct DecodeError {
    cause: String,
    place: Option<Place>,
    key: Option<Box<str>>,
    /// It may only follow from another fault in the same table, and so isn't reported.
    follows: bool,
    /// A key that means nothing, so that the value is whole without it.
    pub(crate) stray: bool,
    /// What the next attempt can leave out to get further.
    pub(crate) culprit: Option<NodeId>,
}

impl DecodeError {
    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.place.get_or_insert_with(|| place.clone());
        self
    }

    pub(crate) fn under(mut self, key: &str) -> Self {
        self.key.get_or_insert_with(|| key.into());
        self
    }

    pub(crate) fn blaming(mut self, node: &Node) -> Self {
        self.culprit.get_or_insert(NodeId::of(node));
        self
    }

    /// Places it at a value, unless it is about a part of that. A table is `damaged` if one of its
    /// keys was left out or not known, and then what is wrong with the whole may follow from that.
    pub(crate) fn about(mut self, place: &Place, damaged: impl FnOnce() -> bool) -> Self {
        self.follows |= self.place.is_none() && damaged();
        self.at(place)
    }

    /// The fault to report, unless it follows from one that was.
    pub(crate) fn fault(self, root: &Node) -> Option<Fault> {
        let cause = match self.key {
            Some(key) => format!("in \"{key}\": {}", self.cause),
            None => self.cause,
        };
        (!self.follows).then(|| self.place.as_ref().unwrap_or(&root.place).fault(cause))
    }
}

impl de::Error for DecodeError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), ..Self::default() }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("the key \"{key}\" is missing"))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(format!("expected {expected}, found {found}"))
    }

    fn unknown_variant(found: &str, valid: &'static [&'static str]) -> Self {
        Self::custom(crate::unknown("choice", found, valid.iter().copied()))
    }

    fn unknown_field(found: &str, valid: &'static [&'static str]) -> Self {
        Self { stray: true, ..Self::custom(crate::unknown("key", found, valid.iter().copied())) }
    }
}
