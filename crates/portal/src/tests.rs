use sixfold_actor::{Actor, Solo, Subsystem};
use sixfold_core::{Direction, Heading, Location, Span, Vec2, Vec3};

use crate::*;

/// A player on a platform with a neighbour to the north, and a wall to the south.
struct Trial {
    portal: Solo<Portal>,
    facts: Facts,
}

impl Trial {
    fn new(actor: impl Actor<Portal>) -> Self {
        let mut facts = Facts { held: true, ..Facts::default() };
        facts.exits[Direction::N as usize] = Exit::To(Location::new("", [0, -1]));
        facts.exits[Direction::S as usize] = Exit::Blocked(Vec3::Z);
        Self { portal: Solo::new(&(), actor), facts }
    }

    fn tick(&mut self, z: f32, inputs: &[Input]) -> Vec<Output> {
        self.facts.head = Vec2::new(0.0, z);
        self.portal.step(Span::from_millis(25), &self.facts, inputs)
    }

    fn crosses(&mut self, z: f32) -> bool {
        matches!(self.tick(z, &[])[..], [Output::Crossed(_), ..])
    }

    fn level(&self) -> (Phase, f32) {
        let state = self.portal.state();
        (state.phase(), state.opening().map_or(0.0, |opening| opening.level))
    }

    fn opened() -> Self {
        let mut trial = Self::new(Walk);
        trial.tick(0.2, &[Input::Open]);
        trial
    }
}

#[test]
fn the_level_is_linear_and_reverses_without_a_jump() {
    let mut trial = Trial::opened();
    trial.tick(0.2, &[]);
    trial.tick(0.2, &[]);
    assert_eq!(trial.level(), (Phase::Opening, 0.75));
    trial.facts.held = false;
    trial.tick(0.2, &[]);
    assert_eq!(trial.level(), (Phase::Closing, 0.5));
    trial.facts.held = true;
    trial.tick(0.2, &[Input::Open]);
    assert_eq!(trial.level(), (Phase::Opening, 0.75));
    trial.tick(0.2, &[]);
    assert_eq!(trial.level(), (Phase::Opened, 1.0));
}

#[test]
fn a_press_at_the_centre_waits_for_a_slice() {
    let mut trial = Trial::new(Walk);
    assert_eq!(trial.tick(0.2, &[]), [], "holding is no press");
    assert_eq!(trial.tick(0.1, &[Input::Open]), []);
    assert!(matches!(trial.tick(0.2, &[])[..], [Output::Opening(_)]));
}

#[test]
fn a_refusal_names_the_obstacle_and_spends_the_press() {
    let mut trial = Trial::new(Walk);
    let told = trial.tick(-0.2, &[Input::Open]);
    assert!(matches!(told[..], [Output::Refused { obstacle: Some(Vec3::Z), .. }]));
    assert_eq!(trial.tick(0.2, &[]), []);
}

#[test]
fn a_long_stride_or_a_jump_crosses_nothing() {
    assert!(Trial::opened().crosses(-0.29));
    assert!(!Trial::opened().crosses(-0.31));
    let mut trial = Trial::opened();
    trial.facts.jumped = true;
    assert!(!trial.crosses(-0.01));
}

#[test]
fn the_back_of_a_portal_is_not_a_way_through() {
    let mut trial = Trial::opened();
    trial.tick(-0.4, &[]);
    assert!(!trial.crosses(0.05));
    assert!(trial.crosses(-0.05));
}

#[test]
fn a_gate_that_shuts_closes_the_portal() {
    let mut trial = Trial::opened();
    trial.facts.exits[Direction::N as usize] = Exit::Blocked(Vec3::NEG_Z);
    assert!(matches!(trial.tick(-0.1, &[])[..], [Output::Closing(_)]));
}

#[test]
fn a_blink_from_the_centre_follows_the_gaze() {
    let mut trial = Trial::new(Blink);
    trial.facts.gaze = Heading::new(340.0);
    assert_eq!(trial.tick(0.0, &[]), [], "holding is no press");
    let told = trial.tick(0.0, &[Input::Open]);
    assert!(matches!(told[..], [Output::Crossed(Passage { direction: Direction::N, .. })]));
    assert_eq!(trial.portal.state().blink_fade(trial.portal.time()), 1.0);
    assert_eq!(trial.portal.state().blink_fade(trial.portal.time() + Span::from_secs(1)), 0.0);
}

#[test]
fn a_saved_portal_is_kept_unless_its_phase_and_its_data_disagree() {
    let fit = |state: &State| Portal::fit(&(), state.clone(), &mut Vec::new()).ok();
    let mut open = Trial::opened().portal.state().clone();
    assert_eq!(fit(&open), Some(open.clone()));
    open.machine.state = Phase::Closed;
    assert_eq!(fit(&open), None);
}

#[test]
fn only_a_closed_portal_rests() {
    let (closed, open) = (Trial::new(Walk), Trial::opened());
    for rests in [Walk::rests, Blink::rests] {
        let rests = |trial: &Trial| rests(trial.portal.state(), &(), &trial.facts);
        assert!(rests(&closed) && !rests(&open));
    }
}
