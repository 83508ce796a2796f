//! The terminal: results, the log, progress and Ctrl-C.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tracing_subscriber::EnvFilter;

const USUAL_LOG: &str = "warn,sixfold=info,wgpu_hal=error,winit=error,symphonia=error";
/// A command that is done sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Prints a line of a command's result. Unlike `println!`, it doesn't panic on a closed pipe.
pub(crate) fn say(line: impl Display) {
    drop(writeln!(stdout(), "{line}"));
}

pub(crate) fn complain(line: impl Display) {
    drop(writeln!(stderr(), "{line}"));
}

/// Logs to standard error, as `RUST_LOG` says. An embedding program's own log is left in place.
pub(crate) fn start_log() {
    let asked = EnvFilter::try_from_default_env().ok();
    let log = tracing_subscriber::fmt()
        .with_writer(stderr)
        .with_ansi(stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
        .with_target(asked.is_some())
        .without_time();
    drop(log.with_env_filter(asked.unwrap_or_else(|| EnvFilter::new(USUAL_LOG))).try_init());
}

/// From now on, Ctrl-C asks the game to end in good order. A second one doesn't ask.
pub(crate) fn catch_interrupts() {
    let caught = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    if let Err(error) = caught {
        tracing::debug!("Ctrl-C is left to its present handler: {error}");
    }
}

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A bar on the terminal, for a command that takes a while.
pub(crate) struct Progress {
    label: String,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    const STEPS: u64 = 1000;

    pub(crate) fn new(label: impl Display) -> Self {
        Self { label: label.to_string(), started: Instant::now(), bar: None }
    }

    /// `done` is from 0 to 1.
    pub(crate) fn show(&mut self, done: f32) {
        if self.started.elapsed() > PATIENCE {
            let bar = self.bar.get_or_insert_with(|| {
                let style =
                    ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}");
                ProgressBar::new(Self::STEPS)
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                    .with_message(self.label.clone())
                    .with_finish(ProgressFinish::AndClear)
            });
            bar.set_position((done * Self::STEPS as f32) as u64);
        }
    }
}
