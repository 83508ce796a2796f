use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the player asks for, whichever button, gesture or key they use.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Intent {
    /// Held to keep a portal open.
    Portal,
    /// Takes the action in focus.
    Interact,
    /// Mounts or leaves a rail.
    Jump,
    /// Throws a spark. During a rewind, marks it to leave an echo.
    Cast,
    /// Held to turn time back.
    Rewind,
    /// Pauses or resumes.
    Pause,
    /// During a rewind: slows it by a step, down to a halt and on into running forward.
    Slower,
    /// During a rewind: a step the other way.
    Faster,
}

impl Intent {
    /// Every intent.
    pub const ALL: &[Self] = &[
        Self::Portal,
        Self::Interact,
        Self::Jump,
        Self::Cast,
        Self::Rewind,
        Self::Pause,
        Self::Slower,
        Self::Faster,
    ];
}

/// A set of intents. Written as a list of names in text, and as bits in binary.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Intents(u16);

impl Intents {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether it holds an intent.
    pub fn has(self, intent: Intent) -> bool {
        self.0 & Self::from(intent).0 != 0
    }

    /// Adds or removes an intent.
    pub fn set(&mut self, intent: Intent, on: bool) {
        *self = if on { *self | intent.into() } else { *self - intent.into() };
    }

    /// Its intents, in the order of [`Intent::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Intent> {
        Intent::ALL.iter().copied().filter(move |intent| self.has(*intent))
    }
}

impl From<Intent> for Intents {
    fn from(intent: Intent) -> Self {
        Self(1 << intent as u16)
    }
}

impl FromIterator<Intent> for Intents {
    fn from_iter<I: IntoIterator<Item = Intent>>(intents: I) -> Self {
        intents.into_iter().fold(Self::NONE, |set, intent| set | intent.into())
    }
}

impl BitOr for Intents {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Intents {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Intents {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for Intents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Serialize for Intents {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_seq(self.iter())
        } else {
            serializer.serialize_u16(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Intents {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Vec::<Intent>::deserialize(deserializer).map(Self::from_iter)
        } else {
            u16::deserialize(deserializer).map(Self)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_written_as_names() {
        let set = Intents::from_iter([Intent::Rewind, Intent::Portal]);
        let text = serde_json::to_string(&set).unwrap();
        assert_eq!(text, r#"["portal","rewind"]"#);
        assert_eq!(serde_json::from_str::<Intents>(&text).unwrap(), set);
    }
}
