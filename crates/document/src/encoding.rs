//! From bytes to text.

use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Fault;
use crate::place::{Place, Source};

/// The text of a file in any usual encoding, with `\n` line endings.
///
/// # Errors
/// If it is damaged.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String, Fault> {
    decode(name, bytes).map(|source| source.text.clone())
}

pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Source>, Fault> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(name, bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // Some editors add a second mark, and old ones an end-of-file character.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let mut text = text.replace("\r\n", "\n");
    if text.contains('\r') {
        text = text.replace('\r', "\n");
    }
    let source = Arc::new(Source { name: name.to_owned(), text, milestones: OnceLock::new() });

    if damaged {
        let offset = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let cause = format!("this is not valid {}; save the file as UTF-8", encoding.name());
        return Err(Place::new(&source, offset).fault(cause));
    }
    Ok(source)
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
