//! Ctrl-C, and a terminal that is closed.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// A terminal that closes may send several signals at once, and they are one request.
const ECHO: Duration = Duration::from_secs(1);

static INTERRUPTED: OnceLock<Instant> = OnceLock::new();

/// From now on, Ctrl-C asks the game to end in good order. A later one doesn't ask.
pub(super) fn catch() {
    let caught = ctrlc::set_handler(|| {
        if INTERRUPTED.get_or_init(Instant::now).elapsed() > ECHO {
            std::process::exit(130);
        }
    });
    if let Err(error) = caught {
        tracing::debug!("Ctrl-C is left to its present handler: {error}");
    }
    #[cfg(windows)]
    outlast_the_console();
}

pub(super) fn has_come() -> bool {
    INTERRUPTED.get().is_some()
}

/// When its console closes, Windows ends a process as soon as a handler returns, and `ctrlc`'s does
/// so at once. This one is called before it and never returns, which leaves the game the five seconds
/// that Windows allows, to save and end by itself.
#[cfg(windows)]
#[expect(unsafe_code, reason = "Windows has no safe way to delay a console's closing")]
fn outlast_the_console() {
    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };

    extern "system" fn handle(event: u32) -> windows_sys::core::BOOL {
        if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            return false.into();
        }
        INTERRUPTED.get_or_init(Instant::now);
        loop {
            std::thread::park();
        }
    }
    // SAFETY: the handler has the type that Windows calls, and touches only a static that is `Sync`.
    if unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) } == 0 {
        tracing::warn!("closing the console will not save: {}", std::io::Error::last_os_error());
    }
}
