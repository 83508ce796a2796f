//! Solving and checking the levels that come with the game.

use std::path::Path;

use sixfold_bench::{Outcome, Target, Times, limit, ratio, timed};
use sixfold_game::Level;
use sixfold_solver::Solver;

pub(crate) fn measure() -> Outcome {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("../config/levels");
    for (name, file) in [("the first level", "sixfold.json"), ("the museum", "museum.json")] {
        let path = levels.join(file);
        let solver = Solver::new(Level::read(&path)?);
        let mut times = <[Times; 2]>::default();
        for _ in 0..3 {
            for (solver, times) in [solver.clone(), solver.clone().cores(1)].iter().zip(&mut times)
            {
                let (took, outcome) = timed(|| solver.solve(|_| true));
                let sixfold_solver::Outcome::Won(_) = outcome? else {
                    return Err(format!("{name} is not won").into());
                };
                times.0.push(took / 1e6);
            }
        }
        limit(format_args!("solving {name}"), times[0].median(), "s", 60.0);
        ratio("the same; beside one core", times.map(|it| it.median()), "s", Target::AtMost(1.0));
        let checks =
            (0..9).map(|_| timed(|| Level::read(&path).map(|level| level.review())).0 / 1000.0);
        limit(format_args!("checking {name}"), Times(checks.collect()).median(), "ms", 100.0);
    }

    // The stress level has no goal, so it is also checked with one in its far corner.
    let plain = Level::stress(1, 1.0);
    let mut file = Level::parse("stress", &plain)?.to_file();
    let corner = sixfold_core::lift(file.zones[0].platforms[0].at.centre(), 0.0);
    file.zones[0].objects.push(sixfold_smart_objects::Object::new("exit", "goal", corner));
    for (name, text) in [("the stress level", plain), ("it with a goal", file.to_json())] {
        let mut times = <[Times; 2]>::default();
        for _ in 0..9 {
            let (load, level) = timed(|| Level::parse("stress", &text));
            let level = level?;
            times[0].0.push((load + timed(|| level.review()).0) / 1000.0);
            times[1].0.push(load / 1000.0);
        }
        ratio(
            format_args!("checking {name}; beside reading it"),
            times.map(|it| it.median()),
            "ms",
            Target::AtMost(2.0),
        );
    }
    Ok(())
}
