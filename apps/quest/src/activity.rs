use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use sixfold_game::Config;
use sixfold_orchestrator::{Display, DisplayError, Source};

use crate::shared::Shared;
use crate::{Event, folder};

/// As much as a desktop program's main thread has. Drivers compile shaders on their caller's stack.
const STACK_BYTES: usize = 8 << 20;

/// The game, on a thread of its own. So Android is answered at once, even while a level loads or shaders compile.
/// Dropping it ends the game.
pub struct Activity {
    shared: Shared,
    /// Nothing is sent: it closes when the game's thread has let go of everything.
    running: Receiver<()>,
}

impl Activity {
    /// Starts the game, paused, with its files in a folder. On its thread, `open` is asked for the display, and `wake` is
    /// called once it [has ended](Self::has_ended).
    ///
    /// # Errors
    /// If the system has no thread to give.
    pub fn create<D: Display>(
        folder: PathBuf,
        open: impl FnOnce(&Config) -> Result<D, DisplayError> + Send + 'static,
        wake: impl FnOnce() + Send + 'static,
    ) -> std::io::Result<Self> {
        let (shared, (runs, running)) = (Shared::default(), mpsc::channel());
        let activity = Self { shared: shared.clone(), running };
        let game = move || {
            let played = std::panic::AssertUnwindSafe(|| play(&folder, &shared, open));
            if let Ok(Err(cause)) = std::panic::catch_unwind(played) {
                tracing::error!("the game has ended: {cause}");
            }
            shared.handle(Event::End);
            drop(runs);
            wake();
        };
        std::thread::Builder::new().name("game".to_owned()).stack_size(STACK_BYTES).spawn(game)?;
        Ok(activity)
    }

    /// Returns once all is on the disk that must be. It waits for the frame in progress, but never for the display.
    pub fn handle(&self, event: Event) {
        self.shared.handle(event);
    }

    /// Whether it is over, because it was told so, the player has quit, or the game can't go on.
    pub fn has_ended(&self) -> bool {
        self.shared.has_ended()
    }

    /// Ends the game, and returns whether its display has closed in that time. The game is saved either way.
    pub fn finish(self, patience: Duration) -> bool {
        self.handle(Event::End);
        self.running.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected)
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        self.handle(Event::End);
    }
}

fn play<D: Display>(
    folder: &Path,
    shared: &Shared,
    open: impl FnOnce(&Config) -> Result<D, DisplayError>,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    let (session, troubles) = folder::start(folder)?;
    let Some(mut frames) = shared.begin(session, troubles) else { return Ok(()) };
    let mut display = open(&frames.frame().config)?;
    let outcome = sixfold_orchestrator::run(&mut frames, &mut display);
    // A lost runtime can take long to shut down, so the game is saved before the display is dropped.
    shared.handle(Event::End);
    Ok(outcome?)
}
