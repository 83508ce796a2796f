//! What Sixfold's programs share on a terminal: the log, progress, errors and exit statuses.
//!
//! ```
//! use sixfold_console::CommandError;
//! use sixfold_level::Level;
//!
//! #[derive(clap::Parser)]
//! struct Count { level: std::path::PathBuf }
//!
//! let status = sixfold_console::run(["count", "no-such-level.json"], |Count { level }| {
//!     sixfold_console::say(Level::read(&level)?.zones().len());
//!     Ok::<(), CommandError>(())
//! });
//! assert_eq!(status, 2.into());
//! ```

mod error;
mod files;
mod output;
mod progress;

use std::ffi::OsString;
use std::process::ExitCode;

pub use error::CommandError;
pub use files::Files;
pub use output::{USUAL_LOG, complain, escaped, say, stream};
pub use progress::Progress;

/// Parses a command line whose first word is the program's name, starts the log, carries the
/// command out, and reports how that ended. A result that could not be printed is a failure.
pub fn run<Command: clap::Parser>(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    carry_out: impl FnOnce(Command) -> Result<(), CommandError>,
) -> ExitCode {
    let status = match Command::try_parse_from(arguments.into_iter().map(Into::<OsString>::into)) {
        Ok(command) => {
            output::start_log();
            carry_out(command).map_or_else(|error| error.report(), |()| 0)
        }
        Err(usage) => {
            output::note(usage.print().err().filter(|_| !usage.use_stderr()));
            usage.exit_code() as u8
        }
    };
    status.max(output::take_loss().map_or(0, |error| error.report())).into()
}

/// The released name of [`CommandError`].
#[deprecated = "use `CommandError`"]
pub use CommandError as Stop;
