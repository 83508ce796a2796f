//! The one source of chance. It never draws a `usize`, whose width differs between platforms.

use std::ops::RangeInclusive;

use fastrand::Rng;
use sixfold_level::Heist;

pub(crate) struct Dice(Rng);

impl Dice {
    /// Each difficulty of a seed has a sequence of its own.
    pub(crate) fn new(heist: Heist) -> Self {
        let mut seeds = Rng::with_seed(heist.seed());
        let seed = (0..heist.difficulty()).fold(0, |_, _| seeds.u64(..));
        Self(Rng::with_seed(seed))
    }

    pub(crate) fn count(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.u32(*range.start() as u32..=*range.end() as u32) as usize
    }

    /// A number of whole tenths, so that the file is easy on the eye.
    pub(crate) fn tenths(&mut self, range: RangeInclusive<usize>) -> f32 {
        self.count(range) as f32 / 10.0
    }

    pub(crate) fn chance(&mut self, percent: u32) -> bool {
        self.0.u32(..100) < percent
    }

    /// One of a list that is never empty.
    pub(crate) fn one_of<'a, T>(&mut self, list: &'a [T]) -> &'a T {
        &list[self.count(0..=list.len() - 1)]
    }

    pub(crate) fn pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        self.best(options, |_| 0)
    }

    /// Any of those with the highest score.
    pub(crate) fn best<T>(
        &mut self,
        options: impl IntoIterator<Item = T>,
        score: impl Fn(&T) -> u32,
    ) -> Option<T> {
        let scored = options.into_iter().map(|it| ((score(&it), self.0.u32(..)), it));
        scored.max_by_key(|(rank, _)| *rank).map(|(_, it)| it)
    }

    pub(crate) fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        (1..items.len()).for_each(|last| items.swap(last, self.count(0..=last)));
        items
    }
}
