use std::io;

use sixfold_actor::ActorError;
use sixfold_document::{Fault, Faults};

/// Why the game could not do something.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a setting is refused. The game is as it was, and can go on.
    #[error("{0}")]
    Refused(#[from] Faults),
    /// An actor that the game can't do without has failed. The last frame still stands.
    #[error(transparent)]
    Failed(#[from] ActorError),
    /// A service's thread can't be started.
    #[error("a service can't be started: {0}")]
    NoService(#[from] io::Error),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Refused(fault.into())
    }
}
