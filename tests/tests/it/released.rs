//! What releases wrote still opens, whole. `tests/released` says how it was made.

use std::path::{Path, PathBuf};

use serde_json::Value;
use sixfold_document::Node;
use sixfold_game::{Entry, Level, Registry};

use crate::recordings::replay;
use crate::support::{Run, files, new_game, notice, read_config, read_scenario, root, status};

/// From each release that has such a folder.
fn released(folder: &str, extension: &str) -> Vec<PathBuf> {
    let folders = ["9282169", "0423f4c"].map(|commit| format!("tests/released/{commit}/{folder}"));
    let kept = folders.iter().filter(|folder| root(folder).is_dir());
    let paths = Vec::from_iter(kept.flat_map(|folder| files(folder, extension)));
    assert!(!paths.is_empty(), "no release has {folder}");
    paths
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Keys may have been added since, but none may be lost or changed.
#[track_caller]
fn assert_whole(then: &Value, now: &Value, at: &str) {
    match (then, now) {
        (Value::Object(table), _) => {
            for (key, then) in table {
                assert_whole(then, &now[key], &format!("{at}/{key}"));
            }
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            then.iter().zip(now).for_each(|(then, now)| assert_whole(then, now, at));
        }
        _ => assert_eq!(then, now, "{at}"),
    }
}

#[test]
fn each_save_loads_with_every_value_that_it_had() {
    for path in released("saves", "json") {
        let then = json(&path);
        let mut levels =
            released("scenarios/levels", "json").into_iter().map(|it| Level::read(&it).unwrap());
        let level = levels.find(|level| then["level"] == level.id().as_str());
        let mut game = new_game(level.unwrap_or_else(Level::built_in));
        game.enter(&Entry::Load(Node::json_file(&path).unwrap())).unwrap();
        assert_eq!(notice(game.frame()), "");
        let mut now: Value = serde_json::from_str(&game.frame().to_save().unwrap()).unwrap();
        now["format"] = then["format"].clone();
        assert_whole(&then, &now, &path.display().to_string());
    }
}

#[test]
fn each_recording_plays_to_the_end_that_it_had() {
    for path in released("recordings", "sixrec") {
        let replay = replay(&path).unwrap();
        let (then, now) =
            (json(&path.with_extension("end.json")), status(replay.game().frame(), ""));
        for key in ["/frame", "/player/zone", "/player/platform"] {
            assert_eq!(then.pointer(key), now.pointer(key), "{}", path.display());
        }
        assert!(!replay.has_same_rules(), "{}", path.display());
    }
}

#[test]
fn each_level_opens_and_each_scenario_passes() {
    for path in released("scenarios/levels", "json") {
        Registry::standard().check(&Level::read(&path).unwrap()).unwrap();
    }
    for path in released("scenarios", "json") {
        Run::of(read_scenario(&path)).pass();
    }
}

#[test]
fn each_config_means_what_it_meant() {
    for path in released("configs", "toml") {
        let config = read_config(&path);
        let now = serde_json::from_str(&serde_json::to_string(&config).unwrap()).unwrap();
        assert_whole(&json(&path.with_extension("json")), &now, &path.display().to_string());
    }
}
