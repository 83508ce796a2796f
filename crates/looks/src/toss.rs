//! The arc along which a tap would toss what the player holds.

use sixfold_core::{Bulk, Solids, Vec2, Vec3};
use sixfold_physics::{Grip, Physics};
use sixfold_player::Player;
use sixfold_scene::{Figure, Layer, Line, Mark};
use sixfold_sim::{Frame, Vantage};

use crate::palette::GOLD;

/// The seconds of flight from one point of the arc to the next, and the most points.
const STEP: f32 = 0.04;
const MOST: u8 = 40;

pub(crate) fn arc(frame: &Frame, vantage: &Vantage<'_>, layer: &mut Layer) {
    let (physics, player) = (frame.world.state::<Physics>(), frame.world.state::<Player>());
    // The hand has opened, so that a swing can't throw it.
    let grip = physics.grip.filter(|it| it.latched && it.zone == vantage.zone.name());
    let held = grip.and_then(|grip| physics.bodies(grip.zone).find(|it| it.ball.name == grip.body));
    let Some(held) = held else { return };
    let (points, lands) =
        flight(held.pose.position, player.head().forward(), vantage.zone.solids());
    for dash in points.chunks_exact(2).skip(1) {
        layer.lines.push(Line::new(dash[0], dash[1], 0.014, GOLD.faded(0.8)));
    }
    let end = points.last().filter(|_| lands);
    layer.marks.extend(end.map(|end| Mark::new(Figure::Glow, *end, Vec2::splat(0.7), GOLD)));
}

/// Its points as far as the first solid, and whether it has met one.
fn flight(from: Vec3, aim: Vec3, solids: Solids<'_>) -> (Vec<Vec3>, bool) {
    let mut points = vec![from];
    for step in 1..=MOST {
        let (last, next) =
            (points[points.len() - 1], from + Grip::tossed(aim, f32::from(step) * STEP));
        let met = solids.sweep(last, next, Bulk::default());
        points.push(last.lerp(next, met.unwrap_or(1.0)));
        if met.is_some() {
            return (points, true);
        }
    }
    (points, false)
}
