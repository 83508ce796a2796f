use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sixfold_game::{Level, Registry};
use sixfold_solver::{Outcome, Progress, Proof, Solver};

use crate::cli::{self, Settings};
use crate::{CommandError, console};

/// The exit status of a search that has found no way.
const UNFINISHED: u8 = 3;

pub(crate) fn solve(
    options: &cli::Solve,
    settings: &Settings,
    registry: &Arc<Registry>,
) -> Result<(), CommandError> {
    let began = Instant::now();
    let level =
        Arc::new(options.level.as_deref().map_or_else(|| Ok(Level::built_in()), Level::read)?);
    settings
        .files()
        .reads("the level", level.files())
        .writes("the scenario", [&options.output])
        .check()?;
    registry.check(&level)?;
    let config = settings.given()?.resolve(registry)?;
    let mut solver = Solver::new(Arc::clone(&level)).with(Arc::clone(registry), &config);
    if options.unseen {
        solver = solver.unseen();
    }
    if let Some(cores) = options.cores {
        solver = solver.cores(cores.into());
    }

    let (mut bar, limit) =
        (console::Progress::new("solving"), Duration::from_secs_f64(options.seconds));
    let outcome = solver.solve(|progress| {
        bar.show(progress.done);
        began.elapsed() < limit
    })?;
    drop(bar);
    match outcome {
        Outcome::Won(proof) => {
            let name = options.output.display();
            std::fs::write(&options.output, scenario(&proof, &level, &options.output)).map_err(
                |error| CommandError::Failed(format!("{name} can't be written: {error}")),
            )?;
            let seen = match proof.times_seen {
                0 => "unseen".to_owned(),
                1 => "seen once".to_owned(),
                times => format!("seen {times} times"),
            };
            let (time, took) = (proof.time.secs(), began.elapsed().as_secs_f32());
            console::say(format_args!("won in {time:.1} s, {seen}: {name} (found in {took:.1} s)"));
            Ok(())
        }
        Outcome::Lost(faults) => {
            faults.iter().for_each(|fault| console::complain(format_args!("error: {fault:#}")));
            Err(CommandError::Said(1))
        }
        Outcome::Unfinished(progress) => {
            console::complain(how_far(&progress, began.elapsed(), limit));
            Err(CommandError::Said(UNFINISHED))
        }
        other => Err(CommandError::Failed(format!("the search has ended with {other:?}"))),
    }
}

/// A level's own sounds and models must lie in its folder, so from anywhere else such a level is named instead.
fn scenario(proof: &Proof, level: &Level, output: &Path) -> String {
    let real = |path: &Path| std::path::absolute(path).ok();
    match level.path().filter(|_| level.files().len() > 1).and_then(real) {
        Some(path) if real(output).is_none_or(|output| output.parent() != path.parent()) => {
            proof.scenario_of(&path.to_string_lossy())
        }
        _ => proof.scenario(),
    }
}

fn how_far(progress: &Progress, took: Duration, limit: Duration) -> String {
    let Progress { moves, done, location, time, next, .. } = progress;
    let end =
        if took < limit { "every move that the solver knows has failed" } else { "time is up" };
    let next = if next.is_empty() { String::new() } else { format!(", and failed at {next}") };
    format!(
        "no way was found in {:.1} s and {moves} moves, and {end}. The best game came to {location} after \
         {:.1} s, with {:.0}% of the plan done{next}",
        took.as_secs_f32(),
        time.secs(),
        done * 100.0
    )
}
