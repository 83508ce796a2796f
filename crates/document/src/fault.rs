use std::fmt;

/// More faults than this would only bury the first.
const MOST_FAULTS: usize = 100;
/// A cause may quote a value, and that may be as long as its file.
const LONGEST_CAUSE: usize = 2000;

/// A line and a column, each counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// Something wrong in a file: where, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    file: String,
    cause: String,
    quote: Option<Quote>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Quote {
    position: Position,
    before: String,
    after: String,
}

impl Fault {
    /// A fault of a file as a whole.
    pub fn in_file(file: impl fmt::Display, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        let cut = cause.chars().nth(LONGEST_CAUSE).map(|_| '…');
        let cause = printable(cause.chars().take(LONGEST_CAUSE).chain(cut));
        Self { file: printable(file.to_string().chars()), cause, quote: None }
    }

    pub(crate) fn at(self, position: Position, before: &str, after: &str) -> Self {
        let before = printable(before.chars()).trim_start().to_owned();
        Self { quote: Some(Quote { position, before, after: printable(after.chars()) }), ..self }
    }

    pub(crate) fn position_in(&self, file: &str) -> Option<Position> {
        let quote = self.quote.as_ref().filter(|_| self.file == printable(file.chars()));
        quote.map(|quote| quote.position)
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The line, counted from 1, if the fault has one.
    pub fn line(&self) -> Option<usize> {
        self.quote.as_ref().map(|quote| quote.position.line)
    }
}

/// A file's text must not reach a terminal as control codes, break a line or turn it round.
pub(crate) fn printable(text: impl Iterator<Item = char>) -> String {
    let steers = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.map(|c| if c.is_control() || steers(c) { ' ' } else { c }).collect()
}

/// One line, `file:line:column: cause`. The alternate form, `{:#}`, also quotes the place.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Quote { position: Position { line, column }, before, after }) = &self.quote else {
            return write!(f, "{}: {}", self.file, self.cause);
        };
        write!(f, "{}:{line}:{column}: {}", self.file, self.cause)?;
        if f.alternate() && !(before.is_empty() && after.is_empty()) {
            let indent = before.chars().count();
            write!(f, "\n{line:>6} | {before}{after}\n       | {:indent$}^", "")?;
        }
        Ok(())
    }
}

/// All that is wrong with a file, in the order it was found. Only the first hundred are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub struct Faults(Vec<Fault>);

impl Faults {
    /// Adds a fault.
    pub fn push(&mut self, fault: Fault) {
        self.extend([fault]);
    }

    /// Whether any more would be dropped, so that there is no use in looking for them.
    pub fn is_full(&self) -> bool {
        self.len() >= MOST_FAULTS
    }

    /// The value, if there is one and nothing is wrong.
    ///
    /// # Errors
    /// These faults otherwise.
    pub fn or_value<T>(self, value: Option<T>) -> Result<T, Self> {
        value.filter(|_| self.is_empty()).ok_or(self)
    }
}

impl std::ops::Deref for Faults {
    type Target = [Fault];

    fn deref(&self) -> &[Fault] {
        &self.0
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

impl Extend<Fault> for Faults {
    fn extend<I: IntoIterator<Item = Fault>>(&mut self, faults: I) {
        self.0.extend(faults.into_iter().take(MOST_FAULTS - self.len()));
    }
}

/// Each fault on its own line.
impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            fault.fmt(f)?;
        }
        Ok(())
    }
}
