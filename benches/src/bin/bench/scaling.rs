//! The stress level beside a tenth of it.

use sixfold_actor::Threading::Inline;
use sixfold_bench::{Outcome, Play, TURN, Target, Times, ratio, tick, timed};
use sixfold_game::Level;

pub(crate) fn measure(stress: &Play) -> Outcome {
    let tenth = Play::stress(0.1, 30)?;
    let mut games = [stress.start(Inline)?, tenth.start(Inline)?];
    let mut ticks = <[Times; 2]>::default();
    for turn in stress.entries.chunks(TURN) {
        for (game, times) in games.iter_mut().zip(&mut ticks) {
            turn.iter().try_for_each(|entry| tick(game, entry).map(|took| times.0.push(took)))?;
        }
    }
    let what = "tick of the stress level; beside a tenth of it";
    ratio(what, ticks.map(|times| times.median()), "µs", Target::AtMost(12.0));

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
    ratio("loading it; beside a tenth", loads.map(|it| it.median()), "ms", Target::AtMost(12.0));
    Ok(())
}
