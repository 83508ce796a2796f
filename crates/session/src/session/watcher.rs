use std::path::Path;
use std::time::Duration;

use crossbeam_channel::{Receiver, bounded};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use sixfold_document::{Faults, MAX_BYTES, read_file};
use sixfold_level::Level;

/// An editor saves in several steps, and is taken to be done after this much quiet.
const QUIET: Duration = Duration::from_millis(80);

/// Reads a level again whenever its file changes, on a thread of its own.
pub(super) struct Watcher {
    /// Dropping this ends the thread.
    _watcher: RecommendedWatcher,
    levels: Receiver<Result<Level, Faults>>,
}

impl Watcher {
    /// `None`, with a warning, if the system can't watch the file.
    pub(super) fn start(path: &Path) -> Option<Self> {
        let warn =
            |error: &_| tracing::warn!("edits to {} won't be noticed: {error}", path.display());
        Self::try_start(path).inspect_err(warn).ok()
    }

    fn try_start(path: &Path) -> notify::Result<Self> {
        let (real, path) = (path.canonicalize()?, path.to_owned());
        let ((ring, bell), (deliver, levels)) = (bounded(1), bounded(1));
        let name = real.file_name().map(ToOwned::to_owned);
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let concerns = |path: &std::path::PathBuf| path.file_name() == name.as_deref();
                if event
                    .is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(concerns))
                {
                    // A bell that is ringing already needs no second ring.
                    _ = ring.try_send(());
                }
            })?;
        // The folder is watched, because many editors replace a file instead of writing to it.
        watcher.watch(real.parent().unwrap_or(&real), RecursiveMode::NonRecursive)?;

        let mut seen = read_file(&path, MAX_BYTES);
        std::thread::Builder::new().name("level watcher".to_owned()).spawn(move || {
            while bell.recv().is_ok() {
                while bell.recv_timeout(QUIET).is_ok() {}
                let before = std::mem::replace(&mut seen, read_file(&path, MAX_BYTES));
                if before != seen && deliver.send(Level::read(&path)).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { _watcher: watcher, levels })
    }

    pub(super) fn edited(&self) -> Option<Result<Level, Faults>> {
        self.levels.try_recv().ok()
    }
}
