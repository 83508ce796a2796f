//! Runs one Sixfold subsystem alone, or the level editor, in a window or over a pipe.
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
mod driver;
mod editing;
mod events;
mod examples;
mod map;
mod panels;
mod pipe;
mod scenes;
mod storage;
mod subject;
#[cfg(test)]
mod tests;
mod window;

use std::any::Any;
use std::ffi::OsString;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use sixfold_console::{CommandError, Files, say};
use sixfold_document::unknown;
use sixfold_game::{Registry, Services};

use bench::Bench;
use cli::Cli;
use storage::Storage;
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
    sixfold_console::run(arguments, |cli| dispatch(&cli, registry))
}

fn dispatch(cli: &Cli, registry: Registry) -> Result<(), CommandError> {
    let config = cli.settings()?.resolve(&registry)?;
    let wanted = cli.name.to_lowercase().replace('-', "_");
    // A program's own subsystem may have that name.
    if wanted == "edit" && (cli.edited.is_some() || registry.subsystems().all(|it| it != "edit")) {
        return editing::run(cli, registry, config);
    } else if let Some(extra) = &cli.edited {
        let extra = extra.display();
        return Err(CommandError::BadUsage(format!(
            "only `edit` takes a file; did you mean --level {extra}?"
        )));
    }
    let registry = &Arc::new(registry);
    if wanted == "list" {
        for name in registry.subsystems() {
            let choices: Vec<_> =
                registry.implementations(name).iter().map(|it| it.as_str()).collect();
            say(format_args!("{name:<14} {}", choices.join(", ")));
        }
        return Ok(());
    }
    let name = registry.subsystems().find(|name| *name == wanted);
    let name = name.ok_or_else(|| {
        CommandError::BadUsage(unknown("subsystem", &cli.name, registry.subsystems()))
    })?;
    if cli.example {
        say(examples::of(name).trim_end());
        return Ok(());
    }

    let subject = Subject::start(name, cli, registry)?;
    let mut services = Services::default();
    services.saves.clone_from(&cli.saves);
    let mut files = Files::default();
    if cli.pipe {
        files.prints();
    }
    (files.reads("the level", subject.level.files()))
        .reads("the recording", &cli.from)
        .reads("the settings", &cli.config)
        .reads("a save", services.slot_files())
        .draws("the screenshot", &cli.screenshot)
        .check()?;
    let storage = (&*subject.actor as &dyn Any).downcast_ref::<Storage>();
    let unwritten = storage.map(|it| Rc::clone(&it.unwritten)).unwrap_or_default();
    match &cli.screenshot {
        _ if cli.pipe => pipe::serve(subject, cli),
        Some(path) => canvas::photograph(Bench::new(subject, cli, false)?, cli.frames, path),
        None => window::open(driver::Driver::new(Bench::new(subject, cli, true)?), cli.frames),
    }?;
    let Some((slot, cause)) = unwritten.take().pop_first() else { return Ok(()) };
    Err(CommandError::Failed(format!("slot {slot} was not written: {cause}")))
}
