use std::fmt;
use std::str::FromStr;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One of the nine numbered slots, or the autosave's. Written as `1` to `9`, or `"auto"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(u8);

/// Text that names no slot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no slot {0}; the slots are 1 to 9 and auto")]
pub struct NoSuchSlot(String);

impl Slot {
    /// The autosave's slot.
    pub const AUTO: Self = Self(0);

    /// The slot with a number from 1 to 9.
    pub fn numbered(number: u8) -> Option<Self> {
        (1..=9).contains(&number).then_some(Self(number))
    }

    /// The autosave's slot, then 1 to 9.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=9).map(Self)
    }

    /// Its file's name in a folder of saves.
    pub fn file_name(self) -> String {
        format!("gamestate_{self}.json")
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::AUTO { f.pad("auto") } else { self.0.fmt(f) }
    }
}

impl FromStr for Slot {
    type Err = NoSuchSlot;

    fn from_str(text: &str) -> Result<Self, NoSuchSlot> {
        let auto = ["auto", "autosave"].iter().any(|name| name.eq_ignore_ascii_case(text));
        let slot = if auto { Some(Self::AUTO) } else { text.parse().ok().and_then(Self::numbered) };
        slot.ok_or_else(|| NoSuchSlot(text.to_owned()))
    }
}

impl Serialize for Slot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::AUTO {
            serializer.collect_str(self)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Slot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberOrText)
    }
}

struct NumberOrText;

impl Visitor<'_> for NumberOrText {
    type Value = Slot;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a slot from 1 to 9, or \"auto\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Slot, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Slot, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Slot, E> {
        self.visit_str(&number.to_string())
    }
}
