//! The platforms: paving with a luminous seam, which nothing else has, on a pier.

use sixfold_core::{Direction, Floor, Hex, Pose, Vec2, Vec3, lift};
use sixfold_scene::{Colour, Figure, Layer, Mark, Shape, Sky, Solid};

use super::kit::Kit;

/// How far the arch under an open edge hangs down.
const ARCH: f32 = 1.15;

/// The height at which a zone's columns have sunk wholly into the void.
pub(crate) fn mist(floor: &Floor) -> f32 {
    let lowest = floor.platforms().iter().map(|platform| platform.1).reduce(f32::min);
    lowest.unwrap_or(0.0) - Sky::MIST_DEPTH - 1.0
}

pub(crate) fn platforms(layer: &mut Layer, floor: &Floor, kit: &Kit) {
    let mist = mist(floor);
    for &(cell, height) in floor.platforms() {
        let top = lift(cell.centre(), height);
        let mut paving = Solid::new(Shape::Column, top, Vec3::new(2.0, 0.42, 2.0));
        paving.seams = true;
        layer.solids.push(kit.paving.scaled(tone(cell)).on(paving));
        let rises =
            cell.neighbours().map(|next| floor.height(next).map_or(f32::MIN, |it| it - height));
        // Where the floor is about level, no pier could be seen.
        if rises.iter().any(|rise| *rise < -0.2) {
            let size = Vec3::new(1.94, height - mist, 1.94);
            let pier = Solid::new(Shape::Column, top - Vec3::Y * 0.4, size);
            layer.solids.push(kit.pier.scaled(tone(cell)).on(pier));
        }
        for (edge, rise) in Direction::ALL.into_iter().zip(rises) {
            let facing = Pose::new(top, edge.heading().rotation());
            if rise < -0.6 - ARCH {
                let middle = Vec3::new(0.0, -0.6 - ARCH / 2.0, -0.925);
                let arch = Solid::new(Shape::Arch, middle, Vec3::new(1.08, ARCH, 0.07));
                layer.solids.push(kit.trim.scaled(0.6).on(arch).placed(facing));
            } else if rise > 0.1 {
                // Less of the sky reaches the foot of a step.
                let (size, dark) = (Vec2::new(Hex::RADIUS + 0.3, 0.7), Colour::BLACK.faded(0.6));
                let skirt = Mark::new(Figure::Skirt, facing.transform(Vec3::NEG_Z), size, dark);
                layer.marks.push(skirt.facing(edge.heading()));
            }
        }
    }
}

/// How light a platform is. No two neighbours are the same, so their edges show.
pub(super) fn tone(cell: Hex) -> f32 {
    [1.15, 0.92, 0.72][(i64::from(cell.q) - i64::from(cell.r)).rem_euclid(3) as usize]
}
