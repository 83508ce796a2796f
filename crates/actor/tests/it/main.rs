//! The runner's rules, shown on toy subsystems.

mod toys;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use sixfold_actor::Threading::{Inline, Threaded};
use sixfold_actor::{Cause, Traffic};
use sixfold_core::Span;
use sixfold_document::Node;
use toys::{DT, Mixer, calm, hashes, ring};

#[test]
fn later_stages_hear_in_this_tick_and_the_others_in_the_next() {
    let mut runner = calm(Threaded);
    let snapshot = runner.tick(DT, &Some(1.0)).unwrap();
    assert_eq!([*snapshot.state::<Mixer<1>>(), *snapshot.state::<Mixer<2>>()], [1.0, 1.0]);
    let snapshot = runner.tick(DT, &None).unwrap();
    assert_eq!(*snapshot.state::<Mixer<0>>(), (31.0 + 1.0) * 31.0 + 1.0);
}

#[test]
fn threads_with_random_delays_give_the_inline_hashes() {
    let delays = Mutex::new(fastrand::Rng::with_seed(6));
    let mut threaded = ring(Threaded, move |name, _| {
        assert_eq!(thread::current().name(), Some(name));
        let delay = delays.lock().unwrap().u64(0..400);
        thread::sleep(Duration::from_micros(delay));
    });
    assert_eq!(hashes(&mut threaded, 200), hashes(&mut calm(Inline), 200));
}

#[test]
fn the_actors_of_a_stage_run_at_once() {
    // Neither follower gets past this until the other is in its step too.
    let meeting = std::sync::Barrier::new(2);
    let mut runner = ring(Threaded, move |name, _| {
        if name != <Mixer<0> as sixfold_actor::Subsystem>::NAME {
            meeting.wait();
        }
    });
    assert_eq!(hashes(&mut runner, 500), hashes(&mut calm(Inline), 500));
}

#[test]
fn a_resting_actor_is_not_woken() {
    let mut runner = ring(Threaded, |name, _| panic!("{name} was woken"));
    assert_eq!(runner.tick(DT, &None).unwrap().time().elapsed(), DT);
}

#[test]
fn a_tick_lasts_at_most_50_ms() {
    let time = calm(Inline).tick(Span::from_secs(9), &None).unwrap().time();
    assert_eq!(time.elapsed(), Span::from_millis(50));
}

#[test]
fn a_single_panic_leaves_no_trace() {
    for threading in [Threaded, Inline] {
        let armed = AtomicBool::new(true);
        let mut runner = ring(threading, move |name, tick| {
            let due = name == "third" && tick.now.elapsed() == Span::from_millis(50);
            assert!(!(due && armed.swap(false, Ordering::Relaxed)), "a passing fault");
        });
        assert_eq!(hashes(&mut runner, 10), hashes(&mut calm(Inline), 10));
    }
}

#[test]
fn a_second_panic_keeps_the_commit_and_the_rest_can_go_on() {
    let mut runner = ring(Threaded, |name, _| assert!(name != "third", "a lasting fault"));
    runner.set_tap(true);
    let failure = runner.tick(DT, &Some(1.0)).unwrap_err();
    assert_eq!(failure.to_string(), "the third actor panicked: a lasting fault");
    assert_eq!(runner.snapshot().hash(), runner.fresh().hash());
    assert!(runner.tapped().is_empty());

    let mut without = calm(Inline);
    assert!(runner.switch_off("third") && without.switch_off("third"));
    assert_eq!(hashes(&mut runner, 5), hashes(&mut without, 5));
}

#[test]
fn a_hung_thread_is_left_behind() {
    let mut runner = ring(Threaded, |name, _| {
        if name == "second" {
            thread::sleep(Duration::from_secs(86_400));
        }
    });
    let failure = runner.tick(DT, &Some(1.0)).unwrap_err();
    assert_eq!((failure.actor, failure.cause), ("second", Cause::Hung(Duration::from_secs(2))));
    runner.switch_off("second");
    assert_eq!(*runner.tick(DT, &Some(1.0)).unwrap().state::<Mixer<2>>(), 1.0);
}

#[test]
fn json_carries_the_undelivered_events_too() {
    let mut first = calm(Inline);
    hashes(&mut first, 3);
    let json = first.snapshot().to_json(&()).unwrap();
    let mut second = calm(Threaded);
    let read = second.read(&Node::json("a", json.as_bytes()).unwrap(), &[], &mut Vec::new());
    second.restore(&read.unwrap()).unwrap();
    assert_eq!(hashes(&mut second, 5), hashes(&mut first, 5));
}

#[test]
fn a_state_with_nan_is_not_written() {
    let mut runner = calm(Inline);
    let refusal = runner.tick(DT, &Some(f64::NAN)).unwrap().to_json(&()).unwrap_err();
    assert!(refusal.to_string().starts_with("the state of first holds a value that can't"));
}

#[test]
fn unknown_and_unfit_sections_are_all_reported() {
    let document = Node::json("a", br#"{ "frist": 1, "second": -1 }"#).unwrap();
    let faults = calm(Inline).read(&document, &[], &mut Vec::new()).unwrap_err();
    assert!(faults[0].cause().starts_with("unknown key \"frist\"; did you mean \"first\"?"));
    assert_eq!(faults[1].to_string(), "a:1:25: in \"second\": it is negative");
}

#[test]
fn the_tap_shows_who_told_whom() {
    let mut runner = calm(Threaded);
    runner.set_tap(true);
    runner.tick(DT, &Some(7.0)).unwrap();
    let heard = runner.tapped().into_iter().filter_map(|tapped| match tapped.traffic {
        Traffic::Heard { from } => Some(format!("{from}>{} {}", tapped.actor, tapped.payload)),
        _ => None,
    });
    let expected = "test>first 7.0, first>second 7.0, first>third 7.0, second>first 7.0, \
                    second>third 7.0, third>first 7.0";
    assert_eq!(heard.collect::<Vec<_>>().join(", "), expected);
}
