//! From bytes to text, and back.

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
    let (form, text, damaged) = Form::read(bytes);
    if form.encoding == WINDOWS_1252 {
        tracing::warn!("{name} is not UTF-8, so it is read as Windows-1252");
    }
    let mut text = text.replace("\r\n", "\n");
    if text.contains('\r') {
        text = text.replace('\r', "\n");
    }
    let source = Arc::new(Source { name: name.to_owned(), text, milestones: OnceLock::new() });

    if damaged {
        let offset = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let cause = format!("this is not valid {}; save the file as UTF-8", form.encoding.name());
        return Err(Place::new(&source, offset).fault(cause));
    }
    Ok(source)
}

/// All that a file's bytes have beside its text.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    encoding: &'static Encoding,
    /// The byte-order mark, which some editors write twice.
    start: String,
    /// The end-of-file character of old editors.
    end: String,
}

impl Form {
    /// With the text, and whether that is damaged.
    pub(crate) fn read(bytes: &[u8]) -> (Self, String, bool) {
        let encoding = Encoding::for_bom(bytes).map_or_else(|| guess(bytes), |found| found.0);
        let (whole, damaged) = encoding.decode_without_bom_handling(bytes);
        let (start, rest) =
            whole.split_at(whole.len() - whole.trim_start_matches('\u{feff}').len());
        let (text, end) = rest.split_at(rest.trim_end_matches('\u{1a}').len());
        (Self { encoding, start: start.to_owned(), end: end.to_owned() }, text.to_owned(), damaged)
    }

    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        let whole = [&self.start, text, &self.end].concat();
        // encoding_rs reads UTF-16, but never writes it.
        match self.encoding {
            it if it == UTF_16LE => whole.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => whole.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            it => it.encode(&whole).0.into_owned(),
        }
    }

    pub(crate) fn has_every_character(&self) -> bool {
        self.encoding != WINDOWS_1252
    }
}

/// The encoding of a file without a byte-order mark. Every document starts with an ASCII
/// character, so a zero among the first two bytes gives UTF-16 away.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let has_utf_8 = || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    match (bytes, std::str::from_utf8(bytes)) {
        ([0, 1..=255, ..], _) => UTF_16BE,
        ([1..=255, 0, ..], _) => UTF_16LE,
        (_, Err(error)) if error.error_len().is_some() && !has_utf_8() => WINDOWS_1252,
        _ => UTF_8,
    }
}
