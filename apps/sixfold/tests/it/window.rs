//! The real program in a window, played with a simulated keyboard and mouse.

use std::time::Duration;

use serde_json::{Value, json};

use crate::rig::{Play, Shot, close_window, xdotool};

fn start() -> Play {
    let validated = [("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")];
    Play::in_window(&["--display", "window"], &validated)
}

fn head(status: &Value, axis: usize) -> f64 {
    status["player"]["head"][axis].as_f64().unwrap()
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn keys_walk_through_a_portal_and_save_and_load() {
    let mut play = start();
    play.hold("s", "the body has stepped back", |status| head(status, 2) > 0.6);
    let saved = head(&play.status, 2);
    xdotool("key shift+3");
    let slot = play.file("saves/gamestate_3.json");
    play.until("the slot is written", |_| slot.exists());

    xdotool("keydown r");
    play.until("the portal is open", |status| status["portal"]["state"] == "opened");
    play.frames(3);
    Shot::take("window-open");
    play.hold("w", "the portal is crossed", |status| status["player"]["zone"] == "grove");
    xdotool("keyup r");

    xdotool("key 3");
    play.until("the slot is loaded", |status| status["player"]["zone"] == "yard");
    play.frames(3);
    assert!((head(&play.status, 2) - saved).abs() < 0.01, "the body is back where it was saved");
    play.hold("c", "the body crouches", |status| head(status, 1) < 1.0);
    xdotool("key Escape");
    play.until("the game is paused", |status| status["paused"] == true);
    play.frames(3);
    Shot::take("window-paused");
    assert!(play.has_loaded("VkLayer_khronos_validation"));
    play.quit();
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn the_mouse_looks_only_after_a_click_and_its_right_button_opens_a_portal() {
    let mut play = start();
    play.hold("s", "a slice is chosen", |status| status["player"]["slice"] == "S");
    xdotool("mousemove 200 200 mousemove_relative 60 0");
    play.frames(3);
    assert_eq!(play.status["player"]["heading"], json!(0.0));
    xdotool("click 1");
    play.frames(3);
    xdotool("mousemove_relative 200 0 mousedown 3");
    play.until("the head has turned right, before an open portal", |status| {
        let heading = status["player"]["heading"].as_f64().unwrap();
        (10.0..90.0).contains(&heading) && status["portal"]["state"] == "opened"
    });
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn leaving_the_window_pauses_and_a_key_held_on_the_way_back_does_nothing() {
    let mut play = start();
    xdotool("keydown s");
    play.until("the body walks", |status| head(status, 2) > 0.01);
    // The root window is the only other one.
    xdotool("search --maxdepth 0 --name .* windowfocus --sync");
    play.until("the game pauses", |status| status["paused"] == true);
    xdotool("keydown 0 search --name ^Sixfold windowfocus --sync");
    let (time, left_at) = (play.status["time"].as_f64(), head(&play.status, 2));
    play.until("the game goes on", |status| status["paused"] == false);
    play.frames(10);
    assert_eq!(head(&play.status, 2), left_at);
    assert!(play.status["time"].as_f64() > time, "no new game has begun");
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn the_window_has_the_colours_of_a_screenshot() {
    let mut play = start();
    xdotool("search --name ^Sixfold windowsize --sync 960 540");
    play.frames(5);
    let window = Shot::take("window-colours");
    let scenario =
        json!({ "level": "rig.json", "steps": [{ "wait": 0.5 }, { "screenshot": "same.png" }] });
    std::fs::write(play.file("same.json"), scenario.to_string()).unwrap();
    assert!(play.sibling().args(["test", "same.json"]).status().unwrap().success());
    let [shown, written] =
        [window, Shot::load(&play.file("same.png"))].map(|it| it.colour(0.5, 0.42));
    let alike = (0..3).all(|n| shown[n].abs_diff(written[n]) < 8);
    assert!(shown[2] > 60 && alike, "{shown:?} {written:?}");
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn without_a_runtime_the_game_says_so_and_opens_a_window() {
    let mut play = Play::in_window(&[], &[("XR_RUNTIME_JSON", "/no/such/runtime.json")]);
    let log = play.quit();
    assert!(log.contains("no OpenXR runtime is running"), "{log}");
}

fn autosaves_and_exits_cleanly(close: fn()) {
    let mut play = start();
    play.hold("s", "the body has stepped back", |status| head(status, 2) > 0.3);
    close();
    let (exit, log) = play.end(Duration::from_secs(60));
    assert!(exit.success() && !log.contains("panicked"), "{exit}\n{log}");

    let load = "--display none --level rig.json --saves saves --load auto --frames 1 --status -";
    let loaded = play.sibling().args(load.split(' ')).output().unwrap().stdout;
    assert_eq!(head(&serde_json::from_slice(&loaded).unwrap(), 2), head(&play.status, 2));
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn a_closed_window_autosaves_and_exits_cleanly() {
    autosaves_and_exits_cleanly(close_window);
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn a_window_that_is_destroyed_unasked_autosaves_and_exits_cleanly() {
    autosaves_and_exits_cleanly(|| xdotool("search --name ^Sixfold windowclose"));
}

#[test]
#[ignore = "needs an X server: just test-headset"]
fn a_lower_resolution_is_stretched_over_the_window() {
    let [(full, crisp), (low, soft)] = ["1", "0.25"].map(|share| {
        let setting = format!("display.resolution={share}");
        let mut play = Play::in_window(&["--display", "window", "--set", &setting], &[]);
        play.frames(3);
        let shot = Shot::take(&format!("window-resolution-{share}"));
        play.quit();
        ([0.1, 0.6].map(|x| shot.colour(x, 0.2)).concat(), shot.sharp_edges())
    });
    let alike = full.iter().zip(&low).all(|(a, b)| a.abs_diff(*b) < 8);
    assert!(full[2] > 30 && alike, "{full:?} {low:?}");
    assert!(soft * 2 < crisp, "{soft} sharp edges, and {crisp} at the full resolution");
}
