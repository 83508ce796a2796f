//! What Sixfold's programs share on a terminal: the log, progress, errors and exit statuses.
//!
//! ```
//! use sixfold_console::Stop;
//! use sixfold_game::Level;
//!
//! #[derive(clap::Parser)]
//! struct Count { level: std::path::PathBuf }
//!
//! let status = sixfold_console::run(["count", "no-such-level.json"], |Count { level }| {
//!     sixfold_console::say(Level::read(&level)?.zones().len());
//!     Ok::<(), Stop>(())
//! });
//! assert_eq!(status, 2.into());
//! ```

mod output;
mod progress;
mod stop;

use std::ffi::OsString;
use std::process::ExitCode;

pub use output::{complain, escaped, say};
pub use progress::Progress;
pub use stop::Stop;

/// Parses a command line whose first word is the program's name, starts the log, carries the
/// command out, and reports how that ended.
pub fn run<Command: clap::Parser>(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    carry_out: impl FnOnce(Command) -> Result<(), Stop>,
) -> ExitCode {
    match Command::try_parse_from(arguments.into_iter().map(Into::<OsString>::into)) {
        Ok(command) => {
            output::start_log();
            carry_out(command).map_or_else(|stop| stop.report().into(), |()| ExitCode::SUCCESS)
        }
        Err(usage) => {
            // Nothing can be done about a closed terminal.
            drop(usage.print());
            ExitCode::from(usage.exit_code() as u8)
        }
    }
}
