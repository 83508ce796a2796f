//! A zone's reverberation, from its style and its layout.

use sixfold_audio::Room;
use sixfold_core::{Hex, Wall};
use sixfold_level::Style;
use sixfold_zones::Zone;

/// The area of a platform, in square metres.
const PLATFORM: f32 = 3.0 * Hex::APOTHEM * Hex::RADIUS;
/// The width in metres of a zone that has just its style's decay.
const USUAL: f32 = 16.0;
/// This is asked in each frame, so only so many walls are measured, and stand for the rest.
const MEASURED: usize = 64;

pub(super) fn of(zone: &Zone, style: Style) -> Room {
    let mut room = match style {
        Style::Temple => Room::new(2.2, 6000.0, 0.4),
        Style::Foundry => Room::new(1.7, 12_000.0, 0.38),
        Style::Castle => Room::new(1.4, 3500.0, 0.36),
        Style::Garden => Room::new(0.55, 2500.0, 0.2),
        _ => Room::new(0.9, 7000.0, 0.27),
    };
    let width = (zone.floor().platforms().len() as f32 * PLATFORM).sqrt();
    // Walls all round a square of that width would make this 1.
    let enclosure = (face(zone.built_walls()) / (4.0 * width * Wall::HEIGHT)).min(1.0);
    let walled = 0.75 + 0.45 * enclosure;
    room.decay *= (width / USUAL).sqrt().clamp(0.5, 1.4) * walled;
    room.level *= walled;
    room
}

/// The area of one side of the walls.
fn face(walls: &[Wall]) -> f32 {
    let stride = walls.len().div_ceil(MEASURED).max(1);
    let area = |wall: &Wall| wall.from.distance(wall.to) * (wall.top - wall.base);
    walls.iter().step_by(stride).map(area).sum::<f32>() * stride as f32
}
