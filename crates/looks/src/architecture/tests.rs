use fastrand::Rng;
use sixfold_core::{Direction, Floor, Hex, Vec3, Vec3Swizzles, lift};
use sixfold_level::{Palette, Style};
use sixfold_scene::{Layer, Shape, Solid};

use super::precinct::MARGIN;
use super::scenery::CLEARANCE;
use super::*;
use crate::palette::Colours;

const STYLES: [Style; 5] =
    [Style::Temple, Style::Garden, Style::Foundry, Style::Castle, Style::City];

fn corners(solid: &Solid, meshes: &[sixfold_scene::Mesh]) -> Vec<Vec3> {
    let place = |it: &sixfold_scene::Vertex| {
        let width = 1.0 + (solid.taper - 1.0) * (it.position.y + 0.5).clamp(0.0, 1.0);
        solid.position
            + solid.rotation * (it.position * solid.size * Vec3::new(width, 1.0, width) + it.inset)
    };
    meshes[solid.shape as usize].vertices.iter().map(place).collect()
}

fn built(floor: &Floor, style: Style, palette: Palette) -> (Precinct, Layer) {
    let precinct = Precinct::round(floor.platforms().iter().map(|it| lift(it.0.centre(), it.1)));
    let bridges = Direction::ALL.map(|edge| (floor.platforms()[0].0, edge));
    let layer =
        scenery((floor, &precinct), &bridges[..3], (&kit(style, palette), &palette.sky()), 1);
    (precinct, layer)
}

#[test]
fn no_scenery_is_within_reach_or_between_two_things_of_a_zone() {
    let meshes = Vec::from_iter(Shape::ALL.iter().map(|it| it.mesh()));
    for seed in 0..30 {
        let (mut rng, spread) = (Rng::with_seed(seed), 1 + seed as i32 / 2);
        let mut cell =
            || (Hex::new(rng.i32(0..spread), rng.i32(0..spread)), rng.f32() * spread as f32);
        let floor = Floor::from(Vec::from_iter((0..=seed).map(|_| cell())));
        let (style, palette) = (STYLES[seed as usize % 5], Palette::nth(seed as usize));
        let (precinct, layer) = built(&floor, style, palette);
        assert!(layer.solids.len() > 200, "{style:?} has {} solids", layer.solids.len());
        for solid in &layer.solids {
            let corners = corners(solid, &meshes);
            // Beyond a side, or beyond the line across a corner.
            let is_beyond = |[a, b]: [usize; 2]| {
                corners
                    .iter()
                    .all(|it| precinct.depth(a, it.xz()) + precinct.depth(b, it.xz()) < 4.0)
            };
            let lines = (0..6).flat_map(|side| [[side, side], [side, side + 1]]);
            let is_below = corners.iter().all(|it| it.y < precinct.lowest - CLEARANCE + 0.01);
            assert!(lines.clone().any(is_beyond) || is_below, "{style:?}, seed {seed}: {solid:?}");
            assert!(!solid.seams && solid.size.min_element() > 0.0, "{style:?}: {solid:?}");
        }
        for (side, (cell, _)) in
            (0..6).flat_map(|side| floor.platforms().iter().map(move |it| (side, it)))
        {
            assert!(precinct.depth(side, cell.centre()) > MARGIN - 0.01);
        }
    }
}

#[test]
fn platforms_far_apart_get_scenery_only_where_they_are() {
    let floor = Floor::from(vec![
        (Hex::new(-4000, 0), 0.0),
        (Hex::new(4000, 0), 0.0),
        (Hex::new(0, 4000), 0.0),
    ]);
    let count = built(&floor, Style::City, Palette::Dusk).1.solids.len();
    assert!((500..10_000).contains(&count), "{count}");
}

#[test]
fn no_two_neighbours_have_the_same_tone() {
    for cell in (-20..20).map(|n| Hex::new(n / 3, n % 7)) {
        assert!(!cell.neighbours().map(platforms::tone).contains(&platforms::tone(cell)));
    }
}
