//! Glyphs as signed distance fields, which stay sharp at any size and angle. Each is measured from
//! its outline: those of ASCII at the start, and any other the first time it is shown.

use std::collections::BTreeMap;

use ab_glyph::{Font as _, FontRef, OutlineCurve};
use glam::Vec2;

/// The side of a glyph's square in the atlas, in texels.
const CELL: u32 = 48;
const CELLS_ACROSS: u32 = 32;
const SIDE: u32 = CELL * CELLS_ACROSS;
/// The side of that square in ems.
pub(crate) const CELL_EMS: f32 = 1.4;
/// The distance that the field spans from 0 to 1, in halves of a cell.
pub(crate) const RANGE: f32 = 0.4;
/// How far outside its outline a glyph is inked, as a share of that. The face is a light one, and
/// a headset's lenses need a heavier stroke.
pub(crate) const WEIGHT: f32 = 0.045;

/// A glyph's measures in ems, from the pen on the baseline, with y up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) advance: f32,
    /// The middle of its square, and that square in the atlas. A space has neither.
    pub(crate) ink: Option<(Vec2, [f32; 4])>,
}

#[derive(Debug)]
pub(crate) struct Font {
    faces: Vec<FontRef<'static>>,
    glyphs: BTreeMap<char, Glyph>,
    cells_used: u32,
    queue: wgpu::Queue,
    pub(crate) atlas: wgpu::Texture,
}

impl Font {
    pub(crate) fn new(gpu: &crate::Gpu) -> Self {
        use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
        let faces = [UBUNTU_LIGHT, HACK_REGULAR];
        let atlas = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("glyphs"),
            size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let faces = faces.into_iter().flat_map(FontRef::try_from_slice).collect();
        let mut font =
            Self { faces, glyphs: BTreeMap::new(), cells_used: 0, queue: gpu.queue.clone(), atlas };
        // Measuring the letters of a whole panel would cost the frame that it first shows in.
        (' '..='~').for_each(|letter| _ = font.glyph(letter));
        font
    }

    /// Empties a full atlas. Between frames, no quad points into it.
    pub(crate) fn make_room(&mut self) {
        if self.cells_used == CELLS_ACROSS * CELLS_ACROSS {
            self.glyphs.clear();
            self.cells_used = 0;
        }
    }

    /// A letter from the first face that has it, else a replacement mark.
    pub(crate) fn glyph(&mut self, letter: char) -> Glyph {
        if let Some(glyph) = self.glyphs.get(&letter) {
            return *glyph;
        }
        let Some(face) = self.faces.iter().find(|face| face.glyph_id(letter).0 != 0) else {
            return if letter == '?' { Glyph { advance: 0.5, ink: None } } else { self.glyph('?') };
        };
        let (id, em) = (face.glyph_id(letter), face.units_per_em().unwrap_or(1000.0));
        let advance = face.h_advance_unscaled(id) / em + 0.015;
        let edges = face.outline(id).map(|outline| flatten(&outline.curves, em));
        let glyph = Glyph { advance, ink: edges.and_then(|edges| self.store(&edges)) };
        self.glyphs.insert(letter, glyph);
        glyph
    }

    fn store(&mut self, edges: &[[Vec2; 2]]) -> Option<(Vec2, [f32; 4])> {
        let points = || edges.iter().map(|edge| edge[0]);
        let middle = points().reduce(Vec2::min)?.midpoint(points().reduce(Vec2::max)?);
        let (x, y) = (self.cells_used % CELLS_ACROSS * CELL, self.cells_used / CELLS_ACROSS * CELL);
        if y == SIDE {
            return None;
        }
        self.cells_used += 1;
        let field = Vec::from_iter((0..CELL * CELL).map(|texel| {
            let at = Vec2::new((texel % CELL) as f32, (texel / CELL) as f32) / (CELL - 1) as f32;
            let inside = depth(edges, middle + Vec2::new(at.x - 0.5, 0.5 - at.y) * CELL_EMS);
            ((0.5 + inside / (RANGE * CELL_EMS / 2.0)) * 255.0).round() as u8
        }));
        let origin = wgpu::Origin3d { x, y, z: 0 };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.atlas.as_image_copy() },
            &field,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(CELL), ..Default::default() },
            wgpu::Extent3d { width: CELL, height: CELL, depth_or_array_layers: 1 },
        );
        let corners = [x, y, x + CELL - 1, y + CELL - 1];
        Some((middle, corners.map(|texel| (texel as f32 + 0.5) / SIDE as f32)))
    }
}

/// An outline as straight edges, in ems.
fn flatten(curves: &[OutlineCurve], em: f32) -> Vec<[Vec2; 2]> {
    let mut edges = Vec::new();
    for curve in curves {
        let controls: &[_] = match *curve {
            OutlineCurve::Line(a, b) => &[a, b],
            OutlineCurve::Quad(a, b, c) => &[a, b, c],
            OutlineCurve::Cubic(a, b, c, d) => &[a, b, c, d],
        };
        let pieces = controls.len() * 2 - 3;
        let at = |piece: usize| {
            let mut points = Vec::from_iter(controls.iter().map(|at| Vec2::new(at.x, at.y) / em));
            for last in (1..points.len()).rev() {
                for n in 0..last {
                    points[n] = points[n].lerp(points[n + 1], piece as f32 / pieces as f32);
                }
            }
            points[0]
        };
        edges.extend((0..pieces).map(|piece| [at(piece), at(piece + 1)]));
    }
    edges
}

/// How far inside an outline a point is. Negative outside.
fn depth(edges: &[[Vec2; 2]], point: Vec2) -> f32 {
    let (mut nearest, mut winding) = (f32::MAX, 0);
    for &[from, to] in edges {
        let (edge, offset) = (to - from, point - from);
        let along = (offset.dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0);
        nearest = nearest.min(offset.distance_squared(edge * along));
        if (from.y <= point.y) != (to.y <= point.y) && edge.perp_dot(offset) * edge.y > 0.0 {
            winding += edge.y.signum() as i32;
        }
    }
    if winding == 0 { -nearest.sqrt() } else { nearest.sqrt() }
}
