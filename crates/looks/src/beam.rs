//! A beam: a post, and a curtain of rays that shows where a head would trip it.

use sixfold_agents::{Duty, GuardState};
use sixfold_core::{Bulk, Solids, Vec3, lift};
use sixfold_scene::{Colour, Layer, Line, Material, Shape, Solid};
use sixfold_vision::Viewer;

use crate::palette::{BRASS, IRON, NIGHT, PAPER, RED};
use crate::{guard, sign};

const RAYS: u8 = 7;

/// The height of each ray above the post's foot.
fn heights() -> impl Iterator<Item = f32> {
    (1..=RAYS).map(|ray| Viewer::BEAM_HEIGHT * f32::from(ray) / f32::from(RAYS))
}

/// The post of a beam that has been in its state for so many seconds.
pub(crate) fn post(layer: &mut Layer, beam: &GuardState, held: f32, viewer: Vec3) {
    let (foot, is_on) = (beam.walker.position, beam.duty.state.is_awake());
    let top = foot + Vec3::Y * (Viewer::BEAM_HEIGHT + 0.08);
    layer.solids.push(Solid::between(Shape::Cylinder, foot, top, 0.07).coloured(IRON));
    for end in [foot + Vec3::Y * 0.03, top] {
        let cap = Solid::new(Shape::Gem, end, Vec3::new(0.17, 0.2, 0.17));
        layer.solids.push(cap.coloured(BRASS).made_of(Material::Gloss));
    }
    for height in heights() {
        let lens = Solid::new(Shape::Sphere, foot + Vec3::Y * height, Vec3::splat(0.11));
        layer.solids.push(if is_on {
            lens.coloured(RED).glowing(1.4)
        } else {
            lens.coloured(NIGHT)
        });
    }
    sign::over(layer, beam, top + Vec3::Y * 0.45, held, guard::light(beam.duty.state), viewer);
}

/// The rays. Those of a beam that has just been tripped are thicker, and white at the core.
pub(crate) fn rays(layer: &mut Layer, beam: &Viewer, duty: Duty, solids: Solids<'_>) {
    let strokes: &[(f32, Colour)] = match duty {
        Duty::Patrol => &[(0.05, RED.faded(0.18)), (0.012, RED)],
        _ => &[(0.08, RED.faded(0.6)), (0.022, PAPER)],
    };
    for from in heights().map(|height| beam.position + Vec3::Y * height) {
        let end = from + lift(beam.heading.unit() * beam.cone.soft_range, 0.0);
        let to = solids.stop(from, end, Bulk::default());
        layer
            .lines
            .extend(strokes.iter().map(|&(width, colour)| Line::new(from, to, width, colour)));
    }
}
