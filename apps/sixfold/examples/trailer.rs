//! Films the moments of the heists' tours that `docs/pictures/trailer.json` lists, as numbered
//! pictures in the folder that it is given. `just trailer` makes the README's moving picture of them.

mod filming;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use sixfold_core::{Heading, Pose, Vec3};
use sixfold_game::{Config, Frame, Game, Registry, Scenario, Script, Services, Session};
use sixfold_render::{Gpu, Options, Renderer};

/// A tour has 90 frames a second, and the film 10.
const EVERY: usize = 9;

#[derive(Deserialize)]
struct Clip {
    tour: String,
    /// The first frame whose status has these values, each under its JSON pointer.
    when: BTreeMap<String, Value>,
    /// The first and the last frame, counted from that one.
    frames: [isize; 2],
    /// The heading and the pitch at each of those. A scenario's own head snaps round.
    look: [[f32; 2]; 2],
    /// The camera's place from the head. A portal fills the view of whoever holds it open.
    #[serde(default)]
    aside: Vec3,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("give a folder for the pictures")?);
    let clips: Vec<Clip> = serde_json::from_slice(&std::fs::read("docs/pictures/trailer.json")?)?;
    let (mut renderer, mut number) = (Renderer::new(&Gpu::new()?, Options::default()), 0);
    for Clip { tour, when, frames: [first, last], look: [from, to], aside } in clips {
        let frames = play(&Path::new("config/tours").join(&tour))?;
        let moment = filming::moment(&frames, &when);
        let moment = moment.ok_or_else(|| format!("{tour} has no moment with {when:?}"))?;
        for offset in (first..=last).step_by(EVERY) {
            let frame = &frames[moment.saturating_add_signed(offset).min(frames.len() - 1)];
            let share = (offset - first) as f32 / (last - first) as f32;
            let [heading, pitch] = [0, 1].map(|it| from[it] + (to[it] - from[it]) * share);
            let head =
                Pose::looking(frame.body().head.position + aside, Heading::new(heading), pitch);
            number += 1;
            let file = folder.join(format!("{number:03}.png"));
            filming::shoot(&mut renderer, frame.world_scene(), head, 640, &file)?;
        }
    }
    Ok(())
}

fn play(tour: &Path) -> Result<Vec<Frame>, Box<dyn Error>> {
    let scenario = Scenario::read(tour)?;
    let level = scenario.level().ok_or("the tour names no level")?.clone();
    let game = Game::new(Registry::standard(), level, Config::default())?;
    let (mut session, mut frames) = (Session::start(game, Services::default())?, Vec::new());
    let played = Script::new(scenario).run(&mut session, |frame| frames.push(frame.clone()))?;
    played.map_err(|mismatch| mismatch.to_string())?;
    Ok(frames)
}
