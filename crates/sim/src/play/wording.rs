//! Names for buttons, steps and things, in the terms of whatever the player plays with.

use sixfold_core::{Heading, Name, Side, Vec2, Vec3, Vec3Swizzles};

use crate::Frame;

enum Device {
    Keyboard,
    Hands,
    Controllers,
}

fn device(frame: &Frame) -> Device {
    match frame.input().hands[frame.config.player.main_hand].real_joints {
        Some(_) => Device::Hands,
        None if frame.is_flat() => Device::Keyboard,
        None => Device::Controllers,
    }
}

/// How to work a portal, as the start of a sentence.
pub(super) fn open_portal(frame: &Frame) -> &'static str {
    match (device(frame), frame.config.chooses("portal", "blink")) {
        (Device::Keyboard, false) => "Hold R",
        (Device::Keyboard, true) => "Press R",
        (Device::Hands, false) => "Pinch and hold",
        (Device::Hands, true) => "Pinch",
        (Device::Controllers, false) => "Hold the trigger",
        (Device::Controllers, true) => "Pull the trigger",
    }
}

/// How to rewind, as the start of a sentence.
pub(super) fn rewind(frame: &Frame) -> &'static str {
    match device(frame) {
        Device::Keyboard => "Hold Q",
        _ if frame.config.player.one_handed => "Hold a grip and move it left",
        Device::Hands => "Pinch with your other hand",
        Device::Controllers => "Hold the other trigger",
    }
}

/// How to mark a rewind, as the start of a sentence.
pub(super) fn mark(frame: &Frame) -> &'static str {
    match (device(frame), frame.config.player.main_hand) {
        (Device::Keyboard, _) => "Press F",
        _ if frame.input().wheel.is_some() => "Push your hand forward",
        (Device::Hands, _) => "Push with your open palm",
        (Device::Controllers, Side::Left) => "Press Y",
        (Device::Controllers, Side::Right) => "Press B",
    }
}

/// How to speed a rewind up, as the start of a sentence.
pub(super) fn faster(frame: &Frame) -> &'static str {
    if frame.is_flat() { "Press Z" } else { "Lower your hand" }
}

/// Which of so many sectors about the head a way across the floor leads into, clockwise from ahead.
fn sector(frame: &Frame, way: Vec2, count: usize) -> usize {
    let heading = frame.body().head.heading();
    let turn = Heading::of(way).map_or(0.0, |way| heading.turn_to(way));
    (turn / 360.0 * count as f32).round().rem_euclid(count as f32) as usize % count
}

/// How to move toward a point of the room, such as `step back and left (S and A)`.
pub(super) fn step_to(frame: &Frame, point: Vec2) -> String {
    let ways = [
        ("forward", "W"),
        ("forward and right", "W and D"),
        ("right", "D"),
        ("back and right", "S and D"),
        ("back", "S"),
        ("back and left", "S and A"),
        ("left", "A"),
        ("forward and left", "W and A"),
    ];
    let (words, keys) = ways[sector(frame, point - frame.body().head.position.xz(), ways.len())];
    match device(frame) {
        Device::Keyboard => format!("step {words} ({keys})"),
        Device::Controllers if frame.config.player.seated => format!("glide {words}"),
        Device::Hands if frame.config.player.seated => format!("lean {words}"),
        _ => format!("step {words}"),
    }
}

/// How to bring the head to a point of the room, which may lie above or below it.
pub(super) fn move_to(frame: &Frame, point: Vec3) -> String {
    match point - frame.body().head.position {
        way if way.y.abs() <= way.xz().length() => step_to(frame, point.xz()),
        way if way.y > 0.0 => "rise".to_owned(),
        _ => "duck".to_owned(),
    }
}

/// Where a way across the floor leads, such as `on your left`.
pub(super) fn bearing(frame: &Frame, way: Vec2) -> &'static str {
    ["ahead of you", "on your right", "behind you", "on your left"][sector(frame, way, 4)]
}

/// A guard as a sentence would begin with it. A name that a level left to be numbered says nothing.
pub(super) fn guard(name: Name) -> String {
    let numbered = name.as_str().strip_prefix("guard ").is_some_and(|it| it.parse::<u32>().is_ok());
    if numbered { "The guard".to_owned() } else { format!("The guard \"{name}\"") }
}

/// With a capital first letter.
pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
