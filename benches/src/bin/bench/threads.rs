//! The tick on threads, beside the least that it could take.

use std::collections::BTreeMap;

use sixfold_actor::Threading::{Inline, Threaded};
use sixfold_bench::{Metronome, Outcome, Play, TURN, Target, Times, figure, ratio, tick, timed};
use sixfold_game::Game;

use crate::bare::Bare;

/// For each stage that woke anyone in the last tick: each such actor's index, and its time.
fn stages(game: &Game) -> Vec<Vec<(usize, f64)>> {
    let mut stages = BTreeMap::<_, Vec<_>>::new();
    let woken = game.timings().enumerate().filter(|(_, timing)| !timing.2.is_zero());
    for (index, (name, stage, took)) in woken {
        // Input is an actor set of its own, which runs before every stage of the world.
        stages.entry((name != "input", stage)).or_default().push((index, took.as_secs_f64() * 1e6));
    }
    stages.into_values().collect()
}

/// Threaded ticks beside the two-core bound, or else beside inline ticks and bare round trips.
pub(crate) fn measure(play: &Play, against_bound: bool) -> Outcome {
    let (mut inline, mut threaded) = (play.start(Inline)?, play.start(Threaded)?);
    let bare = Bare::start(inline.timings().count());
    let [mut alone, mut together, mut baseline] = <[Times; 3]>::default();
    let mut actors = vec![Times::default(); inline.timings().count()];
    for turn in play.entries.chunks(TURN) {
        let mut work = Vec::new();
        for entry in turn {
            work.push((tick(&mut inline, entry)?, stages(&inline)));
            for (timing, times) in inline.timings().zip(&mut actors) {
                times.0.push(timing.2.as_secs_f64() * 1e6);
            }
        }
        for entry in turn {
            together.0.push(tick(&mut threaded, entry)?);
        }
        for (took, stages) in work {
            let mut sum = if against_bound { 0.0 } else { took };
            for stage in stages {
                let (woken, times): (Vec<_>, Vec<_>) = stage.into_iter().unzip();
                let (waking, outcome) = timed(|| bare.round_trip(&woken));
                let shared = times.iter().sum::<f64>() / 2.0;
                let least = times.into_iter().fold(shared, f64::max);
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
    let what = format!("threaded tick, {name}; beside {beside}");
    ratio(what, [together.median(), baseline.median()], "µs", Target::AtMost(most));
    let speed_up = alone.median() / together.median();
    figure(format!("speed-up of threads over inline, {name}"), format!("{speed_up:.2} times"));
    figure(format!("inline tick, {name}: median, 99th percentile"), alone);
    figure(format!("threaded tick, {name}, back to back"), together);
    let [together, alone] = paced(play)?;
    let what = format!("threaded tick, {name}, paced at 90 Hz; beside an inline one, paced too");
    ratio(what, [together.median(), alone.median()], "µs", Target::AtMost(3.0));
    let each = inline.timings().zip(actors);
    let each = each.map(|(timing, times)| format!("{} {:.1}", timing.0, times.median()));
    figure(format!("median µs of each actor, {name}"), each.collect::<Vec<_>>().join(", "));
    Ok(())
}

/// Ten seconds of frames on threads, and the same inline.
fn paced(play: &Play) -> Outcome<[Times; 2]> {
    let (mut games, mut times) =
        ([play.start(Threaded)?, play.start(Inline)?], <[Times; 2]>::default());
    for (hurried, paced) in play.stretches() {
        for (game, times) in games.iter_mut().zip(&mut times) {
            hurried.iter().try_for_each(|entry| tick(game, entry).map(drop))?;
            let mut metronome = Metronome::start();
            for entry in paced {
                metronome.wait();
                times.0.push(tick(game, entry)?);
            }
        }
    }
    Ok(times)
}
