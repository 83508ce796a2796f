//! Real people on the simulated headset: they hold things loosely, sit in corners and never keep still.

use std::process::Command;
use std::time::{Duration, Instant};

use sixfold_core::{Heading, Pose, Side, Vec3, Vec3Swizzles};

use crate::rig::{Motion, Play, Puppet, Shot, VALIDATED, way_out};

const NO_MIRROR: [&str; 2] = ["--set", "display.mirror=false"];
const NOTHING: [&str; 0] = [];

fn start(settings: &[&str]) -> (Puppet, Play) {
    (Puppet::connect(), Play::on_headset(&[&NO_MIRROR, settings].concat(), &VALIDATED))
}

fn in_the_corner(height: f32, pitch: f32) -> impl FnOnce(&mut Puppet) {
    move |it| it.head = Pose::looking(Vec3::new(1.7, height, -0.9), Heading::new(70.0), pitch)
}

/// Presses a button of a panel that stands straight ahead, by its row and its column from the middle.
fn choose(play: &mut Play, puppet: &mut Puppet, row: u8, column: f32) {
    let ahead = puppet.head;
    let button = Vec3::new(0.675 * column, -0.2 - 0.115 * f32::from(row), -1.3).normalize();
    let heading = ahead.heading().turned(Heading::of(button.xz()).unwrap().degrees());
    let pitch = button.y.asin().to_degrees();
    play.act(puppet, |it| it.head = Pose::looking(ahead.position, heading, pitch));
    play.act(puppet, |it| it.hands.right.trigger = 1.0);
    play.act(puppet, |it| (it.hands.right.trigger, it.head) = (0.0, ahead));
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_light_hold_on_an_index_controller_does_nothing_and_a_squeeze_interacts() {
    let (mut puppet, mut play) = start(&[]);
    for force in [0.0, 0.15, 0.3] {
        play.act(&mut puppet, |it| (it.hands.right.squeeze, it.hands.right.force) = (1.0, force));
    }
    assert_eq!(play.presses(), NOTHING);
    // It is let go when the fingers only rest again, and not when they tire.
    for force in [0.45, 0.2, 0.45, 0.1, 0.45, 0.0] {
        play.act(&mut puppet, |it| it.hands.right.force = force);
        play.frames(2);
    }
    assert_eq!(play.presses(), ["interact"; 2]);
    let log = play.quit();
    let bound = |profile| log.lines().any(|line| line.contains(profile) && line.ends_with("bound"));
    let profiles = "simple oculus/touch touch_controller_plus index vive motion hand_interaction";
    assert!(profiles.split(' ').all(bound) && !log.contains("going on without"), "{log}");
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn the_fist_round_a_controller_is_none_until_the_controller_is_put_down() {
    let (mut puppet, mut play) = start(&[]);
    play.act(&mut puppet, |it| {
        it.hands.right.gloved = true;
        it.fist(Side::Right);
    });
    play.frames(5);
    assert_eq!(play.presses(), NOTHING);
    play.act(&mut puppet, |it| it.hands.right.bare = true);
    play.frames(2);
    assert_eq!(play.presses(), ["interact"]);
    play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn the_systems_recentring_brings_a_seated_player_to_the_centre() {
    let (mut puppet, mut play) = start(&["--set", "player.seated=true"]);
    play.act(&mut puppet, in_the_corner(1.2, 0.0));
    play.until("the player is astray", |status| status["player"]["astray"] == true);
    assert!(Command::new("monado-ctl").arg("-c").status().unwrap().success());
    play.until("the player is centred", |status| {
        Play::has_head_at(status, [0.0, 1.6, 0.0]) && status["player"]["astray"] == false
    });
    play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_player_who_is_astray_reaches_the_settings_and_the_games_own_recentring() {
    let (mut puppet, mut play) = start(&[]);
    let notice = play.status["notice"].as_str().unwrap_or_default().to_owned();
    assert!(notice.contains("a clear floor of 2 by 2 m is assumed"), "{notice}");
    Shot::take("room-assumed");
    play.act(&mut puppet, in_the_corner(1.7, 0.0));
    play.until("a panel comes", |status| status["panel"] == "Out of bounds");
    play.frames(6);
    assert_ne!(Shot::take("astray").colour(0.25, 0.58), [0; 3], "the panel shows in the dark");
    choose(&mut play, &mut puppet, 1, 0.0);
    play.until("the settings are open", |status| status["panel"] == "Settings");
    Shot::take("astray-settings");
    choose(&mut play, &mut puppet, 4, 0.5);
    play.until("the second page is open", |status| status["panel"] == "Room and picture");
    // The room's width, the resolution and the smoothing, each of which takes effect at once.
    for (row, column) in [(0, -0.5), (1, -0.5), (1, 0.5)] {
        choose(&mut play, &mut puppet, row, column);
    }
    Shot::take("astray-room");
    for (row, column) in [(3, -0.5), (5, -0.5), (0, 0.0)] {
        choose(&mut play, &mut puppet, row, column);
    }
    play.until("the player is centred", |status| {
        Play::has_head_at(status, [0.0, 1.7, 0.0]) && status["panel"].is_null()
    });
    play.quit();
    let kept = std::fs::read_to_string(play.file("sixfold/config.toml")).unwrap();
    let changes = ["room_size = [2.5,2.0]", "resolution = 1.2", "msaa = false"];
    assert!(changes.iter().all(|change| kept.contains(change)), "{kept}");
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn real_motion_presses_nothing_and_moves_nobody_off_their_platform() {
    let mut puppet = Puppet::connect();
    puppet.hold_loosely();
    let mut play = Play::built_in_on_headset(&VALIDATED);
    let began_on = play.status["player"]["platform"].clone();
    for (name, motion) in Motion::all() {
        let (began, first) = (Instant::now(), play.status["frame"].as_u64().unwrap());
        let last = std::thread::scope(|scope| {
            let mover = scope.spawn(|| {
                while began.elapsed().as_secs_f32() < motion.seconds() {
                    let [head, left, right] = motion.at(began.elapsed().as_secs_f32());
                    (puppet.head, puppet.hands.left.pose, puppet.hands.right.pose) =
                        (head, Some(left), Some(right));
                    puppet.send();
                    std::thread::sleep(Duration::from_millis(11));
                }
            });
            let mut eastings = Vec::new();
            while !mover.is_finished() {
                let until = Instant::now() + Duration::from_secs(1);
                play.until("a second has passed", |status| {
                    let (player, portal) = (&status["player"], &status["portal"]["state"]);
                    assert_eq!([&status["flow"], portal], ["playing", "closed"], "{name}");
                    assert_eq!(player["platform"], began_on, "{name}");
                    assert_eq!(player["mana"], 1.0, "{name}");
                    eastings.push(player["head"][0].as_f64().unwrap());
                    Instant::now() > until
                });
            }
            eastings.sort_by(f64::total_cmp);
            let travel = eastings[eastings.len() - 1] - eastings[0];
            assert!(travel > 0.1, "{name} has not reached the game");
            play.status["frame"].as_u64().unwrap()
        });
        println!("{name}: {} frames", last - first);
        assert_eq!(play.presses(), NOTHING, "{name}");
    }
    play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_player_who_sways_finishes_the_first_zone() {
    let (way, mut puppet) = (way_out(), Puppet::connect());
    puppet.hold_loosely();
    puppet.sway(Motion::all().pop().unwrap().1.sway());
    let mut play = Play::built_in_on_headset(&VALIDATED);
    for (direction, to) in &way {
        play.hop(&mut puppet, *direction);
        play.arrive(*to);
    }
    assert_eq!(play.presses(), vec!["portal"; way.len()]);
    play.quit();
}
