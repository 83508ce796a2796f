//! The real program on a real OpenXR runtime, with a simulated headset.

use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;
use sixfold_core::Side;
use sixfold_render::{Gpu, Options, Renderer};
use sixfold_scene::{Colour, Scene, Sky};
use sixfold_xr::{Graphics, Headset, Runtime};

use crate::rig::{self, Play, Puppet, Shot, VALIDATED, xdotool};

/// Whether each eye's sky, above its middle, is that of the grove: green, where the yard's is not.
fn sees_grove(name: &str) -> [bool; 2] {
    let shot = Shot::take(name);
    // Open sky, to the left of the notice and of the towers.
    [0.11, 0.61].map(|x| {
        let [red, green, blue] = shot.colour(x, 0.2);
        assert!(red.max(green).max(blue) > 30, "an eye is blank in {name}");
        green > red
    })
}

/// Opens a portal in some way, walks through it, and returns what the game printed.
fn cross(
    play: &mut Play,
    puppet: &mut Puppet,
    name: &str,
    open: impl FnOnce(&mut Puppet),
) -> String {
    // The mirror may lie over the runtime's own window, which is what the eyes are shown.
    xdotool("search --sync --name ^Sixfold windowmove --sync 2000 0");
    play.walk(puppet, 0.6);
    assert_eq!(play.status["player"]["slice"], "S");
    assert_eq!(sees_grove(&format!("{name}-1-closed")), [false; 2]);
    open(puppet);
    puppet.send();
    play.until("the portal is open", |status| status["portal"]["state"] == "opened");
    play.frames(4);
    assert_eq!(sees_grove(&format!("{name}-2-open")), [true; 2]);
    play.walk(puppet, 0.01);
    assert_eq!(play.status["player"]["zone"], "yard");
    assert_eq!(sees_grove(&format!("{name}-3-threshold")), [true; 2]);
    play.walk(puppet, -0.4);
    let player = &play.status["player"];
    assert_eq!([&player["zone"], &player["platform"]], [&json!("grove"), &json!([4, 4])]);
    assert_eq!(sees_grove(&format!("{name}-4-through")), [true; 2]);

    // Spread over the screen, the mirror has the middle of the left eye in its own.
    let eye = Shot::take(&format!("{name}-5-eyes")).colour(0.25, 0.5);
    xdotool("search --name ^Sixfold windowsize --sync 960 540 windowmove --sync 0 0 windowraise");
    // On a slow driver the mirror rests between pictures, and its last may be from before the resize.
    std::thread::sleep(std::time::Duration::from_secs(3));
    play.frames(8);
    let mirror = Shot::take(&format!("{name}-6-mirror")).colour(0.5, 0.5);
    assert!((0..3).all(|n| eye[n].abs_diff(mirror[n]) < 12), "{eye:?} is mirrored as {mirror:?}");

    assert!(play.has_loaded("VkLayer_khronos_validation") && play.has_loaded("core_validation"));
    play.quit()
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn the_trigger_opens_a_portal_that_both_eyes_see_and_crossing_it_buzzes() {
    let (mut puppet, mut play) = (Puppet::connect(), Play::on_headset(&[], &VALIDATED));
    let log = cross(&mut play, &mut puppet, "trigger", |puppet| puppet.hands.right.trigger = 1.0);
    assert!(log.contains("buzzed"), "{log}");
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_recording_of_the_headset_replays_bit_for_bit_without_one() {
    let mut puppet = Puppet::connect();
    puppet.hands.left.bare = true;
    let mut play = Play::on_headset(&["--record", "walk.rec"], &[]);
    play.walk(&mut puppet, 0.4);
    puppet.hands.right.trigger = 1.0;
    puppet.send();
    play.until("the portal is open", |status| status["portal"]["state"] == "opened");
    play.walk(&mut puppet, -0.4);
    let seen = play.status.clone();
    assert_eq!(seen["player"]["zone"], "grove");
    play.quit();

    let mut replay = play.sibling();
    replay.args(["replay", "walk.rec", "--status", "-"]);
    replay.env("XR_RUNTIME_JSON", "/no/such/runtime.json");
    let output = replay.env_remove("DISPLAY").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    assert!(lines.lines().any(|line| line.parse::<serde_json::Value>().unwrap() == seen));
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_pinch_opens_a_portal_without_a_controller() {
    let mut puppet = Puppet::connect();
    (puppet.hands.left.bare, puppet.hands.right.bare) = (true, true);
    puppet.send();
    cross(&mut Play::on_headset(&[], &VALIDATED), &mut puppet, "pinch", |it| it.pinch(Side::Right));
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn another_program_taking_the_focus_pauses_the_game_and_its_buttons() {
    let (mut puppet, mut play) = (Puppet::connect(), Play::on_headset(&[], &VALIDATED));
    play.walk(&mut puppet, 0.4);
    let mut other = Command::new("hello_xr");
    let mut other = other.args(["-g", "Vulkan2"]).stdin(Stdio::piped()).spawn().unwrap();
    play.until("the game pauses", |status| status["paused"] == true);
    let paused_at = play.status["time"].clone();
    puppet.hands.right.trigger = 1.0;
    puppet.send();
    // A hidden session is told not to render, and its frames must still come.
    play.frames(20);
    assert_eq!(play.status["time"], paused_at);
    assert_eq!(play.status["portal"]["state"], "closed");
    drop(other.stdin.take());
    other.wait().unwrap();
    play.until("the game goes on", |status| status["time"].as_f64() > paused_at.as_f64());
    play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn losing_the_runtime_saves_and_ends_the_game_with_a_message() {
    let (_puppet, mut play) = (Puppet::connect(), Play::on_headset(&[], &[]));
    let saves = |play: &Play| std::fs::read_dir(play.file("saves")).map_or(0, Iterator::count);
    assert_eq!(saves(&play), 0);
    Play::kill_runtime();
    let (status, log) = play.end(Duration::from_secs(5));
    assert_eq!(status.code(), Some(1), "{log}");
    assert!(log.contains("the OpenXR runtime was lost"), "{log}");
    assert!(saves(&play) > 0, "{log}");
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn half_the_light_reaches_both_eyes_as_188() {
    let _puppet = Puppet::connect();
    let mut headset = Headset::open(Runtime::connect().unwrap(), Gpu::needs).unwrap();
    let Graphics { instance, adapter, device, queue, .. } = headset.graphics().clone();
    let mut renderer =
        Renderer::new(&Gpu::adopt(instance, adapter, device, queue), Options::default());
    let mut scene = Scene::default();
    scene.here.sky = Sky::plain(Colour::linear(0.5, 0.5, 0.5));
    let mut passes = Vec::new();
    for _ in 0..40 {
        headset.wait().unwrap().unwrap();
        let drawn = headset.present(|eyes, image| renderer.draw(&scene, eyes, image).unwrap());
        passes.extend(drawn.unwrap().map(|stats| stats.passes));
    }
    assert!(passes.len() > 20 && passes.iter().all(|passes| *passes == 1), "{passes:?}");
    let shot = Shot::take("grey");
    let eyes = [0.25, 0.75].map(|x| shot.colour(x, 0.5));
    // The exact value is 187.52, and the compositor rounds it a second time.
    assert!(eyes.as_flattened().iter().all(|part| part.abs_diff(188) <= 1), "{eyes:?}");
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn the_doctor_names_the_runtime_and_the_headset() {
    rig::monado();
    let output = Command::new(env!("CARGO_BIN_EXE_sixfold")).arg("doctor").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("Monado") && report.contains("Remote HMD"), "{report}");
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn without_a_loader_the_game_reaches_the_runtime_by_itself() {
    // The search for the loader ends at this file, which is no library.
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("libopenxr_loader.so.1"), "").unwrap();
    let hidden = [("LD_LIBRARY_PATH", folder.path().to_str().unwrap())];
    let (mut puppet, mut play) = (Puppet::connect(), Play::on_headset(&[], &hidden));
    play.walk(&mut puppet, 0.6);
    assert_eq!(play.status["player"]["slice"], "S");
    assert!(play.has_loaded("libopenxr_monado") && !play.has_loaded("libopenxr_loader"));
    play.quit();
}
