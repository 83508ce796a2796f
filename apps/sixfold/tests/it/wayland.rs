//! The real program under a Wayland compositor, played with a simulated keyboard and mouse.

use std::process::Command;

use crate::rig::{Play, Shot, xdotool};

#[test]
#[ignore = "needs Weston: just test-wayland"]
fn keys_and_the_mouse_walk_through_a_portal_that_can_be_seen() {
    assert!(std::env::var_os("DISPLAY").is_none(), "the game could be playing on X11");
    let mut play = Play::in_window(&["--display", "window"], &[]);
    play.hold("s", "the body has stepped back", |status| {
        status["player"]["head"][2].as_f64() > Some(0.4)
    });
    xdotool("mousemove 480 270 click 1");
    play.frames(3);
    xdotool("mousedown 3");
    play.until("the portal is open", |status| status["portal"]["state"] == "opened");
    play.hold("w", "the portal is crossed", |status| status["player"]["zone"] == "grove");
    xdotool("mouseup 3");

    let folder = tempfile::tempdir().unwrap();
    assert!(Command::new("weston-screenshooter").current_dir(&folder).status().unwrap().success());
    let shot = Shot::load(&std::fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path());
    shot.keep("wayland");
    let [red, green, _] = shot.colour(0.5, 0.4);
    assert!(green > red && green > 30, "the grove's sky is green, and this is {red}, {green}");

    for _ in 0..10 {
        xdotool("mousemove_relative 20 0");
        play.frames(1);
    }
    play.until("the head has turned", |status| status["player"]["heading"].as_f64() > Some(2.0));
    assert!(play.has_loaded("libwayland-client"));
    play.quit();
}
