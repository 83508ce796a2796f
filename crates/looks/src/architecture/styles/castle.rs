//! Battlements and round towers, among mountains.

use sixfold_scene::Material::{Flagstones, Gloss, Masonry, Matt, Tiles};
use sixfold_scene::{Colour, Shape};

use crate::architecture::kit::Kit;
use crate::architecture::mason::{FAR, FIRE, Mason, Stuff};

const STONE: Stuff = Stuff::of(Masonry, 0x94949c);
const DRESSED: Stuff = Stuff::of(Matt, 0xb8b4b0);
const SLATE: Stuff = Stuff::of(Tiles, 0x3c5078);
const BANNER: Stuff = Stuff::of(Matt, 0x2848a0);
const GILT: Stuff = Stuff::of(Gloss, 0xe0b050);
const CRAG: Stuff = Stuff::of(Matt, 0x60646c);

pub(super) const KIT: Kit = Kit {
    paving: Stuff::of(Flagstones, 0x9c9c9c),
    pier: STONE,
    wall: STONE,
    trim: DRESSED,
    stone: Colour::WHITE,
    front,
    tower,
    hollow,
    landmark,
};

/// A parapet on little arches, with its teeth.
fn battlement(m: &mut Mason<'_>, y: f32, z: f32) {
    let third = m.width / 3.0;
    m.slab([0.0, y, z], [m.width, 0.6, 0.9], STONE);
    for x in [-third, 0.0, third] {
        m.arch([x, y - 0.6, z + 0.25], [third, 0.6, 0.4], DRESSED);
        m.slab([x, y + 0.6, z + 0.2], [third * 0.58, 0.7, 0.5], STONE);
    }
}

fn front(m: &mut Mason<'_>) {
    let width = m.width;
    if m.is_sunny && !m.is_gateway && m.sometimes(0.65) {
        m.footing([0.0, 0.4, -0.8], [width, 1.2], STONE);
        return battlement(m, 0.4, -0.3);
    }
    m.terrace(2.6, STONE, DRESSED);
    if m.is_sunny || m.is_gateway {
        let height = if m.is_gateway { 3.8 } else { 1.9 };
        for side in [-1.0, 1.0] {
            m.slab([side * width * 0.45, 0.0, -1.2], [width * 0.1, height, 0.9], STONE);
        }
        m.arch([0.0, height, -1.2], [width, 2.0, 0.9], STONE);
        m.railing([0.0, 0.0, 0.0], width, 0.05, CRAG);
        return battlement(m, height + 2.5, -0.9);
    }
    let height = if m.sometimes(0.3) { 7.4 } else { 5.4 };
    m.railing([0.0, 0.0, 0.0], width, 0.05, CRAG);
    m.slab([0.0, 0.0, -1.9], [width, height, 1.2], STONE);
    m.part(
        Shape::Slab,
        [[width / 2.0 - 0.4, 0.0, -1.3], [0.7, height - 1.2, 1.3]],
        0.5,
        STONE.scaled(1.15),
    );
    battlement(m, height, -1.3);
    if m.sometimes(0.5) {
        m.slab([-0.3, height - 3.6, -1.24], [0.95, 2.8, 0.05], BANNER);
        m.part(Shape::Gem, [[-0.3, height - 2.6, -1.2], [0.5, 0.9, 0.08]], 1.0, GILT);
    } else {
        m.slab([-0.3, 1.8, -1.3], [0.6, 1.7, 0.05], FIRE.scaled(0.7));
        m.arch([-0.3, 3.0, -1.25], [0.75, 0.6, 0.15], DRESSED);
        m.slab([-0.3, 1.8, -1.26], [0.06, 1.7, 0.05], CRAG);
    }
}

fn turret(m: &mut Mason<'_>, [top, z]: [f32; 2], width: f32) {
    m.round([0.0, m.foot, z], [width, top - 1.4 - m.foot], 1.0, STONE);
    m.round([0.0, top - 1.4, z], [width, 0.5], 1.16, DRESSED);
    m.round([0.0, top - 0.9, z], [width * 1.16, 0.9], 1.0, STONE);
    m.round([0.0, top, z], [width * 1.3, width * 1.25], 0.0, SLATE);
}

fn tower(m: &mut Mason<'_>) {
    let top = m.between(8.0, 11.0) * if m.is_sunny { 0.6 } else { 1.0 };
    turret(m, [top, -1.5], 3.6);
    m.slab([0.0, top + 4.3, -1.5], [0.06, 1.6, 0.06], GILT);
    m.slab([0.55, top + 5.3, -1.5], [1.1, 0.55, 0.03], BANNER);
    for y in [top - 3.2, top - 6.2] {
        m.slab([0.0, y, 0.28], [0.22, 1.1, 0.1], FIRE.scaled(0.7));
    }
}

fn hollow(m: &mut Mason<'_>) {
    if m.sometimes(0.3) {
        turret(m, [-2.3, 0.0], 1.8);
    } else if m.sometimes(0.6) {
        let width = m.between(3.5, 5.0);
        m.part(Shape::Gem, [[0.0, -19.0, 0.0], [width, 18.5, width]], 1.0, CRAG);
    }
}

fn landmark(m: &mut Mason<'_>) {
    let size = m.width;
    for (x, height) in [(0.0, 2.7), (0.7, 2.2)] {
        m.part(
            Shape::Gem,
            [
                [x * size, -size * (height + 1.3), 0.0],
                [size * 3.4, size * height * 2.0, size * 3.4],
            ],
            1.0,
            FAR,
        );
    }
    if m.sometimes(0.25) {
        m.round([-size * 0.4, 0.0, 0.0], [size * 0.13, size * 1.35], 1.0, FAR);
        m.round([-size * 0.4, size * 1.35, 0.0], [size * 0.2, size * 0.3], 0.0, FAR);
    }
}
