//! An OpenXR runtime for tests. It passes every call on to Monado, and adds what a simulated headset
//! never does and a real one does every day.
//!
//! A test talks to it through a folder: a [`Trouble`] lasts for as long as its file is there, and the
//! runtime keeps a [`Note`] of what it was given in a file too.

use std::path::{Path, PathBuf};

mod calls;
mod foveation;
mod layer;

/// The variable that names the folder.
pub const FOLDER: &str = "SIXFOLD_MEDDLER";

/// Something that a real runtime does.
#[derive(Clone, Copy, Debug)]
pub enum Trouble {
    /// It has no headset yet.
    Unplugged,
    /// It keeps its session idle.
    Asleep,
    /// It says that nobody wears the headset.
    TakenOff,
    /// It only guesses where things are.
    Guessing,
    /// It lists a stage, but finds nothing in it.
    NoStage,
    /// It frees no image in time.
    LateImages,
    /// Once an image is free, it knows that the head is a metre higher than it thought.
    BetterGuess,
    /// It offers the controls of bare hands, with the trigger as their pinch.
    BareHands,
    /// It takes each hand's gesture for its own.
    SystemGesture,
    /// It can tell where joints come from. This counts only at the start.
    KnowsSources,
    /// It offers fixed foveation. This counts only at the start.
    Foveates,
    /// It lends no density maps, although it was asked for them.
    NoMaps,
}

/// What the runtime was last given.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    /// The left eye's width, height and y, and with depth, the distances at its least and greatest.
    Layer,
    /// The sources that a hand's joints may come from.
    Sources,
    /// The level of foveation.
    Foveation,
    /// Each pair of an image that was drawn in, and the one whose density map was used for that.
    Maps,
}

/// The file of a trouble or a note.
pub fn file(folder: &Path, of: impl std::fmt::Debug) -> PathBuf {
    folder.join(format!("{of:?}"))
}

fn folder() -> PathBuf {
    std::env::var_os(FOLDER).unwrap_or_default().into()
}

impl Trouble {
    fn is_on(self) -> bool {
        file(&folder(), self).exists()
    }
}

impl Note {
    /// Whole or not at all, since the test may read it at any moment.
    fn write(self, text: String) {
        let draft = folder().join("draft");
        let written = std::fs::write(&draft, text);
        drop(written.and_then(|()| std::fs::rename(draft, file(&folder(), self))));
    }
}
