use serde_json::json;
use sixfold_core::{
    Body, Controller, HandShape, Heading, Intent, Pose, Sample, Side, Vec2, Vec3, Vec3Swizzles,
};
use sixfold_game::ReplayControl::{self, *};
use sixfold_game::{Config, Parting, Services, Session, Slot, Spectator, list_saves};
use sixfold_scene::Scene;

use super::{open, record, steer, watch};
use crate::support::{Run, in_yard, inline, number, scenario, status};

/// A spectator with the devices that they watch on.
struct Seat {
    spectator: Spectator,
    sample: Sample,
    scene: Scene,
    /// Presses or lets go of the main button.
    click: fn(&mut Sample, bool),
}

impl Seat {
    fn at_a_desk(spectator: Spectator) -> Self {
        let click = |sample: &mut Sample, down| sample.keys.set(Intent::Interact, down);
        Self { spectator, sample: Sample::default(), scene: Scene::default(), click }
    }

    fn in_a_headset(spectator: Spectator, height: f32, click: fn(&mut Sample, bool)) -> Self {
        let mut seat = Self { click, ..Self::at_a_desk(spectator) };
        seat.sample.eyes.left.pose.position.x = -0.03;
        seat.sample.head = Some(Pose::at(Vec3::Y * height));
        seat
    }

    /// Shows that many frames, and returns the number of the last.
    fn show(&mut self, frames: u32) -> u64 {
        for _ in 0..frames {
            self.spectator.step(&self.sample);
            while self.spectator.advance().unwrap().is_some() {}
            let view = self.spectator.view();
            self.sample.head = view.placed().or(self.sample.head);
            self.scene = view.scene(self.spectator.frame(), None);
        }
        self.spectator.frame().number
    }

    fn tap(&mut self, intent: Intent) -> u64 {
        self.sample.keys.set(intent, true);
        self.show(1);
        self.sample.keys.set(intent, false);
        self.show(1)
    }

    fn click(&mut self) -> u64 {
        for down in [true, false] {
            (self.click)(&mut self.sample, down);
            self.show(20);
        }
        self.spectator.frame().number
    }

    /// The pose in the real room of the words that begin so.
    fn find(&self, words: &str) -> Pose {
        let mut panels = self.scene.room.panels.iter().rev();
        let found =
            panels.find(|it| it.texts.first().is_some_and(|it| it.words.starts_with(words)));
        self.scene.rig.inverse() * found.unwrap_or_else(|| panic!("nothing says {words:?}")).pose
    }

    fn click_at(&mut self, point: Vec3) -> u64 {
        let from = self.sample.head.unwrap().position;
        let way = (point - from).normalize();
        let pitch = libm::asinf(way.y).to_degrees();
        self.sample.head = Some(Pose::looking(from, Heading::of(way.xz()).unwrap(), pitch));
        self.show(1);
        self.click()
    }

    fn choose(&mut self, label: &str) -> u64 {
        self.click_at(self.find(label).position)
    }

    /// The head, in the zone.
    fn head(&self) -> Pose {
        (self.scene.rig * self.sample.head.unwrap()).shifted(self.scene.here.room)
    }
}

fn trigger(side: Side, sample: &mut Sample, down: bool) {
    let mut controller = Controller::default();
    controller.trigger = down.into();
    sample.hands[side].controller = Some(controller);
}

fn grip(sample: &mut Sample, down: bool) {
    let mut controller = Controller::default();
    controller.grip = down.into();
    sample.hands.right.controller = Some(controller);
}

fn pinch(sample: &mut Sample, down: bool) {
    shape(sample, if down { HandShape::PINCH } else { HandShape::RELAXED });
}

fn fist(sample: &mut Sample, down: bool) {
    shape(sample, if down { HandShape::FIST } else { HandShape::RELAXED });
}

fn shape(sample: &mut Sample, shape: HandShape) {
    let palm = Pose::at(sample.head.unwrap().position + Vec3::new(0.2, -0.3, -0.4));
    sample.hands.right.joints = Some(shape.joints(Side::Right, palm).into());
}

fn push(sample: &mut Sample, stick: Vec2) {
    let mut controller = Controller::default();
    controller.stick = stick;
    sample.hands.right.controller = Some(controller);
}

