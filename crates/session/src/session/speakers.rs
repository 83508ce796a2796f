use std::fs::File;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use sixfold_audio::{Mix, Playback, Report, Sink};
use sixfold_core::Span;
use sixfold_document::Fault;
use sixfold_level::Level;
use sixfold_sim::{Error, Frame};

/// Plays frames on the audio device, to a WAV file, on both or on neither.
pub struct Speakers {
    playbacks: Vec<Playback>,
    /// The level whose sounds they have.
    level: Arc<Level>,
    /// Why the WAV file has ended early.
    unwritten: OnceLock<String>,
}

impl Speakers {
    /// Starts playback for a game. The `silent` implementation opens no device.
    ///
    /// # Errors
    /// If the WAV file can't be begun.
    pub fn start(frame: &Frame, device: bool, wav: Option<&Path>) -> Result<Self, Error> {
        let spawn = |sink| Playback::spawn(sink, frame.level.library().clone());
        let mut playbacks = Vec::new();
        if device && !frame.config.chooses("audio", "silent") {
            playbacks.push(spawn(Sink::Speakers)?);
        }
        if let Some(path) = wav {
            let unwritable = |error| {
                Fault::in_file(path.display(), format!("the WAV file can't be written: {error}"))
            };
            playbacks.push(File::create(path).map(Sink::Wav).and_then(spawn).map_err(unwritable)?);
        }
        Ok(Self { playbacks, level: Arc::clone(&frame.level), unwritten: OnceLock::new() })
    }

    /// Plays one frame.
    pub fn play(&mut self, frame: &Frame) {
        if !Arc::ptr_eq(&self.level, &frame.level) {
            self.level = Arc::clone(&frame.level);
            self.playbacks.iter().for_each(|playback| playback.stock(self.level.library().clone()));
        }
        if let Some((last, others)) = self.playbacks.split_last() {
            let mix = frame.mix();
            others.iter().for_each(|playback| playback.play(mix.clone()));
            last.play(mix);
        }
    }

    /// Stops every sound until the next frame is played. It adds nothing to the WAV file.
    pub fn hush(&self, frame: &Frame) {
        let mut silence = Mix::new(Span::ZERO, frame.head());
        (silence.volume, silence.device) = (frame.config.audio.volume, frame.config.audio.device);
        self.playbacks.iter().for_each(|playback| playback.play(silence.clone()));
    }

    pub(super) fn release(&self) {
        self.playbacks.iter().for_each(Playback::release);
    }

    /// What has gone wrong since this was last asked.
    pub fn reports(&self) -> Vec<String> {
        let told = |report: Report| match report {
            Report::Unwritable(_) => self.unwritten.get_or_init(|| report.to_string()).clone(),
            _ => report.to_string(),
        };
        self.playbacks.iter().flat_map(Playback::reports).map(told).collect()
    }

    /// Plays what is left, and returns the last reports.
    pub fn finish(self) -> Vec<String> {
        self.playbacks.iter().for_each(Playback::flush);
        self.reports()
    }

    /// Plays what is left.
    ///
    /// # Errors
    /// With the cause, if the WAV file isn't whole.
    pub fn close(mut self) -> Result<(), String> {
        self.playbacks.iter().for_each(Playback::flush);
        self.reports();
        self.unwritten.take().map_or(Ok(()), Err)
    }
}
