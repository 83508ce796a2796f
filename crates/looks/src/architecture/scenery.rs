//! What is only there to be looked at: a ring of buildings, what lies in the depths, and the skyline.

use std::collections::BTreeSet;

use fastrand::Rng;
use sixfold_core::{Direction, Floor, Heading, Hex, Pose, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_scene::{Layer, Shape, Sky, Solid};

use super::kit::Kit;
use super::mason::Mason;
use super::platforms::mist;
use super::precinct::Precinct;

/// All that is within the precinct stays this far under its lowest thing.
pub(super) const CLEARANCE: f32 = 2.0;
/// What lies in the depths is at most this many cells from a platform.
const DEPTHS: u32 = 4;
const MOST_IN_THE_DEPTHS: usize = 1500;
const LANDMARKS: u16 = 44;

/// `bridges` has the platform and the edge of each.
pub(crate) fn scenery(
    (floor, precinct): (&Floor, &Precinct),
    bridges: &[(Hex, Direction)],
    (kit, sky): (&Kit, &Sky),
    seed: u32,
) -> Layer {
    let (mut layer, mist) = (Layer::default(), mist(floor));
    let mut mason = Mason {
        layer: &mut layer,
        lot: Pose::IDENTITY,
        rng: Rng::with_seed(0),
        width: 0.0,
        foot: 0.0,
        is_sunny: false,
        is_gateway: false,
        tinge: kit.stone,
        fire: sky.daylight,
    };
    // Each lot is seeded by its place, so that a designer's edit elsewhere leaves it as it is.
    let build = |mason: &mut Mason<'_>, lot: Pose, width: f32, what: fn(&mut Mason<'_>)| {
        let cell = Hex::containing(lot.position.xz());
        mason.rng.seed((cell.q as u64) << 32 ^ u64::from(cell.r as u32 ^ seed));
        (mason.lot, mason.width, mason.foot) = (lot, width, mist - lot.position.y);
        mason.is_sunny = lot.forward().dot(sky.sun) > 0.3;
        what(mason);
    };

    let is_shore = |cell: &Hex| cell.neighbours().iter().any(|it| floor.height(*it).is_none());
    let shore = Vec::from_iter(floor.platforms().iter().map(|it| it.0).filter(is_shore));
    let exit = |(cell, edge): &(Hex, Direction)| {
        cell.centre() + edge.unit() * precinct.reach(cell.centre(), edge.heading())
    };
    let exits = Vec::from_iter(bridges.iter().take(64).map(exit));
    for lot in precinct.lots(&Vec::from_iter(shore.iter().filter_map(|it| floor.centre(*it)))) {
        mason.is_gateway =
            exits.iter().any(|it| it.distance(lot.pose.position.xz()) < lot.width / 2.0);
        build(&mut mason, lot.pose, lot.width, if lot.is_corner { kit.tower } else { kit.front });
    }

    let ceiling = precinct.lowest - CLEARANCE;
    for cell in hollows(floor, &shore, precinct) {
        let turn = Direction::ALL[(cell.q - 2 * cell.r).rem_euclid(5) as usize].heading();
        let top = lift(cell.centre(), ceiling - 0.7 * (cell.q * 3 + cell.r).rem_euclid(4) as f32);
        build(&mut mason, Pose::new(top, turn.rotation()), 0.0, kit.hollow);
    }

    let [low, high] = [Vec2::min, Vec2::max]
        .map(|it| (0..6).map(|n| precinct.corner(n)).reduce(it).unwrap_or_default());
    let mut rng = Rng::with_seed(seed.into());
    mason.tinge = sky.depths.mix(sky.horizon, 0.09);
    for landmark in 0..LANDMARKS {
        let way = Heading::new((f32::from(landmark) + rng.f32()) * 360.0 / f32::from(LANDMARKS));
        let range = 70.0 + 170.0 * rng.f32() * rng.f32();
        let at = low.midpoint(high) + way.unit() * (low.distance(high) / 2.0 + range);
        let lot = Pose::new(lift(at, precinct.lowest), way.turned(60.0 * rng.f32()).rotation());
        build(&mut mason, lot, range * (0.1 + 0.26 * rng.f32() * rng.f32()), kit.landmark);
    }
    spans(&mut layer, floor, &shore, ceiling, kit);
    layer
}

/// Cells of the void that are near platforms, and not next to each other.
fn hollows(floor: &Floor, shore: &[Hex], precinct: &Precinct) -> BTreeSet<Hex> {
    let is_free = |cell: &Hex| {
        (cell.q - cell.r).rem_euclid(3) == 0
            && cell.within(1).all(|it| floor.height(it).is_none())
            && (0..6).all(|side| precinct.depth(side, cell.centre()) > 0.8)
    };
    let mut found = BTreeSet::new();
    for cell in shore.iter().take(MOST_IN_THE_DEPTHS) {
        let room = MOST_IN_THE_DEPTHS.saturating_sub(found.len());
        found.extend(cell.within(DEPTHS).filter(is_free).take(room));
    }
    found
}

/// Far down, an arch joins the piers of each two platforms that a short hop joins.
fn spans(layer: &mut Layer, floor: &Floor, shore: &[Hex], ceiling: f32, kit: &Kit) {
    for (cell, way) in
        shore.iter().flat_map(|it| Direction::ALL[..3].iter().map(move |way| (it, *way)))
    {
        let found = (1..=4).find(|cells| floor.height(cell.step(way, *cells)).is_some());
        let Some(cells) = found.filter(|it| *it > 1) else { continue };
        let middle = cell.centre().midpoint(cell.step(way, cells).centre());
        let size = Vec3::new(2.0 * cells as f32 - 1.7, 0.6 + 0.5 * cells as f32, 0.4);
        let arch = Solid::new(Shape::Arch, lift(middle, ceiling - size.y / 2.0), size);
        layer.solids.push(kit.pier.on(arch.turned(way.heading().turned(90.0).rotation())));
    }
}