#[test]
fn left_alone_it_plays_in_real_time_and_ends_but_once_steered_it_waits() {
    let (file, _) = record(in_yard(json!([{ "wait": 1 }])));
    for (control, parting) in [(Debug, Some(Parting::Ended)), (Hide, None)] {
        let mut seat = Seat::at_a_desk(watch(file.path()));
        seat.spectator.control(control);
        assert_eq!((seat.show(45), seat.spectator.parting()), (45, None));
        seat.find("Playing  |  1x  |  0:00.4 of 0:00.9  |  frame 45 of 90");
        assert_eq!((seat.show(50), seat.spectator.parting()), (90, parting));
    }
}

#[test]
fn keys_pause_change_the_speed_and_skip() {
    let (file, _) = record(in_yard(json!([{ "wait": 20 }])));
    let mut seat = Seat::at_a_desk(watch(file.path()));
    seat.show(10);
    assert_eq!([seat.tap(Intent::Jump), seat.show(10)], [10, 10]);
    assert_eq!([seat.tap(Intent::Cast), seat.tap(Intent::Cast)], [461, 912]);
    assert_eq!(seat.tap(Intent::Rewind), 462);
    seat.tap(Intent::Jump);
    for (intent, presses, played) in [(Intent::Faster, 2, 160), (Intent::Slower, 4, 10)] {
        (0..presses).for_each(|_| _ = seat.tap(intent));
        let from = seat.show(0);
        assert_eq!(seat.show(40) - from, played);
        assert!(!seat.spectator.is_at_normal_speed());
    }
    seat.spectator.control(End);
    seat.show(2);
    seat.find("The end");
    assert_eq!(seat.tap(Intent::Jump), 2, "it plays again from the start");
}

#[test]
fn quick_presses_add_up() {
    let (file, _) = record(in_yard(json!([{ "wait": 20 }])));
    let mut spectator = watch(file.path());
    let mut twice = |control: ReplayControl| {
        spectator.control(control);
        steer(&mut spectator, control)
    };
    assert_eq!([SkipOn, StepBack, StepOn, SkipBack].map(&mut twice), [901, 899, 901, 1]);
}

#[test]
fn the_buttons_work_with_a_mouse_a_controller_one_hand_in_a_chair_and_bare_hands() {
    let (file, _) = record(in_yard(json!([{ "wait": 20 }])));
    let mut seated = Config::default();
    (seated.player.seated, seated.player.one_handed, seated.player.main_hand) =
        (true, true, Side::Left);
    let seated = Spectator::new(open(file.path()), &seated).unwrap();
    for mut seat in [
        Seat::at_a_desk(watch(file.path())),
        Seat::in_a_headset(watch(file.path()), 1.6, |it, down| trigger(Side::Right, it, down)),
        Seat::in_a_headset(seated, 1.1, |it, down| trigger(Side::Left, it, down)),
        Seat::in_a_headset(watch(file.path()), 1.6, pinch),
    ] {
        seat.show(5);
        assert!((seat.head().position.y - Body::HEAD_HEIGHT).abs() < 1e-3);
        let paused = seat.click();
        assert_eq!(seat.click(), paused, "looking straight ahead picks nothing");
        assert_eq!(seat.choose("Frame on"), paused + 1);
        assert_eq!([seat.choose("End"), seat.choose("Frame back")], [1800, 1799]);
        let middle = seat.click_at(seat.find("Paused").transform(Vec3::NEG_Y * 0.062));
        assert!(middle.abs_diff(900) < 5, "{middle}");
        seat.choose("Debug");
        assert!(seat.spectator.shows_debug());
        seat.choose("Take over");
        assert_eq!(seat.spectator.parting(), Some(Parting::TakeOver));
    }
}

#[test]
fn a_window_looks_through_the_players_eyes_until_the_camera_flies_off() {
    let (file, frames) =
        record(in_yard(json!([{ "go": "N" }, { "look": [90, 0] }, { "wait": 3 }])));
    let mut seat = Seat::at_a_desk(watch(file.path()));
    let shown = seat.show(150) as usize;
    assert_eq!(seat.head(), frames[shown - 1].head());

    push(&mut seat.sample, Vec2::Y);
    seat.show(1);
    let from = seat.head().position;
    let shown = seat.show(90) as usize;
    assert!((seat.head().position - from).abs_diff_eq(Vec3::X * 4.0, 0.01), "{:?}", seat.head());
    assert_eq!(seat.spectator.frame().world.hash(), frames[shown - 1].world.hash());

    push(&mut seat.sample, Vec2::ZERO);
    let flown = seat.head().position;
    seat.spectator.control(Start);
    seat.show(1);
    assert!(
        seat.head().position.abs_diff_eq(flown, 1e-4),
        "it stays as the player changes platform"
    );
    seat.spectator.control(Camera);
    let shown = seat.show(1) as usize;
    assert_eq!(seat.head(), frames[shown - 1].head());
}

