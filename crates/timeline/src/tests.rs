use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use sixfold_actor::*;
use sixfold_core::Span;

use crate::Timeline;

const DT: Span = Span::from_millis(10);

enum Mix {}

impl Subsystem for Mix {
    const NAME: &str = "mix";
    type Setup = ();
    type State = u32;
    type View = ();
    type Facts = u32;
    type Input = ();
    type Output = ();

    fn start((): &()) -> u32 {
        1
    }

    fn fit((): &(), saved: u32, _: &mut Vec<String>) -> Result<u32, StateError> {
        Ok(saved)
    }
}

struct Multiplier(u32);

impl Actor<Mix> for Multiplier {
    fn step(&mut self, step: Step<'_, Mix>) {
        step.state.set(step.state.wrapping_mul(self.0).wrapping_add(*step.facts));
    }

    fn restore(&mut self, _: &u32) {}
}

/// Starts runners that note the thread of each step, and that panic at a time if one is given.
#[derive(Clone, Default)]
struct Runners {
    steps: Arc<Mutex<Vec<ThreadId>>>,
    fails_at: Arc<Mutex<Option<Span>>>,
}

impl Runners {
    fn starter(&self, multiplier: u32) -> impl Fn() -> Result<Runner<u32>, ActorError> + use<> {
        let Self { steps, fails_at } = self.clone();
        let hook: Hook = Arc::new(move |_, tick| {
            steps.lock().unwrap().push(thread::current().id());
            let fails_at = *fails_at.lock().unwrap();
            assert_ne!(fails_at, Some(tick.now.elapsed()), "an injected fault");
        });
        move || {
            let mut actors = ActorSet::new("test");
            let wiring = Wiring::new(Stage(0), |board: &Board<'_, u32>| *board.feed);
            actors.add((), Implementation::new(Multiplier(multiplier)), wiring);
            let mut options = RunOptions::new(Threading::Inline);
            options.hook = Some(Arc::clone(&hook));
            Runner::start(actors, options)
        }
    }
}

/// A timeline, and the hash of every frame shown so far.
struct Trial {
    timeline: Timeline<u32>,
    shown: Vec<Hash>,
    runners: Runners,
}

impl Trial {
    fn new(reach: Span) -> Self {
        let runners = Runners::default();
        let start_runner = runners.starter(31);
        let timeline = Timeline::new(start_runner().unwrap(), start_runner, reach);
        Self { shown: vec![timeline.snapshot().hash()], timeline, runners }
    }

    fn play(&mut self, ticks: u32) {
        for feed in 0..ticks {
            self.shown.push(self.timeline.tick(DT, feed).unwrap().hash());
        }
    }

