use std::sync::{Arc, OnceLock};

use crate::Fault;
use crate::fault::Position;

/// The bytes between two milestones. With them, a fault costs as little at the end of a large file
/// as at its start.
const STRIDE: usize = 1024;
/// The characters of a line that are shown on each side of a fault.
const CONTEXT: usize = 48;

impl Position {
    const FIRST: Self = Self { line: 1, column: 1 };

    fn after(self, text: &[u8]) -> Self {
        text.iter().fold(self, |Self { line, column }, byte| match byte {
            b'\n' => Self { line: line + 1, column: 1 },
            // These go on with a character that has been counted.
            0x80..=0xbf => Self { line, column },
            _ => Self { line, column: column + 1 },
        })
    }
}

/// A document's name and its text, with `\n` line endings.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Positions at even steps through the text, found when the first is asked for.
    pub(crate) milestones: OnceLock<Vec<Position>>,
}

/// A point in a document.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    source: Arc<Source>,
    offset: usize,
}

impl Place {
    pub(crate) fn new(source: &Arc<Source>, offset: usize) -> Self {
        Self { source: Arc::clone(source), offset: source.text.floor_char_boundary(offset) }
    }

    pub(crate) fn file(&self) -> &str {
        &self.source.name
    }

    /// So many bytes of the text from here.
    pub(crate) fn text(&self, bytes: usize) -> &str {
        &self.source.text[self.offset..][..bytes]
    }

    /// A line and a byte of it, both counted from 1 as if the text began here.
    pub(crate) fn onward(&self, line: usize, column: usize) -> Self {
        let lines = self.source.text[self.offset..].split_inclusive('\n');
        let start: usize = lines.take(line.saturating_sub(1)).map(str::len).sum();
        Self::new(&self.source, self.offset + start + column.saturating_sub(1))
    }

    pub(crate) fn line(&self) -> usize {
        self.position().line
    }

    pub(crate) fn fault(&self, cause: impl Into<String>) -> Fault {
        let (before, after) = self.source.text.split_at(self.offset);
        let shown = before.char_indices().rev().take(CONTEXT).take_while(|(_, c)| *c != '\n');
        let before = &before[shown.last().map_or(self.offset, |(start, _)| start)..];
        let after: String = after.chars().take(CONTEXT).take_while(|c| *c != '\n').collect();
        Fault::in_file(self.file(), cause).at(self.position(), before, &after)
    }

    fn position(&self) -> Position {
        let text = self.source.text.as_bytes();
        let milestones = self.source.milestones.get_or_init(|| {
            let mut milestones = vec![Position::FIRST];
            for (index, stretch) in text.chunks(STRIDE).enumerate() {
                milestones.push(milestones[index].after(stretch));
            }
            milestones
        });
        let passed = self.offset / STRIDE;
        milestones[passed].after(&text[passed * STRIDE..self.offset])
    }
}

#[cfg(test)]
mod tests {
    use crate::Node;

    #[test]
    fn a_place_far_into_a_file_is_counted_in_lines_and_characters() {
        let text = format!("[{}\"{}\", true]", "\n".repeat(3000), "я".repeat(2000));
        let fault = Node::json("far.json", text.as_bytes()).unwrap().items()[1].fault("here");
        let quote = format!("{}\", true]", "я".repeat(45));
        let start = format!("far.json:3001:2005: here\n  3001 | {quote}\n");
        assert!(format!("{fault:#}").starts_with(&start));
    }
}
