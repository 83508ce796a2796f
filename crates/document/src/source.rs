//! From bytes on disk to text.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Fault;

/// The size of the largest document, 32 MiB.
pub const MAX_BYTES: u64 = 32 << 20;
/// A tree takes far more memory than its text, so its values are limited too.
const MAX_VALUES: usize = 2_000_000;
pub(crate) const MAX_DEPTH: usize = 64;

/// Opens a file to read.
///
/// # Errors
/// If it is missing, unreadable or a folder.
pub fn open_file(path: &Path) -> Result<File, Fault> {
    if path.is_dir() {
        return Err(Fault::in_file(path.display(), "this is a folder, not a file"));
    }
    File::open(path).map_err(|error| unreadable(path, &error))
}

/// Reads a whole file of at most `limit` bytes.
///
/// # Errors
/// If it can't be opened or read, or is larger.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    let read = open_file(path)?.take(limit + 1).read_to_end(&mut bytes);
    if read.map_err(|error| unreadable(path, &error))? as u64 > limit {
        let cause = format!("the file is larger than the limit of {} MiB", limit >> 20);
        return Err(Fault::in_file(path.display(), cause));
    }
    Ok(bytes)
}

fn unreadable(path: &Path, error: &std::io::Error) -> Fault {
    match error.kind() {
        ErrorKind::NotFound => Fault::in_file(path.display(), "there is no such file"),
        _ => Fault::in_file(path.display(), format!("the file can't be read: {error}")),
    }
}

/// The text of a file in any usual encoding, with `\n` line endings.
///
/// # Errors
/// If it is damaged.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String, Fault> {
    Source::decode(name, bytes).map(|source| source.text.clone())
}

/// A document's name and its text, with `\n` line endings.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Self>, Fault> {
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(name, bytes), 0));
        let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
        // Some editors add a second mark, and old ones an end-of-file character.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let source = Arc::new(Self { name: name.to_owned(), text });

        if damaged {
            let offset = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let cause = format!("this is not valid {}; save the file as UTF-8", encoding.name());
            return Err(Place::new(&source, offset).fault(cause));
        }
        if source.text.bytes().filter(|byte| b",[{=".contains(byte)).count() > MAX_VALUES {
            return Err(Fault::in_file(name, format!("there are over {MAX_VALUES} values")));
        }
        Ok(source)
    }
}

/// The encoding of a file without a byte-order mark. Every document starts with an ASCII
/// character, so a zero among the first two bytes gives UTF-16 away.
fn guess(name: &str, bytes: &[u8]) -> &'static Encoding {
    let has_utf_8 = || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    match (bytes, std::str::from_utf8(bytes)) {
        ([0, 1..=255, ..], _) => UTF_16BE,
        ([1..=255, 0, ..], _) => UTF_16LE,
        (_, Err(error)) if error.error_len().is_some() && !has_utf_8() => {
            tracing::warn!("{name} is not UTF-8, so it is read as Windows-1252");
            WINDOWS_1252
        }
        _ => UTF_8,
    }
}

/// A position in a document.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    source: Arc<Source>,
    offset: usize,
}

impl Place {
    pub(crate) fn new(source: &Arc<Source>, offset: usize) -> Self {
        Self { source: Arc::clone(source), offset }
    }

    pub(crate) fn file(&self) -> &str {
        &self.source.name
    }

    fn split(&self) -> (&str, &str) {
        self.source.text.split_at(self.source.text.floor_char_boundary(self.offset))
    }

    pub(crate) fn line(&self) -> usize {
        1 + self.split().0.bytes().filter(|byte| *byte == b'\n').count()
    }

    pub(crate) fn fault(&self, cause: impl Into<String>) -> Fault {
        let (before, after) = self.split();
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        Fault::in_file(self.file(), cause).on_line(self.line(), before, after)
    }
}