    /// Rewinds `speed` ticks a frame, and checks each frame.
    fn rewind(&mut self, frames: usize, speed: usize) {
        for _ in 0..frames {
            self.shown.truncate(self.shown.len() - speed);
            let snapshot = self.timeline.rewind(Span::from_millis(10 * speed as u64)).unwrap();
            assert_eq!(Some(&snapshot.hash()), self.shown.last());
        }
    }
}

#[test]
fn every_frame_comes_back() {
    let mut trial = Trial::new(Span::from_secs(60));
    trial.play(3000);
    for round in 0..20 {
        trial.rewind(31 + round, 4);
        trial.play(40);
    }
}

#[test]
fn history_is_re_run_on_another_thread_and_only_once() {
    let mut trial = Trial::new(Span::from_secs(60));
    trial.play(3000);
    trial.runners.steps.lock().unwrap().clear();
    trial.rewind(750, 4);
    let steps = trial.runners.steps.lock().unwrap();
    assert!((3000 - 512..3000).contains(&steps.len()), "{}", steps.len());
    assert!(!steps.contains(&thread::current().id()));
}

#[test]
fn a_fault_in_a_re_run_shows_when_its_stretch_is_reached() {
    let mut trial = Trial::new(Span::from_secs(60));
    trial.play(2000);
    *trial.runners.fails_at.lock().unwrap() = Some(Span::from_secs(9));
    trial.rewind(2000 - 1024, 1);
    assert_eq!(trial.timeline.rewind(DT).unwrap_err().actor, "mix");
    assert!(trial.timeline.switch_off("mix"));
    let shown = trial.timeline.rewind(Span::ZERO).unwrap();
    assert_eq!(shown.time().elapsed(), Span::from_millis(10_230));
}

#[test]
fn a_jump_is_undone() {
    let mut trial = Trial::new(Span::from_secs(60));
    let start = trial.timeline.runner().fresh().clone();
    for ticks in [700, 3, 0, 300] {
        trial.play(ticks);
        trial.shown.push(trial.timeline.jump(&start).unwrap().hash());
    }
    trial.rewind(trial.shown.len() - 1, 1);
}

#[test]
fn each_stretch_is_re_run_by_the_actors_that_played_it() {
    let mut trial = Trial::new(Span::from_secs(60));
    for multiplier in 32..52 {
        trial.play(150);
        let start_runner = trial.runners.starter(multiplier);
        trial.timeline.replace_runner(start_runner().unwrap(), start_runner);
        let before = *trial.timeline.snapshot().state::<Mix>();
        trial.play(1);
        assert_eq!(*trial.timeline.snapshot().state::<Mix>(), before.wrapping_mul(multiplier));
    }
    trial.rewind(1000, 1);
    trial.play(900);
    trial.rewind(2900, 1);
}

#[test]
fn history_reaches_as_far_as_asked_and_not_much_further() {
    let mut trial = Trial::new(Span::from_secs(10));
    trial.play(5000);
    let oldest = trial.timeline.rewind(Span::from_secs(999)).unwrap().time().elapsed().secs();
    assert!((34.0..=40.0).contains(&oldest), "{oldest}");
}

#[test]
fn a_rewind_owes_what_is_less_than_a_tick_and_stops_after_a_jump() {
    let mut trial = Trial::new(Span::from_secs(60));
    trial.play(5);
    trial.timeline.jump(&trial.timeline.runner().fresh().clone()).unwrap();
    trial.play(3);
    let times = [6, 6, 500, 500]
        .map(|millis| trial.timeline.rewind(Span::from_millis(millis)).unwrap().time().elapsed());
    assert_eq!(times, [30, 20, 0, 50].map(Span::from_millis));
}

#[test]
fn what_is_undone_can_be_played_again_exactly_across_amendments() {
    let mut trial = Trial::new(Span::from_secs(60));
    for state in [7, 8] {
        trial.play(600);
        let amended = trial.timeline.snapshot().checkpoint().clone().with_state::<Mix>(state);
        trial.timeline.amend(&amended, false).unwrap();
    }
    trial.play(50);
    let mut watched = 0;
    trial.timeline.rewind_watching(Span::from_secs(12), |_, _| watched += 1).unwrap();
    assert_eq!((watched, trial.timeline.undone().count()), (1200, 1200));
    for expected in &trial.shown[51..] {
        assert_eq!(trial.timeline.redo(DT, || watched -= 1).unwrap().hash(), *expected);
    }
    assert_eq!(Some(&trial.timeline.redo(DT, || {}).unwrap().hash()), trial.shown.last());
    assert_eq!(watched, 0);
}

#[test]
fn a_rewind_waits_at_a_stop_until_it_is_passed() {
    let mut trial = Trial::new(Span::from_secs(60));
    trial.play(10);
    let amended = trial.timeline.snapshot().checkpoint().clone().with_state::<Mix>(7);
    trial.timeline.amend(&amended, true).unwrap();
    trial.play(700);
    for _ in 0..2 {
        assert_eq!(trial.timeline.rewind(Span::from_secs(99)).unwrap().hash(), amended.hash());
    }
    assert_eq!(trial.timeline.pass_stop().unwrap().hash(), trial.shown[10]);
    assert_eq!(trial.timeline.rewind(DT).unwrap().hash(), trial.shown[9]);
}

#[test]
fn a_tick_or_an_undone_jump_ends_what_can_be_played_again() {
    let mut trial = Trial::new(Span::from_secs(60));
    trial.play(5);
    trial.rewind(2, 1);
    trial.play(1);
    assert_eq!(trial.timeline.undone().count(), 0);
    trial.timeline.jump(&trial.timeline.runner().fresh().clone()).unwrap();
    trial.play(3);
    let undone = [30, 10, 10].map(|millis| {
        trial.timeline.rewind(Span::from_millis(millis)).unwrap();
        trial.timeline.undone().count()
    });
    assert_eq!(undone, [3, 0, 1]);
}

#[test]
fn a_bookmark_keeps_its_history_whatever_is_played_or_rewound_afterward() {
    let mut timeline = Trial::new(Span::from_millis(60_000)).timeline;
    let mut played = Vec::from_iter((0..700).map(|feed| timeline.tick(DT, feed).unwrap().hash()));
    let bookmark = timeline.bookmark();
    timeline.rewind(Span::from_millis(4000)).unwrap();
    (0..600).for_each(|_| _ = timeline.tick(DT, 7).unwrap());

    assert_eq!(Some(timeline.return_to(&bookmark).unwrap().hash()), played.pop());
    for hash in played.into_iter().rev() {
        assert_eq!(timeline.rewind(DT).unwrap().hash(), hash);
    }
}

/// A feed need not be `Sync` for its timeline to go to another thread.
const _: fn(Timeline<std::cell::Cell<u8>>) -> Box<dyn Send> = |timeline| Box::new(timeline);
