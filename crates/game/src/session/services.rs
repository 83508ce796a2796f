use std::io;
use std::path::PathBuf;

use sixfold_persistence::{Files, Memory, Storage, StorageHandle};

use crate::Config;
use crate::save::Save;

/// What a [`Session`](crate::Session) is joined to. By default that is nothing: its slots are in
/// memory, and it is silent.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Services {
    /// The folder of the slots.
    pub saves: Option<PathBuf>,
    /// Whether to autosave on entering a zone and at the end.
    pub autosave: bool,
    /// Whether to play on the audio device.
    pub speakers: bool,
    /// A WAV file to write the mix to.
    pub wav: Option<PathBuf>,
    /// A file to record to.
    pub record: Option<PathBuf>,
    /// The level's file, to reload when it is edited.
    pub watch: Option<PathBuf>,
    /// The config file that keeps the settings changed in the game.
    pub settings: Option<PathBuf>,
}

impl Services {
    fn folder(&self, config: &Config) -> Option<&PathBuf> {
        self.saves.as_ref().filter(|_| !config.chooses("persistence", "memory"))
    }

    pub(super) fn storage(&self, config: &Config) -> io::Result<StorageHandle<Save>> {
        match self.folder(config) {
            Some(folder) => Storage::spawn(Files::new(folder)),
            None => Storage::spawn(Memory::default()),
        }
    }

    /// Beside the saves, or else among the system's temporary files.
    pub(super) fn fault_recording(&self, config: &Config) -> PathBuf {
        match self.folder(config).filter(|folder| std::fs::create_dir_all(folder).is_ok()) {
            Some(folder) => folder.join("fault.sixrec"),
            None => {
                std::env::temp_dir().join(format!("sixfold-fault-{}.sixrec", std::process::id()))
            }
        }
    }
}
