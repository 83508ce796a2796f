use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use sixfold_core::Slot;
use sixfold_document::Node;
use sixfold_level::Level;
use sixfold_persistence::{Memory, Storage, StorageHandle};
use sixfold_sim::{Config, Frame};

use crate::HeistSource;
use crate::saves::{self, LevelSlots, Save};

const FAULT_RECORDING: &str = "fault.sixrec";

/// What a [`Session`](crate::Session) is joined to. By default that is nothing: its slots are in
/// memory, and it is silent.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Services {
    /// The folder of the slots.
    pub saves: Option<PathBuf>,
    /// Whether to autosave on entering a zone, at a checkpoint and at the end, and to keep bests.
    pub autosave: bool,
    /// Whether to play on the audio device.
    pub speakers: bool,
    /// A WAV file to write the mix to.
    pub wav: Option<PathBuf>,
    /// A file to record to.
    pub record: Option<PathBuf>,
    /// The level's file, to reload when it is edited. Each level that follows it is watched in turn.
    pub watch: Option<PathBuf>,
    /// The config file that keeps the settings changed in the game.
    pub settings: Option<PathBuf>,
    /// A save to begin with.
    pub opening: Option<Opening>,
    /// What makes the heists that the menu offers. Without it, there are none.
    pub heists: Option<Arc<dyn HeistSource>>,
    /// The levels that the menu lists before those heists, each with its title.
    pub chapters: Vec<(String, Arc<Level>)>,
    /// The player's own levels, which it lists on pages of their own.
    pub own_levels: Vec<(String, Arc<Level>)>,
}

/// The save that a session begins with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Opening {
    /// The one in a slot. The autosave of a finished level stands for that of the next, if it has one.
    Slot(Slot),
    /// The contents of a file.
    Save(Node),
}

impl Services {
    /// The files in the folder of the slots that are the game's own, whether or not they exist yet.
    pub fn slot_files(&self) -> Vec<PathBuf> {
        let names = Slot::all().map(Slot::file_name).chain([saves::BESTS.to_owned()]);
        let names = names.flat_map(|name| [format!("{name}.bak"), name]);
        let names = Vec::from_iter(names.chain([FAULT_RECORDING.to_owned()]));
        let folders = self.saves.iter().flat_map(|folder| saves::folders(folder));
        folders.flat_map(|folder| names.iter().map(move |name| folder.join(name))).collect()
    }

    /// Every level that the menu lists.
    pub(super) fn listed(&self) -> impl Iterator<Item = &Arc<Level>> {
        self.chapters.iter().chain(&self.own_levels).map(|(_, level)| level)
    }

    pub(super) fn folder(&self, config: &Config) -> Option<&PathBuf> {
        self.saves.as_ref().filter(|_| !config.chooses("persistence", "memory"))
    }

    pub(super) fn storage(&self, frame: &Frame) -> io::Result<StorageHandle<Save>> {
        match self.folder(&frame.config) {
            Some(folder) => Storage::spawn(LevelSlots::new(folder, &frame.level)),
            None => Storage::spawn(Memory::default()),
        }
    }

    /// Beside the saves, or else among the system's temporary files.
    pub(super) fn fault_recording(&self, config: &Config) -> PathBuf {
        match self.folder(config).filter(|folder| std::fs::create_dir_all(folder).is_ok()) {
            Some(folder) => folder.join(FAULT_RECORDING),
            None => {
                std::env::temp_dir().join(format!("sixfold-fault-{}.sixrec", std::process::id()))
            }
        }
    }
}
