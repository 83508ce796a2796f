//! Random play, with saves, loads, rewinds and changes of focus, holding the invariants.

use std::alloc::System;

use fastrand::Rng;
use serde_json::json;
use sixfold_core::{Controller, Heading, Intent, Pose, Sample, Span, Vec2, Vec3Swizzles, lift};
use sixfold_game::{Entry, Frame, Session, Slot};
use sixfold_player::{Mode, Player};
use sixfold_smart_objects::SmartObjects;
use sixfold_zones::Zones;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use crate::support::{play, root};

struct Monkey {
    random: Rng,
    sample: Sample,
    head: Pose,
    bound_for: Vec2,
}

impl Monkey {
    /// True about once in that many seconds.
    fn every(&mut self, seconds: f32) -> bool {
        self.random.f32() < self.sample.dt.secs() / seconds
    }

    fn act(&mut self, session: &mut Session) -> Sample {
        self.sample.dt = Span::from_nanos(self.random.u64(7_000_000..15_000_000));
        if self.every(0.9) {
            self.bound_for =
                Heading::new(self.random.f32() * 360.0).unit() * self.random.f32() * 1.05;
        }
        let place =
            self.head.position.xz().move_towards(self.bound_for, 1.2 * self.sample.dt.secs());
        self.head.position = lift(place, self.head.position.y);
        if self.every(1.5) {
            let [height, heading, pitch] = [0; 3].map(|_| self.random.f32());
            let (eyes, heading) = (lift(place, 0.8 + height), Heading::new(heading * 360.0));
            self.head = Pose::looking(eyes, heading, pitch * 80.0 - 50.0);
        }

        let paused = session.game().frame().present.is_paused();
        // Each button, and for about how many seconds it stays up and down.
        let habits = [
            (Intent::Portal, 0.7, 1.5),
            (Intent::Interact, 1.0, 0.3),
            (Intent::Jump, 3.0, 0.1),
            (Intent::Cast, 6.0, 0.1),
            (Intent::Rewind, 15.0, 1.2),
            (Intent::Pause, if paused { 0.5 } else { 40.0 }, 0.1),
        ];
        for (intent, up_for, down_for) in habits {
            let down = self.sample.keys.has(intent);
            let flips = self.every(if down { down_for } else { up_for });
            self.sample.keys.set(intent, down != flips);
        }
        self.sample.focused ^= self.every(if self.sample.focused { 50.0 } else { 0.5 });
        self.sample.recentred = self.every(60.0);
        let tracked = self.sample.head.is_some();
        self.sample.head =
            (tracked != self.every(if tracked { 50.0 } else { 0.3 })).then_some(self.head);
        let mut controller = Controller::default();
        controller.pose = Some(self.head.shifted(self.head.forward() * 0.5));
        self.sample.hands.right.controller = Some(controller);

        let slot = Slot::numbered(self.random.u8(1..=3)).unwrap();
        if self.every(10.0) {
            session.save(slot);
        } else if self.every(25.0)
            && session.game().frame().present.slots.iter().any(|info| info.slot == slot)
        {
            session.load(slot);
        } else if self.every(60.0) {
            session.enter(Entry::NewGame).unwrap();
        }
        session.settle().unwrap();
        self.sample.clone()
    }
}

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
    let (random, head) = (Rng::with_seed(seed), sixfold_core::Body::default().head);
    let mut monkey = Monkey { random, sample: Sample::default(), head, bound_for: Vec2::ZERO };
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
