use std::fmt;

/// The characters of a line that are shown on each side of a fault.
const CONTEXT: usize = 48;

/// Something wrong in a file: where, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    file: String,
    cause: String,
    position: Option<Position>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Position {
    line: usize,
    column: usize,
    before: String,
    after: String,
}

impl Fault {
    /// A fault of a file as a whole.
    pub fn in_file(file: impl fmt::Display, cause: impl Into<String>) -> Self {
        let cause = printable(cause.into().chars());
        Self { file: printable(file.to_string().chars()), cause, position: None }
    }

    pub(crate) fn on_line(mut self, line: usize, before: &str, after: &str) -> Self {
        let column = before.chars().count() + 1;
        let before = printable(before.chars().skip(column.saturating_sub(CONTEXT + 1)));
        let (before, after) =
            (before.trim_start().to_owned(), printable(after.chars().take(CONTEXT)));
        self.position = Some(Position { line, column, before, after });
        self
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The line, counted from 1, if the fault has one.
    pub fn line(&self) -> Option<usize> {
        self.position.as_ref().map(|position| position.line)
    }
}

/// A file's text must not reach a terminal as control codes.
fn printable(text: impl Iterator<Item = char>) -> String {
    text.map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// One line, `file:line:column: cause`. The alternate form, `{:#}`, also quotes the place.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Position { line, column, before, after }) = &self.position else {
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

impl std::error::Error for Fault {}

/// All that is wrong with a file, in the order it was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults(Vec<Fault>);

impl Faults {
    /// Adds a fault.
    pub fn push(&mut self, fault: Fault) {
        self.0.push(fault);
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
        self.0.extend(faults);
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

impl std::error::Error for Faults {}
