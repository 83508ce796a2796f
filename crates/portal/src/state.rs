use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, Execution, GameTime, Location, Span, Vec2};

/// How long the view takes to come back after a blink.
const BLINK_FADE: Span = Span::from_millis(250);

/// The portal's saved state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// The state machine. It has an opening in every phase but `closed`.
    pub machine: Execution<Phase, Option<Opening>>,
    /// Whether a press is waiting for the head to choose a slice, or for the last portal to close.
    pub(crate) wanted: bool,
    pub(crate) blinked: Option<GameTime>,
}

impl State {
    /// The phase.
    pub fn phase(&self) -> Phase {
        self.machine.state
    }

    /// The opening, unless the portal is closed.
    pub fn opening(&self) -> Option<&Opening> {
        self.machine.data.as_ref()
    }

    /// How dark a blink leaves the view at a time, from 0 to 1.
    pub fn blink_fade(&self, now: GameTime) -> f32 {
        self.blinked.map_or(0.0, |at| 1.0 - (now - at).fraction_of(BLINK_FADE))
    }
}

/// The states of a portal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// There is none.
    #[default]
    Closed,
    /// It is growing, and can be crossed already.
    Opening,
    /// It is fully open.
    Opened,
    /// It is shrinking.
    Closing,
}

/// A portal that isn't closed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opening {
    /// Where it leads. This is fixed until it has closed.
    pub passage: Passage,
    /// How far it is open, from 0 to 1.
    pub level: f32,
    /// Whether the player has gone through, and now has it behind them.
    pub crossed: bool,
    /// Where the head was in the last tick.
    pub(crate) head: Vec2,
}

impl Opening {
    /// One that nobody has crossed, with the head in front of it.
    pub fn new(passage: Passage, level: f32, head: Vec2) -> Self {
        Self { passage, level, crossed: false, head }
    }
}

/// The two ends of a portal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    /// The platform that it was opened on.
    pub from: Location,
    /// The way through it.
    pub direction: Direction,
    /// The platform that it leads to.
    pub to: Location,
}
