use std::fmt;
use std::ops::Index;

use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Shared;

const CHUNK: usize = 32;

/// A long list that snapshots share: changing a row copies only the few rows around it.
/// Written as a plain list.
#[derive(Clone, PartialEq)]
pub struct Rows<T> {
    /// None is empty, and all but the last are full.
    chunks: Shared<Vec<Shared<Vec<T>>>>,
}

impl<T> Rows<T> {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len())
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The row at an index.
    pub fn get(&self, index: usize) -> Option<&T> {
        self.chunks.get(index / CHUNK)?.get(index % CHUNK)
    }

    /// The rows, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    /// Whether both are the very same list, so nothing has changed between them.
    pub fn same(&self, other: &Self) -> bool {
        self.chunks.same(&other.chunks)
    }

    /// The rows that differ from the row at the same index of an earlier list, or are new.
    /// Shared chunks are skipped unread.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = (usize, &'a T)>
    where
        T: PartialEq,
    {
        let chunks = if self.same(earlier) { &[] } else { self.chunks.as_slice() };
        (chunks.iter().enumerate())
            .filter(|(at, chunk)| !earlier.chunks.get(*at).is_some_and(|old| old.same(chunk)))
            .flat_map(|(at, chunk)| (at * CHUNK..).zip(chunk.iter()))
            .filter(|(index, row)| earlier.get(*index) != Some(row))
    }
}

impl<T: Clone> Rows<T> {
    /// The row at an index, to change.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn edit(&mut self, index: usize) -> &mut T {
        &mut self.chunks.edit()[index / CHUNK].edit()[index % CHUNK]
    }

    /// Replaces a row, and goes on sharing it if it is equal.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn set(&mut self, index: usize, row: T)
    where
        T: PartialEq,
    {
        if self[index] != row {
            *self.edit(index) = row;
        }
    }

    /// Adds a row at the end.
    pub fn push(&mut self, row: T) {
        let chunks = self.chunks.edit();
        match chunks.last_mut() {
            Some(last) if last.len() < CHUNK => last.edit().push(row),
            _ => chunks.push(Shared::new(vec![row])),
        }
    }

    /// Removes the rows that fail a test, keeping the order. Those before the first stay shared.
    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        let Some(first) = self.iter().position(|row| !keep(row)) else { return };
        let tail = self.chunks.edit().split_off(first / CHUNK);
        self.extend(tail.iter().flat_map(|chunk| chunk.iter()).filter(|row| keep(row)).cloned());
    }
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { chunks: Shared::default() }
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

impl<T: Clone> Extend<T> for Rows<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, rows: I) {
        rows.into_iter().for_each(|row| self.push(row));
    }
}

impl<T> FromIterator<T> for Rows<T> {
    fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
        let mut rows = rows.into_iter().fuse();
        let chunks = std::iter::repeat_with(|| rows.by_ref().take(CHUNK).collect::<Vec<_>>())
            .take_while(|chunk| !chunk.is_empty());
        Self { chunks: Shared::new(chunks.map(Shared::new).collect()) }
    }
}

impl<T: fmt::Debug> fmt::Debug for Rows<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Serialize> Serialize for Rows<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.len()))?;
        self.iter().try_for_each(|row| list.serialize_element(row))?;
        list.end()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Rows<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changing_a_row_shares_every_other_chunk() {
        let before: Rows<u32> = (0..100).collect();
        let mut after = before.clone();
        after.set(40, 7);
        after.push(100);
        let shared = before.chunks.iter().zip(after.chunks.iter()).map(|(a, b)| a.same(b));
        assert_eq!(shared.collect::<Vec<_>>(), [true, false, true, false]);
        assert_eq!(after.changed_since(&before).collect::<Vec<_>>(), [(40, &7), (100, &100)]);
        assert_eq!(before[40], 40);
    }

    #[test]
    fn removing_rows_equals_never_having_had_them() {
        let mut rows: Rows<u32> = (0..100).collect();
        let keep = |row: &u32| *row < 50 || row % 3 == 1;
        rows.retain(keep);
        assert_eq!(rows, (0..100).filter(keep).collect());
    }
}
