use std::fs;
use std::path::Path;

use serde_json::json;
use sixfold_game::{ConfigSources, Error, Registry, Replay};

use crate::support::in_yard;

fn recorded() -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    in_yard(json!([{ "go": "N" }])).recording_to(file.path()).pass();
    file
}

pub(crate) fn replay(path: &Path) -> Result<Replay, Error> {
    replay_with(path, Registry::standard(), "runner=inline")
}

pub(crate) fn replay_with(path: &Path, registry: Registry, set: &str) -> Result<Replay, Error> {
    let mut overrides = ConfigSources::default();
    overrides.set(set)?;
    let mut replay = Replay::open(path, registry, overrides)?;
    while replay.advance()? {}
    Ok(replay)
}

#[test]
fn a_replay_names_the_first_frame_and_actor_that_differ() {
    let file = recorded();
    let divergence = |set| {
        let replay = replay_with(file.path(), Registry::standard(), set).unwrap();
        replay.divergence().map(|it| it.to_string())
    };
    assert_eq!(divergence("runner=threaded"), None);
    let blinking = divergence("subsystems.portal=blink").unwrap();
    assert_eq!(blinking, "frame 37 differs from the recording, first in portal");
}

#[test]
fn a_recording_that_a_crash_cut_short_plays_up_to_the_cut() {
    let file = recorded();
    let whole = fs::read(&file).unwrap();
    fs::write(&file, &whole[..whole.len() - 10]).unwrap();
    let replay = replay(file.path()).unwrap();
    assert_eq!((replay.game().frame().number, replay.divergence()), (109, None));
}
