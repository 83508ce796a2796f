//! A way that somebody has gone or will go, on the floor.

use sixfold_core::{Vec2, Vec3};
use sixfold_scene::{Colour, Figure, Layer, Line, Mark};

/// It lies this far above the feet.
const CLEAR: f32 = 0.04;
/// Points that are nearer together than this are one, in metres,
const NEAREST: f32 = 0.08;
/// and those that are further apart than this have a hop between them.
const HOP: f32 = 1.2;
/// The pieces of a hop's arch.
const ARCH: u8 = 12;

/// A line through the points, with a dashed arch for each hop and a ring at the end.
pub(crate) fn add(layer: &mut Layer, points: impl IntoIterator<Item = Vec3>, ink: Colour) {
    let mut points = points.into_iter();
    let Some(start) = points.next() else { return };
    let end = points.fold(start, |from, to| {
        let mut line = |from: Vec3, to: Vec3| {
            layer.lines.push(Line::new(from + Vec3::Y * CLEAR, to + Vec3::Y * CLEAR, 0.03, ink));
        };
        match from.distance(to) {
            ..NEAREST => return from,
            ..HOP => line(from, to),
            _ => {
                let over = |piece: f32| {
                    let share = piece / f32::from(ARCH);
                    from.lerp(to, share) + Vec3::Y * 1.6 * share * (1.0 - share)
                };
                (0..ARCH).map(f32::from).for_each(|piece| line(over(piece), over(piece + 0.65)));
            }
        }
        to
    });
    layer.marks.extend((end != start).then(|| Mark::new(Figure::Ring, end, Vec2::splat(0.3), ink)));
}
