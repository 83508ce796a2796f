use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use sixfold_game::*;

/// A path from the root of the repository.
pub(crate) fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The files of a folder with an extension, in order. There must be some.
pub(crate) fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(root(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|e| e == extension)).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder} has no .{extension} file");
    paths
}

pub(crate) fn read_scenario(path: &Path) -> Scenario {
    Scenario::read(path).unwrap_or_else(|faults| panic!("{faults}"))
}

pub(crate) fn scenario(name: &str) -> Scenario {
    read_scenario(&root(&format!("tests/scenarios/{name}.json")))
}

/// `level` is written in place, or is a path.
pub(crate) fn play(level: Value, steps: Value) -> Run {
    let text = json!({ "level": level, "steps": steps }).to_string();
    Run::of(Scenario::parse("test.json", &text).unwrap_or_else(|faults| panic!("{faults}")))
}

/// A scenario on a silent yard of two platforms.
pub(crate) fn in_yard(steps: Value) -> Run {
    let level = json!({ "id": "yard", "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }] }] });
    play(level, steps)
}

pub(crate) fn inline() -> Config {
    let mut config = Config::default();
    config.runner = sixfold_actor::Threading::Inline;
    config
}

pub(crate) fn new_game(level: impl Into<Arc<Level>>) -> Game {
    Game::new(Registry::standard(), level.into(), inline()).unwrap()
}

pub(crate) fn read_config(path: &Path) -> Config {
    ConfigSources::default().file(path).unwrap().resolve(&Registry::standard()).unwrap()
}

/// A way to play a scenario. It is inline and joined to nothing until it is changed.
pub(crate) struct Run {
    pub(crate) scenario: Scenario,
    pub(crate) registry: Registry,
    pub(crate) services: Services,
    settings: ConfigSources,
}

impl Run {
    pub(crate) fn of(scenario: Scenario) -> Self {
        let mut services = Services::default();
        services.autosave = true;
        let (registry, settings) = (Registry::standard(), ConfigSources::default());
        Self { scenario, registry, services, settings }.set("runner=inline")
    }

    pub(crate) fn set(mut self, assignment: &str) -> Self {
        self.settings.set(assignment).unwrap();
        self
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub(crate) fn saving_in(self, folder: &Path) -> Self {
        self.with(|run| run.services.saves = Some(folder.to_owned()))
    }

    pub(crate) fn recording_to(self, file: &Path) -> Self {
        self.with(|run| run.services.record = Some(file.to_owned()))
    }

    pub(crate) fn start(self) -> (Session, Script) {
        let config = self.scenario.config(&self.settings).resolve(&self.registry).unwrap();
        let level = self.scenario.level().cloned().unwrap_or_else(|| Arc::new(Level::built_in()));
        let game = Game::new(self.registry, level, config).unwrap();
        (Session::start(game, self.services).unwrap(), Script::new(self.scenario))
    }

    /// Plays to the end, and returns the last frame or the step that failed.
    pub(crate) fn attempt(self, watch: impl FnMut(&Frame)) -> Result<Frame, Mismatch> {
        let (mut session, script) = self.start();
        let outcome =
            script.run(&mut session, watch).unwrap().map(|()| session.game().frame().clone());
        session.finish();
        outcome
    }

    #[track_caller]
    pub(crate) fn watch(self, watch: impl FnMut(&Frame)) -> Frame {
        self.attempt(watch).unwrap_or_else(|mismatch| panic!("{mismatch}"))
    }

    #[track_caller]
    pub(crate) fn pass(self) -> Frame {
        self.watch(|_| {})
    }

    #[track_caller]
    pub(crate) fn hashes(self) -> Vec<sixfold_actor::Hash> {
        let mut hashes = Vec::new();
        self.watch(|frame| hashes.push(frame.world.hash()));
        hashes
    }
}

/// A part of a frame's status, as in `"/player/zone"`.
pub(crate) fn status(frame: &Frame, pointer: &str) -> Value {
    let status: Value = serde_json::from_str(&frame.status().to_string()).unwrap();
    status.pointer(pointer).unwrap_or_else(|| panic!("{status} has no {pointer}")).clone()
}

pub(crate) fn number(frame: &Frame, pointer: &str) -> f64 {
    status(frame, pointer).as_f64().unwrap()
}

pub(crate) fn notice(frame: &Frame) -> &str {
    frame.present.notice.as_ref().map_or("", |notice| &notice.text)
}

/// For a property. `SIXFOLD_SEEDS` says how many.
pub(crate) fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SIXFOLD_SEEDS").map_or(16, |seeds| seeds.parse().unwrap())
}

/// A random point of a disc about the origin.
pub(crate) fn within(random: &mut fastrand::Rng, reach: f32) -> sixfold_core::Vec2 {
    sixfold_core::Heading::new(random.f32() * 360.0).unit() * random.f32().sqrt() * reach
}
