use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, SystemTime};

use crossbeam_channel::{Receiver, bounded};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use sixfold_document::{Faults, MAX_BYTES, read_file};
use sixfold_level::Level;

/// An editor saves in several steps, and is taken to be done after this much quiet.
const QUIET: Duration = Duration::from_millis(80);

/// Reads a level again whenever its file changes, or one that it names, on a thread of its own.
pub(super) struct Watcher {
    /// Dropping this ends the thread.
    _watcher: Arc<Mutex<RecommendedWatcher>>,
    levels: Receiver<Result<Level, Faults>>,
}

/// What is being watched.
struct Watch {
    watcher: Weak<Mutex<RecommendedWatcher>>,
    /// The names of the files, and of the folders that are still to be made for them.
    names: Arc<Mutex<BTreeSet<OsString>>>,
}

impl Watch {
    /// Its folder is watched, because many editors replace a file instead of writing to it.
    fn add(&self, file: &Path) -> notify::Result<()> {
        let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
        let mut steps = file.ancestors().filter_map(|it| it.parent().zip(it.file_name()));
        let found = steps.find(|(folder, _)| folder.is_dir()).zip(self.watcher.upgrade());
        let Some(((folder, name), watcher)) = found else { return Ok(()) };
        self.names.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
        watcher
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .watch(folder, RecursiveMode::NonRecursive)
    }

    fn add_all(&self, files: &[PathBuf]) {
        for file in files {
            _ = self.add(file).inspect_err(|error| warn(file, error));
        }
    }
}

fn warn(file: &Path, error: &notify::Error) {
    tracing::warn!("edits to {} won't be noticed: {error}", file.display());
}

/// What tells that a sound or a model has changed, without reading it.
fn stamps(files: &[PathBuf]) -> Vec<Option<(u64, SystemTime)>> {
    let stamp = |file: &PathBuf| file.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok();
    files.iter().map(stamp).collect()
}

/// Those of a level's files that it names: all but the last, which is its own.
fn named(files: &[PathBuf]) -> Vec<PathBuf> {
    files.split_last().map(|it| it.1.to_vec()).unwrap_or_default()
}

impl Watcher {
    /// For a level that was read from `path`. `None`, with a warning, if the system can't watch that.
    pub(super) fn start(path: &Path, level: &Level) -> Option<Self> {
        Self::try_start(path.to_owned(), named(level.files())).inspect_err(|it| warn(path, it)).ok()
    }

    fn try_start(path: PathBuf, mut files: Vec<PathBuf>) -> notify::Result<Self> {
        let ((ring, bell), (deliver, levels)) = (bounded(1), bounded(1));
        let names = Arc::<Mutex<BTreeSet<OsString>>>::default();
        let known = Arc::clone(&names);
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let known = known.lock().unwrap_or_else(PoisonError::into_inner);
            let concerns = |path: &PathBuf| path.file_name().is_some_and(|it| known.contains(it));
            if event.is_ok_and(|it| !it.kind.is_access() && it.paths.iter().any(concerns)) {
                // A bell that is ringing already needs no second ring.
                _ = ring.try_send(());
            }
        })?;
        let watcher = Arc::new(Mutex::new(watcher));
        let watch = Watch { watcher: Arc::downgrade(&watcher), names };
        watch.add(&path)?;
        watch.add_all(&files);

        let mut seen = (read_file(&path, MAX_BYTES), stamps(&files));
        std::thread::Builder::new().name("level watcher".to_owned()).spawn(move || {
            while bell.recv().is_ok() {
                while bell.recv_timeout(QUIET).is_ok() {}
                // A folder may have been made, or made anew.
                watch.add_all(&files);
                let now = (read_file(&path, MAX_BYTES), stamps(&files));
                if std::mem::replace(&mut seen, now) == seen {
                    continue;
                }
                let (level, sought) = Level::read_with_files(&path);
                if named(&sought) != files {
                    files = named(&sought);
                    watch.add_all(&files);
                    seen.1 = stamps(&files);
                }
                if deliver.send(level).is_err() {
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
