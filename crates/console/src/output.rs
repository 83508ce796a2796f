//! Results and the log. Both quote files, so neither passes a control code on to the terminal.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write, stderr, stdout};

use tracing_subscriber::EnvFilter;
use tracing_subscriber::field::MakeExt;
use tracing_subscriber::fmt::format::debug_fn;

use crate::CommandError;

/// What is logged unless `RUST_LOG` says otherwise, in that variable's form.
pub const USUAL_LOG: &str = "warn,sixfold=info,wgpu_hal=error,winit=error,egui=error,symphonia=off";

thread_local! {
    /// Why a part of the result of this thread's command has not been printed.
    static LOSS: RefCell<Option<io::Error>> = const { RefCell::new(None) };
}

/// Prints a line of a command's result, and returns whether it could. Unlike `println!`, it never
/// panics: the command goes on, and [`run`](crate::run) fails at its end.
pub fn say(line: impl Display) -> bool {
    print(line).map_err(|error| note(Some(error))).is_ok()
}

/// As [`say`], for one of a stream of lines. Its reader may leave at any time, as `head` does, and
/// that is no failure.
pub fn stream(line: impl Display) -> bool {
    let is_loss = |error: &io::Error| error.kind() != ErrorKind::BrokenPipe;
    print(line).map_err(|error| note(Some(error).filter(is_loss))).is_ok()
}

fn print(line: impl Display) -> io::Result<()> {
    writeln!(stdout(), "{}", escaped(line))
}

pub(crate) fn note(error: Option<io::Error>) {
    LOSS.with_borrow_mut(|loss| *loss = loss.take().or(error));
}

pub(crate) fn take_loss() -> Option<CommandError> {
    LOSS.take().map(|error| match error.kind() {
        // The reader closed the pipe on purpose, so it needs no message.
        ErrorKind::BrokenPipe => CommandError::Said(1),
        _ => CommandError::Failed(format!("standard output can't be written: {error}")),
    })
}

/// Prints a line on standard error, or loses it if that is closed or full.
pub fn complain(line: impl Display) {
    drop(writeln!(stderr(), "{}", escaped(line)));
}

/// Writes control codes other than a line's end as JSON does, so that JSON keeps its meaning.
pub fn escaped(text: impl Display) -> String {
    let (text, is_code) = (text.to_string(), |c: char| c.is_control() && c != '\n');
    if !text.contains(is_code) {
        return text;
    }
    let spelt = |c| if is_code(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    text.chars().map(spelt).collect()
}

/// Logs to standard error, as `RUST_LOG` says. An embedding program's own log is left in place.
pub(crate) fn start_log() {
    let asked = EnvFilter::try_from_default_env().ok();
    let fields = debug_fn(|to, field, value| match field.name() {
        "message" => to.write_str(&escaped(format_args!("{value:?}"))),
        name if name.starts_with("log.") => Ok(()),
        name => to.write_str(&escaped(format_args!("{name}={value:?}"))),
    });
    let log = tracing_subscriber::fmt()
        .with_writer(stderr)
        // It would tell of a failed write with `eprintln!`, which panics.
        .log_internal_errors(false)
        .with_ansi(stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
        .with_target(asked.is_some())
        .fmt_fields(fields.delimited(" "))
        .without_time();
    drop(log.with_env_filter(asked.unwrap_or_else(|| EnvFilter::new(USUAL_LOG))).try_init());
}

#[cfg(test)]
mod tests {
    #[test]
    fn control_codes_are_spelt_out_and_lines_are_kept() {
        assert_eq!(super::escaped("é\u{1b}[2J\r\u{9b}\nb"), "é\\u001b[2J\\u000d\\u009b\nb");
    }
}
