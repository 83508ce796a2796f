//! Colonnades of marble, under pediments and domes.

use sixfold_scene::Material::{Gloss, Marble, Masonry, Matt, Tiles};
use sixfold_scene::{Colour, Shape};

use crate::architecture::kit::Kit;
use crate::architecture::mason::{FAR, FIRE, Mason, Stuff};

const WHITE: Stuff = Stuff::of(Matt, 0xe4dcc8);
const ASHLAR: Stuff = Stuff::of(Masonry, 0xb4a890);
const RED: Stuff = Stuff::of(Matt, 0x6a3030);
const ROOF: Stuff = Stuff::of(Tiles, 0xa05c40);
const COPPER: Stuff = Stuff::of(Gloss, 0x4a9c8c);
const GILT: Stuff = Stuff::of(Gloss, 0xe0b050);

pub(super) const KIT: Kit = Kit {
    paving: Stuff::of(Marble, 0x949ca4),
    pier: ASHLAR,
    wall: ASHLAR,
    trim: WHITE,
    stone: Colour::WHITE,
    front,
    tower,
    hollow,
    landmark,
};

fn column(m: &mut Mason<'_>, [x, y, z]: [f32; 3], height: f32) {
    let girth = height * 0.115;
    m.slab([x, y, z], [girth * 1.35, 0.22, girth * 1.35], WHITE);
    m.round([x, y + 0.22, z], [girth, height - 0.6], 0.8, WHITE);
    m.round([x, y + height - 0.38, z], [girth * 0.82, 0.2], 1.5, GILT);
    m.slab([x, y + height - 0.18, z], [girth * 1.35, 0.18, girth * 1.35], WHITE);
}

fn brazier(m: &mut Mason<'_>, [x, y, z]: [f32; 3]) {
    m.round([x, y, z], [0.3, 1.1], 0.4, WHITE);
    m.round([x, y + 1.1, z], [0.15, 0.22], 3.6, GILT);
    m.part(Shape::Gem, [[x, y + 1.1, z], [0.3, 0.7, 0.3]], 1.0, FIRE);
}

fn front(m: &mut Mason<'_>) {
    let (width, height) = (m.width, if m.is_sunny { 3.6 } else { 5.0 });
    m.terrace(3.4, ASHLAR, WHITE);
    if m.is_gateway {
        for side in [-1.0, 1.0] {
            m.slab([side * width * 0.44, 0.0, -1.0], [width * 0.12, 4.2, 1.8], ASHLAR);
        }
        m.arch([0.0, 4.2, -1.0], [width, 2.0, 1.8], ASHLAR);
        m.slab([0.0, 6.2, -1.0], [width + 0.3, 0.4, 2.2], WHITE);
        return m.roof([0.0, 6.6, -1.0], [width, 1.1, 1.9], GILT, WHITE);
    }
    m.railing([0.0, 0.0, 0.05], width, 0.11, WHITE);
    if m.is_sunny && m.sometimes(0.3) {
        return brazier(m, [0.0, 0.0, -0.9]);
    }
    for side in [-1.0, 1.0] {
        column(m, [side * width / 4.0, 0.0, -0.6], height);
    }
    m.slab([0.0, height, -0.6], [width, 0.55, 0.62], WHITE.scaled(0.8));
    m.slab([0.0, height + 0.55, -0.6], [width, 0.18, 1.0], WHITE);
    if !m.is_sunny {
        m.slab([0.0, 0.0, -3.0], [width, height + 0.7, 0.4], RED);
        m.slab([0.0, 0.0, -2.75], [width, 1.0, 0.2], ASHLAR);
        m.arch([0.0, height - 1.8, -2.7], [width, 1.8, 0.3], WHITE);
        m.slab([0.0, height + 0.5, -2.1], [width, 0.2, 2.2], WHITE);
        if m.sometimes(0.45) {
            m.roof([0.0, height + 0.73, -1.7], [width - 0.4, 1.0, 2.9], WHITE, ROOF);
        }
        if m.sometimes(0.5) {
            brazier(m, [0.0, 0.0, -1.7]);
        }
    }
}

fn tower(m: &mut Mason<'_>) {
    let (z, base) = (-1.5, if m.is_sunny { 0.3 } else { 3.0 });
    m.round([0.0, m.foot, z], [4.2, base - m.foot], 1.0, ASHLAR);
    m.round([0.0, base, z], [4.6, 0.3], 1.0, WHITE);
    for [x, out] in
        [[1.7, 0.0], [0.85, 1.47], [-0.85, 1.47], [-1.7, 0.0], [-0.85, -1.47], [0.85, -1.47]]
    {
        column(m, [x, base + 0.3, z + out], 4.0);
    }
    brazier(m, [0.0, base + 0.3, z]);
    m.round([0.0, base + 4.3, z], [4.2, 1.0], 1.08, WHITE);
    m.dome([0.0, base + 5.3, z], [4.0, 1.9], COPPER);
    m.round([0.0, base + 7.1, z], [0.35, 1.3], 0.0, GILT);
}

fn hollow(m: &mut Mason<'_>) {
    if m.sometimes(0.3) {
        m.round([0.0, m.foot, 0.0], [2.5, -1.6 - m.foot], 1.0, ASHLAR);
        m.round([0.0, -1.6, 0.0], [2.8, 0.25], 1.0, WHITE);
        m.dome([0.0, -1.35, 0.0], [2.4, 1.2], COPPER);
    } else if m.sometimes(0.6) {
        m.footing([0.0, -1.2, 0.0], [2.2, 2.4], ASHLAR);
        m.roof([0.0, -1.2, 0.0], [2.2, 0.8, 2.4], WHITE, ROOF);
    }
}

fn landmark(m: &mut Mason<'_>) {
    let (size, kind) = (m.width, m.rng.u8(..3));
    let wide = size * m.between(0.5, 0.8);
    m.slab([0.0, -size * 2.0, 0.0], [wide * 1.6, size * 2.3, wide * 1.6], FAR);
    if kind == 0 {
        m.part(
            Shape::Slab,
            [[0.0, size * 0.3, 0.0], [wide * 1.6, size * 0.8, wide * 1.6]],
            0.0,
            FAR,
        );
        return;
    }
    m.round([0.0, size * 0.3, 0.0], [wide, size * 0.35], 1.0, FAR);
    m.dome([0.0, size * 0.65, 0.0], [wide, wide * 0.55], FAR);
    for x in [-0.75, 0.0, 0.75].map(|it| it * wide) {
        m.round([x, 0.0, 0.0], [wide * 0.12, size * 1.35], 0.25, FAR);
    }
}
