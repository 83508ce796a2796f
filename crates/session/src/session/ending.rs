//! How a session ends.

use std::path::PathBuf;

use sixfold_core::Slot;

use crate::Session;
use crate::config::writing::SettingsHandle;
use crate::recorder::Writer;

/// What is left of a [`Session`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ending {
    /// After a fault, the recording that reproduces it.
    pub fault_recording: Option<PathBuf>,
    /// Why each file that should have been written is not: a slot whose last save failed, the
    /// bests, the recording, the WAV file or the settings.
    pub unwritten: Vec<String>,
}

impl Session {
    /// As [`close`](Self::close), for a caller who is content with the log of what was not written.
    /// Returns the recording of a fault.
    pub fn finish(self) -> Option<PathBuf> {
        let ending = self.close();
        ending.unwritten.iter().for_each(|cause| tracing::error!("{cause}"));
        ending.fault_recording
    }

    /// Autosaves, and waits until every file is written. After a fault, it also writes a recording
    /// that reproduces it.
    pub fn close(mut self) -> Ending {
        // A game that was only opened and closed, or never had the player, must not push the last
        // autosave aside.
        if self.failure.is_some() || (self.services.autosave && self.played) {
            self.save(Slot::AUTO);
        }
        self.finish_storage();
        self.writer.iter().for_each(Writer::flush);
        self.settings.iter().for_each(SettingsHandle::flush);
        self.troubles();

        let fault_recording = self.failure.and_then(|(before, entry)| {
            let path = self.services.fault_recording(&before.config);
            let writer = Writer::create(&path, &before);
            writer.inspect_err(|fault| tracing::error!("{fault}")).ok()?.write(&entry, None);
            Some(path)
        });
        let unwritten = self.unwritten.into_values().chain(self.speakers.close().err()).collect();
        Ending { fault_recording, unwritten }
    }
}
