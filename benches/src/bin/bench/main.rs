//! Times the frame beside its baselines, and prints a table. Arguments choose the parts to run.

mod bare;
mod choosing;
mod crowds;
mod drawing;
mod echoes;
mod editing;
mod frame;
mod gpu;
mod heists;
mod keeping;
mod logic;
mod out_of_view;
mod rewinding;
mod scaling;
mod solving;
mod threads;
mod views;
mod vision;

use sixfold_actor::Threading::{Inline, Threaded};
use sixfold_bench::{Outcome, Play, heading};

fn main() -> Outcome {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let (tour, stress) = (Play::tour()?, Play::stress(1.0, 30)?);
    let hall = echoes::hall()?;
    let parts: [(&str, &dyn Fn() -> Outcome); 18] = [
        ("frame", &|| frame::measure(&stress, &tour)),
        ("out-of-view", &out_of_view::measure),
        ("views", &views::measure),
        ("gpu", &|| gpu::measure(&stress)),
        ("crowds", &crowds::agents),
        ("piles", &crowds::balls),
        ("vision", &|| vision::measure(&stress)),
        ("choosing", &|| choosing::measure(&stress)),
        ("threads", &|| {
            threads::measure(&stress, true).and_then(|()| threads::measure(&tour, false))
        }),
        ("keeping", &|| keeping::measure(&stress)),
        ("scaling", &|| scaling::measure(&stress)),
        ("solving", &solving::measure),
        ("logic", &logic::measure),
        ("echoes", &|| {
            let both =
                |play| [Inline, Threaded].into_iter().try_for_each(|it| echoes::measure(play, it));
            [&stress, &tour, &hall].into_iter().try_for_each(both)
        }),
        ("heists", &heists::measure),
        ("editing", &editing::measure),
        ("rewinding", &|| [&stress, &tour].into_iter().try_for_each(rewinding::measure)),
        ("drawing", &|| drawing::measure(&tour, &stress)),
    ];
    if let Some(stranger) = wanted.iter().find(|name| parts.iter().all(|part| part.0 != *name)) {
        return Err(sixfold_document::unknown("part", stranger, parts.map(|part| part.0)).into());
    }

    let processors = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model =
        processors.lines().find_map(|line| line.strip_prefix("model name")?.split(": ").nth(1));
    let cores = std::thread::available_parallelism()?;
    println!("On {cores} cores of {}:\n", model.unwrap_or("this machine"));
    heading();
    let chosen =
        parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name));
    chosen.into_iter().try_for_each(|(_, measure)| measure())
}
