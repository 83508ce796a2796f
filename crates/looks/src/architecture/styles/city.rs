//! Gabled houses with lit windows, under tall towers.

use sixfold_scene::Material::{Bricks, DistantWindows, Masonry, Matt, Tiles, Windows};
use sixfold_scene::{Colour, Shape};

use crate::architecture::kit::Kit;
use crate::architecture::mason::{FAR, FIRE, Mason, Stuff};

const BRICK: Stuff = Stuff::of(Bricks, 0x94604c);
const QUAY: Stuff = Stuff::of(Masonry, 0x84808c);
const SILL: Stuff = Stuff::of(Matt, 0xc0b8ac);
const IRON: Stuff = Stuff::of(Matt, 0x24262e);
const PLASTERS: [u32; 6] = [0xc8b490, 0xb87860, 0x7c98a8, 0xc8a058, 0xa8a8a0, 0x88987c];
const ROOFS: [u32; 3] = [0xa05038, 0x485068, 0x80483c];
const STOREY: f32 = 2.3;

pub(super) const KIT: Kit = Kit {
    paving: Stuff::of(Bricks, 0x8898a0),
    pier: BRICK,
    wall: BRICK,
    trim: SILL,
    stone: Colour::WHITE,
    front,
    tower,
    hollow,
    landmark,
};

/// From the void up to its eaves, with a roof of that rise and a chimney no higher.
fn house(m: &mut Mason<'_>, [eaves, z]: [f32; 2], [width, rise, depth]: [f32; 3]) {
    let plaster = Stuff::of(Windows, PLASTERS[m.rng.usize(..PLASTERS.len())]);
    let tiles = Stuff::of(Tiles, ROOFS[m.rng.usize(..ROOFS.len())]);
    let height = ((eaves - m.foot) / STOREY).ceil() * STOREY;
    m.slab([0.0, eaves - height, z], [width, height, depth], plaster);
    m.slab([0.0, eaves - 0.1, z], [width + 0.06, 0.16, depth + 0.16], SILL);
    m.roof([0.0, eaves, z], [width, rise, depth], Stuff(Matt, plaster.1), tiles);
    m.slab([width * 0.28, eaves, z], [0.45, rise + 0.1, 0.6], BRICK);
    m.slab([0.0, eaves + rise * 0.2, z + depth / 2.0], [0.4, rise * 0.28, 0.05], IRON);
}

fn lamp(m: &mut Mason<'_>, x: f32) {
    m.round([x, 0.0, -0.2], [0.13, 2.7], 0.5, IRON);
    m.part(Shape::Slab, [[x, 2.7, -0.2], [0.17, 0.34, 0.17]], 1.6, FIRE);
    m.part(Shape::Slab, [[x, 3.04, -0.2], [0.38, 0.2, 0.38]], 0.1, IRON);
}

fn front(m: &mut Mason<'_>) {
    let width = m.width;
    m.terrace(1.8, QUAY, SILL.scaled(0.6));
    m.railing([0.0, 0.0, 0.1], width, 0.035, IRON);
    if m.sometimes(0.4) {
        lamp(m, width * 0.4);
    }
    if m.is_gateway {
        for side in [-1.0, 1.0] {
            m.footing([side * width * 0.45, 3.0, -2.6], [width * 0.1, 2.0], BRICK);
        }
        m.arch([0.0, 3.0, -2.6], [width, 2.0, 2.0], BRICK);
        m.slab([0.0, 5.0, -2.6], [width, STOREY, 2.2], Stuff::of(Windows, PLASTERS[0]));
        return m.roof(
            [0.0, 5.0 + STOREY, -2.6],
            [width, 1.6, 2.2],
            SILL,
            Stuff::of(Tiles, ROOFS[1]),
        );
    }
    let storeys = if m.is_sunny { m.rng.i8(-1..=1) } else { m.rng.i8(2..=4) };
    let (z, rise) = (-3.8 - m.between(0.0, 0.5), m.between(1.5, 2.6));
    house(m, [f32::from(storeys) * STOREY, z], [width - 0.1, rise, 4.0]);
    if storeys > 1 && m.sometimes(0.45) {
        let y = STOREY * f32::from(m.rng.i8(1..storeys));
        m.slab([0.0, y + 0.1, z + 2.35], [width * 0.7, 0.12, 0.7], SILL);
        m.railing([0.0, y + 0.22, z + 2.65], width * 0.7, 0.03, IRON);
    }
}

/// A clock tower.
fn tower(m: &mut Mason<'_>) {
    let (z, top) = (-1.9, STOREY * if m.is_sunny { 3.0 } else { 5.0 });
    m.footing([0.0, 0.0, z], [3.0, 3.0], BRICK);
    m.slab([0.0, 0.0, z], [3.0, top - 2.4, 3.0], Stuff::of(Windows, PLASTERS[0]));
    m.slab([0.0, top - 2.4, z], [3.3, 2.4, 3.3], QUAY);
    for y in [0.0, top - 2.5, top] {
        m.slab([0.0, y, z], [3.6, 0.2, 3.6], SILL);
    }
    m.part(Shape::Slab, [[0.0, top + 0.2, z], [3.5, 3.8, 3.5]], 0.0, Stuff::of(Tiles, 0x4a8c80));
    let (y, face) = (top - 1.15, z + 1.65);
    m.part(Shape::Sphere, [[0.0, y - 0.85, face], [1.7, 1.7, 0.1]], 1.0, FIRE.scaled(0.8));
    for [x, up] in [[0.0, 0.7], [-0.4, 0.22]] {
        m.beam([0.0, y, face + 0.07], [x, y + up, face + 0.07], 0.07, IRON);
    }
}

fn hollow(m: &mut Mason<'_>) {
    if m.sometimes(0.8) {
        let width = m.between(2.2, 2.8);
        house(m, [-1.8, 0.0], [width, 1.4, 2.6]);
    }
}

fn landmark(m: &mut Mason<'_>) {
    let (size, lit) = (m.width, Stuff(DistantWindows, Colour::WHITE));
    let wide = size * m.between(0.3, 0.5);
    m.slab([0.0, -size, 0.0], [wide, size * 2.1, wide], lit);
    m.slab([wide, -size, wide * 0.3], [wide * 1.2, size * 1.6, wide], lit);
    if m.sometimes(0.6) {
        m.slab([0.0, size * 1.1, 0.0], [wide * 0.65, size * 0.25, wide * 0.65], lit);
        m.part(
            Shape::Slab,
            [[0.0, size * 1.35, 0.0], [wide * 0.5, size * 0.45, wide * 0.5]],
            0.0,
            FAR,
        );
    }
}
