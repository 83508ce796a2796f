use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sixfold_core::Tick;

/// Where the steps run. Both ways give the same snapshots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Threading {
    /// Each actor has a named thread, and those of one stage run at once.
    #[default]
    Threaded,
    /// All run in turn on the caller's thread.
    Inline,
}

/// Called with the subsystem's name just before each step, on that actor's thread. Tests use it to
/// inject delays, hangs and panics.
pub type Hook = Arc<dyn Fn(&'static str, Tick) + Send + Sync>;

/// How a [`Runner`](crate::Runner) runs.
#[derive(Clone)]
#[non_exhaustive]
pub struct RunOptions {
    /// Where the steps run.
    pub threading: Threading,
    /// How long a thread may take to answer before it counts as hung. `None` waits for ever, as a
    /// debugger needs.
    pub watchdog: Option<Duration>,
    /// What to call before each step.
    pub hook: Option<Hook>,
}

impl RunOptions {
    /// The defaults, but for the threading.
    pub fn new(threading: Threading) -> Self {
        Self { threading, watchdog: Some(Duration::from_secs(2)), hook: None }
    }
}

/// Threaded, with a watchdog of two seconds.
impl Default for RunOptions {
    fn default() -> Self {
        Self::new(Threading::default())
    }
}