#[test]
fn a_headset_is_never_turned_unasked_and_flies_by_a_pinch() {
    let (file, _) = record(in_yard(json!([{ "look": [90, -30] }, { "wait": 3 }])));
    let mut seat = Seat::in_a_headset(watch(file.path()), 1.6, pinch);
    seat.show(30);
    assert_eq!(seat.head(), Body::default().head);
    seat.spectator.control(Camera);
    push(&mut seat.sample, Vec2::X);
    seat.show(30);
    let from = seat.head();
    assert!((from.heading().degrees() - 45.0).abs() < 0.01, "a stick that is held turns once");
    seat.sample.hands.right.controller = None;
    seat.click();
    let flown = seat.head().position - from.position;
    assert!(flown.length() > 0.5 && flown.normalize().abs_diff_eq(from.forward(), 1e-3), "{flown}");
}

#[test]
fn a_grip_or_a_fist_brings_the_buttons_to_a_camera_that_flies() {
    let (file, _) = record(in_yard(json!([{ "wait": 3 }])));
    for click in [grip, fist] {
        let mut seat = Seat::in_a_headset(watch(file.path()), 1.6, click);
        seat.show(5);
        seat.spectator.control(Camera);
        seat.show(1);
        let from = seat.head().position;
        assert!(from.distance(Body::default().head.position) > 2.0, "{from}");
        seat.click();
        assert_eq!(seat.head().position, from);
        seat.choose("Follow");
        assert_eq!(seat.head().position, Body::default().head.position);
    }
}

#[test]
fn a_game_that_is_taken_over_waits_and_can_be_rewound_into_the_recording() {
    let (file, frames) = record(Run::of(scenario("input-seated")));
    let mut spectator = watch(file.path());
    steer(&mut spectator, End);
    let frame = &frames[steer(&mut spectator, StepBack) as usize - 1];
    let game = spectator.into_replay().take_over(inline()).unwrap();
    let mut sample = Sample::default();
    sample.head = Some(game.frame().input().real_head);
    let mut session = Session::start(game, Services::default()).unwrap();
    let mut hold = |intent: Intent, frames| {
        sample.keys = intent.into();
        (0..frames).map(|_| session.play(sample.clone()).unwrap()).last().unwrap()
    };
    let waiting = hold(Intent::Rewind, 5);
    assert_eq!(waiting.game.hash(), frame.game.hash(), "a button that was down does nothing");
    assert_eq!((waiting.head(), status(&waiting, "/panel")), (frame.head(), json!("Paused")));
    assert!(!waiting.config.player.seated && frame.config.player.seated);
    assert!(hold(Intent::Pause, 10).game.time() > frame.game.time());
    assert_eq!(number(&hold(Intent::Rewind, 900), "/time"), 0.0);
}

#[test]
fn a_game_that_is_taken_over_writes_a_slot_when_asked_and_no_autosave_or_best() {
    let (file, _) = record(Run::of(scenario("run-next")));
    let (folder, mut services) = (tempfile::tempdir().unwrap(), Services::default());
    (services.saves, services.autosave) = (Some(folder.path().to_owned()), true);
    let mut spectator = watch(file.path());
    steer(&mut spectator, ToFrame(10));
    let mut session =
        Session::start(spectator.into_replay().take_over(inline()).unwrap(), services).unwrap();
    for keys in [None, Some(Intent::Pause), None, Some(Intent::Interact)] {
        let mut sample = Sample::default();
        sample.keys = keys.into_iter().collect();
        (0..90).for_each(|_| _ = session.play(sample.clone()).unwrap());
    }
    assert_eq!(status(session.game().frame(), "/panel"), "You made it");
    session.save(Slot::numbered(4).unwrap());
    assert!(session.close().unwritten.is_empty());
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(list_saves(folder.path())[0].slot, Slot::numbered(4).unwrap());
}
