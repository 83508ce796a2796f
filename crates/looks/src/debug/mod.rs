//! The debug layer. It only reads the frame, and the `debug` feature leaves it out of a build.

mod systems;

use std::time::Duration;

use sixfold_core::{Direction, Heading, Pose, Vec3, Vec3Swizzles, lift};
use sixfold_player::Player;
use sixfold_scene::{Colour, Layer, Line, Panel, Scene};
use sixfold_sim::Frame;

use crate::palette::{NIGHT, PAPER, SPIRIT};
use crate::panels::seen_along;
use systems::{claims, colliders, cones, hint, rails, routes};

/// How far from the head things are labelled.
const RANGE: f32 = 9.0;

/// For a head in the room.
pub(crate) fn add(scene: &mut Scene, frame: &Frame, head: Pose, timings: &[(&str, Duration)]) {
    let mut pen = Pen { layer: &mut scene.here.layer, head: head.position + scene.here.room };
    for draw in [colliders, cones, rails, platforms, claims, routes, hint] {
        draw(&mut pen, frame);
    }
    table(&mut scene.room, frame, head, timings);
}

struct Pen<'a> {
    layer: &'a mut Layer,
    head: Vec3,
}

impl Pen<'_> {
    fn reaches(&self, point: Vec3) -> bool {
        point.xz().distance(self.head.xz()) < RANGE
    }

    fn path(&mut self, points: impl IntoIterator<Item = Vec3>, colour: Colour) {
        points.into_iter().reduce(|from, to| {
            self.layer.lines.push(Line::new(from, to, 0.008, colour).on_top());
            to
        });
    }

    fn sphere(&mut self, centre: Vec3, radius: f32, colour: Colour) {
        for axis in 0..3 {
            let [across, up] = [axis, (axis + 1) % 3].map(|it| Vec3::AXES[it] * radius);
            let circle = (0..=18_u8).map(|step| Heading::new(20.0 * f32::from(step)).unit());
            self.path(circle.map(|at| centre + across * at.x + up * at.y), colour);
        }
    }

    /// Words that face the head, and look about as large at any distance.
    fn label(&mut self, at: Vec3, words: impl Into<String>, colour: Colour) {
        let (toward, range) = (at - self.head).normalize_and_length();
        let pose = seen_along(toward, at);
        let size = 0.02 + 0.016 * range;
        let label =
            Panel::new(pose).wrapped(size * 16.0).plated(NIGHT.faded(0.7), colour.faded(0.0));
        self.layer.panels.push(label.text(words, size, colour).on_top());
    }
}

fn platforms(pen: &mut Pen<'_>, frame: &Frame) {
    let player = frame.world.state::<Player>();
    let platforms = frame.level.zone(player.location.zone).map_or(&[][..], |zone| &zone.platforms);
    for (id, platform) in platforms.iter().enumerate() {
        let centre = lift(platform.at.centre(), platform.height);
        if pen.reaches(centre) {
            let name = platform.name.map_or_else(String::new, |name| format!("\n{name}"));
            pen.label(centre, format!("#{id} {}{name}", platform.at), PAPER);
        }
        if platform.at == player.location.platform {
            for slice in Direction::ALL {
                pen.label(centre + lift(slice.unit() * 0.7, 0.0), slice.to_string(), SPIRIT);
            }
        }
    }
}

/// It follows the head, unlike anything that a player sees.
fn table(layer: &mut Layer, frame: &Frame, head: Pose, timings: &[(&str, Duration)]) {
    let player = frame.world.state::<Player>();
    let seconds = frame.world.time().elapsed().secs();
    let mut text = format!("frame {}, {seconds:.2} s\n{}", frame.number, player.location);
    text.extend(timings.iter().map(|(name, took)| format!("\n{name} {} µs", took.as_micros())));
    let pose = head * Pose::at(Vec3::new(-0.62, 0.36, -1.0));
    let plate = Panel::new(pose).plated(NIGHT.faded(0.8), SPIRIT);
    layer.panels.push(plate.text(text, 0.028, PAPER).on_top());
}
