use std::f32::consts::{FRAC_PI_2, PI};

use sixfold_actor::Solo;
use sixfold_core::Side::{self, Left, Right};
use sixfold_core::{
    Controller, HandShape, Heading, Hex, Intent, Pose, Quat, Vec2, Vec3, Vec3Swizzles,
};

use crate::*;

struct Trial {
    input: Solo<Senses>,
    facts: Facts,
    presses: Vec<Intent>,
}

impl Trial {
    fn with(setup: Setup) -> Self {
        let input = Solo::new(&setup, Reader::new(&setup, Devices::Auto));
        Self { input, facts: Facts::default(), presses: Vec::new() }
    }

    fn new() -> Self {
        Self::with(Setup::default())
    }

    fn seated() -> Self {
        let mut trial = Self::with(Setup { seated: true, ..Setup::default() });
        trial.facts.sample.head = Some(Pose::at(Vec3::new(0.2, 1.1, 0.0)));
        trial
    }

    fn frame(&mut self) -> Vec<Output> {
        let told = self.input.step(self.facts.sample.dt, &self.facts, &[]);
        let press =
            |it: &Output| if let Output::Pressed(intent) = *it { Some(intent) } else { None };
        self.presses.extend(told.iter().filter_map(press));
        told
    }

    fn wait(&mut self, seconds: f32) {
        (0..(seconds * 90.0) as u32).for_each(|_| drop(self.frame()));
    }

    fn holds(&mut self, intent: Intent) -> bool {
        self.frame();
        self.input.state().held.has(intent)
    }

    fn pose(&mut self, side: Side, shape: HandShape, turn: Quat, shift: Vec3) {
        let palm = Pose::new(Vec3::new(0.2 * side.sign(), 1.35, -0.35) + shift, turn);
        self.facts.sample.hands[side].joints = Some(shape.joints(side, palm).into());
    }

    fn shape(&mut self, side: Side, shape: HandShape) {
        self.pose(side, shape, Quat::IDENTITY, Vec3::ZERO);
    }

    /// Holds open hands still, then moves them 25 cm.
    fn stroke(&mut self, sides: &[Side], turn: Quat, way: Vec3, held: f32, seconds: f32) {
        let frames = (seconds * 90.0) as u32;
        for frame in 0..=frames {
            let shift = way * 0.25 * frame as f32 / frames as f32;
            sides.iter().for_each(|side| self.pose(*side, HandShape::OPEN, turn, shift));
            self.wait(if frame == 0 { held } else { 0.012 });
        }
    }

    fn controller(&mut self, side: Side) -> &mut Controller {
        self.facts.sample.hands[side].controller.get_or_insert_default()
    }

    fn head(&self) -> Pose {
        self.input.state().body().head
    }
}

#[test]
fn a_trigger_has_hysteresis_and_follows_the_main_hand() {
    let mut trial = Trial::with(Setup { main_hand: Left, ..Setup::default() });
    for (value, down) in [(0.5, false), (0.7, true), (0.5, true), (0.3, false)] {
        trial.controller(Left).trigger = value;
        assert_eq!(trial.holds(Intent::Portal), down, "at {value}");
    }
    trial.controller(Right).trigger = 1.0;
    assert!(trial.holds(Intent::Rewind));
}

#[test]
fn a_fist_overrides_a_pinch_and_opens_without_one() {
    let mut trial = Trial::new();
    let tight = HandShape { pinch: 1.0, ..HandShape::FIST };
    trial.shape(Right, tight);
    trial.frame();
    trial.shape(Right, HandShape::PINCH);
    trial.frame();
    assert_eq!(trial.presses, [Intent::Interact]);
}

#[test]
fn a_relaxed_hand_means_nothing() {
    let mut trial = Trial::new();
    Side::BOTH.into_iter().for_each(|side| trial.shape(side, HandShape::RELAXED));
    trial.wait(1.0);
    assert_eq!(trial.presses, []);
}

#[test]
fn a_gesture_survives_a_short_loss_of_tracking() {
    let mut trial = Trial::new();
    trial.shape(Right, HandShape::PINCH);
    trial.frame();
    trial.facts.sample.hands.right.joints = None;
    trial.wait(0.27);
    assert!(trial.holds(Intent::Portal));
    trial.wait(0.04);
    assert!(!trial.holds(Intent::Portal));
}

