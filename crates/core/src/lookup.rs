#![expect(clippy::disallowed_types, reason = "it can't be iterated, so its order never shows")]

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use crate::Name;

/// A table for a workspace that finds things by name, without comparing any text.
#[derive(Clone)]
pub struct Lookup<T>(HashMap<Name, T, BuildHasherDefault<ustr::IdentityHasher>>);

impl<T> Lookup<T> {
    /// What goes by a name.
    pub fn get(&self, name: Name) -> Option<&T> {
        self.0.get(&name)
    }

    /// Gives a name to a value, and returns the one that had it.
    pub fn insert(&mut self, name: Name, value: T) -> Option<T> {
        self.0.insert(name, value)
    }

    /// Takes out what goes by a name.
    pub fn remove(&mut self, name: Name) -> Option<T> {
        self.0.remove(&name)
    }
}

impl<T> Default for Lookup<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

/// Of two with one name, the later is kept.
impl<T> FromIterator<(Name, T)> for Lookup<T> {
    fn from_iter<I: IntoIterator<Item = (Name, T)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl<T> std::fmt::Debug for Lookup<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Lookup({} names)", self.0.len())
    }
}
