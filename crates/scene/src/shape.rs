use glam::{Vec2, Vec3};
use sixfold_core::{Direction, Heading, lift};

use crate::{Colour, Mesh, Vertex};

/// The meshes that everything is built from. Each fills a unit cube about the origin, but for the
/// column. They are few, because each costs a draw call however often it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A bevelled hexagonal prism that hangs from the origin, one unit across the flats.
    Column,
    /// A bevelled box.
    Block,
    /// A smooth ball.
    Sphere,
    /// Upright, with flat ends.
    Cylinder,
    /// A torus that lies flat. It is round in section when it is an eighth as high as wide.
    Ring,
    /// A six-sided crystal, pointed at both ends.
    Gem,
    /// A rough, faceted lump: a rock, or a tree's crown.
    Lump,
    /// A box with sharp edges, for a quarter of a block's corners.
    Slab,
    /// A slab with half an ellipse cut out of its bottom, from front to back.
    Arch,
    /// A pitched roof, whose ridge runs from front to back.
    Gable,
}

impl Shape {
    /// Every shape, in the order of their numbers.
    pub const ALL: &[Self] = &[
        Self::Column,
        Self::Block,
        Self::Sphere,
        Self::Cylinder,
        Self::Ring,
        Self::Gem,
        Self::Lump,
        Self::Slab,
        Self::Arch,
        Self::Gable,
    ];

    /// Its triangles.
    pub fn mesh(self) -> Mesh {
        let mut mesh = Mesh::default();
        match self {
            Self::Column => column(&mut mesh),
            Self::Block => block(&mut mesh),
            Self::Sphere => mesh.sheet(9, 15, |row, column| {
                let normal = on_globe(row as f32 / 8.0, column as f32 / 14.0);
                white(normal / 2.0, normal)
            }),
            Self::Cylinder => cylinder(&mut mesh),
            Self::Ring => mesh.sheet(37, 7, |row, column| {
                let (out, tube) = (round(row as f32 / 36.0), round(column as f32 / 6.0));
                let position = lift(out * (7.0 + tube.x) / 16.0, tube.y / 2.0);
                white(position, lift(out * tube.x, tube.y / 8.0).normalize())
            }),
            Self::Gem => gem(&mut mesh),
            Self::Lump => lump(&mut mesh),
            Self::Slab => extrude(
                &mut mesh,
                &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(Vec2::from),
            ),
            Self::Arch => arch(&mut mesh),
            Self::Gable => {
                extrude(&mut mesh, &[[-0.5, -0.5], [0.5, -0.5], [0.0, 0.5]].map(Vec2::from))
            }
        }
        mesh
    }
}

fn white(position: Vec3, normal: Vec3) -> Vertex {
    Vertex::new(position, normal, Colour::WHITE, 0.0)
}

fn round(turns: f32) -> Vec2 {
    Heading::new(360.0 * turns).unit()
}

fn on_globe(down: f32, around: f32) -> Vec3 {
    let meridian = round(down / 2.0);
    lift(round(around) * meridian.x, -meridian.y)
}

/// Adds a flat face from the position and inset of each corner.
fn facet(mesh: &mut Mesh, normal: Vec3, corners: impl IntoIterator<Item = (Vec3, Vec3)>) {
    let corner = |(position, inset)| Vertex { inset, ..white(position, normal.normalize()) };
    mesh.polygon(&Vec::from_iter(corners.into_iter().map(corner)));
}

/// Adds a flat triangle of a body that holds the origin.
fn shard(mesh: &mut Mesh, [a, b, c]: [Vec3; 3]) {
    if let Some(normal) = (b - a).cross(c - a).try_normalize() {
        facet(mesh, normal * normal.dot(a).signum(), [a, b, c].map(|at| (at, Vec3::ZERO)));
    }
}

fn column(mesh: &mut Mesh) {
    const BEVEL: f32 = 0.04;
    // Down the side: the share of the height, the metres inward, and the metres further down.
    const PROFILE: [(f32, f32, f32); 5] =
        [(0.0, BEVEL, 0.0), (0.0, 0.0, BEVEL), (0.0, 0.0, 0.2), (0.0, 0.07, 0.3), (1.0, 0.07, 0.0)];
    let point = |corner: Vec2, (share, inward, down): (f32, f32, f32)| {
        (lift(corner / 2.0, -share), lift(corner * -inward, -down))
    };
    facet(mesh, Vec3::Y, Direction::ALL.map(|side| point(side.corners()[0], PROFILE[0])));
    for side in Direction::ALL {
        let [a, b] = side.corners();
        for (&upper, &lower) in PROFILE.iter().zip(&PROFILE[1..]) {
            let drop = lower.0 + lower.2 - upper.2;
            let corners = [point(a, upper), point(b, upper), point(b, lower), point(a, lower)];
            facet(mesh, lift(side.unit() * drop, upper.1 - lower.1), corners);
        }
    }
}

