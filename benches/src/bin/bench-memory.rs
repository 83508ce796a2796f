//! Counts bytes and allocations, and adds them to the table. It is a program of its own because
//! counting would slow what the other one times.

use std::alloc::System;

use sixfold_actor::Threading;
use sixfold_bench::{Outcome, Play, Target, figure, ratio};
use sixfold_game::{Entry, TimeMode};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const HALF_AN_HOUR: u32 = 30 * 60 * 90;

fn megabytes() -> f64 {
    let stats = HEAP.stats();
    (stats.bytes_allocated as f64 - stats.bytes_deallocated as f64) / 1e6
}

/// Plays it all, and returns the allocations in a tick and the megabytes in use at the end.
fn play_through(make: impl Fn() -> Outcome<Play>) -> Outcome<(f64, f64)> {
    let empty = megabytes();
    let mut play = make()?;
    let (mut game, entries) = (play.start(Threading::Threaded)?, std::mem::take(&mut play.entries));
    let count = || HEAP.stats().allocations + HEAP.stats().reallocations;
    let (before, ticks) = (count(), entries.len());
    entries.into_iter().try_for_each(|entry| game.enter(&entry).map(|()| drop(game.effects())))?;
    Ok(((count() - before) as f64 / ticks as f64, megabytes() - empty))
}

/// Plays the tour again and again, with two controllers, until the history is full.
fn history(tour: &Play) -> Outcome<f64> {
    let mut game = tour.start(Threading::Inline)?;
    let (before, mut held) = (megabytes(), 0);
    for entry in tour.entries.iter().chain([&Entry::NewGame]).cycle() {
        match entry {
            Entry::Frame(sample) => {
                game.enter(&Entry::Frame(Play::with_controllers(sample.clone(), held)))?
            }
            other => game.enter(other)?,
        }
        game.effects();
        match game.frame().present.flow {
            TimeMode::Playing => held += 1,
            TimeMode::Rewinding => held = held.saturating_sub(4),
            _ => {}
        }
        if held > HALF_AN_HOUR {
            break;
        }
    }
    // At this pace the timeline's thread may be behind in freeing what is no longer history.
    std::thread::sleep(std::time::Duration::from_millis(500));
    Ok(megabytes() - before)
}

fn main() -> Outcome {
    let held = history(&Play::tour()?)?;
    figure("rewind history of 30 minutes, built-in game", format!("{held:.1} MB"));
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
    });
    let peak = peak.map_or("unknown".to_owned(), |kib| format!("{:.0} MB", kib * 1.024e-3));
    figure("peak memory then, without a GPU driver", peak);

    let (tour_allocations, _) = play_through(Play::tour)?;
    let (stress_allocations, whole) = play_through(|| Play::stress(1.0, 30))?;
    let (_, tenth) = play_through(|| Play::stress(0.1, 30))?;
    let what = "memory of the stress level after 30 s; beside a tenth";
    ratio(what, [whole, tenth], "MB", Target::AtMost(12.0));
    let allocations = format!("{tour_allocations:.0}, {stress_allocations:.0}");
    figure("allocations in a tick: built-in game, stress level", allocations);
    Ok(())
}
