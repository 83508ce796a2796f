//! Walls, gates and the arches that mark bridges.

use sixfold_core::{Direction, Floor, Heading, Pose, Quat, Vec2, Vec3, Wall, lift};
use sixfold_level::Palette;
use sixfold_scene::{Colour, Emission, Emitter, Figure, Layer, Line, Mark, Material, Shape, Solid};

use super::kit::Kit;
use crate::palette::{BRASS, Colours, GOLD, IRON};

const THICKNESS: f32 = 0.09;

/// The middle of a wall's foot, turned so that the wall runs along x, and its length.
fn footing(wall: &Wall) -> (Pose, f32) {
    let across = Heading::of((wall.from - wall.to).perp()).unwrap_or_default();
    let middle = lift(wall.from.midpoint(wall.to), wall.base);
    (Pose::new(middle, across.rotation()), wall.from.distance(wall.to))
}

fn block(centre: [f32; 3], size: [f32; 3], colour: Colour) -> Solid {
    Solid::new(Shape::Block, centre.into(), size.into()).coloured(colour)
}

/// A zone's wall number `index`.
pub(crate) fn wall(
    layer: &mut Layer,
    wall: &Wall,
    index: usize,
    floor: &Floor,
    kit: &Kit,
    palette: Palette,
) {
    let (foot, length) = footing(wall);
    // Walls may overlap, and faces that shared a plane would flicker.
    let nudge = (index % 7) as f32 * 0.0012;
    let (height, thick) = (wall.top - wall.base + nudge, THICKNESS.min(length) + nudge);
    let (light, dark) = (kit.trim.1, kit.trim.1.scaled(0.45));
    let mut add = |part: Solid| layer.solids.push(part.placed(foot));
    add(kit.wall.on(block([0.0, height / 2.0 - 0.02, 0.0], [length, height - 0.04, thick], light)));
    add(block([0.0, height - 0.03, 0.0], [length + 0.01, 0.06, thick + 0.05], light));
    add(block([0.0, -0.06, 0.0], [length + 0.01, 0.32 + nudge * 2.0, thick + 0.05], dark));
    let seam = [length - 0.004, 0.018, thick + 0.008];
    add(block([0.0, height - 0.1, 0.0], seam, palette.sky().accent).made_of(Material::Unlit));
    if length > 0.5 {
        for end in [-0.5, 0.5] {
            let size = [0.15 + nudge, height + 0.3, 0.17 + nudge];
            add(block([end * (length - 0.11), height / 2.0 - 0.1, 0.0], size, dark));
        }
        relief(Vec3::new(length - 0.2, height - 0.14, thick + 0.03), kit).for_each(add);
    }

    // A shadow lies only where there is floor to catch it.
    let level = |at: Vec3| {
        floor.height_at(Vec2::new(at.x, at.z)).is_some_and(|y| (y - wall.base).abs() < 0.01)
    };
    let steps = (length as u16).clamp(1, 64);
    let along = (0..=steps).map(|step| (f32::from(step) / f32::from(steps) - 0.5) * length);
    if along.flat_map(|x| [-0.2, 0.2].map(|z| foot.transform(Vec3::new(x, 0.0, z)))).all(level) {
        let size = Vec2::new(length + 0.6, 0.8);
        let skirt = Mark::new(Figure::Skirt, foot.position, size, Colour::BLACK.faded(0.75));
        layer.marks.push(skirt.facing(foot.heading()));
    }
}

/// Arches on a tall wall, and balusters on a low one. The wall stays shut behind them, as it is to a guard.
fn relief(size: Vec3, kit: &Kit) -> impl Iterator<Item = Solid> {
    let is_low = size.y < 1.3;
    let bays = (size.x / if is_low { 0.28 } else { 1.1 }).round().clamp(1.0, 24.0);
    let (width, rise, trim) =
        (size.x / bays, (size.x / bays / 2.0).min(size.y / 3.0), kit.trim.scaled(0.8));
    (0..if size.y > 0.3 { bays as u8 } else { 0 }).map(move |bay| {
        let x = (f32::from(bay) + 0.5) * width - size.x / 2.0;
        trim.on(match is_low {
            true => Solid::new(Shape::Slab, Vec3::new(x, size.y / 2.0, 0.0), size.with_x(0.07)),
            false => Solid::new(
                Shape::Arch,
                Vec3::new(x, size.y - rise / 2.0, 0.0),
                Vec3::new(width, rise, size.z),
            ),
        })
    })
}

