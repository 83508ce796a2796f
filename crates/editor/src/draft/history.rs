//! Undoing and redoing, by the text itself, so that either gives exactly the bytes that there were.

use std::collections::VecDeque;

/// Past this, the oldest steps are forgotten.
const MOST_BYTES: usize = 256 << 20;

/// Turns one text into another: what stands between their common start and end.
#[derive(Debug)]
struct Splice {
    start: usize,
    end: usize,
    middle: String,
}

impl Splice {
    fn between(from: &str, to: &str) -> Self {
        let pairs = from.bytes().zip(to.bytes());
        let start = to.floor_char_boundary(pairs.take_while(|(a, b)| a == b).count());
        let pairs = from[start..].bytes().rev().zip(to[start..].bytes().rev());
        let stop = to.ceil_char_boundary(to.len() - pairs.take_while(|(a, b)| a == b).count());
        Self { start, end: to.len() - stop, middle: to[start..stop].to_owned() }
    }

    fn apply(&self, text: &str) -> String {
        [&text[..self.start], &self.middle, &text[text.len() - self.end..]].concat()
    }
}

#[derive(Debug, Default)]
pub(super) struct History {
    past: VecDeque<Splice>,
    future: Vec<Splice>,
    /// Of the past and the future together.
    bytes: usize,
}

impl History {
    pub(super) fn record(&mut self, before: &str, after: &str) {
        self.bytes -= self.future.drain(..).map(|it| it.middle.len()).sum::<usize>();
        let step = Splice::between(after, before);
        self.bytes += step.middle.len();
        self.past.push_back(step);
        while let Some(oldest) = self.past.pop_front_if(|_| self.bytes > MOST_BYTES) {
            self.bytes -= oldest.middle.len();
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn undo(&mut self, text: &str) -> Option<String> {
        let step = self.past.pop_back()?;
        let (text, back) = self.take(&step, text);
        self.future.push(back);
        Some(text)
    }

    pub(super) fn redo(&mut self, text: &str) -> Option<String> {
        let step = self.future.pop()?;
        let (text, back) = self.take(&step, text);
        self.past.push_back(back);
        Some(text)
    }

    /// The text after a step, and the step back.
    fn take(&mut self, step: &Splice, text: &str) -> (String, Splice) {
        let next = step.apply(text);
        let back = Splice::between(&next, text);
        self.bytes = self.bytes + back.middle.len() - step.middle.len();
        (next, back)
    }
}
