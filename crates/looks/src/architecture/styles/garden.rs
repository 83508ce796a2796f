//! Decks and pergolas among trees, with hills beyond.

use sixfold_scene::Material::{Flagstones, Matt, Planks, Tiles};
use sixfold_scene::{Colour, Shape};

use crate::architecture::kit::Kit;
use crate::architecture::mason::{FAR, FIRE, Mason, Stuff};

const ROCK: Stuff = Stuff::of(Flagstones, 0x7c8070);
const TURF: Stuff = Stuff::of(Matt, 0x507838);
const LEAVES: Stuff = Stuff::of(Matt, 0x3c8448);
const CYPRESS: Stuff = Stuff::of(Matt, 0x245840);
const BLOSSOM: Stuff = Stuff::of(Matt, 0xffa8c0);
const BARK: Stuff = Stuff::of(Matt, 0x54402c);
const LACQUER: Stuff = Stuff::of(Matt, 0x98442c);
const ROOF: Stuff = Stuff::of(Tiles, 0x48586c);

pub(super) const KIT: Kit = Kit {
    paving: Stuff::of(Planks, 0xa08c68),
    pier: ROCK,
    wall: Stuff::of(Planks, 0xa88c60),
    trim: Stuff::of(Matt, 0x80684c),
    stone: Colour::WHITE,
    front,
    tower,
    hollow,
    landmark,
};

fn tree(m: &mut Mason<'_>, [x, y, z]: [f32; 3], height: f32) {
    let (leaves, lean) = (if m.sometimes(0.25) { BLOSSOM } else { LEAVES }, m.between(-0.4, 0.4));
    m.round([x, y, z], [height * 0.08, height * 0.7], 0.5, BARK);
    m.lump([x + lean, y + height * 0.82, z], [height * 0.5, height * 0.36], leaves);
    for side in [-1.0, 1.0] {
        let bough = [x + side * height * 0.2, y + height * m.between(0.55, 0.7), z + side * lean];
        m.beam([x, y + height * 0.35, z], bough, height * 0.025, BARK);
        m.lump(bough, [height * 0.38, height * 0.26], leaves);
    }
}

fn lantern(m: &mut Mason<'_>, [x, y, z]: [f32; 3]) {
    m.slab([x, y - 0.4, z], [0.02, 0.4, 0.02], BARK);
    m.dome([x, y - 0.55, z], [0.28, 0.19], FIRE);
}

fn front(m: &mut Mason<'_>) {
    let width = m.width;
    m.terrace(4.6, ROCK, TURF);
    for _ in 0..2 {
        let (x, drop) = (m.between(-0.5, 0.5) * width, m.between(0.5, 1.3));
        m.lump([x, -drop / 2.0, 0.15], [0.9, drop + 0.5], LEAVES);
    }
    if m.is_gateway {
        for side in [-1.0, 1.0] {
            m.round([side * width * 0.36, 0.0, -0.6], [0.36, 4.6], 0.85, LACQUER);
        }
        m.arch([0.0, 3.3, -0.6], [width * 0.72, 0.9, 0.14], LACQUER);
        m.slab([0.0, 4.6, -0.6], [width + 0.4, 0.26, 0.5], ROOF);
        return lantern(m, [0.0, 4.1, -0.6]);
    }
    m.railing([0.0, 0.0, 0.0], width, 0.06, LACQUER);
    if m.sometimes(0.4) {
        for side in [-1.0, 1.0] {
            for z in [-0.4, -2.2] {
                m.slab([side * width * 0.42, 0.0, z], [0.15, 2.9, 0.15], LACQUER);
            }
            m.slab([0.0, 2.9, side * 0.9 - 1.3], [width, 0.18, 0.1], LACQUER);
            m.lump([side * width * 0.35, 3.2, -0.7], [1.3, 0.6], BLOSSOM);
        }
        m.arch([0.0, 2.2, -0.4], [width * 0.82, 0.7, 0.07], LACQUER);
        for slat in [-0.4, -0.2, 0.0, 0.2, 0.4] {
            m.slab([slat * width, 3.08, -1.3], [0.08, 0.1, 2.7], BARK);
        }
        lantern(m, [0.0, 2.9, -1.3]);
    } else {
        let (x, size) = (m.between(-0.4, 0.4) * width, m.between(0.9, 1.5));
        m.lump([x, 0.3, -0.8], [size * 1.3, size], LEAVES);
        let tall = m.between(3.0, 5.5);
        m.lump([-x, tall / 2.0 - 0.2, -1.4], [1.1, tall], CYPRESS);
    }
    if !m.is_sunny || m.sometimes(0.2) {
        let (x, height) = (m.between(-0.3, 0.3) * width, m.between(6.0, 10.0));
        tree(m, [x, 0.0, -3.4], height);
    }
}

/// A pavilion, with a roof over each storey.
fn tower(m: &mut Mason<'_>) {
    let z = -1.7;
    m.round([0.0, m.foot, z], [4.6, 0.1 - m.foot], 1.0, ROCK);
    for storey in 0..if m.is_sunny { 1 } else { 3_u8 } {
        let (y, half) = (0.1 + 2.9 * f32::from(storey), 1.35 - 0.22 * f32::from(storey));
        for [x, out] in [[half, half], [half, -half], [-half, half], [-half, -half]] {
            m.slab([x, y, z + out], [0.2, 2.5, 0.2], LACQUER);
        }
        m.railing([0.0, y, z + half], 2.0 * half, 0.06, LACQUER);
        m.arch([0.0, y + 1.8, z + half], [2.0 * half, 0.7, 0.1], LACQUER);
        m.part(Shape::Slab, [[0.0, y + 2.5, z], [half * 3.3, 0.5, half * 3.3]], 0.55, ROOF);
        m.part(Shape::Slab, [[0.0, y + 3.0, z], [half * 1.8, 1.1, half * 1.8]], 0.0, ROOF);
        lantern(m, [0.0, y + 2.5, z]);
    }
}

fn hollow(m: &mut Mason<'_>) {
    let size = m.between(2.2, 3.4);
    let leaves = if m.sometimes(0.15) { BLOSSOM } else { LEAVES.scaled(0.7) };
    m.round([0.0, m.foot, 0.0], [0.5, -size / 2.0 - m.foot], 0.6, BARK);
    m.lump([0.0, -size * 0.4, 0.0], [size, size * 0.75], leaves);
    m.lump([size * 0.3, -size * 0.8, 0.0], [size * 0.9, size * 0.6], leaves);
}

fn landmark(m: &mut Mason<'_>) {
    let size = m.width;
    m.dome([0.0, -size * 0.5, 0.0], [size * 3.2, size * 1.15], FAR);
    if m.sometimes(0.45) {
        m.round([0.0, size * 0.5, 0.0], [size * 0.08, size * 0.6], 0.5, FAR);
        m.lump([0.0, size * 1.15, 0.0], [size * 0.8, size * 0.35], FAR);
        m.lump([size * 0.25, size * 0.95, 0.0], [size * 0.6, size * 0.25], FAR);
    }
}
