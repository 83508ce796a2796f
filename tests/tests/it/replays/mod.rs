//! Replays that are sought in, steered, taken over, or played against another level.

mod against;
mod seeking;
mod steering;

use std::path::Path;

use sixfold_game::{ConfigSources, Frame, Registry, Replay, ReplayControl, Spectator};
use tempfile::NamedTempFile;

use crate::support::{Run, inline};

/// A run's recording, and its frames.
fn record(run: Run) -> (NamedTempFile, Vec<Frame>) {
    let (file, mut frames) = (NamedTempFile::new().unwrap(), Vec::new());
    run.recording_to(file.path()).watch(|frame| frames.push(frame.clone()));
    (file, frames)
}

fn open(path: &Path) -> Replay {
    Replay::open(path, Registry::standard(), ConfigSources::default()).unwrap()
}

fn watch(path: &Path) -> Spectator {
    Spectator::new(open(path), &inline()).unwrap()
}

/// Uses a control, waits for any seek, and returns the number of the frame that is shown.
fn steer(spectator: &mut Spectator, control: ReplayControl) -> u64 {
    spectator.control(control);
    while spectator.advance().unwrap().is_some() {}
    spectator.frame().number
}

fn frames_of(mut replay: Replay) -> Vec<Frame> {
    let frames =
        std::iter::from_fn(|| replay.advance().unwrap().then(|| replay.game().frame().clone()));
    let frames = Vec::from_iter(frames);
    assert_eq!(replay.divergence().filter(|_| replay.has_same_rules()), None);
    frames
}
