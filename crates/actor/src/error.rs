use std::any::Any;
use std::time::Duration;

/// An actor could not do its part. The runner is back at its last commit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {actor} actor {cause}")]
#[non_exhaustive]
pub struct ActorError {
    /// The subsystem's name.
    pub actor: &'static str,
    /// What happened.
    pub cause: Cause,
}

impl ActorError {
    /// Of that actor, for that cause.
    pub fn new(actor: &'static str, cause: Cause) -> Self {
        Self { actor, cause }
    }
}

/// How an actor failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// It panicked, with this message.
    #[error("panicked: {0}")]
    Panicked(String),
    /// Its thread didn't answer in this time, and was left behind.
    #[error("has not answered for {0:.1?}")]
    Hung(Duration),
    /// Its thread could not be started, or is gone.
    #[error("has no thread: {0}")]
    NoThread(String),
}

impl Cause {
    pub(crate) fn ended() -> Self {
        Self::NoThread("it has ended".to_owned())
    }

    pub(crate) fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        Self::Panicked(text.unwrap_or("no message").to_owned())
    }
}
