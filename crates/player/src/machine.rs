use serde::{Deserialize, Serialize};
use sixfold_core::{Machine, Span};

/// The states of the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// On a platform.
    #[default]
    Normal,
    /// On a rail.
    Riding,
    /// In the air, off a rail.
    Airborne,
    /// Arrested, or out of health.
    Caught,
    /// At the goal. The player can still walk about, and nothing can catch them.
    Finished,
}

/// The definition of the player's state machine.
pub(crate) struct PlayerMachine;

#[derive(Clone, Copy)]
pub(crate) enum Signal {
    Catch,
    Release,
    Finish,
    /// A rail has put the player in this mode.
    Travel(Mode),
}

impl Machine for PlayerMachine {
    type State = Mode;
    type Data = ();
    type Input = Signal;

    fn next(&self, mode: Mode, _: Span, (): &mut (), signal: Signal) -> Option<Mode> {
        match (mode, signal) {
            (Mode::Caught, Signal::Release) => Some(Mode::Normal),
            (Mode::Caught | Mode::Finished, _) | (_, Signal::Release) => None,
            (_, Signal::Catch) => Some(Mode::Caught),
            (_, Signal::Finish) => Some(Mode::Finished),
            (_, Signal::Travel(next)) => Some(next)
                .filter(|next| *next != mode && !matches!(next, Mode::Caught | Mode::Finished)),
        }
    }
}
