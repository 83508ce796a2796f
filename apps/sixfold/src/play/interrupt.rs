//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C asks the game to end in good order. A second one doesn't ask.
pub(super) fn catch() {
    let caught = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    if let Err(error) = caught {
        tracing::debug!("Ctrl-C is left to its present handler: {error}");
    }
}

pub(super) fn has_come() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
