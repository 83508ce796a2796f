//! The texture of every material: tiling noise. Red is the grain of stone, green its veins, and blue is cloud.

use glam::{FloatExt, Vec2};

use crate::Gpu;

const SIDE: u32 = 256;

pub(crate) fn texture(gpu: &Gpu) -> wgpu::Texture {
    let mut level = Vec::from_iter((0..SIDE * SIDE).map(|texel| {
        let at = Vec2::new((texel % SIDE) as f32, (texel / SIDE) as f32) / SIDE as f32;
        let vein = (1.0 - (fractal(at, 3, 6, 0.55) - 0.5).abs() * 90.0).max(0.0);
        let veined = (noise(at, 6) * 2.5 - 1.0).clamp(0.0, 1.0);
        [fractal(at, 5, 6, 0.78), vein * veined, fractal(at, 7, 4, 0.5), 1.0]
    }));
    // Without its smaller copies, distant stone would shimmer.
    let mut bytes = Vec::new();
    for side in (0..=SIDE.ilog2()).map(|halvings| (SIDE >> halvings) as usize) {
        bytes.extend(level.as_flattened().iter().map(|value| (value * 255.0).round() as u8));
        level = Vec::from_iter((0..side * side / 4).map(|texel| {
            let corner = texel / (side / 2) * side * 2 + texel % (side / 2) * 2;
            let four = [0, 1, side, side + 1].map(|offset| level[corner + offset]);
            std::array::from_fn(|part| four.iter().map(|texel| texel[part] / 4.0).sum())
        }));
    }
    gpu.image([SIDE; 2], wgpu::TextureFormat::Rgba8Unorm, &bytes)
}

fn fractal(at: Vec2, cells: u32, octaves: i32, roughness: f32) -> f32 {
    let weights = (0..octaves).map(|octave| (octave, roughness.powi(octave)));
    let sum: f32 = weights.clone().map(|(n, weight)| noise(at, cells << n) * weight).sum();
    sum / weights.map(|(_, weight)| weight).sum::<f32>()
}

/// Smooth noise from 0 to 1 that repeats with the unit square.
fn noise(at: Vec2, cells: u32) -> f32 {
    let at = at * cells as f32;
    let corner = |right: u32, down: u32| {
        let (x, y) = ((at.x as u32 + right) % cells, (at.y as u32 + down) % cells);
        let bits = (x + y * 1021 + cells * 65_537).wrapping_mul(0x9e37_79b1);
        let bits = (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b);
        ((bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35) >> 16) as f32 / 65_535.0
    };
    let ease = at.fract() * at.fract() * (3.0 - 2.0 * at.fract());
    let row = |down| corner(0, down).lerp(corner(1, down), ease.x);
    row(0).lerp(row(1), ease.y)
}
