//! Geometry on the GPU: the shapes, and the meshes of batches.

use std::ops::Range;

use sixfold_core::Shared;
use sixfold_scene::{Batch, Mesh, Scene, Shape};
use wgpu::BufferUsages;

use crate::Gpu;
use crate::records::{GROUP, Place};

/// A batch's mesh is dropped once this many frames have not shown it. A portal that opens again
/// soon finds its destination still there.
const KEPT_FOR: u64 = 2000;
const KEPT_AT_MOST: usize = 16;

/// Whether two lists hold the very same batches, so that what was made of one serves for the other.
pub(crate) fn same_batches(a: &[Shared<Batch>], b: &[Shared<Batch>]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.same(b))
}

#[derive(Debug)]
pub(crate) struct MeshBuffers {
    pub(crate) vertices: wgpu::Buffer,
    pub(crate) indices: wgpu::Buffer,
}

impl MeshBuffers {
    pub(crate) fn new(gpu: &Gpu, vertices: &[impl bytemuck::Pod], indices: &[u32]) -> Self {
        let vertices = gpu.filled(vertices, BufferUsages::VERTEX);
        Self { vertices, indices: gpu.filled(indices, BufferUsages::INDEX) }
    }

    pub(crate) fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(1, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    /// All of its indices.
    pub(crate) fn whole(&self) -> Range<u32> {
        0..(self.indices.size() / 4) as u32
    }
}

#[derive(Debug)]
struct Kept {
    batch: Shared<Batch>,
    buffers: MeshBuffers,
    last_shown: u64,
}

#[derive(Debug)]
pub(crate) struct Buffers {
    /// Every shape, and the indices of a group of particles.
    pub(crate) shapes: MeshBuffers,
    pub(crate) shape_indices: Vec<Range<u32>>,
    pub(crate) group_indices: Range<u32>,
    kept: Vec<Kept>,
    frame: u64,
}

impl Buffers {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let mut all = Mesh::default();
        all.indices.extend((0..GROUP).flat_map(|n| [0, 1, 2, 2, 1, 3].map(|at| n * 4 + at)));
        let group_indices = 0..all.indices.len() as u32;
        let shape_indices = Vec::from_iter(Shape::ALL.iter().map(|shape| {
            let (mesh, base, first) = (shape.mesh(), all.vertices.len(), all.indices.len());
            all.vertices.extend(mesh.vertices);
            all.indices.extend(mesh.indices.iter().map(|index| index + base as u32));
            first as u32..all.indices.len() as u32
        }));
        let shapes = MeshBuffers::new(gpu, &all.vertices, &all.indices);
        Self { shapes, shape_indices, group_indices, kept: Vec::new(), frame: 0 }
    }

    /// Sends the meshes that are new.
    pub(crate) fn upload(&mut self, gpu: &Gpu, scene: &Scene) {
        self.frame += 1;
        for batch in Place::worlds(scene).flat_map(|(_, world)| &world.batches) {
            if let Some(kept) = self.kept.iter_mut().find(|kept| kept.batch.same(batch)) {
                kept.last_shown = self.frame;
            } else if !batch.mesh().indices.is_empty() {
                let buffers = MeshBuffers::new(gpu, &batch.mesh().vertices, &batch.mesh().indices);
                self.kept.push(Kept { batch: batch.clone(), buffers, last_shown: self.frame });
            }
        }
        let patience = if self.kept.len() > KEPT_AT_MOST { 0 } else { KEPT_FOR };
        self.kept.retain(|kept| self.frame - kept.last_shown <= patience);
    }

    /// The mesh of a batch of the uploaded scene, unless it has none.
    pub(crate) fn mesh(&self, batch: &Shared<Batch>) -> Option<&MeshBuffers> {
        self.kept.iter().find(|kept| kept.batch.same(batch)).map(|kept| &kept.buffers)
    }
}
