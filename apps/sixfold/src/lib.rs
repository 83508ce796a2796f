//! A room-scale VR stealth game in which any frame can be saved, rewound and replayed.
//!
//! This is the whole `sixfold` program as a function, so that yours can be the same game with
//! subsystems of your own:
//!
//! ```
//! let mut registry = sixfold_game::Registry::standard();
//! registry.implement("instant", |(): &()| sixfold_portal::Blink);
//!
//! let arguments = "mine --display none --frames 10 --set subsystems.portal=instant \
//!                  --set subsystems.persistence=memory";
//! let status = sixfold::run_with(registry, arguments.split_whitespace());
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

#![expect(clippy::disallowed_methods, reason = "the program waits in real time")]

mod cli;
mod command;
mod heists;
mod play;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

use sixfold_console::{self as console, CommandError};
use sixfold_game::Registry;

use cli::{Cli, Command};

/// Runs the command that this process was started with, and returns its exit status.
pub fn run(registry: Registry) -> ExitCode {
    run_with(registry, std::env::args_os())
}

/// Runs a command line, whose first word is the program's name.
pub fn run_with(
    registry: Registry,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    console::run(cli::with_command(arguments), |cli| dispatch(cli, &Arc::new(registry)))
}

fn dispatch(Cli { settings, command }: Cli, registry: &Arc<Registry>) -> Result<(), CommandError> {
    // A bad setting is refused by every command, even one that it would make no difference to.
    // `play` must read its level first, to tell settings from variables.
    if !matches!(command, Command::Play(_)) {
        settings.given()?.resolve(registry)?;
    }
    match command {
        Command::Play(options) => play::play(&options, settings, registry),
        Command::Replay(options) => play::replay(&options, &settings, registry),
        Command::Test(options) => command::test(&options, &settings, registry),
        Command::Check(options) => command::check(&options, registry),
        Command::Solve(options) => command::solve(&options, &settings, registry),
        Command::Map(options) => command::map(&options, &settings, registry),
        Command::Saves(folder) => command::saves(&folder),
        Command::Doctor => {
            command::doctor();
            Ok(())
        }
        Command::Generate { seed, difficulty } => heists::print(seed, difficulty),
        Command::Stress { seed, percent } => {
            console::say(sixfold_game::Level::stress(seed, f32::from(percent) / 100.0).trim_end());
            Ok(())
        }
        Command::Schema { format } => command::schema(format),
    }
}
