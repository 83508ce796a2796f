use std::fmt;

use schemars::JsonSchema;
use serde::de::{Error, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Hex, Name, pair};

/// A platform, as a level refers to it: by its cell, `[q, r]`, or its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Anchor {
    /// The platform in that cell.
    Cell(Hex),
    /// The platform of that name.
    Named(Name),
}

/// Leaves the numbers to the file's own reader, which takes `1.0` for 1 and knows the place of a
/// fault. A derived `untagged` would copy them past it.
struct CellOrName;

impl<'de> Visitor<'de> for CellOrName {
    type Value = Anchor;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a platform's cell, [q, r], or its name in quotes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Anchor, A::Error> {
        pair::read::<i32, _>(list, &self).map(|cell| Anchor::Cell(cell.into()))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Anchor, E> {
        Name::deserialize(name.into_deserializer()).map(Anchor::Named)
    }
}

impl<'de> Deserialize<'de> for Anchor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CellOrName)
    }
}
