use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use sixfold_core::{Shared, Tick};

use crate::Subsystem;

/// Something that passed the tap of a [`Runner`](crate::Runner).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tapped {
    /// The tick it passed in.
    pub tick: Tick,
    /// The subsystem that it concerns.
    pub actor: &'static str,
    /// What it was.
    pub traffic: Traffic,
    /// The message.
    pub payload: Payload,
}

/// The kinds of traffic on the tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Traffic {
    /// The actor was sent an `Input`.
    Heard {
        /// Whose output, or feed, it was made from.
        from: &'static str,
    },
    /// The actor's stage came. The payload is a [`Turn`].
    Turn,
    /// The actor gave an `Output`.
    Said,
}

/// All that went into one step. The step is skipped if the actor rests.
#[derive(Debug, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Turn<S: Subsystem> {
    /// The state before it.
    pub state: Shared<S::State>,
    /// The facts.
    pub facts: S::Facts,
    /// The inputs.
    pub inputs: Vec<S::Input>,
}

/// A message of any subsystem. It can be written as JSON, or had back as its own type.
#[derive(Clone)]
pub struct Payload(Arc<dyn Carried>);

trait Carried: Any + Send + Sync {
    fn json(&self) -> serde_json::Result<Box<RawValue>>;
}

impl<T: Serialize + Send + Sync + 'static> Carried for T {
    fn json(&self) -> serde_json::Result<Box<RawValue>> {
        serde_json::value::to_raw_value(self)
    }
}

impl Payload {
    /// The message, if it is a `T`.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (*self.0).json().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

/// One line of JSON.
impl fmt::Display for Payload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self.0).json() {
            Ok(json) => f.write_str(json.get()),
            Err(error) => write!(f, "({error})"),
        }
    }
}

impl fmt::Debug for Payload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Collects traffic while it is open, and costs nothing while it is not.
#[derive(Default)]
pub(crate) struct Tap {
    pub(crate) open: bool,
    pub(crate) log: Vec<Tapped>,
}

impl Tap {
    pub(crate) fn note<T: Serialize + Send + Sync + 'static>(
        &mut self,
        tick: Tick,
        actor: &'static str,
        traffic: Traffic,
        message: impl FnOnce() -> T,
    ) {
        if self.open {
            self.log.push(Tapped { tick, actor, traffic, payload: Payload(Arc::new(message())) });
        }
    }
}
