//! The gauge of a rewind: how far back it is, how fast it goes, and what it will leave.

use sixfold_core::{Pose, Vec2, Vec3};
use sixfold_logic::Logic;
use sixfold_scene::Layer;
use sixfold_sim::{Frame, Rewind};

use crate::palette::{MANA, NIGHT, PAPER};
use crate::panels::on;
use crate::timeless::TIMELESS;

/// It stands this many degrees below the gaze, clear of the middle of the view.
const BELOW: f32 = 30.0;
const WIDTH: f32 = 0.56;
/// No more timeless variables are named.
const MOST_KEPT: usize = 3;

pub(crate) fn add(layer: &mut Layer, frame: &Frame, rewind: &Rewind) {
    let head = rewind.seen_from;
    let toward = Pose::looking(head.position, head.heading(), (head.pitch() - BELOW).max(-85.0));
    let face = toward * Pose::at(Vec3::NEG_Z * 1.1);
    let variables = frame.world.state::<Logic>();
    let kept = frame.level.timeless().iter().filter(|it| variables.value(**it) != Some(0));
    let kept = Vec::from_iter(kept.take(MOST_KEPT).map(|it| it.as_str())).join(", ");

    let pace = match rewind.speed {
        _ if !rewind.is_moving() => "||",
        2.0.. => "<<<",
        0.5.. => "<<",
        0.0.. => "<",
        -0.5.. => ">",
        _ => ">>",
    };
    let echo = if rewind.marked && frame.echoes_allowed() > 0 { "  + echo" } else { "" };
    let how = if frame.is_flat() { "Z faster, X slower" } else { "Raise the hand to slow it" };
    let mut plate = on(face, Vec2::ZERO).wrapped(WIDTH).plated(NIGHT.faded(0.88), MANA);
    plate = plate.text(format!("{pace}  {:.1} s back{echo}", rewind.back.secs()), 0.05, PAPER);
    if !kept.is_empty() {
        plate = plate.text(format!("Timeless: {kept}"), 0.032, TIMELESS);
    }
    layer.panels.push(plate.text(how, 0.03, PAPER.faded(0.75)));
}
