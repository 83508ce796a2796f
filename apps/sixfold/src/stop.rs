use std::process::ExitCode;

use sixfold_actor::Failure;
use sixfold_document::{Fault, Faults};

use crate::console;

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Stop {
    #[error("{0:#}")]
    BadFile(#[from] Faults),
    #[error("{0}")]
    BadUsage(String),
    /// A scenario or a replay went otherwise than it should, or the game could not go on.
    #[error("{0}")]
    Failed(String),
    /// The command has said what was wrong, and this is its exit status.
    #[error("exit status {0}")]
    Said(u8),
}

impl Stop {
    pub(crate) fn status(&self) -> u8 {
        match self {
            Self::Failed(_) => 1,
            Self::BadFile(_) | Self::BadUsage(_) => 2,
            Self::Said(status) => *status,
        }
    }

    pub(crate) fn report(&self) -> ExitCode {
        match self {
            Self::Said(_) => {}
            Self::BadFile(faults) => {
                faults.iter().for_each(|fault| console::complain(format_args!("error: {fault:#}")));
            }
            _ => console::complain(format_args!("error: {self}")),
        }
        ExitCode::from(self.status())
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::BadFile(fault.into())
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure.to_string())
    }
}

impl From<sixfold_game::Error> for Stop {
    fn from(error: sixfold_game::Error) -> Self {
        match error {
            sixfold_game::Error::Refused(faults) => Self::BadFile(faults),
            other => Self::Failed(other.to_string()),
        }
    }
}
