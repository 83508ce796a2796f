use std::io::Cursor;
use std::ops::RangeInclusive;
use std::panic::{UnwindSafe, catch_unwind};

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use sixfold_core::Span;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use crate::streamed::with_lengths;
use crate::synth::SAMPLE_RATE;

/// Playing a sound takes time in proportion to its rate.
const RATES: RangeInclusive<u32> = 1000..=384_000;

/// The samples of a sound.
#[derive(Clone, Debug)]
pub struct Clip(pub(crate) StaticSoundData);

/// A file that isn't a sound.
#[derive(Debug, thiserror::Error)]
#[error("this is not a WAV, Ogg Vorbis, MP3 or FLAC file with one or two channels of sound ({0})")]
pub struct ClipError(String);

impl Clip {
    /// Decodes a WAV, Ogg Vorbis, MP3 or FLAC file. That takes eight bytes for each of its
    /// [samples](Self::count_samples).
    ///
    /// # Errors
    /// If it is none of those, is damaged or empty, or its rate is not from 1 to 384 kHz.
    pub fn decode(file: Vec<u8>) -> Result<Self, ClipError> {
        let sound =
            guarded(|| StaticSoundData::from_cursor(Cursor::new(with_lengths(untagged(file)))))?;
        match sound.sample_rate {
            _ if sound.frames.is_empty() => Err(ClipError("it is empty".to_owned())),
            rate if RATES.contains(&rate) => Ok(Self(tamed(sound))),
            rate => Err(ClipError(format!("its rate is {rate} Hz, not from 1 to 384 kHz"))),
        }
    }

    /// The most samples that each channel of a file can decode to, whatever its header says. It
    /// takes little time and memory to count them.
    ///
    /// # Errors
    /// If it is no such file, or is damaged.
    pub fn count_samples(file: &[u8]) -> Result<u64, ClipError> {
        guarded(|| {
            let file = Cursor::new(with_lengths(untagged(file.to_vec())));
            let is_flac = file.get_ref().starts_with(b"fLaC");
            let stream = MediaSourceStream::new(Box::new(file), Default::default());
            let probe = symphonia::default::get_probe();
            let mut reader =
                probe.probe(&Hint::new(), stream, Default::default(), Default::default())?;
            let mut samples = 0_u64;
            while let Some(packet) = reader.next_packet()? {
                samples = samples.saturating_add(packet.block_dur().get());
            }
            // The reader passes over a FLAC frame that is damaged, but the header has the count.
            let claimed = reader.tracks().first().and_then(|track| track.num_frames);
            if is_flac && claimed.is_some_and(|claimed| samples < claimed) {
                return Err(Error::DecodeError("it is damaged"));
            }
            Ok(samples)
        })
    }

    /// How long it lasts.
    pub fn length(&self) -> Span {
        self.0.duration().into()
    }

    pub(crate) fn of_samples(samples: Vec<f32>) -> Self {
        Self(StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames: samples.into_iter().map(Frame::from_mono).collect(),
            settings: StaticSoundSettings::default(),
            slice: None,
        })
    }
}

/// The file without the ID3 tags at its start. The decoders would search them for sound, and give
/// up within a large cover picture.
fn untagged(mut file: Vec<u8>) -> Vec<u8> {
    let mut start = 0;
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = file.get(start..start + 10) {
        let size = size.iter().fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        start = file.len().min(start + 10 + size + footer);
    }
    file.drain(..start);
    file
}

/// A file of floats can hold anything, and a NaN would ring in the room for good.
fn tamed(mut sound: StaticSoundData) -> StaticSoundData {
    let is_sane = |frame: &Frame| frame.left.abs() < 1e6 && frame.right.abs() < 1e6;
    if !sound.frames.iter().all(is_sane) {
        let tame = |frame: &Frame| if is_sane(frame) { *frame } else { Frame::ZERO };
        sound.frames = sound.frames.iter().map(tame).collect();
    }
    sound
}

/// The decoders trust some of a file's header, and a damaged one must not end the game.
fn guarded<T, E: ToString>(
    read: impl FnOnce() -> Result<T, E> + UnwindSafe,
) -> Result<T, ClipError> {
    let outcome = catch_unwind(read).map_err(|_| ClipError("it is damaged".to_owned()))?;
    outcome.map_err(|error| ClipError(error.to_string()))
}
