//! Displayed frames of rewinding at full speed, beside normal ones. Both are paced at 90 Hz, since
//! history is re-run in the time between frames.

use sixfold_actor::Threading::Threaded;
use sixfold_bench::{Metronome, Outcome, Play, Target, Times, figure, ratio, tick};
use sixfold_core::{Intent, Sample};
use sixfold_game::Entry;

/// Full speed is reached after two seconds and a quarter.
const RAMP: usize = 210;
/// As many as the stress level's 30 seconds of history give.
const FRAMES: usize = 540;

pub(crate) fn measure(play: &Play) -> Outcome {
    let mut game = play.start(Threaded)?;
    let (hurried, paced) = play.entries.split_at(play.entries.len() - FRAMES);
    hurried.iter().try_for_each(|entry| tick(&mut game, entry).map(drop))?;

    let mut sample = Sample::default();
    sample.keys = Intent::Rewind.into();
    let rewind = Entry::Frame(sample);
    let (mut metronome, mut times) = (Metronome::start(), Vec::new());
    for entry in paced.iter().chain([&rewind; RAMP + FRAMES]) {
        metronome.wait();
        times.push((tick(&mut game, entry)?, game.frame().world.time()));
    }
    let backward = &times[FRAMES + RAMP..];
    if backward[0].1 - backward[FRAMES - 1].1 < sixfold_core::Span::from_secs(23) {
        return Err("the rewind was not at full speed".into());
    }

    let [forward, backward] =
        [&times[..FRAMES], backward].map(|part| Times(part.iter().map(|it| it.0).collect()));
    let name = play.name;
    let what = format!("a frame of rewinding at 4x, 99th percentile, {name}; beside a median tick");
    ratio(what, [backward.quantile(0.99), forward.median()], "µs", Target::AtMost(10.0));
    let slowest = backward.quantile(1.0);
    figure(format!("the slowest frame of rewinding, {name}"), format!("{slowest:.0} µs"));
    Ok(())
}
