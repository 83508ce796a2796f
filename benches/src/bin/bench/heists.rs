//! The generator: 200 seeds, spread evenly over the difficulties.

use sixfold_bench::{Outcome, Times, figure, limit, timed};
use sixfold_heists::{Generator, Heist};

const SEEDS: u64 = 200;

pub(crate) fn measure() -> Outcome {
    let (mut seconds, mut drafts, mut failed) = (Times::default(), 0, Vec::new());
    for (seed, difficulty) in (0..SEEDS).zip(Heist::DIFFICULTIES.cycle()) {
        let heist = Heist::new(seed, difficulty).ok_or("there is no such difficulty")?;
        let (micros, made) = timed(|| Generator::new(heist).generate(|| true));
        seconds.0.push(micros / 1e6);
        match made {
            Ok(made) => drafts += made.drafts,
            Err(error) => failed.push(format!("{heist}: {error}")),
        }
    }
    let won = SEEDS as usize - failed.len();
    figure("heists that the solver has won", format!("{won} of {SEEDS}, in {drafts} drafts"));
    limit("generating a heist, median", seconds.median(), " s", 5.0);
    figure("the same, at worst", format!("{:.2} s", seconds.quantile(1.0)));
    if failed.is_empty() { Ok(()) } else { Err(failed.join("\n").into()) }
}
