//! A replay that is steered in a real window, and on the simulated headset.

use std::time::Duration;

use serde_json::{Value, json};
use sixfold_core::{Heading, Pose, Side};

use crate::rig::{Play, Puppet, Shot, xdotool};

/// The frames of [`walk`].
const LAST: u64 = 2900;

/// A player who goes to the grove, and stays for longer than any test watches.
fn walk() -> Value {
    json!([{ "wait": 1 }, { "go": "N" }, { "wait": 30 }])
}

fn is_frame(number: u64) -> impl Fn(&Value) -> bool {
    move |status| status["frame"] == number
}

/// Waits until what has been done so far is drawn. A paused replay has a status line only for a step.
fn settle(play: &mut Play) {
    (0..3).for_each(|_| play.after(|| xdotool("key period"), "it has stepped on", |_| true));
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn left_alone_a_replay_in_a_window_ends_with_its_verdict() {
    let mut play = Play::replaying("window", json!([{ "go": "N" }]), "");
    let (exit, log) = play.end(Duration::from_secs(60));
    assert!(exit.success() && log.contains("110 frames replayed, each the same"), "{log}");
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn keys_and_the_mouse_seek_fly_and_take_over() {
    let mut play = Play::replaying("window", walk(), "");
    xdotool("search --name ^Sixfold windowmove 0 0 windowfocus --sync");
    play.frames(5);
    play.after(|| xdotool("key End"), "the end is shown", is_frame(LAST));
    play.after(|| xdotool("key comma comma"), "it has stepped back", is_frame(LAST - 2));
    assert_eq!(play.status["player"]["zone"], "grove");
    play.after(|| xdotool("key Home"), "the start is shown", is_frame(1));
    settle(&mut play);
    assert_eq!(play.status["frame"], 4);
    Shot::take("replay-eyes");

    xdotool("keydown s");
    settle(&mut play);
    xdotool("keyup s");
    settle(&mut play);
    let free = Shot::take("replay-free");
    xdotool("key F3");
    settle(&mut play);
    let debug = Shot::take("replay-debug");
    assert!(debug.sharp_edges() > free.sharp_edges(), "the debug layer has words");

    xdotool("key F3 Escape mousemove 200 200 click 1");
    settle(&mut play);
    // X servers differ in how far this turns the head. On the way down to the bar, a click does nothing.
    let reaches_halfway = (0..8).any(|_| {
        xdotool("mousemove_relative 0 12");
        settle(&mut play);
        xdotool("click 1");
        settle(&mut play);
        play.status["frame"].as_u64().unwrap().abs_diff(LAST / 2) < 50
    });
    assert!(reaches_halfway, "{}", play.status);
    Shot::take("replay-buttons");

    let left = play.status.clone();
    play.after(|| xdotool("key t"), "the game waits", |status| status["paused"] == true);
    play.frames(3);
    assert_eq!(play.status["hash"], left["hash"]);
    Shot::take("replay-taken-over");
    play.after(|| xdotool("key Escape"), "the game goes on", |status| status["flow"] == "playing");
    let z = |status: &Value| status["player"]["head"][2].as_f64().unwrap();
    assert!((z(&play.status) - z(&left)).abs() < 0.01, "the body is where the player's was");
    play.hold("s", "the body has stepped back", |status| z(status) > z(&left) + 0.3);
    assert!(play.quit().contains(&format!("{LAST} frames replayed, each the same")));
    assert!(!play.file("saves").exists());
}

/// Opens the buttons, goes to the end, frees the camera and takes over, by the gaze and one `press`.
fn steer_on_a_headset(name: &str, mut puppet: Puppet, own: &str, press: fn(&mut Puppet, bool)) {
    press(&mut puppet, false);
    puppet.send();
    let mut play = Play::replaying("headset", walk(), own);
    play.frames(30);
    // The mirror takes the keys.
    xdotool("search --sync --name ^Sixfold windowfocus --sync");
    Shot::take(&format!("replay-{name}-playing"));
    let mut click = |play: &mut Play, heading, pitch| {
        puppet.head = Pose::looking(puppet.head.position, Heading::new(heading), pitch);
        for down in [false, true, false] {
            press(&mut puppet, down);
            puppet.send();
            settle(play);
        }
    };
    click(&mut play, 0.0, -10.0);
    click(&mut play, 25.5, -24.0);
    assert_eq!(play.status["frame"], LAST);
    click(&mut play, 0.0, -31.5);
    Shot::take(&format!("replay-{name}-buttons"));
    click(&mut play, 14.5, -35.5);
    play.until("the game waits", |status| status["paused"] == true);
    assert_eq!(play.status["player"]["zone"], "grove");
    assert!(play.quit().contains(&format!("taking over at frame {LAST}")));
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_trigger_and_the_gaze_seek_and_take_over_on_a_headset() {
    steer_on_a_headset("trigger", Puppet::connect(), "", |puppet, down| {
        puppet.hands.right.trigger = down.into();
    });
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn so_does_a_bare_left_hand_in_a_chair_by_the_spectators_own_settings() {
    let mut puppet = Puppet::connect();
    (puppet.hands.left.bare, puppet.head.position.y) = (true, 1.15);
    let own = "[player]\nseated = true\none_handed = true\nmain_hand = 'left'";
    steer_on_a_headset("pinch", puppet, own, |puppet, down| match down {
        true => puppet.pinch(Side::Left),
        false => puppet.open(Side::Left),
    });
}