fn block(mesh: &mut Mesh) {
    const BEVEL: f32 = 0.012;
    // The point of a corner's bevel that lies on the face with that normal.
    let point = |corner: Vec3, face: Vec3| (corner / 2.0, (face - corner) * BEVEL);
    for axis in 0..3 {
        let [out, across, along] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
        for out in [out, -out] {
            let corners = [across + along, across - along, -across - along, along - across];
            facet(mesh, out, corners.map(|corner| point(out + corner, out)));
            for across in [across, -across] {
                let edge = [(along, out), (-along, out), (-along, across), (along, across)];
                facet(mesh, out + across, edge.map(|(end, on)| point(out + across + end, on)));
                for along in [along, -along].into_iter().filter(|_| axis == 0) {
                    let corner = out + across + along;
                    facet(mesh, corner, [out, across, along].map(|on| point(corner, on)));
                }
            }
        }
    }
}

/// Draws an outline out from front to back. It runs counter-clockwise, and all of it can be seen from
/// its first point.
fn extrude(mesh: &mut Mesh, outline: &[Vec2]) {
    let point = |at: Vec2, z| (at.extend(z), Vec3::ZERO);
    for z in [-0.5, 0.5] {
        facet(mesh, Vec3::Z * z, outline.iter().map(|at| point(*at, z)));
    }
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let corners = [point(a, -0.5), point(b, -0.5), point(b, 0.5), point(a, 0.5)];
        facet(mesh, (a - b).perp().extend(0.0), corners);
    }
}

/// Each half is seen whole from its upper corner.
fn arch(mesh: &mut Mesh) {
    const STEPS: u8 = 5;
    for side in [-1.0, 1.0] {
        let curve = (0..=STEPS).map(|step| round(f32::from(step) / f32::from(STEPS) / 4.0));
        let curve = curve.map(|it| Vec2::new(it.x * 0.42, -it.y * 0.84 - 0.5));
        let corners = [Vec2::splat(0.5), Vec2::Y * 0.5].into_iter().chain(curve);
        let mut outline = Vec::from_iter(corners.chain([Vec2::new(0.5, -0.5)]));
        if side < 0.0 {
            outline.iter_mut().for_each(|it| it.x = -it.x);
            outline[1..].reverse();
        }
        extrude(mesh, &outline);
    }
}

fn cylinder(mesh: &mut Mesh) {
    const SIDES: u32 = 14;
    let out = |side: u32| round(side as f32 / SIDES as f32);
    mesh.sheet(2, SIDES + 1, |end, side| {
        white(lift(out(side) / 2.0, end as f32 - 0.5), lift(out(side), 0.0))
    });
    for y in [-0.5, 0.5] {
        facet(mesh, Vec3::Y * y, (0..SIDES).map(|side| (lift(out(side) / 2.0, y), Vec3::ZERO)));
    }
}

fn gem(mesh: &mut Mesh) {
    for side in 0..6 {
        let [a, b] = [side, side + 1].map(|corner| lift(round(corner as f32 / 6.0) / 2.0, 0.0));
        for tip in [0.5, -0.5] {
            shard(mesh, [a, b, Vec3::Y * tip]);
        }
    }
}

fn lump(mesh: &mut Mesh) {
    const ROWS: u32 = 5;
    const AROUND: u32 = 7;
    let point = |row: u32, column: u32| {
        let column = if row.is_multiple_of(ROWS) { 0 } else { column % AROUND };
        let dent = ((row * 7 + column * 3) % 5) as f32 * 0.018;
        let around = (column as f32 + row as f32 / 2.0) / AROUND as f32;
        on_globe(row as f32 / ROWS as f32, around) * (0.5 - dent)
    };
    for row in 0..ROWS {
        for column in 0..AROUND {
            let (beside, below) = (point(row, column + 1), point(row + 1, column));
            shard(mesh, [point(row, column), beside, below]);
            shard(mesh, [beside, below, point(row + 1, column + 1)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solid;

    fn triangles(shape: Shape) -> Vec<[Vec3; 3]> {
        let Mesh { vertices, indices } = shape.mesh();
        let at = |index: u32| vertices[index as usize].position + vertices[index as usize].inset;
        indices.chunks(3).map(|corners| [0, 1, 2].map(|n| at(corners[n]))).collect()
    }

    #[test]
    fn every_shape_but_the_column_is_closed_and_faces_outward() {
        for &shape in &Shape::ALL[1..] {
            let faces = triangles(shape);
            let area: Vec3 = faces.iter().map(|&[a, b, c]| (b - a).cross(c - a)).sum();
            let volume: f32 = faces.iter().map(|&[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!(area.length() < 1e-4, "{shape:?} has a hole toward {area}");
            assert!((0.2..1.0).contains(&volume), "{shape:?} has a volume of {volume}");
        }
    }

    #[test]
    fn a_solids_bounds_hold_all_of_its_shape() {
        for &shape in Shape::ALL {
            let (centre, radius) = Solid::new(shape, Vec3::ZERO, Vec3::ONE).bounds();
            assert!(triangles(shape).concat().iter().all(|at| at.distance(centre) <= radius));
        }
    }
}
