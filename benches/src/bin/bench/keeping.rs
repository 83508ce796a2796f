//! What it costs to keep a snapshot of every frame.
//!
//! Most of that is hidden in the steps, which copy what they change because the last snapshot still
//! holds it. So each actor takes the same steps twice, once with its states kept and once without,
//! and the difference is counted.

use std::any::Any;
use std::collections::VecDeque;
use std::hint::black_box;

use sixfold_actor::{Solo, Subsystem, Tapped, Threading, Turn};
use sixfold_bench::{Outcome, Play, Target, Times, ratio, timed};
use sixfold_core::Rows;
use sixfold_game::{Game, Registry};

/// As many as the rewind history keeps ready.
const KEPT: usize = 512;

/// Two copies of an actor, of which one keeps its states. Given a tapped turn of that actor, it steps
/// both, and returns what keeping cost, and what a clone and postcard would.
type Twins = Box<dyn FnMut(&Tapped) -> Outcome<[f64; 3]>>;

/// `copy` copies the long lists that a state shares, as a clone would if they were plain ones. What
/// their rows share stays shared, so this is the least that a clone could cost.
fn twins<S: Subsystem>(game: &Game, copy: fn(&S::State) -> Box<dyn Any>) -> Outcome<Twins> {
    let setup = game.setup::<S>();
    let start = || Registry::standard().make::<S>(&game.frame().config, setup);
    let (mut careless, mut keeping) = (Solo::of(setup, start()?), Solo::of(setup, start()?));
    let (mut kept, mut bytes, mut keeps_first) = (VecDeque::new(), Vec::new(), false);
    Ok(Box::new(move |tapped| {
        let Some(turn) = tapped.payload.get::<Turn<S>>() else { return Ok([0.0; 3]) };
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
        let cloning =
            timed(|| drop(black_box((S::State::clone(&turn.state), copy(&turn.state))))).0;
        bytes.clear();
        let (writing, written) =
            timed(|| postcard::to_extend(&turn.state, std::mem::take(&mut bytes)));
        bytes = written?;
        Ok([cost, cloning, writing])
    }))
}

fn plain<T: Clone>(rows: &Rows<T>) -> Vec<T> {
    let mut list = Vec::with_capacity(rows.len());
    list.extend(rows.iter().cloned());
    list
}

pub(crate) fn measure(play: &Play) -> Outcome {
    let mut game = play.start(Threading::Inline)?;
    game.set_tap(true);
    let mut all = [
        twins::<sixfold_zones::Zones>(&game, |_| Box::new(()))?,
        twins::<sixfold_portal::Portal>(&game, |_| Box::new(()))?,
        twins::<sixfold_rails::Rails>(&game, |_| Box::new(()))?,
        twins::<sixfold_player::Player>(&game, |_| Box::new(()))?,
        twins::<sixfold_physics::Physics>(&game, |it| {
            Box::new(Vec::from_iter(it.zones.values().map(|zone| plain(&zone.bodies))))
        })?,
        twins::<sixfold_vision::Vision>(&game, |_| Box::new(()))?,
        twins::<sixfold_smart_objects::SmartObjects>(&game, |it| {
            Box::new(Vec::from_iter(it.zones.values().map(|zone| plain(&zone.things))))
        })?,
        twins::<sixfold_agents::Agents>(&game, |it| {
            Box::new(Vec::from_iter(
                it.zones.values().map(|zone| (plain(&zone.guards), plain(&zone.critters))),
            ))
        })?,
        twins::<sixfold_hints::Hints>(&game, |_| Box::new(()))?,
        twins::<sixfold_audio::Audio>(&game, |_| Box::new(()))?,
    ];
    let mut times = <[Times; 3]>::default();
    for pair in play.entries[..1200].chunks(2) {
        let mut sums = [0.0; 3];
        for entry in pair {
            game.enter(entry)?;
            sums[0] += timed(|| game.frame().world.clone()).0;
            for tapped in game.tapped() {
                for twins in &mut all {
                    sums.iter_mut().zip(twins(&tapped)?).for_each(|(sum, took)| *sum += took);
                }
            }
        }
        times.iter_mut().zip(sums).for_each(|(times, sum)| times.0.push(sum / 2.0));
    }
    let ([ours, cloning, writing], what) =
        (times.map(|times| times.median()), format!("keeping a snapshot, {}", play.name));
    ratio(format!("{what}; beside a clone"), [ours, cloning], "µs", Target::Faster(1.0));
    ratio(format!("{what}; beside postcard"), [ours, writing], "µs", Target::Faster(1.0));
    Ok(())
}
