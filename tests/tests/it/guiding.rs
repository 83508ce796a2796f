//! Hints with a player who follows them, and with the real recogniser.

use serde_json::json;
use sixfold_actor::Solo;
use sixfold_core::{
    Heading, Intent, Intents, Pose, Sample, Side, Span, Vec2, Vec3, Vec3Swizzles, lift,
};
use sixfold_game::{Config, Entry, Frame, Game, Level, Registry};
use sixfold_hints::{Clip, Hints};
use sixfold_input::{Devices, Facts, Output, Reader, Setup};
use sixfold_player::{Mode, Player};
use sixfold_portal::Portal;

use crate::support::{inline, status};

/// The goal lies over a bridge, along a rail, and behind a gate whose lever is off to one side.
/// A nearer lever opens a gate that is in nobody's way.
fn far_goal() -> Level {
    let level = json!({ "zones": [
        { "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [1, 0] }, { "at": [1, -2], "height": 1 }],
          "bridges": [{ "from": [1, -2], "direction": "NW", "to": { "zone": "heights", "platform": [0, 0] } }] },
        { "name": "heights",
          "platforms": [{ "at": [0, 0] }, { "at": [6, -5], "height": 2 }, { "at": [7, -5], "height": 2 }, { "at": [6, -7], "height": 2 }],
          "rails": [{ "points": [[10.4, 2, -4], [6, 2, -4], [4, 0, 0.4], [0.3, 0, 0.4]] }],
          "gates": [{ "name": "door", "from": [9.5, -6], "to": [11, -6], "base": 2 }, { "name": "decoy", "from": [20, 0], "to": [21, 0] }],
          "objects": [{ "kind": "lever", "target": "door", "position": [12.6, 2, -3] }, { "kind": "lever", "target": "decoy", "position": [11.2, 2, -4] }, { "kind": "goal", "position": [10.4, 2, -8.5] }] }
    ] });
    Level::parse("far", &level.to_string()).unwrap_or_else(|faults| panic!("{faults}"))
}

/// Knows nothing of the level. It turns to the core, walks up to it or onto the ring of a lesson, and
/// copies the hands.
#[derive(Default)]
struct Follower {
    place: Vec2,
    keys: Intents,
}

impl Follower {
    fn react(&mut self, frame: &Frame) -> Sample {
        let (hints, mut sample) = (frame.world.state::<Hints>(), Sample::default());
        let room = frame.world.state::<Player>().room();
        let mut head = Pose::new(lift(self.place, 1.6), frame.body().head.orientation);
        if let Some((task, core)) = hints.task().zip(hints.core) {
            let toward: Vec3 = core.position - room - head.position;
            if let Some(heading) = Heading::of(toward.xz()).filter(|_| task.attended) {
                let pitch = libm::atan2f(toward.y, toward.xz().length()).to_degrees();
                head = Pose::looking(head.position, heading, pitch);
            }
            let settled = core.velocity.length() < 0.2;
            let open = frame.world.state::<Portal>().opening().is_some();
            let ring = frame.lesson_spot().filter(|_| task.lesson);
            let goal = match ring {
                Some(ring) => Some(if open { -ring } else { ring }),
                None => (task.attended && settled && hints.showing.is_none())
                    .then(|| (core.position - room).xz()),
            };
            self.place = self.place.move_towards(goal.unwrap_or(self.place), sample.dt.secs());
            // It keeps a button down for as long as the core stays where it is, or a lesson's portal is open.
            self.keys = if settled || open && ring.is_some() { self.keys } else { Intents::NONE };
        }
        let shown = hints.showing.filter(|showing| showing.elapsed(frame.world.time()).is_some());
        self.keys =
            shown.and_then(|showing| showing.clip.intent()).map_or(self.keys, Intents::from);
        (sample.head, sample.keys) = (Some(head), self.keys);
        sample
    }
}

/// Follows for that long, or until the game is finished or there are guards about.
fn follow(level: Level, config: Config, seconds: u32) -> (Frame, Vec<Mode>) {
    let mut game = Game::new(Registry::standard(), level, config).unwrap();
    let (mut follower, mut modes) = (Follower::default(), Vec::new());
    while game.frame().number < u64::from(seconds) * 90 && modes.last() != Some(&Mode::Finished) {
        let zone = game.frame().world.state::<Player>().location.zone;
        if game.frame().viewers(zone).next().is_some() {
            break;
        }
        let sample = follower.react(game.frame());
        assert!(follower.place.length() < 1.0, "led off the platform: {}", game.frame().status());
        game.enter(&Entry::Frame(sample)).unwrap();
        modes.push(game.frame().world.state::<Player>().mode());
        modes.dedup();
    }
    (game.frame().clone(), modes)
}

#[test]
fn a_lost_player_who_only_follows_the_particles_reaches_the_goal() {
    let (frame, modes) = follow(far_goal(), inline(), 120);
    let expected = [Mode::Normal, Mode::Riding, Mode::Normal, Mode::Finished];
    assert_eq!(modes, expected, "{}", frame.status());
    assert_eq!(status(&frame, "/gates/1/open"), false);
}

#[test]
fn the_particles_alone_lead_through_the_first_two_zones_of_the_game() {
    let (frame, _) = follow(Level::built_in(), inline(), 600);
    assert_eq!(status(&frame, "/player/zone"), "vigil");
}

#[test]
fn nobody_is_led_who_has_turned_that_off() {
    let mut quiet = inline();
    quiet.hints.lead_when_lost = false;
    let off = inline().with("hints", "off");
    for (config, state) in [(inline(), "guide_move"), (quiet, "idle"), (off, "idle")] {
        assert_eq!(status(&follow(far_goal(), config, 21).0, "/hint/state"), state);
    }
}

#[test]
fn the_recogniser_takes_each_clip_for_its_own_intent_and_no_other() {
    let cases = Clip::ALL.iter().flat_map(|clip| Side::BOTH.map(|main| (*clip, main)));
    let cases = cases.flat_map(|case| [Devices::Hands, Devices::Controllers].map(|it| (case, it)));
    for ((clip, main), devices) in cases {
        for rate in [72, 144] {
            let mut setup = Setup::default();
            setup.main_hand = main;
            let (mut input, mut facts) =
                (Solo::new(&setup, Reader::new(&setup, devices)), Facts::default());
            facts.occupied = true;
            let stage = Pose::looking(Vec3::new(0.2, 1.6, 0.1), Heading::new(130.0), 0.0);
            let mut pressed: Vec<Intent> = Vec::new();
            while input.time().elapsed() < Clip::LENGTH + Clip::LENGTH {
                let demo = clip.demo(input.time().elapsed(), main);
                facts.sample.head = Some(stage * demo.head);
                for side in Side::BOTH {
                    let (hand, sample) = (demo.hands[side], &mut facts.sample.hands[side]);
                    (sample.joints, sample.controller) =
                        (Some(hand.joints.placed(stage).into()), Some(hand.controller));
                }
                let told = input.step(Span::per_frame(rate), &facts, &[]);
                pressed.extend(told.iter().filter_map(|it| {
                    if let Output::Pressed(intent) = it { Some(intent) } else { None }
                }));
            }
            let twice = Vec::from_iter(clip.intent().into_iter().chain(clip.intent()));
            assert_eq!(pressed, twice, "{clip:?} with {devices:?}, {main:?}-handed, at {rate} Hz");
        }
    }
}
