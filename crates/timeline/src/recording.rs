//! The file under a recording: a signature, then records of a length, a checksum and any bytes.

use std::io::{self, Read, Seek, SeekFrom, Write};

use xxhash_rust::xxh3::xxh3_64;

/// The line ending shows a file that was mangled as text.
const SIGNATURE: &[u8] = b"SIXFOLD RECORDING 1\r\n\x1a\n";
/// The first record holds a level and two saves, each of which may have 1 GiB.
const MAX_RECORD: u32 = 3 << 30;

fn checksum(record: &[u8]) -> [u8; 4] {
    (xxh3_64(record) as u32).to_le_bytes()
}

/// The length has a check of its own, or a damaged one would pass for a torn end.
fn length_check(length: [u8; 4]) -> u8 {
    checksum(&length)[0]
}

/// Writes records one by one, so that a crash loses at most the last.
pub struct Recorder<W> {
    to: W,
}

impl<W: Write> Recorder<W> {
    /// Starts a recording.
    ///
    /// # Errors
    /// If it can't be written.
    pub fn new(mut to: W) -> io::Result<Self> {
        to.write_all(SIGNATURE)?;
        Ok(Self { to })
    }

    /// Adds a record, in a single write.
    ///
    /// # Errors
    /// If it can't be written, or is over 3 GiB.
    pub fn write(&mut self, record: &[u8]) -> io::Result<()> {
        let length = u32::try_from(record.len()).ok().filter(|length| *length <= MAX_RECORD);
        let length =
            length.ok_or_else(|| io::Error::other("a record is over 3 GiB"))?.to_le_bytes();
        self.to
            .write_all(&[&length[..], &[length_check(length)], &checksum(record), record].concat())
    }
}

/// Why a recording can't be read on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// It has no signature.
    #[error("this is not a Sixfold recording, or is of a newer format")]
    NotARecording,
    /// A record is not as it was written.
    #[error("the recording is damaged at byte {0}")]
    Damaged(u64),
    /// The system can't read it.
    #[error("the recording can't be read: {0}")]
    Unreadable(#[from] io::Error),
}

/// Reads what a [`Recorder`] wrote.
pub struct Recording<R> {
    from: R,
    offset: u64,
    torn: bool,
}

impl<R: Read> Recording<R> {
    /// Checks the signature.
    ///
    /// # Errors
    /// If it isn't there.
    pub fn new(from: R) -> Result<Self, RecordingError> {
        let mut recording = Self { from, offset: 0, torn: false };
        if recording.take(SIGNATURE.len() as u32)? != SIGNATURE {
            return Err(RecordingError::NotARecording);
        }
        Ok(recording)
    }

    /// The next record, or `None` at the end. A last record that a crash cut short is the end too.
    ///
    /// # Errors
    /// If a record is damaged.
    pub fn read(&mut self) -> Result<Option<Vec<u8>>, RecordingError> {
        let damaged = RecordingError::Damaged(self.offset);
        let head = self.take(9)?;
        let &[a, b, c, d, check, w, x, y, z] = head.as_slice() else {
            self.torn |= !head.is_empty();
            return Ok(None);
        };
        let length = u32::from_le_bytes([a, b, c, d]);
        if check != length_check([a, b, c, d]) || length > MAX_RECORD {
            return Err(damaged);
        }
        let record = self.take(length)?;
        self.torn = record.len() < length as usize;
        match (self.torn, checksum(&record) == [w, x, y, z]) {
            (true, _) => Ok(None),
            (false, true) => Ok(Some(record)),
            (false, false) => Err(damaged),
        }
    }

    /// Whether it ended in the middle of a record.
    pub fn is_torn(&self) -> bool {
        self.torn
    }

    /// The number of bytes read so far.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    fn take(&mut self, most: u32) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.offset += self.from.by_ref().take(most.into()).read_to_end(&mut bytes)? as u64;
        Ok(bytes)
    }
}

impl<R: Read + Seek> Recording<R> {
    /// Reads on from an [`offset`](Self::offset) that it had between two records.
    ///
    /// # Errors
    /// If the file can't be read from there, as a pipe can't.
    pub fn seek(&mut self, offset: u64) -> Result<(), RecordingError> {
        (self.offset, self.torn) = (self.from.seek(SeekFrom::Start(offset))?, false);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECORDS: [&[u8]; 3] = [b"first", b"", b"the last one"];

    fn file() -> Vec<u8> {
        let mut file = Vec::new();
        let mut recorder = Recorder::new(&mut file).unwrap();
        RECORDS.iter().for_each(|record| recorder.write(record).unwrap());
        file
    }

    fn read(file: &[u8]) -> Result<Vec<Vec<u8>>, RecordingError> {
        let mut recording = Recording::new(file)?;
        std::iter::from_fn(|| recording.read().transpose()).collect()
    }

    #[test]
    fn a_file_cut_anywhere_gives_the_records_before_the_cut() {
        let file = file();
        assert_eq!(read(&file).unwrap(), RECORDS);
        for end in SIGNATURE.len()..file.len() {
            let mut recording = Recording::new(&file[..end]).unwrap();
            let records = Vec::from_iter(std::iter::from_fn(|| recording.read().unwrap()));
            assert!(records.len() < RECORDS.len());
            assert_eq!(records, RECORDS[..records.len()]);
            let whole = SIGNATURE.len() + records.iter().map(|it| 9 + it.len()).sum::<usize>();
            assert_eq!((recording.is_torn(), recording.offset()), (end > whole, end as u64));
        }
    }

    #[test]
    fn any_changed_byte_is_noticed() {
        for index in 0..file().len() {
            let mut file = file();
            file[index] ^= 0x10;
            assert!(read(&file).is_err(), "byte {index}");
        }
    }
}
