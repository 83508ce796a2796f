//! WAV files that were written through a pipe.
//!
//! Their writer couldn't go back to fill in the lengths, so it left a stand-in: nothing at all, or
//! about the most that a signed or an unsigned length can be. The sound runs to the file's end.

use std::ops::Range;

/// The same file, with true lengths in place of any stand-ins.
pub(crate) fn with_lengths(mut file: Vec<u8>) -> Vec<u8> {
    if let Some(data) = open_ended_data(&file) {
        for length in [4..8, data] {
            let rest = u32::try_from(file.len() - length.end).unwrap_or(u32::MAX);
            file[length].copy_from_slice(&rest.to_le_bytes());
        }
    }
    file
}

/// Where the length of the samples stands, if it is a stand-in.
fn open_ended_data(file: &[u8]) -> Option<Range<usize>> {
    if !file.starts_with(b"RIFF") || file.get(8..12)? != b"WAVE" {
        return None;
    }
    let length_at = |at: usize| Some(u32::from_le_bytes(*file.get(at + 4..)?.first_chunk()?));
    let mut chunk = 12;
    while file.get(chunk..)?.first_chunk()? != b"data" {
        chunk = chunk.checked_add(8 + (length_at(chunk)? as usize).next_multiple_of(2))?;
    }
    let open_ended = match length_at(chunk)? {
        // A file that is really empty may go on with tags, and its outer length then counts them.
        0 => length_at(0)? as usize != file.len() - 8,
        length => matches!(length, 0x7fff_0000..=0x8000_ffff | 0xffff_0000..),
    };
    open_ended.then_some(chunk + 4..chunk + 8)
}
