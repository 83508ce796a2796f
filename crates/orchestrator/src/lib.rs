//! Sixfold's frame loop, for any display.
//!
//! [`run`] joins a [`Source`] of frames, such as a session, to a [`Display`]. The desktop program is
//! one caller, and `docs/embedding.md` walks through another.
//!
//! ```
//! use sixfold_orchestrator::{Display, DisplayError, FrameInput, FrameOutput};
//! use sixfold_session::{Game, Services, Session};
//!
//! /// Shows nothing, and closes after ten frames.
//! struct Blind(u64);
//!
//! impl Display for Blind {
//!     fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError> {
//!         Ok((self.0 < 10).then(FrameInput::default))
//!     }
//!
//!     fn show(&mut self, output: &FrameOutput) -> Result<(), DisplayError> {
//!         Ok(self.0 = output.frame.number)
//!     }
//! }
//!
//! let (registry, level) = (sixfold_sim::Registry::standard(), sixfold_level::Level::built_in());
//! let mut session = Session::start(Game::new(registry, level, Default::default())?, Services::default())?;
//! sixfold_orchestrator::run(&mut session, &mut Blind(0))?;
//! assert_eq!(session.game().frame().number, 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![expect(clippy::disallowed_methods, reason = "the orchestrator is what gives the game its time")]

mod contract;
mod pacer;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use contract::{Display, DisplayError, FrameInput, FrameOutput, Hotkey, RunError, Source};
use pacer::Pacer;
pub use sixfold_session::ReplayControl;

/// Shows a source's frames until either ends. Close a session afterward, however this has ended, and
/// before dropping the display: closing autosaves, and a lost runtime can take long to shut down.
///
/// # Errors
/// If either fails or panics.
pub fn run<S: Source>(source: &mut S, display: &mut dyn Display) -> Result<(), RunError<S::Error>> {
    std::thread::scope(|scope| {
        let mut pacer = Pacer::start(source, scope)?;
        let frames = || {
            while let Some(input) = display.wait().map_err(RunError::Display)? {
                let Some(output) = pacer.step(input)? else { break };
                display.show(&output).map_err(RunError::Display)?;
            }
            Ok(())
        };
        // A driver or a window system that panics must not cost the save.
        let outcome = catch_unwind(AssertUnwindSafe(frames));
        outcome.unwrap_or(Err(RunError::Panicked("the display"))).and(pacer.finish())
    })
}
