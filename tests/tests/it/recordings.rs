use std::fs;
use std::path::Path;

use serde_json::json;
use sixfold_game::{ConfigSources, Error, Registry, Replay};

use crate::support::{Run, in_yard};

fn recorded() -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    Run::of(in_yard(json!([{ "go": "N" }])))
        .with(|run| run.services.record = Some(file.path().into()))
        .pass();
    file
}

pub(crate) fn replay(path: &Path, registry: Registry, set: &str) -> Result<Replay, Error> {
    let mut overrides = ConfigSources::default();
    overrides.set(set)?;
    let mut replay = Replay::open(path, registry, overrides)?;
    while replay.advance()? {}
    Ok(replay)
}

#[test]
fn a_replay_names_the_first_frame_and_actor_that_differ() {
    let file = recorded();
    assert_eq!(
        replay(file.path(), Registry::standard(), "runner=threaded").unwrap().divergence(),
        None
    );
    let blinking = replay(file.path(), Registry::standard(), "subsystems.portal=blink").unwrap();
    assert_eq!(
        blinking.divergence().unwrap().to_string(),
        "frame 37 differs from the recording, first in portal"
    );
}

#[test]
fn a_recording_that_a_crash_cut_short_plays_up_to_the_cut() {
    let file = recorded();
    let whole = fs::read(&file).unwrap();
    fs::write(&file, &whole[..whole.len() - 10]).unwrap();
    let replay = replay(file.path(), Registry::standard(), "runner=inline").unwrap();
    assert_eq!((replay.game().frame().number, replay.divergence()), (109, None));
}
