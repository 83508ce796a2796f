//! What a spectator can do, and which intent or button does it.

use sixfold_core::{Intent, Span};

/// How far [`ReplayControl::SkipBack`] and [`ReplayControl::SkipOn`] go. Their buttons say so.
pub(super) const SKIP: Span = Span::from_millis(5000);

/// Something that a [`Spectator`](crate::Spectator) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayControl {
    /// Pauses or plays on. At the end, it plays from the start.
    PlayOrPause,
    /// Goes to the next speed, up to 16 times.
    Faster,
    /// Goes to the speed before, down to a tenth.
    Slower,
    /// Pauses a frame earlier.
    StepBack,
    /// Pauses a frame later.
    StepOn,
    /// Goes five seconds back.
    SkipBack,
    /// Goes five seconds on.
    SkipOn,
    /// Goes to the first frame.
    Start,
    /// Goes to the last frame.
    End,
    /// Goes to the frame of that number, or to the nearest that there is.
    ToFrame(u64),
    /// Goes to that long after the recording's start.
    ToTime(Span),
    /// Frees the camera, or brings it back to the player.
    Camera,
    /// Turns the camera to the right, for a spectator who is seated and has no stick.
    Turn,
    /// Shows or hides the debug layer.
    Debug,
    /// Shows the buttons and pauses, or hides them and plays on.
    Buttons,
    /// Hides the buttons.
    Hide,
    /// Ends the replay, to play on from the frame that is shown.
    TakeOver,
    /// Ends the replay.
    Quit,
}

use ReplayControl::*;

/// The buttons in rows of five, each with its key.
pub(super) const BUTTONS: [(ReplayControl, &str, &str); 15] = [
    (Start, "Start", "Home"),
    (SkipBack, "Back 5 s", "Q"),
    (PlayOrPause, "Play", "Space"),
    (SkipOn, "On 5 s", "F"),
    (End, "End", "End"),
    (Slower, "Slower", "X"),
    (StepBack, "Frame back", "comma"),
    (Camera, "Free camera", "V"),
    (StepOn, "Frame on", "period"),
    (Faster, "Faster", "Z"),
    (Debug, "Debug", "F3"),
    (Turn, "Turn", ""),
    (Hide, "Hide", ""),
    (TakeOver, "Take over", "T"),
    (Quit, "Quit", ""),
];

impl ReplayControl {
    /// What a press does wherever the gaze is.
    pub(super) fn of(intent: Intent) -> Option<Self> {
        match intent {
            Intent::Jump => Some(PlayOrPause),
            Intent::Rewind => Some(SkipBack),
            Intent::Cast => Some(SkipOn),
            Intent::Faster => Some(Faster),
            Intent::Slower => Some(Slower),
            Intent::Pause => Some(Buttons),
            _ => None,
        }
    }
}
