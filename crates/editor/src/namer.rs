//! Gives names that nothing has yet.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::Name;

pub(crate) struct Namer {
    taken: BTreeSet<Name>,
    /// The last number that was tried for each stem, so that many names cost no more each than one.
    counts: BTreeMap<String, u32>,
}

impl Namer {
    pub(crate) fn avoiding(taken: impl IntoIterator<Item = Name>) -> Self {
        Self { taken: taken.into_iter().collect(), counts: BTreeMap::new() }
    }

    /// Takes a name, and returns whether it was free.
    pub(crate) fn take(&mut self, name: Name) -> bool {
        self.taken.insert(name)
    }

    /// The wanted name, or else the first of "door 2", "door 3" and so on that is free.
    pub(crate) fn name(&mut self, wanted: &str) -> Name {
        let numbered = wanted.rsplit_once(' ').filter(|(_, end)| end.parse::<u32>().is_ok());
        let (stem, mut name) = (numbered.map_or(wanted, |(stem, _)| stem), Name::new(wanted));
        let count = self.counts.entry(stem.to_owned()).or_insert(1);
        while !self.taken.insert(name) {
            *count += 1;
            name = Name::new(&format!("{stem} {count}"));
        }
        name
    }
}