#[test]
fn a_pinch_toward_the_face_stays_the_systems() {
    let mut trial = Trial::new();
    trial.pose(Right, HandShape::PINCH, Quat::from_rotation_x(-FRAC_PI_2), Vec3::ZERO);
    trial.frame();
    trial.shape(Right, HandShape::PINCH);
    assert!(!trial.holds(Intent::Portal));
}

#[test]
fn thumbs_down_pauses_and_thumbs_up_does_not() {
    for (roll, pauses) in [(-FRAC_PI_2, true), (FRAC_PI_2, false)] {
        let mut trial = Trial::new();
        trial.pose(Left, HandShape::THUMB_OUT, Quat::from_rotation_z(roll), Vec3::ZERO);
        assert_eq!(trial.holds(Intent::Pause), pauses);
    }
}

#[test]
fn a_push_casts_but_a_flinch_or_a_slow_reach_does_not() {
    for (held, seconds, casts) in [(0.4, 0.2, 1), (0.05, 0.2, 0), (0.4, 1.5, 0)] {
        let mut trial = Trial::new();
        trial.stroke(&[Right], Quat::from_rotation_x(FRAC_PI_2), Vec3::NEG_Z, held, seconds);
        assert_eq!(trial.presses, vec![Intent::Cast; casts], "held {held} s, took {seconds} s");
    }
}

#[test]
fn a_jump_takes_both_hands_unless_there_is_one() {
    let cases = [(&Side::BOTH[..], false, 1), (&[Right], false, 0), (&[Right], true, 1)];
    for (sides, one_handed, jumps) in cases {
        let mut trial = Trial::with(Setup { one_handed, ..Setup::default() });
        trial.stroke(sides, Quat::from_rotation_z(PI), Vec3::Y, 0.4, 0.2);
        assert_eq!(trial.presses, vec![Intent::Jump; jumps]);
    }
}

#[test]
fn each_choice_of_devices_ignores_the_other() {
    let cases = [(Devices::Hands, Intent::Portal), (Devices::Controllers, Intent::Rewind)];
    for (devices, heard) in cases {
        let (mut trial, setup) = (Trial::new(), Setup::default());
        trial.input = Solo::new(&setup, Reader::new(&setup, devices));
        trial.shape(Right, HandShape::PINCH);
        trial.controller(Left).trigger = 1.0;
        trial.frame();
        assert_eq!(trial.presses, [heard]);
    }
}

#[test]
fn without_focus_the_hands_are_hidden_and_a_held_button_makes_no_press() {
    let mut trial = Trial::new();
    trial.facts.sample.focused = false;
    trial.shape(Right, HandShape::PINCH);
    trial.frame();
    assert_eq!(trial.input.state().body().hands.right, None);
    trial.facts.sample.focused = true;
    trial.wait(0.1);
    assert_eq!(trial.presses, []);
    trial.shape(Right, HandShape::OPEN);
    trial.frame();
    trial.shape(Right, HandShape::PINCH);
    assert!(trial.holds(Intent::Portal));
}

#[test]
fn an_invalid_head_keeps_the_last_good_pose_and_returns_as_a_jump() {
    let mut trial = Trial::new();
    let good = trial.facts.sample.head.replace(Pose::new(Vec3::X, Quat::from_array([0.0; 4])));
    trial.frame();
    assert_eq!(Some(trial.head()), good);
    trial.facts.sample.head = good;
    assert_eq!(trial.frame(), [Output::Jumped]);
}

#[test]
fn a_grip_on_nothing_opens_the_wheel() {
    for (occupied, rewinds) in [(false, true), (true, false)] {
        let mut trial = Trial::new();
        trial.facts.occupied = occupied;
        trial.shape(Right, HandShape::FIST);
        trial.wait(0.5);
        trial.pose(Right, HandShape::FIST, Quat::IDENTITY, Vec3::NEG_X * 0.1);
        assert_eq!(trial.holds(Intent::Rewind), rewinds);
    }
}

#[test]
fn a_seated_head_is_raised_and_turns_about_itself() {
    let mut trial = Trial::seated();
    trial.controller(Right).stick = Vec2::X;
    trial.wait(0.5);
    assert!(trial.head().position.abs_diff_eq(Vec3::new(0.2, 1.6, 0.0), 1e-5));
    assert!((trial.head().heading().degrees() - 45.0).abs() < 1e-3);
}

