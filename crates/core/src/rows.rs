use std::fmt;
use std::ops::Index;

use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Shared;

/// The rows in a chunk, and the chunks on a page. Without pages, every change to a long list would
/// copy a pointer to each of its chunks.
const WIDTH: usize = 32;
const PAGE: usize = WIDTH * WIDTH;

type List<T> = Shared<Vec<T>>;

/// A long list that snapshots share: changing a row copies only the few rows around it.
/// Written as a plain list.
#[derive(Clone, PartialEq)]
pub struct Rows<T> {
    /// No page or chunk is empty, and all but the last are full.
    pages: List<List<List<T>>>,
    len: usize,
}

impl<T> Rows<T> {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The row at an index.
    pub fn get(&self, index: usize) -> Option<&T> {
        self.chunk_of(index)?.get(index % WIDTH)
    }

    fn chunk_of(&self, index: usize) -> Option<&List<T>> {
        self.pages.get(index / PAGE)?.get(index % PAGE / WIDTH)
    }

    /// The rows, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.pages.iter().flat_map(|page| page.iter()).flat_map(|chunk| chunk.iter())
    }

    /// Whether both are the very same list, so nothing has changed between them.
    pub fn same(&self, other: &Self) -> bool {
        self.pages.same(&other.pages)
    }

    /// The rows that differ from the row at the same index of an earlier list, or are new.
    /// Shared chunks are skipped unread.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = (usize, &'a T)>
    where
        T: PartialEq,
    {
        let pages = if self.same(earlier) { &[] } else { self.pages.as_slice() };
        (pages.iter().enumerate())
            .filter(|(at, page)| !earlier.pages.get(*at).is_some_and(|old| old.same(page)))
            .flat_map(|(at, page)| (at * PAGE..).step_by(WIDTH).zip(page.iter()))
            .filter(|(first, chunk)| !earlier.chunk_of(*first).is_some_and(|old| old.same(chunk)))
            .flat_map(|(first, chunk)| (first..).zip(chunk.iter()))
            .filter(|(index, row)| earlier.get(*index) != Some(row))
    }
}

impl<T: Clone> Rows<T> {
    /// The row at an index, to change.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn edit(&mut self, index: usize) -> &mut T {
        &mut self.pages.edit()[index / PAGE].edit()[index % PAGE / WIDTH].edit()[index % WIDTH]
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
        let page = opened(self.pages.edit(), self.len / PAGE);
        opened(page, self.len % PAGE / WIDTH).push(row);
        self.len += 1;
    }

    /// Removes the rows that fail a test, keeping the order. Those before the first stay shared.
    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        let Some(first) = self.iter().position(|row| !keep(row)) else { return };
        let all = self.clone();
        self.len = first - first % WIDTH;
        let pages = self.pages.edit();
        pages.truncate(self.len.div_ceil(PAGE));
        if let Some(page) = pages.get_mut(self.len / PAGE) {
            page.edit().truncate(self.len % PAGE / WIDTH);
        }
        let tail = (self.len..all.len).map(|index| &all[index]);
        self.extend(tail.filter(|row| keep(row)).cloned());
    }
}

/// The list at an index, to change. If the index is one past the end, an empty list is added.
fn opened<T: Clone>(lists: &mut Vec<List<T>>, index: usize) -> &mut Vec<T> {
    lists.resize_with(index + 1, List::default);
    lists[index].edit()
}

fn chunked<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = List<T>> {
    let mut items = items.fuse();
    std::iter::repeat_with(move || items.by_ref().take(WIDTH).collect::<Vec<_>>())
        .take_while(|chunk| !chunk.is_empty())
        .map(Shared::new)
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { pages: Shared::default(), len: 0 }
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE / WIDTH][index % WIDTH]
    }
}

impl<T: Clone> Extend<T> for Rows<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, rows: I) {
        rows.into_iter().for_each(|row| self.push(row));
    }
}

impl<T> FromIterator<T> for Rows<T> {
    fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
        let mut len = 0;
        let pages = chunked(chunked(rows.into_iter().inspect(|_| len += 1))).collect();
        Self { pages: Shared::new(pages), len }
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
    fn changing_a_row_shares_every_other_chunk_and_page() {
        let before: Rows<usize> = (0..3000).collect();
        let mut after = before.clone();
        after.set(1100, 7);
        after.push(3000);
        let shared = before.pages.iter().zip(after.pages.iter()).map(|(a, b)| a.same(b));
        assert_eq!(shared.collect::<Vec<_>>(), [true, false, false]);
        let copied =
            |row: &usize| !before.chunk_of(*row).unwrap().same(after.chunk_of(*row).unwrap());
        assert_eq!((0..3000).step_by(WIDTH).filter(copied).collect::<Vec<_>>(), [1088, 2976]);
        assert_eq!(after.changed_since(&before).collect::<Vec<_>>(), [(1100, &7), (3000, &3000)]);
        assert_eq!(before[1100], 1100);
    }

    #[test]
    fn removing_rows_equals_never_having_had_them() {
        for first in [0, 1, WIDTH, 50, PAGE - 1, PAGE, PAGE + WIDTH, 2 * PAGE] {
            for every in [3, usize::MAX] {
                let mut rows = Rows::default();
                rows.extend(0..=2 * PAGE);
                let keep = |row: &usize| *row < first || (row - first) % every == every - 1;
                rows.retain(keep);
                let expected: Vec<_> = (0..=2 * PAGE).filter(keep).collect();
                assert!(rows.iter().eq(&expected) && rows.len() == expected.len(), "from {first}");
                assert!(rows == expected.into_iter().collect(), "from {first}");
            }
        }
    }
}
