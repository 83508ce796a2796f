//! The tick: on threads, at scale and backward. A tick here is a whole frame of the game, from the
//! devices' sample to the commit and the history.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use sixfold_actor::Threading::{Inline, Threaded};
use sixfold_bench::{Outcome, Play, Target, Times, figure, ratio, timed};
use sixfold_core::{Intent, Sample};
use sixfold_game::{Entry, Game, Level};

use crate::bare::Bare;

/// The things compared take turns of this many frames, so that a noisy spell hits them alike.
const TURN: usize = 90;
const FRAME: Duration = Duration::from_nanos(11_111_111);

fn tick(game: &mut Game, entry: &Entry) -> Outcome<f64> {
    let (took, outcome) = timed(|| game.enter(entry).map(|()| game.effects()));
    Ok(outcome.map(|_| took)?)
}

/// For each stage that woke anyone in the last tick: each such actor's index, and its time.
fn stages(game: &Game) -> Vec<Vec<(usize, f64)>> {
    let mut stages = BTreeMap::<_, Vec<_>>::new();
    for (index, (name, stage, took)) in
        game.timings().enumerate().filter(|(_, timing)| !timing.2.is_zero())
    {
        // Input is a cast of its own, which runs before every stage of the world.
        stages.entry((name != "input", stage)).or_default().push((index, took.as_secs_f64() * 1e6));
    }
    stages.into_values().collect()
}

/// Threaded ticks beside the two-core bound, or else beside inline ticks and bare round trips.
pub(crate) fn threads(play: &Play, against_bound: bool) -> Outcome {
    let (mut inline, mut threaded) = (play.start(Inline)?, play.start(Threaded)?);
    let bare = Bare::start(inline.timings().count());
    let [mut alone, mut together, mut baseline] = <[Times; 3]>::default();
    let mut actors = vec![Times::default(); inline.timings().count()];
    for turn in play.entries.chunks(TURN) {
        let mut work = Vec::new();
        for entry in turn {
            work.push((tick(&mut inline, entry)?, stages(&inline)));
            inline
                .timings()
                .zip(&mut actors)
                .for_each(|(timing, times)| times.0.push(timing.2.as_secs_f64() * 1e6));
        }
        for entry in turn {
            together.0.push(tick(&mut threaded, entry)?);
        }
        for (took, stages) in work {
            let mut sum = if against_bound { 0.0 } else { took };
            for stage in stages {
                let (woken, times): (Vec<_>, Vec<_>) = stage.into_iter().unzip();
                let (waking, outcome) = timed(|| bare.round_trip(&woken));
                let least = times
                    .iter()
                    .fold(times.iter().sum::<f64>() / 2.0, |most, time| most.max(*time));
                sum += outcome.map(|()| waking + if against_bound { least } else { 0.0 })?;
            }
            alone.0.push(took);
            baseline.0.push(sum);
        }
    }
    if inline.frame().world.hash() != threaded.frame().world.hash() {
        return Err("the runners differ".into());
    }

    let name = play.name;
    let (beside, most) = if against_bound {
        ("the two-core bound", 1.25)
    } else {
        ("inline and bare round trips", 1.2)
    };
    ratio(
        format!("threaded tick, {name}; beside {beside}"),
        [together.median(), baseline.median()],
        "µs",
        Target::AtMost(most),
    );
    figure(
        format!("speed-up of threads over inline, {name}"),
        format!("{:.2} times", alone.median() / together.median()),
    );
    figure(format!("inline tick, {name}: median, 99th percentile"), alone);
    figure(format!("threaded tick, {name}, back to back"), together);
    figure(format!("threaded tick, {name}, paced at 90 Hz"), paced(play)?);
    let each = inline
        .timings()
        .zip(actors)
        .map(|(timing, times)| format!("{} {:.1}", timing.0, times.median()));
    figure(format!("median µs of each actor, {name}"), each.collect::<Vec<_>>().join(", "));
    Ok(())
}

/// Ten seconds of frames, in ten stretches spread over the play.
fn paced(play: &Play) -> Outcome<Times> {
    let (mut game, mut times) = (play.start(Threaded)?, Times::default());
    for part in play.entries.chunks(play.entries.len().div_ceil(10)) {
        let (hurried, paced) = part.split_at(part.len().saturating_sub(90));
        hurried.iter().try_for_each(|entry| tick(&mut game, entry).map(drop))?;
        let mut due = Instant::now();
        for entry in paced {
            due += FRAME;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            times.0.push(tick(&mut game, entry)?);
        }
    }
    Ok(times)
}

pub(crate) fn scaling(stress: &Play) -> Outcome {
    let tenth = Play::stress(0.1, 30)?;
    let mut games = [stress.start(Inline)?, tenth.start(Inline)?];
    let mut ticks = <[Times; 2]>::default();
    for turn in stress.entries.chunks(TURN) {
        for (game, times) in games.iter_mut().zip(&mut ticks) {
            turn.iter().try_for_each(|entry| tick(game, entry).map(|took| times.0.push(took)))?;
        }
    }
    ratio(
        "tick of the stress level; beside a tenth of it",
        ticks.map(|times| times.median()),
        "µs",
        Target::AtMost(12.0),
    );

    let (texts, mut loads) =
        ([1.0, 0.1].map(|scale| Level::stress(1, scale)), <[Times; 2]>::default());
    for _ in 0..9 {
        for (text, times) in texts.iter().zip(&mut loads) {
            let (took, game) = timed(|| {
                Play { name: "", level: Level::parse("stress", text)?.into(), entries: Vec::new() }
                    .start(Inline)
            });
            times.0.push(game.map(|_| took / 1000.0)?);
        }
    }
    ratio(
        "loading it; beside a tenth",
        loads.map(|times| times.median()),
        "ms",
        Target::AtMost(12.0),
    );
    Ok(())
}

pub(crate) fn rewinding(play: &Play) -> Outcome {
    let (mut game, mut forward, mut backward) =
        (play.start(Threaded)?, Times::default(), Times::default());
    play.entries
        .iter()
        .try_for_each(|entry| tick(&mut game, entry).map(|took| forward.0.push(took)))?;
    let mut sample = Sample::default();
    sample.keys = Intent::Rewind.into();
    let rewind = Entry::Frame(sample);
    // Full speed is reached after two seconds and a quarter.
    (0..210).try_for_each(|_| tick(&mut game, &rewind).map(drop))?;
    while backward.0.len() < play.entries.len() / 4
        && game.frame().world.time().elapsed().secs() > 3.0
    {
        backward.0.push(tick(&mut game, &rewind)?);
    }
    let what =
        format!("a frame of rewinding at 4x, 99th percentile, {}; beside a median tick", play.name);
    ratio(what, [backward.quantile(0.99), forward.median()], "µs", Target::AtMost(10.0));
    Ok(())
}
