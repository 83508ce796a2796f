use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sixfold_core::GameTime;
use xxhash_rust::xxh3::Xxh3;

use crate::Subsystem;
use crate::section::{AnySection, SectionOf};

pub(crate) const TIME: &str = "time";
pub(crate) const UNDELIVERED: &str = "undelivered";

/// All that play needs to go on from a moment: the time, each actor's state, and the events that
/// were still on their way. It is a [`Snapshot`](crate::Snapshot) without the views.
#[derive(Clone, Default)]
pub struct Checkpoint {
    pub(crate) time: GameTime,
    pub(crate) sections: Vec<AnySection>,
}

/// A state holds a value that JSON can't, so a save of it would not load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the state of {section} holds a value that can't be written, such as a number that isn't finite"
)]
pub struct WriteError {
    pub(crate) section: &'static str,
}

/// A hash of game state, the same on every platform. Shown as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hash(pub u64);

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Checkpoint {
    /// The game time.
    pub fn time(&self) -> GameTime {
        self.time
    }

    /// A subsystem's state.
    ///
    /// # Panics
    /// If there is no such subsystem.
    #[track_caller]
    pub fn state<S: Subsystem>(&self) -> &S::State {
        &self.find::<S>().1.state
    }

    /// Whether there is such a subsystem.
    pub fn has<S: Subsystem>(&self) -> bool {
        self.sections.iter().any(|section| SectionOf::<S>::of(&**section).is_some())
    }

    /// Whether both are the very same commit. This compares pointers, so equal states that were
    /// worked out apart are not the same.
    pub fn same(&self, other: &Self) -> bool {
        let mut pairs = self.sections.iter().zip(&other.sections);
        self.time == other.time && pairs.all(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// The same states at another time.
    #[must_use]
    pub fn at(self, time: GameTime) -> Self {
        Self { time, ..self }
    }

    /// The same moment with one state replaced.
    ///
    /// # Panics
    /// If there is no such subsystem.
    #[must_use]
    pub fn with_state<S: Subsystem>(mut self, state: S::State) -> Self {
        let (index, section) = self.find::<S>();
        self.sections[index] = Arc::new(SectionOf::<S>::new(state.into(), section.inbox.clone()));
        self
    }

    /// The hash of everything. It is worked out on request, and only for what has changed.
    pub fn hash(&self) -> Hash {
        let mut hasher = Xxh3::new();
        hasher.update(&self.time.elapsed().nanos().to_le_bytes());
        self.hashes().for_each(|(_, hash)| hasher.update(&hash.0.to_le_bytes()));
        Hash(hasher.digest())
    }

    /// Each subsystem's name, with the hash of its state and of what it has yet to hear.
    pub fn hashes(&self) -> impl ExactSizeIterator<Item = (&'static str, Hash)> {
        self.sections.iter().map(|section| (section.name(), Hash(section.hash())))
    }

    /// One line of JSON: the keys of `header`, `time` in nanoseconds, a section named for each
    /// subsystem, and the `undelivered` events. [`Runner::read`](crate::Runner::read) reads it.
    ///
    /// # Errors
    /// If a state would not read back exactly as it is.
    pub fn to_json(&self, header: &impl Serialize) -> Result<String, WriteError> {
        #[derive(Serialize)]
        struct Document<'a, H> {
            #[serde(flatten)]
            header: &'a H,
            time: GameTime,
            #[serde(flatten)]
            states: Named,
            undelivered: Named,
        }

        let (mut states, mut undelivered) = (Named(Vec::new()), Named(Vec::new()));
        for section in &self.sections {
            let (state, inbox) = section.json()?;
            states.0.push((section.name(), state));
            undelivered.0.extend(inbox.map(|inbox| (section.name(), inbox)));
        }
        serde_json::to_string(&Document { header, time: self.time, states, undelivered })
            .map_err(|_| WriteError { section: "the header" })
    }

    #[track_caller]
    pub(crate) fn find<S: Subsystem>(&self) -> (usize, &SectionOf<S>) {
        let mut sections = self.sections.iter().enumerate();
        let found = sections.find_map(|(index, section)| Some((index, SectionOf::of(&**section)?)));
        let Some(found) = found else { panic!("there is no {} subsystem", S::NAME) };
        found
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Checkpoint({} s, {})", self.time.elapsed().secs_f64(), self.hash())
    }
}

/// A table that keeps the set's order.
struct Named(Vec<(&'static str, Box<RawValue>)>);

impl Serialize for Named {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
