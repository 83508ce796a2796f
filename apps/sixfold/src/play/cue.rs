//! What passes between a display and the game in each frame.

use std::time::Duration;

use sixfold_core::{Haptic, Pose, Sample};
use sixfold_game::{Frame, Game, Slot};
use sixfold_scene::Scene;

/// What a display gives for one frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cue {
    pub(crate) sample: Sample,
    pub(crate) hotkeys: Vec<Hotkey>,
}

/// A key that is for the program, and not an intent of the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hotkey {
    Save(Slot),
    Load(Slot),
    NewGame,
    /// Shows or hides the debug layer.
    Debug,
}

/// What a display gets back.
pub(crate) struct Shown {
    pub(crate) frame: Frame,
    pub(crate) haptics: Vec<Haptic>,
    /// Where a simulated head should go back to.
    pub(crate) placed: Option<Pose>,
    /// How long each actor took, while the debug layer is shown.
    pub(crate) timings: Option<Timings>,
}

pub(crate) type Timings = Vec<(&'static str, Duration)>;

impl Shown {
    pub(super) fn of(frame: Frame, game: &Game, debug: bool) -> Self {
        let timings = debug.then(|| game.timings().map(|(name, _, took)| (name, took)).collect());
        Self { frame, haptics: Vec::new(), placed: None, timings }
    }

    pub(crate) fn scene(&self) -> Scene {
        match &self.timings {
            #[cfg(feature = "debug")]
            Some(timings) => self.frame.debug_scene(timings),
            _ => self.frame.scene(),
        }
    }
}
