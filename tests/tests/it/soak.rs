//! Random play, with saves, loads, rewinds and changes of focus, holding the invariants.

use std::alloc::System;

use serde_json::json;
use sixfold_core::Span;
use sixfold_game::Frame;
use sixfold_player::{Mode, Player};
use sixfold_smart_objects::SmartObjects;
use sixfold_zones::Zones;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use crate::monkey::Monkey;
use crate::support::{play, root};

fn hold_invariants(frame: &Frame) {
    let player = frame.world.state::<Player>();
    let platform =
        frame.world.view::<Zones>().centre(player.location).expect("the player is off the level");
    let carried = matches!(player.mode(), Mode::Riding | Mode::Airborne | Mode::Caught);
    assert!(player.room().distance(platform) < if carried { 200.0 } else { 3.0 }, "{player:?}");

    let claims = frame.world.state::<SmartObjects>().claims(player.location.zone);
    let mut holders: Vec<_> = claims.map(|(_, _, claim)| format!("{:?}", claim.user)).collect();
    holders.sort();
    assert!(holders.windows(2).all(|it| it[0] != it[1]), "someone holds two claims: {holders:?}");
    if frame.number.is_multiple_of(20) {
        frame.to_save().expect("a number isn't finite");
    }
    let notice = crate::support::notice(frame);
    assert!(!notice.starts_with("Not ") && !notice.contains("went wrong"), "{notice}");
}

/// Plays until that much game time has run, and tells of each minute of it.
fn soak(seed: u64, minutes: u32, mut each_minute: impl FnMut(u32)) {
    let (mut session, _) = play(json!(root("apps/lab/level.json")), json!([])).start();
    let mut monkey = Monkey::new(seed);
    for minute in 1..=minutes {
        let mut played = Span::ZERO;
        while played < Span::from_secs(60) {
            let sample = monkey.act(&mut session);
            let frame = session.play(sample).unwrap();
            hold_invariants(&frame);
            played += frame.controls.map_or(Span::ZERO, |_| frame.dt);
        }
        each_minute(minute);
    }
}

#[test]
fn three_minutes_of_random_play_hold_the_invariants() {
    soak(6, 3, |_| {});
}

/// Counts the heap exactly. The system's figure for the process varies by megabytes with the
/// allocator, which would hide a leak of a few bytes a frame.
#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
#[ignore = "takes minutes, and needs the process to itself: run `just soak`"]
fn two_hours_of_random_play_leave_memory_flat() {
    let mut sizes = Vec::new();
    soak(66, 120, |minute| {
        if minute.is_multiple_of(10) {
            let heap = HEAP.stats();
            let kib = (heap.bytes_allocated - heap.bytes_deallocated) / 1024;
            println!("minute {minute:>3}: {kib} KiB");
            sizes.push(kib);
        }
    });
    // Rewinding and the menu keep time out of the history, so it takes 50 minutes to fill.
    let full = sizes[5];
    assert!(sizes[6..].iter().all(|size| *size < full + full / 20), "memory grew: {sizes:?} KiB");
}
