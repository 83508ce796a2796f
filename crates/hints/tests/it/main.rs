//! Hints, with a head that is moved by hand.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

mod geometry;
mod guiding;
mod playing;

use serde_json::{Value, json};
use sixfold_actor::Solo;
use sixfold_core::{Heading, Pose, Span, Vec3};
use sixfold_hints::{Facts, Hints, Input, Mode, Output, Particles, Setup};

const DT: Span = Span::from_millis(10);

struct Pupil {
    setup: Setup,
    hints: Solo<Hints>,
    facts: Facts,
}

impl Pupil {
    /// On the platform that starts all these hints.
    fn new(mut hints: Value) -> Self {
        hints.as_array_mut().unwrap().iter_mut().for_each(|hint| hint["on"] = json!([0, 0]));
        let setup = json!({ "zones": { "yard": hints }, "lost_after": Span::from_secs(20) });
        let setup = serde_json::from_value(setup).unwrap();
        let mut facts = Facts::default();
        facts.location.zone = "yard".into();
        Self { hints: Solo::new(&setup, Particles::new(&setup)), setup, facts }
    }

    fn tell(&mut self, inputs: &[Input]) -> Vec<Output> {
        self.facts.now = Some(self.hints.time());
        self.hints.step(DT, &self.facts, inputs)
    }

    fn run(&mut self, seconds: f32) -> Vec<Output> {
        (0..(seconds * 100.0).round() as u32).flat_map(|_| self.tell(&[])).collect()
    }

    fn look(&mut self, heading: f32, pitch: f32) {
        let head = &mut self.facts.viewpoint.head;
        *head = Pose::looking(head.position, Heading::new(heading), pitch);
    }

    fn mode(&self) -> Mode {
        self.hints.state().mode()
    }

    #[track_caller]
    fn assert_goal(&self, expected: [f32; 3]) {
        let goal = self.hints.state().core.unwrap().goal;
        assert!(goal.distance(Vec3::from(expected)) < 0.01, "{goal}");
    }
}
