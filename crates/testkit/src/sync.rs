use sixfold_actor::{RunOptions, Runner, Threading};
use sixfold_document::Node;
use sixfold_sim::{Controls, Frame, read_save};

/// Each frame's save is followed for this many ticks,
const SHORT: u32 = 4;
/// and every this many frames' for
const EVERY: u64 = 60;
/// this many, since something forgotten may take a while to matter.
const LONG: u32 = 300;

/// Proves that a game can be saved on any frame: shown each frame of a run, it saves that frame to
/// JSON, loads it into fresh actors, plays on, and compares every actor's hash with the run's.
///
/// An actor that keeps anything outside its state fails it.
#[derive(Default)]
pub struct SyncTest {
    followers: Vec<Follower>,
    last: Option<Frame>,
}

struct Follower {
    saved_in: u64,
    ticks_left: u32,
    runner: Runner<Controls>,
}

/// Play from a save went otherwise than play without one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("after a save and a load in frame {saved_in}, {cause}")]
#[non_exhaustive]
pub struct Desync {
    /// The frame that was saved.
    pub saved_in: u64,
    /// What went otherwise.
    pub cause: String,
}

impl SyncTest {
    /// Takes the next frame of the run.
    ///
    /// # Errors
    /// With the first difference.
    pub fn watch(&mut self, frame: &Frame) -> Result<(), Desync> {
        let last = self.last.replace(frame.clone());
        let unbroken = last.is_some_and(|last| {
            last.present.take == frame.present.take && last.config == frame.config
        });
        self.followers.retain(|follower| unbroken && follower.ticks_left > 0);
        // The menu is no part of any save.
        let Some(controls) = frame.controls.as_ref().filter(|_| !frame.present.in_menu) else {
            return Ok(());
        };

        for follower in &mut self.followers {
            follower.ticks_left -= 1;
            let ticked = follower
                .runner
                .tick(frame.dt, controls)
                .map(drop)
                .map_err(|failure| failure.to_string());
            ticked
                .and_then(|()| compare(&follower.runner, frame))
                .map_err(|cause| Desync { saved_in: follower.saved_in, cause })?;
        }
        let runner = load(frame)
            .map_err(|cause| Desync { saved_in: frame.number, cause: cause.to_string() })?;
        let ticks_left = if frame.number.is_multiple_of(EVERY) { LONG } else { SHORT };
        self.followers.push(Follower { saved_in: frame.number, ticks_left, runner });
        Ok(())
    }
}

fn load(frame: &Frame) -> Result<Runner<Controls>, Box<dyn std::error::Error>> {
    let actors = frame.registry.actors(&frame.level, &frame.config)?;
    let mut runner = Runner::start(actors, RunOptions::new(Threading::Inline))?;
    let (document, mut warnings) =
        (Node::large_json("the save", frame.to_save()?.as_bytes())?, Vec::new());
    let checkpoint = read_save(&document, &frame.level, &runner, &mut warnings)?;
    runner.restore(&checkpoint)?;
    warnings.pop().map_or(compare(&runner, frame), Err)?;
    Ok(runner)
}

fn compare(runner: &Runner<Controls>, frame: &Frame) -> Result<(), String> {
    let mut pairs = runner.snapshot().hashes().zip(frame.world.hashes());
    match pairs.find(|(loaded, played)| loaded != played) {
        Some(((actor, _), _)) => Err(format!("{actor} differs in frame {}", frame.number)),
        None => Ok(()),
    }
}
