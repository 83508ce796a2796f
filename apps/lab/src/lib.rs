//! Runs one Sixfold subsystem alone, in a window or over a pipe.
//!
//! This is the whole `sixfold-lab` program as a function. Any subsystem in the registry can be run,
//! yours too: it gets the pipe, recordings and the panels, with no code of its own here.
//!
//! ```
//! let status = sixfold_lab::run_with(sixfold_game::Registry::standard(), ["my-lab", "list"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

#![expect(clippy::disallowed_methods, reason = "the lab only shows a simulation, in real time")]

mod bench;
mod canvas;
mod cli;
mod examples;
mod map;
mod panels;
mod pipe;
mod scenes;
mod storage;
mod subject;
mod window;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use sixfold_document::{Fault, Faults, unknown};
use sixfold_game::Registry;

use bench::Bench;
use cli::Cli;
use subject::Subject;

/// Runs the command that this process was started with, and returns its exit status.
pub fn run(registry: Registry) -> ExitCode {
    run_with(registry, std::env::args_os())
}

/// Runs a command line, whose first word is the program's name.
pub fn run_with(
    registry: Registry,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    let cli = match Cli::try_parse_from(arguments.into_iter().map(Into::<OsString>::into)) {
        Ok(cli) => cli,
        Err(usage) => {
            drop(usage.print());
            return ExitCode::from(usage.exit_code() as u8);
        }
    };
    let filter = tracing_subscriber::EnvFilter::try_from_default_env()
        .unwrap_or_else(|_| "error,sixfold=warn".into());
    drop(tracing_subscriber::fmt().with_writer(std::io::stderr).with_env_filter(filter).try_init());

    let (status, cause) = match dispatch(&cli, &Arc::new(registry)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Stop::Bad(faults)) => (2, format!("{faults:#}")),
        Err(Stop::Failed(cause)) => (1, cause),
    };
    drop(writeln!(std::io::stderr(), "error: {cause}"));
    ExitCode::from(status)
}

fn dispatch(cli: &Cli, registry: &Arc<Registry>) -> Result<(), Stop> {
    cli.settings()?.resolve(registry)?;
    let wanted = cli.name.to_lowercase().replace('-', "_");
    if wanted == "list" {
        for name in registry.subsystems() {
            let choices: Vec<_> =
                registry.implementations(name).iter().map(|it| it.as_str()).collect();
            pipe::say(format_args!("{name:<14} {}", choices.join(", ")));
        }
        return Ok(());
    }
    let name = registry.subsystems().find(|name| *name == wanted);
    let name = name.ok_or_else(|| {
        Fault::in_file("sixfold-lab", unknown("subsystem", &cli.name, registry.subsystems()))
    })?;
    if cli.example {
        pipe::say(examples::of(name).trim_end());
        return Ok(());
    }

    let subject = Subject::start(name, cli, registry)?;
    match &cli.screenshot {
        _ if cli.pipe => pipe::serve(subject, cli),
        Some(path) => canvas::photograph(Bench::new(subject, cli, false)?, path),
        None => window::open(Bench::new(subject, cli, true)?),
    }
}

/// Why the lab has stopped.
#[derive(Debug)]
enum Stop {
    /// Bad usage, or a bad file or line.
    Bad(Faults),
    Failed(String),
}

impl Stop {
    fn failed(cause: impl std::fmt::Display) -> Self {
        Self::Failed(cause.to_string())
    }
}

impl From<Faults> for Stop {
    fn from(faults: Faults) -> Self {
        Self::Bad(faults)
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Bad(fault.into())
    }
}

impl From<sixfold_game::Error> for Stop {
    fn from(error: sixfold_game::Error) -> Self {
        match error {
            sixfold_game::Error::Refused(faults) => Self::Bad(faults),
            other => Self::failed(other),
        }
    }
}
