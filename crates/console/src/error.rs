use std::fmt::Display;

use sixfold_actor::ActorError;
use sixfold_document::{Fault, Faults};

use crate::complain;

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// A file or a setting is refused. The exit status is 2.
    #[error("{0}")]
    BadFile(#[from] Faults),
    /// The command line asks for what can't be done. The exit status is 2.
    #[error("{0}")]
    BadUsage(String),
    /// A test went otherwise than it should, or the program could not go on. The exit status is 1.
    #[error("{0}")]
    Failed(String),
    /// The command has said what was wrong, and this is its exit status.
    #[error("exit status {0}")]
    Said(u8),
}

impl CommandError {
    /// The program can't go on, for this cause.
    pub fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    /// Says on standard error what was wrong, and returns the exit status.
    pub fn report(&self) -> u8 {
        match self {
            Self::Said(_) => {}
            Self::BadFile(faults) => {
                faults.iter().for_each(|fault| complain(format_args!("error: {fault:#}")));
            }
            _ => complain(format_args!("error: {self}")),
        }
        self.status()
    }

    /// The exit status.
    pub fn status(&self) -> u8 {
        match self {
            Self::Failed(_) => 1,
            Self::BadFile(_) | Self::BadUsage(_) => 2,
            Self::Said(status) => *status,
        }
    }
}

impl From<Fault> for CommandError {
    fn from(fault: Fault) -> Self {
        Self::BadFile(fault.into())
    }
}

impl From<ActorError> for CommandError {
    fn from(failure: ActorError) -> Self {
        Self::failed(failure)
    }
}

impl From<sixfold_sim::Error> for CommandError {
    fn from(error: sixfold_sim::Error) -> Self {
        match error {
            sixfold_sim::Error::Refused(faults) => Self::BadFile(faults),
            other => Self::failed(other),
        }
    }
}
