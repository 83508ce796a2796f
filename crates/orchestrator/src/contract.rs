//! The two sides of the loop, and what passes between them.

use std::time::{Duration, Instant};

use sixfold_core::{Eye, Haptic, Pose, Sample, Slot};
use sixfold_scene::Scene;
use sixfold_session::{ReplayControl, Session, SpectatorView};
use sixfold_sim::{Entry, Frame};

/// Shows frames, and says what the player does.
pub trait Display {
    /// Waits until a frame is due, or returns `None` once the player has closed the display.
    fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError>;

    /// Draws from the eyes of the frame that was waited for, however old the output is.
    fn show(&mut self, output: &FrameOutput) -> Result<(), DisplayError>;
}

/// Why a display can't go on.
pub type DisplayError = Box<dyn std::error::Error + Send + Sync>;

/// Makes frames. A [`Session`] is one; another may play a scenario, or keep a log.
pub trait Source: Send {
    /// Why it can't go on.
    type Error: Send;

    /// The last frame.
    fn frame(&self) -> &Frame;

    /// Plays one displayed frame, or returns `None` at the end.
    fn step(&mut self, input: &FrameInput) -> Result<Option<FrameOutput>, Self::Error>;
}

/// What a display gives for one frame.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FrameInput {
    /// The head, the hands and the buttons.
    pub sample: Sample,
    /// The keys that were pressed for the program itself.
    pub hotkeys: Vec<Hotkey>,
    /// When drawing must start. A game on threads that is late then has its last frame drawn again.
    pub deadline: Option<Instant>,
}

/// A key that is for the program, and not an intent of the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hotkey {
    /// Saves.
    Save(Slot),
    /// Loads.
    Load(Slot),
    /// Starts a new game.
    NewGame,
    /// Shows or hides the debug layer, if the source has one.
    Debug,
    /// Steers a replay, if the source is one.
    Replay(ReplayControl),
}

/// What a display gets back.
#[derive(Clone)]
#[non_exhaustive]
pub struct FrameOutput {
    /// The frame, with the settings that the display should follow.
    pub frame: Frame,
    /// The buzzes that are due.
    pub haptics: Vec<Haptic>,
    /// Where a simulated head should go, as after a load. A real one stays where it is.
    pub placed: Option<Pose>,
    /// How long each actor took, while the debug layer is shown.
    pub timings: Option<Vec<(&'static str, Duration)>>,
    /// The camera and the controls of whoever watches the frame as a replay.
    pub spectator: Option<SpectatorView>,
}

impl FrameOutput {
    /// Only a frame.
    pub fn new(frame: Frame) -> Self {
        Self { frame, haptics: Vec::new(), placed: None, timings: None, spectator: None }
    }

    /// What to draw for these eyes in the real room, and for no others. It is quicker than [`scene`](Self::scene).
    pub fn scene_for(&self, eyes: &[Eye]) -> Scene {
        match (&self.spectator, &self.timings) {
            (None, None) => self.frame.scene_for(eyes),
            _ => self.scene(),
        }
    }

    /// What to draw, for any eyes.
    pub fn scene(&self) -> Scene {
        match (&self.spectator, self.timings.as_deref()) {
            (Some(view), timings) => view.scene(&self.frame, timings),
            (None, Some(timings)) => self.frame.debug_scene(timings),
            (None, None) => self.frame.scene(),
        }
    }
}

/// Why a run has ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError<E> {
    /// The source has failed.
    #[error(transparent)]
    Source(E),
    /// The display has failed.
    #[error("{0}")]
    Display(DisplayError),
    /// The system has no thread to give.
    #[error("the game's thread can't be started: {0}")]
    NoThread(std::io::Error),
    /// The display or the game's thread has panicked.
    #[error("{0} has panicked")]
    Panicked(&'static str),
}

impl Source for Session {
    type Error = sixfold_sim::Error;

    fn frame(&self) -> &Frame {
        self.game().frame()
    }

    fn step(&mut self, input: &FrameInput) -> Result<Option<FrameOutput>, Self::Error> {
        if self.is_quitting() {
            return Ok(None);
        }
        for hotkey in &input.hotkeys {
            match *hotkey {
                Hotkey::Save(slot) => self.save(slot),
                Hotkey::Load(slot) => self.load(slot),
                Hotkey::NewGame => self.enter(Entry::NewGame)?,
                Hotkey::Debug | Hotkey::Replay(_) => {}
            }
        }
        let frame = self.play(input.sample.clone())?;
        Ok(Some(FrameOutput {
            haptics: self.haptics(),
            placed: self.placed(),
            ..FrameOutput::new(frame)
        }))
    }
}
