//! The corners of each eye's picture that its lens hides, and that need no shading.

use glam::{Vec2, Vec3};
use sixfold_core::{Eye, Fov};

use crate::Gpu;

pub(crate) const LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vec3>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3],
};

#[derive(Debug, Default)]
pub(crate) struct Hidden {
    triangles: [Vec<Vec2>; 2],
    /// Both eyes' corners on the screen, and the fields of view that they were worked out for.
    uploaded: Option<([Fov; 2], wgpu::Buffer)>,
}

impl Hidden {
    pub(crate) fn new(triangles: [Vec<Vec2>; 2]) -> Self {
        Self { triangles, uploaded: None }
    }

    /// The corners for a pair of eyes, unless nothing is hidden from them.
    pub(crate) fn corners(&mut self, gpu: &Gpu, eyes: &[Eye]) -> Option<&wgpu::Buffer> {
        let [left, right] = eyes else { return None };
        if self.triangles.iter().all(|corners| corners.len() < 3) {
            return None;
        }
        let fovs = [left.fov, right.fov];
        self.uploaded.take_if(|(known, _)| *known != fovs);
        let upload = || {
            let corners = Vec::from_iter([0, 1].into_iter().flat_map(|eye| {
                let whole = self.triangles[eye].as_chunks::<3>().0.as_flattened();
                whole.iter().map(move |corner| on_screen(*corner, fovs[eye]).extend(eye as f32))
            }));
            (fovs, gpu.filled(&corners, wgpu::BufferUsages::VERTEX))
        };
        Some(&self.uploaded.get_or_insert_with(upload).1)
    }
}

fn on_screen(corner: Vec2, fov: Fov) -> Vec2 {
    let [low, high] =
        [[fov.left, fov.down], [fov.right, fov.up]].map(|it| Vec2::from(it.map(f32::tan)));
    (corner - low) / (high - low) * 2.0 - 1.0
}
