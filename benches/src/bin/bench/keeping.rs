//! What it costs to keep a snapshot of every frame.
//!
//! Most of that is hidden in the steps, which copy what they change because the last snapshot still
//! holds it. So each actor takes the same steps twice, once with its states kept and once without,
//! and the difference is counted.

use std::collections::VecDeque;

use sixfold_actor::{Solo, Subsystem, Tapped, Threading, Turn};
use sixfold_bench::{Outcome, Play, Target, Times, ratio, timed};
use sixfold_game::{Game, Registry};

/// As many as the rewind history keeps ready.
const KEPT: usize = 512;

/// Two copies of an actor, of which one keeps its states. Given a tapped turn of that actor, it steps
/// both, and returns what keeping cost and what writing the state as JSON costs.
type Twins = Box<dyn FnMut(&Tapped) -> Outcome<[f64; 2]>>;

fn twins<S: Subsystem>(game: &Game) -> Outcome<Twins> {
    let setup = game.setup::<S>();
    let start = || Registry::standard().make::<S>(&game.frame().config, setup);
    let (mut careless, mut keeping) = (Solo::of(setup, start()?), Solo::of(setup, start()?));
    let (mut kept, mut json, mut keeps_first) = (VecDeque::new(), Vec::new(), false);
    Ok(Box::new(move |tapped| {
        let Some(turn) = tapped.payload.get::<Turn<S>>() else { return Ok([0.0; 2]) };
        let mut without = || timed(|| careless.step(tapped.tick.dt, &turn.facts, &turn.inputs)).0;
        let mut with = || {
            let step = || {
                kept.push_back((keeping.state().clone(), keeping.view().clone()));
                kept.drain(..kept.len().saturating_sub(KEPT));
                keeping.step(tapped.tick.dt, &turn.facts, &turn.inputs)
            };
            timed(step).0
        };
        // Whichever goes second finds the caches warm, so they alternate.
        keeps_first = !keeps_first;
        let cost = if keeps_first { with() - without() } else { -without() + with() };
        json.clear();
        let (writing, written) = timed(|| serde_json::to_writer(&mut json, &turn.state));
        Ok(written.map(|()| [cost, writing])?)
    }))
}

pub(crate) fn measure(play: &Play) -> Outcome {
    let mut game = play.start(Threading::Inline)?;
    game.set_tap(true);
    let mut all = [
        twins::<sixfold_zones::Zones>(&game)?,
        twins::<sixfold_portal::Portal>(&game)?,
        twins::<sixfold_rails::Rails>(&game)?,
        twins::<sixfold_player::Player>(&game)?,
        twins::<sixfold_physics::Physics>(&game)?,
        twins::<sixfold_vision::Vision>(&game)?,
        twins::<sixfold_smart_objects::SmartObjects>(&game)?,
        twins::<sixfold_agents::Agents>(&game)?,
        twins::<sixfold_hints::Hints>(&game)?,
        twins::<sixfold_audio::Audio>(&game)?,
    ];
    let mut times = <[Times; 2]>::default();
    for pair in play.entries[..1200].chunks(2) {
        let mut sums = [0.0; 2];
        for entry in pair {
            game.enter(entry)?;
            sums[0] += timed(|| game.frame().world.clone()).0;
            for tapped in game.tapped() {
                for twins in &mut all {
                    let [keeping, writing] = twins(&tapped)?;
                    sums = [sums[0] + keeping, sums[1] + writing];
                }
            }
        }
        times.iter_mut().zip(sums).for_each(|(times, sum)| times.0.push(sum / 2.0));
    }
    let what = format!("keeping a snapshot, {}; beside writing it as JSON", play.name);
    ratio(what, times.map(|times| times.median()), "µs", Target::Faster(20.0));
    Ok(())
}