#[test]
fn a_glide_stops_inside_the_platform_and_the_stick_crouches() {
    let mut trial = Trial::seated();
    trial.controller(Left).stick = Vec2::Y;
    trial.controller(Right).stick = Vec2::NEG_Y;
    trial.wait(3.0);
    let head = trial.head().position;
    assert!((Hex::overhang(head.xz()) + 0.1).abs() < 1e-4 && head.z < -0.8);
    assert!((head.y - 0.9).abs() < 1e-5);
}

#[test]
fn a_seated_player_is_measured_once_the_headset_is_worn_and_tracked() {
    let mut trial = Trial::seated();
    let worn = trial.facts.sample.head.replace(Pose::at(Vec3::Y * 0.75));
    trial.facts.sample.focused = false;
    trial.wait(0.1);
    (trial.facts.sample.focused, trial.facts.sample.head) = (true, None);
    trial.wait(0.1);
    assert_eq!(trial.input.state().eye_height(), None);
    trial.facts.sample.head = worn;
    trial.frame();
    assert!(trial.head().position.abs_diff_eq(Vec3::new(0.2, 1.6, 0.0), 1e-5));
}

fn in_the_corner(height: f32) -> Option<Pose> {
    Some(Pose::looking(Vec3::new(1.7, height, -0.9), Heading::new(130.0), -10.0))
}

#[test]
fn a_chair_off_the_platform_starts_at_its_centre() {
    for eye_height in [None, Some(1.1)] {
        let mut trial = Trial::with(Setup { seated: true, eye_height, ..Setup::default() });
        trial.facts.sample.head = in_the_corner(1.1);
        assert_eq!(trial.frame(), [Output::Jumped]);
        assert!(trial.head().position.abs_diff_eq(Vec3::Y * 1.6, 1e-5));
    }
}

#[test]
fn recentring_under_the_system_menu_centres_a_seated_player_when_they_are_back() {
    let mut trial = Trial::seated();
    trial.frame();
    let sample = &mut trial.facts.sample;
    (sample.head, sample.focused, sample.recentred) = (in_the_corner(1.9), false, true);
    trial.frame();
    let sample = &mut trial.facts.sample;
    (sample.head, sample.focused, sample.recentred) = (in_the_corner(1.2), true, false);
    assert_eq!(trial.frame(), [Output::Jumped]);
    assert!(trial.head().position.abs_diff_eq(Vec3::Y * 1.6, 1e-5));
    assert!(trial.head().heading().turn_to(Heading::NORTH).abs() < 1e-3);
    assert_eq!(trial.frame(), []);
}

#[test]
fn a_standing_player_keeps_the_real_room_until_they_ask_for_another_centre() {
    let mut trial = Trial::new();
    (trial.facts.sample.head, trial.facts.sample.recentred) = (in_the_corner(1.7), true);
    trial.frame();
    assert_eq!(Some(trial.head()), in_the_corner(1.7));
    trial.facts.sample.recentred = false;
    trial.input.step(trial.facts.sample.dt, &trial.facts, &[Input::Recentre]);
    trial.wait(0.1);
    assert!(trial.head().position.abs_diff_eq(Vec3::Y * 1.7, 1e-5));
    assert!((trial.head().heading().degrees() - 130.0).abs() < 1e-3);
}

#[test]
fn the_devices_own_word_on_a_pinch_is_taken() {
    let cases = [
        (HandShape::PINCH, Some(0.0), false, false),
        (HandShape::RELAXED, Some(1.0), false, true),
        (HandShape::PINCH, Some(1.0), true, false),
        (HandShape::PINCH, None, true, false),
    ];
    for (shape, pinch, system_gesture, opens) in cases {
        let mut trial = Trial::new();
        trial.shape(Right, shape);
        let hand = &mut trial.facts.sample.hands.right;
        (hand.pinch, hand.system_gesture) = (pinch, system_gesture);
        trial.frame();
        // A pinch that began as the system's stays so.
        trial.facts.sample.hands.right.system_gesture = false;
        assert_eq!(trial.holds(Intent::Portal), opens, "{pinch:?} {system_gesture}");
    }
}
