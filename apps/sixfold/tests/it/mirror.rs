//! The headset goes on, whatever is done to its mirror.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::rig::{Play, Puppet, VALIDATED, close_window, signal, xdotool};

fn has_mirror(display: &str) -> bool {
    let mut search = Command::new("xdotool");
    search.args(["search", "--name", "^Sixfold"]).env("DISPLAY", display);
    search.output().unwrap().status.success()
}

fn goes_on(play: &mut Play) {
    play.frames(1);
    let time = play.status["time"].as_f64().unwrap();
    play.until("another second is played", |status| status["time"].as_f64() > Some(time + 1.0));
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn the_mirror_takes_keys_and_can_be_minimised_and_closed() {
    let (_puppet, mut play) = (Puppet::connect(), Play::on_headset(&[], &VALIDATED));
    xdotool("search --sync --name ^Sixfold windowmap --sync windowfocus --sync");
    // The mirror hears of its focus a moment later, and a key that is down by then is no press.
    goes_on(&mut play);
    for paused in [true, false] {
        xdotool("key Escape");
        play.until("the key is heard", |status| status["paused"] == paused);
    }
    xdotool("search --name ^Sixfold windowunmap --sync");
    goes_on(&mut play);
    close_window();
    play.until("the window is gone", |_| !has_mirror(&crate::rig::input_display()));
    goes_on(&mut play);
    play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_desktop_that_hangs_does_not_hold_the_headset_up() {
    // Monado shows the eyes on the rig's own X server, so the mirror gets another.
    let _puppet = Puppet::connect();
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-nolisten", "tcp"]);
    let mut server = server.stdout(Stdio::piped()).spawn().unwrap();
    let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let display = format!(":{number}");
    let mut play = Play::on_headset(&[], &[("DISPLAY", &display)]);
    play.until("the mirror is open", |_| has_mirror(&display));
    goes_on(&mut play);
    signal("STOP", server.id());
    goes_on(&mut play);
    play.quit();
    assert!(play.file("saves/gamestate_auto.json").exists());
    server.kill().and_then(|()| server.wait()).unwrap();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_setting_turns_the_mirror_off() {
    let (_puppet, mut play) =
        (Puppet::connect(), Play::on_headset(&["--set", "display.mirror=false"], &[]));
    goes_on(&mut play);
    assert!(!has_mirror(&crate::rig::input_display()));
    play.quit();
}
