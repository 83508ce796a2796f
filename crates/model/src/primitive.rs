//! The triangles of one glTF primitive, put where a node says.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use crate::allowance::Allowance;
use crate::asset::{Asset, known};
use crate::material::Coat;
use crate::nodes::Placed;
use crate::{Corner, accessor};

/// Corners, and three indices into them for each triangle.
#[derive(Default)]
pub(crate) struct Triangles {
    pub(crate) corners: Vec<Corner>,
    pub(crate) indices: Vec<[u32; 3]>,
}

impl Triangles {
    /// Adds each copy of a primitive. Points and lines add nothing.
    pub(crate) fn add(
        &mut self,
        (asset, allowance): (&Asset, &mut Allowance),
        (primitive, placed): (&Primitive, &Placed),
        coat: &Coat,
    ) -> Result<(), String> {
        let mode = known("mode", &primitive.mode)?;
        let has = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
        let is_solid = matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
        let copies = placed.copies.len() as u64;
        allowance.pieces.spend(copies.max(1))?;
        let Some(positions) = has(Semantic::Positions).filter(|_| is_solid && copies > 0) else {
            return Ok(());
        };
        let count = accessor::count(asset, positions)?;
        let listed = primitive.indices.map_or(Ok(count), |it| accessor::count(asset, it))?;
        let triangles = if mode == Mode::Triangles { listed / 3 } else { listed.saturating_sub(2) };
        let normals = has(Semantic::Normals);
        allowance.triangles.spend(triangles.saturating_mul(copies))?;
        allowance
            .corners
            .spend(normals.map_or(count.max(3 * triangles), |_| count).saturating_mul(copies))?;

        let (count, listed) = (count as usize, listed as usize);
        let mut own =
            Self { corners: corners(asset, primitive, count, coat)?, indices: Vec::new() };
        let order = match primitive.indices {
            Some(it) => {
                accessor::read(asset, it, listed, [0.0])?.iter().map(|it| it[0] as u32).collect()
            }
            None => Vec::from_iter(0..count as u32),
        };
        if let Some(index) = order.iter().find(|it| **it as usize >= count) {
            return Err(format!("it has {count} vertices, and uses number {index}"));
        }
        let triangle = |n: usize| match mode {
            Mode::TriangleStrip => [n, n + 1 + n % 2, n + 2 - n % 2],
            Mode::TriangleFan => [n + 1, n + 2, 0],
            _ => [3 * n, 3 * n + 1, 3 * n + 2],
        };
        own.indices.extend((0..triangles as usize).map(|n| triangle(n).map(|at| order[at])));

        let bones = has(Semantic::Joints(0)).zip(has(Semantic::Weights(0)));
        let bones = bones.filter(|_| !placed.joints.is_empty());
        if let Some((joints, weights)) = bones {
            let [joints, weights] =
                [joints, weights].map(|it| accessor::read(asset, it, count, [0.0; 4]));
            own.pose(&placed.joints, &joints?, &weights?)?;
        }
        if normals.is_none() {
            own = own.faceted();
        }
        for copy in if bones.is_some() { &[Mat4::IDENTITY][..] } else { &placed.copies } {
            self.place(&own, *copy, 1.0);
            if coat.two_sided {
                self.place(&own, *copy, -1.0);
            }
        }
        Ok(())
    }

    /// Adds other triangles: their fronts for a `side` of 1, and their backs for -1.
    fn place(&mut self, other: &Self, transform: Mat4, side: f32) {
        let first = self.corners.len() as u32;
        let (for_normals, handedness) = cofactors(transform);
        self.corners.extend(other.corners.iter().map(|it| Corner {
            position: transform.transform_point3(it.position),
            normal: (for_normals * it.normal * side).normalize_or(Vec3::Y),
            ..*it
        }));
        let wound = |&[a, b, c]: &[u32; 3]| if handedness == side { [a, b, c] } else { [a, c, b] };
        self.indices.extend(other.indices.iter().map(|it| wound(it).map(|at| first + at)));
    }

    /// Moves each corner with its joints.
    fn pose(
        &mut self,
        skin: &[Mat4],
        joints: &[[f32; 4]],
        weights: &[[f32; 4]],
    ) -> Result<(), String> {
        for ((corner, joints), weights) in self.corners.iter_mut().zip(joints).zip(weights) {
            let mut transform = Mat4::ZERO;
            for (joint, weight) in joints.iter().zip(weights).filter(|it| *it.1 != 0.0) {
                let joint =
                    skin.get(*joint as usize).ok_or("it uses a joint that its skin lacks")?;
                transform += *joint * *weight;
            }
            corner.position = transform.transform_point3(corner.position);
            corner.normal = cofactors(transform).0 * corner.normal;
        }
        Ok(())
    }

    /// With each triangle flat, as glTF asks of those without normals.
    fn faceted(&self) -> Self {
        let facet = |indices: &[u32; 3]| {
            let corners = indices.map(|at| self.corners[at as usize]);
            let [a, b, c] = corners.map(|it| it.position);
            corners.map(|it| Corner { normal: (b - a).cross(c - a).normalize_or_zero(), ..it })
        };
        let indices = (0..self.indices.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]);
        Self { corners: self.indices.iter().flat_map(facet).collect(), indices: indices.collect() }
    }
}

/// What turns normals, even where the transform flattens; and -1 if it mirrors, else 1.
fn cofactors(transform: Mat4) -> (Mat3, f32) {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_mat4(transform);
    let handedness = if x.dot(y.cross(z)) < 0.0 { -1.0 } else { 1.0 };
    (Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * handedness, handedness)
}

fn corners(
    asset: &Asset,
    primitive: &Primitive,
    count: usize,
    coat: &Coat,
) -> Result<Vec<Corner>, String> {
    fn list<const N: usize>(
        (asset, primitive, count): (&Asset, &Primitive, usize),
        semantic: Option<Semantic>,
        blank: [f32; N],
    ) -> Result<Vec<[f32; N]>, String> {
        match semantic.and_then(|it| primitive.attributes.get(&Checked::Valid(it))) {
            Some(index) => accessor::read(asset, *index, count, blank),
            None => Ok(vec![blank; count]),
        }
    }
    let (source, moved) = ((asset, primitive, count), coat.mapping.unwrap_or_default().1);
    let positions = list(source, Some(Semantic::Positions), [0.0; 3])?;
    let normals = list(source, Some(Semantic::Normals), [0.0; 3])?;
    let uvs = list(source, coat.mapping.map(|it| Semantic::TexCoords(it.0)), [0.0; 2])?;
    let colours = list(source, Some(Semantic::Colors(0)), [1.0; 4])?;
    let corner = |at: usize| Corner {
        position: positions[at].into(),
        normal: normals[at].into(),
        uv: moved.transform_point2(Vec2::from(uvs[at])),
        colour: (Vec4::from(colours[at]).clamp(Vec4::ZERO, Vec4::ONE) * coat.colour).into(),
    };
    Ok((0..count).map(corner).collect())
}
