//! Geometry on the GPU: the shapes, the meshes of batches, and each frame's instances.

use std::ops::Range;

use sixfold_core::Shared;
use sixfold_scene::{Batch, Mesh, Scene, Shape};
use wgpu::BufferUsages;

use crate::Gpu;
use crate::gather::Lists;
use crate::records::GROUP;

/// A batch's mesh is dropped once this many frames have not shown it. A portal that opens again
/// soon finds its destination still there.
const KEPT_FOR: u64 = 2000;
const KEPT_AT_MOST: usize = 16;

#[derive(Debug)]
pub(crate) struct MeshBuffers {
    pub(crate) vertices: wgpu::Buffer,
    pub(crate) indices: wgpu::Buffer,
}

impl MeshBuffers {
    fn new(gpu: &Gpu, mesh: &Mesh) -> Self {
        let vertices = gpu.filled(&mesh.vertices, BufferUsages::VERTEX);
        Self { vertices, indices: gpu.filled(&mesh.indices, BufferUsages::INDEX) }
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
    pub(crate) instances: wgpu::Buffer,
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
        let (shapes, instances) = (MeshBuffers::new(gpu, &all), instances(gpu, 1 << 18));
        Self { shapes, shape_indices, group_indices, instances, kept: Vec::new(), frame: 0 }
    }

    /// Sends this frame's instances in one write, and the meshes that are new.
    pub(crate) fn upload(&mut self, gpu: &Gpu, scene: &Scene, lists: &mut Lists) {
        let size: u64 = lists.runs().map(|run| run.bytes().len() as u64).sum();
        if size > self.instances.size() {
            self.instances = instances(gpu, size.next_power_of_two());
        }
        let staging = wgpu::BufferSize::new(size)
            .and_then(|size| gpu.queue.write_buffer_with(&self.instances, 0, size));
        if let Some(mut staging) = staging {
            let mut offset = 0;
            for run in lists.runs() {
                run.move_to(offset as u64);
                staging.slice(offset..offset + run.bytes().len()).copy_from_slice(run.bytes());
                offset += run.bytes().len();
            }
        }

        self.frame += 1;
        let beyond = scene.portal.iter().flat_map(|portal| &portal.beyond.batches);
        for batch in scene.here.batches.iter().chain(beyond) {
            if let Some(kept) = self.kept.iter_mut().find(|kept| kept.batch.same(batch)) {
                kept.last_shown = self.frame;
            } else if !batch.mesh().indices.is_empty() {
                let buffers = MeshBuffers::new(gpu, batch.mesh());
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

fn instances(gpu: &Gpu, size: u64) -> wgpu::Buffer {
    gpu.buffer("instances", size, BufferUsages::VERTEX | BufferUsages::COPY_DST)
}