/// Two posts, and bars between them that have sunk by a share from 0 to 1.
pub(crate) fn gate(layer: &mut Layer, wall: &Wall, sunk: f32, kit: &Kit) {
    let (foot, length) = footing(wall);
    let height = wall.top - wall.base;
    let mut add = |part: Solid| layer.solids.push(part.placed(foot));
    add(block([0.0, -0.08, 0.0], [length, 0.2, 0.16], IRON).made_of(Material::Gloss));
    for x in [-length / 2.0, length / 2.0] {
        add(block([x, height / 2.0 - 0.05, 0.0], [0.13, height + 0.26, 0.22], kit.trim.1)
            .made_of(kit.wall.0));
        let lamp =
            Solid::new(Shape::Gem, Vec3::new(x, height + 0.24, 0.0), Vec3::new(0.13, 0.26, 0.13));
        add(lamp.coloured(GOLD).glowing(0.1 + 0.9 * sunk));
    }
    let standing = (height - 0.03) * (1.0 - sunk);
    if standing > 0.01 {
        // A shut gate hides what is behind it from guards, so it must look as if it did.
        let sheet = [length, standing, 0.03];
        let colour = IRON.mix(kit.stone, 0.3);
        add(block([0.0, standing / 2.0, 0.0], sheet, colour).made_of(Material::Gloss));
        let bars = (length / 0.2).clamp(1.0, 100.0) as u16;
        for x in (0..bars).map(|bar| ((f32::from(bar) + 0.5) / f32::from(bars) - 0.5) * length) {
            let top = Vec3::new(x, standing + 0.03, 0.0);
            let bar = Solid::between(Shape::Cylinder, Vec3::X * x, top, 0.055);
            add(bar.coloured(BRASS).made_of(Material::Gloss));
        }
        let braces = [0.12, 0.55].map(|share| standing - height * share);
        for y in braces.into_iter().filter(|y| *y > 0.0) {
            let brace = block([0.0, y, 0.0], [length, 0.06, 0.075], BRASS);
            add(brace.glowing(0.25).made_of(Material::Gloss));
        }
    }
}

/// A pointed arch on a bridge's edge, and a beacon over it in the colour of where it leads.
pub(crate) fn bridge(layer: &mut Layer, edge: Direction, centre: Vec3, kit: &Kit, there: Palette) {
    let (heading, accent) = (edge.heading(), there.sky().accent);
    let edge = Pose::new(centre, heading.rotation()) * Pose::at(Vec3::NEG_Z * 1.02);
    let at = |x, y| edge.transform(Vec3::new(x, y, 0.0));
    let [light, middle, dark] = [1.0, 0.7, 0.45].map(|it| kit.trim.1.scaled(it));
    for side in [-1.0, 1.0] {
        let slope = Quat::from_rotation_z(side * 0.75);
        let parts = [
            block([side * 0.53, 0.95, 0.0], [0.11, 2.3, 0.12], light).made_of(Material::Masonry),
            block([side * 0.53, 0.0, 0.0], [0.17, 0.5, 0.18], dark),
            block([side * 0.53, 2.1, 0.0], [0.18, 0.09, 0.19], dark),
            block([side * 0.28, 2.39, 0.0], [0.1, 0.76, 0.11 + side * 0.004], middle).turned(slope),
            block([side * 0.53, 1.15, 0.0], [0.02, 1.66, 0.128], accent).made_of(Material::Unlit),
            block([side * 0.28, 2.39, 0.0], [0.02, 0.58, 0.125], accent)
                .made_of(Material::Unlit)
                .turned(slope),
        ];
        layer.solids.extend(parts.map(|part| part.placed(edge)));
    }
    let keystone = Solid::new(Shape::Gem, at(0.0, 3.02), Vec3::new(0.28, 0.56, 0.28));
    layer.solids.push(keystone.coloured(accent).glowing(0.55).made_of(Material::Gloss));
    for (top, width, strength) in [(6.0, 0.09, 0.14), (10.0, 0.045, 0.2), (16.0, 0.018, 0.35)] {
        layer.lines.push(Line::new(at(0.0, 3.1), at(0.0, top), width, accent.faded(strength)));
    }
    let (source, velocity) = (at(0.0, 2.9), Vec3::Y * 1.1);
    let rising = Emission::Fountain { source, velocity, spread: 0.16, gravity: -0.1, life: 5.0 };
    layer.emitters.push(Emitter::new(rising, 128, accent).sized(0.022));
    let arrows =
        Mark::new(Figure::Chevrons, edge.transform(Vec3::Z * 0.42), Vec2::new(0.42, 0.36), accent);
    layer.marks.push(arrows.facing(heading));
}
