//! Girders, tanks and chimneys.

use sixfold_core::Vec3;
use sixfold_scene::Material::{Bricks, Gloss, Matt, Plates};
use sixfold_scene::{Colour, Emission, Emitter, Shape};

use crate::architecture::kit::Kit;
use crate::architecture::mason::{FAR, FIRE, Mason, Stuff};

const STEEL: Stuff = Stuff::of(Matt, 0x585c68);
const SHEET: Stuff = Stuff::of(Plates, 0x707884);
const RUST: Stuff = Stuff::of(Plates, 0x985838);
const BRICK: Stuff = Stuff::of(Bricks, 0x7c5044);
const PIPE: Stuff = Stuff::of(Gloss, 0xb87848);
const PAINT: Stuff = Stuff::of(Matt, 0xc8a030);

pub(super) const KIT: Kit = Kit {
    paving: Stuff::of(Plates, 0x848c94),
    pier: Stuff::of(Plates, 0x585c64),
    wall: SHEET,
    trim: Stuff::of(Matt, 0x8c8478),
    stone: Colour::WHITE,
    front,
    tower,
    hollow,
    landmark,
};

/// Two posts, with a beam over them and a cross between.
fn frame(m: &mut Mason<'_>, [low, high]: [f32; 2], z: f32) {
    let half = m.width / 2.0 - 0.11;
    for side in [-1.0, 1.0] {
        m.slab([side * half, low, z], [0.22, high - low, 0.26], STEEL);
        m.beam(
            [side * half, high - 2.2, z],
            [-side * half, high - 0.2, z],
            0.09 + side * 0.004,
            STEEL,
        );
    }
    m.slab([0.0, high, z], [m.width, 0.26, 0.34], STEEL);
}

fn tank(m: &mut Mason<'_>, [x, y, z]: [f32; 3], [width, height]: [f32; 2]) {
    let sheet = if m.sometimes(0.5) { RUST } else { SHEET };
    m.round([x, y, z], [width, height], 1.0, sheet);
    m.round([x, y + height - 0.2, z], [width + 0.14, 0.2], 1.0, STEEL);
    m.dome([x, y + height, z], [width * 0.98, width * 0.3], Stuff(Gloss, sheet.1));
}

fn front(m: &mut Mason<'_>) {
    let width = m.width;
    m.footing([0.0, -0.2, -2.6], [width, 2.6], BRICK.scaled(0.6));
    m.slab([0.0, -0.2, -1.9], [width, 0.2, 4.2], SHEET);
    frame(m, [m.foot, -0.46], 0.0);
    m.beam([-width / 2.0, -1.2, -0.8], [width / 2.0, -1.2, -0.8], 0.4, PIPE);
    m.railing([0.0, 0.0, 0.1], width, 0.045, PAINT);
    if m.is_gateway {
        frame(m, [0.0, 6.5], -0.5);
        return m.arch([0.0, 3.0, -0.5], [width - 0.4, 1.3, 0.2], RUST);
    }
    if m.is_sunny || m.sometimes(0.3) {
        if m.sometimes(0.6) {
            frame(m, [0.0, 4.4], -0.5);
        }
        if !m.is_sunny || m.sometimes(0.35) {
            let height = m.between(1.6, 3.0) * if m.is_sunny { 1.0 } else { 2.0 };
            tank(m, [0.0, 0.0, -2.4], [2.7, height]);
        }
        return;
    }
    // A shed with the mouth of a furnace, and lights under its roof.
    let height = m.between(4.5, 7.5);
    m.slab([0.0, 0.0, -2.7], [width, height, 2.6], BRICK);
    m.roof([0.0, height, -2.7], [width - 0.4, 1.0, 2.6], RUST, SHEET);
    m.slab([0.0, 0.2, -1.4], [1.5, 1.5, 0.06], FIRE);
    m.arch([0.0, 0.9, -1.3], [1.8, 1.0, 0.3], STEEL);
    for x in [-0.8, -0.4, 0.0, 0.4, 0.8] {
        m.slab([x, 0.0, -1.3], [0.13, 1.7, 0.1], STEEL);
        m.slab([x * 1.5, height - 1.5, -1.4], [0.48, 0.9, 0.04], FIRE.scaled(0.35));
    }
    m.round([width * 0.42, 0.0, -1.15], [0.3, height + 1.4], 1.0, PIPE);
}

fn tower(m: &mut Mason<'_>) {
    let (z, height) = (-1.6, m.between(11.0, 16.0));
    m.round([0.0, m.foot, z], [4.0, 1.2 - m.foot], 1.0, BRICK);
    m.round([0.0, 1.2, z], [4.0, 1.2], 0.5, RUST);
    m.round([0.0, 2.4, z], [2.0, height - 2.4], 0.65, BRICK);
    for share in [0.4, 0.7, 1.0] {
        m.round([0.0, height * share, z], [2.35 - 0.8 * share, 0.3], 1.0, STEEL);
    }
    m.round([0.0, height + 0.3, z], [1.3, 0.1], 1.0, FIRE);
    let (source, velocity) = (m.lot.transform(Vec3::new(0.0, height, z)), Vec3::new(0.3, 1.6, 0.0));
    let sparks = Emission::Fountain { source, velocity, spread: 0.45, gravity: 0.1, life: 4.0 };
    m.layer.emitters.push(Emitter::new(sparks, 96, FIRE.1.faded(m.fire)).sized(0.05));
}

fn hollow(m: &mut Mason<'_>) {
    if m.sometimes(0.45) {
        let width = m.between(1.8, 2.8);
        tank(m, [0.0, m.foot, 0.0], [width, -1.0 - m.foot]);
    } else if m.sometimes(0.5) {
        m.round([0.0, m.foot, 0.0], [1.5, -0.6 - m.foot], 0.6, BRICK);
        m.round([0.0, -0.6, 0.0], [0.9, 0.4], 1.3, STEEL);
        m.part(Shape::Gem, [[0.0, -0.4, 0.0], [0.95, 0.4, 0.95]], 1.0, FIRE.scaled(0.7));
    }
}

fn landmark(m: &mut Mason<'_>) {
    let size = m.width;
    m.slab([0.0, -size * 2.0, 0.0], [size * 1.1, size * 2.3, size * 0.6], FAR);
    match m.rng.u8(..3) {
        0 => m.round([0.0, 0.0, 0.0], [size * 0.8, size], 0.55, FAR),
        1 => {
            m.slab([0.0, 0.0, 0.0], [size * 0.06, size * 1.5, size * 0.06], FAR);
            m.slab([size * 0.25, size * 1.25, 0.0], [size * 1.1, size * 0.04, size * 0.04], FAR);
            m.beam([0.0, size * 1.5, 0.0], [size * 0.75, size * 1.28, 0.0], size * 0.015, FAR);
        }
        _ => {
            for x in [-0.3, 0.0, 0.3] {
                m.round([x * size, 0.0, 0.0], [size * 0.11, size * (1.4 + x)], 0.6, FAR);
            }
        }
    }
}
