//! Renders kira's mix to a WAV file, a frame at a time, with no device.

use std::convert::Infallible;
use std::fs::File;
use std::io::BufWriter;

use hound::{SampleFormat, WavSpec, WavWriter};
use kira::backend::{Backend, Renderer};
use sixfold_core::Span;

use super::Library;
use super::mixer::Mixer;
use crate::Mix;
use crate::synth::SAMPLE_RATE;

/// A WAV file counts its bytes in 32 bits, which is a little over six hours.
const LONGEST: Span = Span::from_millis(6 * 3600 * 1000);

/// A backend that renders only when it is asked to.
struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub(super) struct Tape {
    mixer: Mixer<Offline>,
    file: WavWriter<BufWriter<File>>,
    length: Span,
}

impl Tape {
    pub(super) fn new(file: File) -> hound::Result<Self> {
        let spec = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let Ok(mixer) = Mixer::new(());
        let mut file = WavWriter::new(BufWriter::new(file), spec)?;
        file.flush()?;
        Ok(Self { mixer, file, length: Span::ZERO })
    }

    pub(super) fn follow(&mut self, mix: &Mix, library: &mut Library) -> hound::Result<()> {
        // Counted from the start, so that rounding never adds up.
        self.length += mix.dt;
        if self.length > LONGEST {
            return Err(std::io::Error::other("a WAV file can't be longer than six hours").into());
        }
        let due = (self.length.secs_f64() * f64::from(SAMPLE_RATE)).round() as u32;
        let mut samples = vec![0.0; 2 * (due - self.file.duration()) as usize];

        self.mixer.follow(mix, library);
        if let Some(renderer) = &mut self.mixer.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
        }
        for sample in samples {
            self.file.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
        // The header is kept true, so the file plays even if the game is killed.
        self.file.flush()
    }
}
