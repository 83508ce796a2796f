//! What never moves in a zone: its columns, what grows between them, and the far skyline.

use fastrand::Rng;
use sixfold_core::{Floor, Heading, Hex, Quat, Vec2, Vec3, lift};
use sixfold_level::Palette;
use sixfold_scene::{Layer, Material, Shape, Sky, Solid};

use crate::palette::Colours;

/// The height at which a zone's columns have sunk wholly into the void.
pub(crate) fn mist(floor: &Floor) -> f32 {
    let lowest = floor.platforms().iter().map(|platform| platform.1).reduce(f32::min);
    lowest.unwrap_or(0.0) - Sky::MIST_DEPTH - 1.0
}

/// Their stone keeps that share of its light.
pub(crate) fn platforms(layer: &mut Layer, floor: &Floor, palette: Palette, light: f32) {
    let mist = mist(floor);
    for &(cell, height) in floor.platforms() {
        let size = Vec3::new(2.0, height - mist, 2.0);
        let column = Solid::new(Shape::Column, lift(cell.centre(), height), size);
        layer
            .solids
            .push(column.coloured(palette.tone(cell).scaled(light)).made_of(Material::Platform));
    }
}

/// What is only there to be looked at.
pub(crate) fn surroundings(floor: &Floor, palette: Palette, seed: u64) -> Layer {
    let (mut layer, mist) = (Layer::default(), mist(floor));
    let mut shore =
        Vec::from_iter(floor.platforms().iter().flat_map(|(cell, _)| cell.neighbours()));
    shore.retain(|cell| floor.height(*cell).is_none());
    shore.sort();
    shore.dedup();
    for cell in shore {
        stumps(&mut layer, floor, cell, palette, mist);
    }
    skyline(&mut layer, floor, palette, &mut Rng::with_seed(seed));
    layer
}

/// Broken pillars in a gap, which show how deep it is. They are too thin, too low and too dark to
/// be taken for a platform.
fn stumps(layer: &mut Layer, floor: &Floor, cell: Hex, palette: Palette, mist: f32) {
    // Seeded by the cell, so that a designer's edit elsewhere leaves them where they are.
    let mut rng = Rng::with_seed((cell.q as u64) << 32 ^ u64::from(cell.r as u32));
    if rng.f32() > 0.45 {
        return;
    }
    let beside = cell.neighbours().into_iter().filter_map(|next| floor.height(next));
    let ceiling = beside.fold(f32::INFINITY, f32::min) - 1.6 - 3.0 * rng.f32();
    let turn = 360.0 * rng.f32();
    for n in 0..rng.u8(2..4) {
        let width = 0.35 + 0.3 * rng.f32();
        let foot = cell.centre() + Heading::new(turn + 120.0 * f32::from(n)).unit() * 0.42;
        let top = lift(foot, ceiling - 1.8 * rng.f32());
        let stump = Solid::new(Shape::Column, top, Vec3::new(width, top.y - mist, width));
        layer.solids.push(stump.coloured(palette.stone()[2].scaled(0.7)));
        if rng.f32() < 0.3 {
            let size = Vec3::new(0.4, 1.3, 0.4) * width;
            let crystal = Solid::new(Shape::Gem, top + Vec3::Y * size.y * 0.2, size);
            let lean = Quat::from_rotation_z(0.7 * rng.f32() - 0.35);
            layer.solids.push(crystal.turned(lean).coloured(palette.sky().accent).glowing(0.45));
        }
    }
}

/// Clusters of giant columns all round, and a few shards afloat over them.
fn skyline(layer: &mut Layer, floor: &Floor, palette: Palette, rng: &mut Rng) {
    const CLUSTERS: u16 = 30;
    let centres = || floor.platforms().iter().map(|&(cell, height)| lift(cell.centre(), height));
    let (low, high) = (centres().reduce(Vec3::min), centres().reduce(Vec3::max));
    let (low, high) = low.zip(high).unwrap_or_default();
    let sky = palette.sky();
    let shade = sky.depths.mix(sky.horizon, 0.07);
    for cluster in 0..CLUSTERS {
        let way = Heading::new((f32::from(cluster) + rng.f32()) * 360.0 / f32::from(CLUSTERS));
        let range = 85.0 + 260.0 * rng.f32() * rng.f32();
        let middle =
            low.midpoint(high) + lift(way.unit(), 0.0) * (low.distance(high) / 2.0 + range);
        let width = range * (0.018 + 0.018 * rng.f32());
        let peak = range * (0.02 + 0.24 * rng.f32() * rng.f32());
        let mut distant =
            |solid: Solid| layer.solids.push(solid.coloured(shade).made_of(Material::Distant));
        for cell in Hex::ORIGIN.neighbours().into_iter().chain([Hex::ORIGIN]) {
            let drop =
                if cell == Hex::ORIGIN { 0.0 } else { (peak + range * 0.05) * rng.f32().sqrt() };
            let top = middle + lift(cell.centre() * width / 2.0, peak - drop);
            distant(Solid::new(Shape::Column, top, Vec3::new(width, peak + range * 0.3, width)));
        }
        if peak > range * 0.09 && rng.bool() {
            let size = Vec2::new(0.9, 2.4) * width;
            let above = middle + Vec3::Y * (peak + size.y * 0.9);
            distant(Solid::new(Shape::Gem, above, Vec3::new(size.x, size.y, size.x)));
        }
    }
}
