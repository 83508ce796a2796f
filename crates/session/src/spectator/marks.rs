//! The places that a seek starts from: many near the frame that is played, and fewer further off.

use sixfold_sim::Frame;

use crate::replay::{Mark, Replay};

/// The frames between two marks, before any is dropped.
const SPACING: u64 = 128;
/// Each mark keeps the rewind history behind it alive, so this bounds the memory.
const MOST: usize = 128;

/// In the order of their frames.
pub(super) struct Marks(Vec<Mark>);

impl Marks {
    /// With one where the replay is, which is never dropped.
    pub(super) fn new(replay: &Replay) -> Self {
        Self(vec![replay.mark()])
    }

    /// Marks the frame that has just been played, if a mark is due.
    pub(super) fn note(&mut self, replay: &Replay) {
        let frame = replay.game().frame();
        let next = self.0.partition_point(|it| it.frame().number <= frame.number);
        let is_due =
            self.0[..next].last().is_none_or(|it| frame.number - it.frame().number >= SPACING);
        // A mark within a rewind would copy all that this has undone.
        if !is_due || frame.present.rewind.is_some() {
            return;
        }
        self.0.insert(next, replay.mark());
        if self.0.len() > MOST {
            let numbers = Vec::from_iter(self.0.iter().map(|it| it.frame().number));
            self.0.remove(least_needed(&numbers, frame.number));
        }
    }

    /// The latest mark that `is_early` enough, or else the first.
    pub(super) fn latest(&self, is_early: impl Fn(&Frame) -> bool) -> &Mark {
        &self.0[self.0.partition_point(|it| is_early(it.frame())).saturating_sub(1)]
    }
}

/// The index of the mark that leaves the smallest gap for its distance from a frame. So the cost of
/// a seek grows with how far it goes, and not with where in the recording it is.
fn least_needed(numbers: &[u64], here: u64) -> usize {
    let need = |index: &usize| {
        let gap = numbers[index + 1] - numbers[index - 1];
        gap as f64 / (numbers[*index].abs_diff(here) as f64 + SPACING as f64)
    };
    (1..numbers.len() - 1).min_by(|a, b| need(a).total_cmp(&need(b))).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_ten_hours_a_seek_back_replays_a_small_part_of_its_distance() {
        let (mut numbers, end) = (vec![0], 10 * 3600 * 90);
        for here in (SPACING..=end).step_by(SPACING as usize) {
            numbers.push(here);
            if numbers.len() > MOST {
                numbers.remove(least_needed(&numbers, here));
            }
        }
        assert_eq!((numbers[0], numbers.len()), (0, MOST));
        for pair in numbers.windows(2) {
            assert!(pair[1] - pair[0] <= SPACING.max((end - pair[1]) / 6), "{pair:?}");
        }
    }
}
