//! How a session ends, or is made ready for an end that comes without a word.

use std::path::PathBuf;

use sixfold_actor::ActorError;
use sixfold_core::Slot;

use super::Written;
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
    /// Begins to autosave, if the services ask for autosaves and there is play that would be lost. A game that was only
    /// opened, or never had the player, must not push the last autosave aside.
    pub fn autosave(&mut self) {
        let has_failed = self.unwritten.contains_key(&Written::Slot(self.stored_level, Slot::AUTO));
        if self.services.autosave && (std::mem::take(&mut self.played) || has_failed) {
            self.save(Slot::AUTO);
        }
    }

    /// For a system that may now kill the program: autosaves, waits until every file is written, and lets go of the audio
    /// device. Unlike [`settle`](Self::settle), it waits for no heist. The next frame goes on as if nothing had happened.
    ///
    /// # Errors
    /// If an actor fails on a load that was under way.
    pub fn suspend(&mut self) -> Result<(), ActorError> {
        self.autosave();
        self.speakers.release();
        // Bests are read before they are written, so they take a second round.
        for _ in 0..2 {
            self.storage.flush();
            self.hear_storage()?;
        }
        self.writer.iter().for_each(Writer::flush);
        self.settings.iter().for_each(SettingsHandle::flush);
        Ok(())
    }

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
        match self.failure {
            Some(_) => self.save(Slot::AUTO),
            None => self.autosave(),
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
