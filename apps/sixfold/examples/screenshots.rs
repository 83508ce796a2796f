//! Plays the built-in tour without a display, and photographs it at the moments that
//! `docs/pictures/shots.json` lists. `just screenshots` runs this.

mod filming;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use sixfold_core::{Heading, Pose, Sample, Vec3};
use sixfold_game::{
    Config, Game, Level, Registry, Replay, ReplayControl, Scenario, Script, Services, Session,
    Spectator,
};
use sixfold_render::{Gpu, Options, Renderer};
use sixfold_scene::Scene;

#[derive(Deserialize)]
struct Shot {
    file: String,
    /// The first frame whose status has these values, each under its JSON pointer.
    when: BTreeMap<String, Value>,
    /// How many frames later.
    #[serde(default)]
    later: usize,
    /// The camera's place in the room, its heading and its pitch.
    from: Vec3,
    look: [f32; 2],
    /// Whether it shows the tour as a replay, from the free camera and with the buttons.
    #[serde(default)]
    replay: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new("docs/pictures");
    let shots: Vec<Shot> = serde_json::from_slice(&std::fs::read(folder.join("shots.json"))?)?;
    let game = Game::new(Registry::standard(), Level::built_in(), Config::default())?;
    let (recording, mut services) = (tempfile::NamedTempFile::new()?, Services::default());
    services.record = Some(recording.path().to_owned());
    let mut session = Session::start(game, services)?;
    let mut frames = Vec::new();
    let toured =
        Script::new(Scenario::tour()).run(&mut session, |frame| frames.push(frame.clone()))?;
    toured.map_err(|mismatch| mismatch.to_string())?;
    session.close();

    let mut renderer = Renderer::new(&Gpu::new()?, Options::default());
    for shot in shots {
        let first = filming::moment(&frames, &shot.when);
        let frame = first.and_then(|first| frames.get(first + shot.later));
        let frame = frame.ok_or_else(|| format!("the tour has no moment for {}", shot.file))?;
        let pose = Pose::looking(shot.from, Heading::new(shot.look[0]), shot.look[1]);
        let scene = match shot.replay {
            true => replayed(recording.path(), frame.number, pose)?,
            false => frame.world_scene(),
        };
        filming::shoot(&mut renderer, scene, pose, 1280, &folder.join(&shot.file))?;
        println!("{}", folder.join(shot.file).display());
    }
    Ok(())
}

/// What a spectator sees of a frame, whose head is at a pose in the game's room.
fn replayed(recording: &Path, frame: u64, head: Pose) -> Result<Scene, Box<dyn Error>> {
    let replay = Replay::open(recording, Registry::standard(), Default::default())?;
    let mut spectator = Spectator::new(replay, &Config::default())?;
    spectator.control(ReplayControl::ToFrame(frame));
    while spectator.advance()?.is_some() {}
    spectator.control(ReplayControl::Camera);
    let (rig, mut sample) =
        (spectator.view().scene(spectator.frame(), None).rig, Sample::default());
    sample.head = Some(rig.inverse() * head);
    spectator.step(&sample);
    spectator.control(ReplayControl::Buttons);
    Ok(spectator.view().scene(spectator.frame(), None))
}
