#![expect(clippy::disallowed_methods, reason = "it shows how long a person has waited")]

use std::fmt::Display;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A command that is done sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);
const STEPS: u64 = 1000;

/// A bar for a command that takes a while. It shows only if standard error is a terminal, and goes
/// away when it is dropped.
pub struct Progress {
    label: String,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// For work that begins now.
    pub fn new(label: impl Display) -> Self {
        let label = label.to_string().replace(char::is_control, " ");
        Self { label, started: Instant::now(), bar: None }
    }

    /// Shows how much is done, from 0 to 1.
    pub fn show(&mut self, done: f32) {
        if self.started.elapsed() > PATIENCE {
            let bar = self.bar.get_or_insert_with(|| {
                let style =
                    ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}");
                ProgressBar::new(STEPS)
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                    .with_message(self.label.clone())
                    .with_finish(ProgressFinish::AndClear)
            });
            bar.set_position((done * STEPS as f32) as u64);
        }
    }
}
