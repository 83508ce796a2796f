use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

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

    fn fit((): &(), saved: u32, _: &mut Vec<String>) -> Result<u32, Unfit> {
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

/// A timeline, the hash of every frame shown so far, and the number of steps taken.
struct Trial {
    timeline: Timeline<u32>,
    shown: Vec<Hash>,
    steps: Arc<AtomicUsize>,
}

fn runner(multiplier: u32, steps: &Arc<AtomicUsize>) -> Runner<u32> {
    let mut cast = Cast::new("test");
    let wiring = Wiring::new(Stage(0), |board: &Board<'_, u32>| *board.feed);
    cast.add((), Implementation::new(Multiplier(multiplier)), wiring);
    let (mut options, steps) = (RunOptions::new(Threading::Inline), Arc::clone(steps));
    options.hook = Some(Arc::new(move |_, _| _ = steps.fetch_add(1, Ordering::Relaxed)));
    Runner::start(cast, options).unwrap()
}

impl Trial {
    fn new(reach: Span) -> Self {
        let steps = Arc::default();
        let timeline = Timeline::new(runner(31, &steps), reach);
        Self { shown: vec![timeline.snapshot().hash()], timeline, steps }
    }

    fn play(&mut self, ticks: u32) {
        for feed in 0..ticks {
            self.shown.push(self.timeline.tick(DT, feed).unwrap().hash());
        }
    }

    /// Rewinds `speed` ticks a frame, checks each frame, and returns the most steps one took.
    fn rewind(&mut self, frames: usize, speed: usize) -> usize {
        let frame = |_| {
            self.steps.store(0, Ordering::Relaxed);
            self.shown.truncate(self.shown.len() - speed);
            let snapshot = self.timeline.rewind(Span::from_millis(10 * speed as u64)).unwrap();
            assert_eq!(Some(&snapshot.hash()), self.shown.last());
            self.steps.load(Ordering::Relaxed)
        };
        (0..frames).map(frame).max().unwrap()
    }
}

#[test]
fn every_frame_comes_back_and_the_work_is_spread() {
    let mut trial = Trial::new(Span::from_secs(60));
    trial.play(3000);
    for round in 0..20 {
        assert!(trial.rewind(31 + round, 4) <= 5);
        trial.play(40);
    }
}

#[test]
fn a_jump_is_undone() {
    let mut trial = Trial::new(Span::from_secs(60));
    let start = trial.timeline.runner().fresh().clone();
    for ticks in [700, 3, 0, 300] {
        trial.play(ticks);
        trial.shown.push(trial.timeline.jump(&start).unwrap().hash());
    }
    assert!(trial.rewind(trial.shown.len() - 1, 1) <= 2);
}

#[test]
fn each_stretch_is_re_run_by_the_cast_that_played_it() {
    let mut trial = Trial::new(Span::from_secs(60));
    trial.play(900);
    trial.timeline.recast(runner(37, &trial.steps));
    trial.play(900);
    trial.rewind(1000, 1);
    trial.play(900);
    trial.rewind(1700, 1);
}

#[test]
fn history_reaches_as_far_as_asked_and_not_much_further() {
    let mut trial = Trial::new(Span::from_secs(10));
    trial.play(5000);
    let oldest = trial.timeline.rewind(Span::from_secs(999)).unwrap().time().elapsed().secs();
    assert!((34.0..=40.0).contains(&oldest), "{oldest}");
}
