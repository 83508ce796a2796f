//! The order of drawing within a pass.
//!
//! What the lenses hide is struck out in the stencil buffer. The portal's aperture is marked there,
//! and the far world is drawn within the mark. The aperture's depth then seals that picture, and the
//! near world is drawn over and around it. While the eyes straddle the portal, each has a different
//! near world. Both worlds then go into both parts, and the shader clips away the one that an eye
//! must not see.

use std::ops::Range;

use sixfold_scene::Scene;
use wgpu::RenderPipeline;

use crate::buffers::Buffers;
use crate::camera::Camera;
use crate::gather::Lists;
use crate::hidden;
use crate::instances::Run;
use crate::models::Models;
use crate::opaque::Brush;
use crate::pipelines::{Pipelines, stencil};
use crate::records::Place;
use crate::uniforms::Frame;

const SCREEN: Range<u32> = 0..3;
const APERTURE: Range<u32> = 0..12;

pub(crate) struct Pass<'a, 'encoder> {
    pub(crate) pass: wgpu::RenderPass<'encoder>,
    pub(crate) pipelines: &'a Pipelines,
    pub(crate) bindings: &'a wgpu::BindGroup,
    pub(crate) buffers: &'a Buffers,
    pub(crate) models: &'a Models,
    pub(crate) instances: &'a wgpu::Buffer,
    pub(crate) lists: &'a Lists,
    pub(crate) scene: &'a Scene,
    /// The corners of what the lenses hide.
    pub(crate) hidden: Option<&'a wgpu::Buffer>,
    /// Whether the depth is handed on.
    pub(crate) keeps_depth: bool,
    pub(crate) draw_calls: u32,
}

impl Pass<'_, '_> {
    /// Draws for these cameras, the first of which is eye number `eye`, and counts the calls.
    pub(crate) fn draw(mut self, eye: usize, cameras: &[Camera]) -> u32 {
        let (pipelines, lists) = (self.pipelines, self.lists);
        let homes = [0, 1].map(|world| cameras.iter().any(|camera| camera.home == world));
        self.pass.set_bind_group(0, self.bindings, &[Frame::offset(eye, lists.portal_seen)]);
        self.pass.set_stencil_reference(stencil::VISIBLE);
        if let Some(corners) = self.hidden {
            self.pass.set_pipeline(&pipelines.hide);
            self.pass.set_vertex_buffer(0, corners.slice(..));
            let count = (corners.size() / hidden::LAYOUT.array_stride) as u32;
            self.pass.draw(0..count, eye as u32..eye as u32 + 1);
            self.draw_calls += 1;
        }
        if lists.portal_seen {
            self.bare(&pipelines.mask, APERTURE);
            self.pass.set_stencil_reference(stencil::APERTURE);
            self.world([homes[1], homes[0]]);
            self.particles([homes[1], homes[0]]);
            self.bare(&pipelines.seal, APERTURE);
            self.pass.set_stencil_reference(stencil::VISIBLE);
            self.pass.set_bind_group(0, self.bindings, &[Frame::offset(eye, false)]);
        }
        self.world(homes);
        // Hands belong in front of a panel, but a panel must be readable through a fade.
        if self.scene.fade > 0.0 || self.scene.vignette > 0.0 {
            self.particles(homes);
            self.bare(&pipelines.veil, SCREEN);
            self.flat(&pipelines.on_top, &lists.on_top, homes, 4);
        } else {
            self.flat(&pipelines.on_top, &lists.on_top, homes, 4);
            self.particles(homes);
        }
        // A headset would shift the view through the portal as if it were painted on the seal, which
        // may be a finger's width from the eye. Wherever the seal still shows, it is made far away.
        if lists.portal_seen && self.keeps_depth {
            self.pass.set_stencil_reference(stencil::APERTURE);
            self.bare(&pipelines.trim, APERTURE);
            self.bare(&pipelines.unseal, APERTURE);
        }
        self.draw_calls
    }

    fn world(&mut self, shown: [bool; 2]) {
        let Self { pipelines, lists, buffers, models, instances, scene, .. } = *self;
        self.pass.set_pipeline(&pipelines.solids);
        self.pass.set_vertex_buffer(0, instances.slice(..));
        let mut brush =
            Brush { pass: &mut self.pass, buffers, models, calls: &mut self.draw_calls };
        for (place, world) in Place::worlds(scene).filter(|(place, _)| shown[*place as usize]) {
            brush.meshes(&world.batches, &lists.meshes, place as u32);
        }
        brush.solids(&lists.seen, shown);
        brush.props(&lists.seen, shown, &pipelines.models, true);
        self.bare(&pipelines.sky, SCREEN);
        let mut brush =
            Brush { pass: &mut self.pass, buffers, models, calls: &mut self.draw_calls };
        brush.props(&lists.seen, shown, &pipelines.see_through, false);
        self.flat(&pipelines.overlays, &lists.overlays, shown, 3);
        self.flat(&pipelines.quads, &lists.marks, shown, 4);
        self.flat(&pipelines.plates, &lists.plates, shown, 4);
        self.flat(&pipelines.quads, &lists.ink, shown, 4);
    }

    fn particles(&mut self, shown: [bool; 2]) {
        let (groups, buffers) = (&self.lists.groups, self.buffers);
        let instances = groups.instances(shown);
        if !instances.is_empty() {
            self.pass.set_pipeline(&self.pipelines.particles);
            self.pass.set_vertex_buffer(0, self.instances.slice(groups.offset()..));
            self.pass.set_index_buffer(buffers.shapes.indices.slice(..), wgpu::IndexFormat::Uint32);
            self.pass.draw_indexed(buffers.group_indices.clone(), 0, instances);
            self.draw_calls += 1;
        }
    }

    fn bare(&mut self, pipeline: &RenderPipeline, corners: Range<u32>) {
        self.pass.set_pipeline(pipeline);
        self.pass.draw(corners, 0..1);
        self.draw_calls += 1;
    }

    fn flat(&mut self, pipeline: &RenderPipeline, run: &dyn Run, shown: [bool; 2], corners: u32) {
        let instances = run.instances(shown);
        if !instances.is_empty() {
            self.pass.set_pipeline(pipeline);
            self.pass.set_vertex_buffer(0, self.instances.slice(run.offset()..));
            self.pass.draw(0..corners, instances);
            self.draw_calls += 1;
        }
    }
}

/// Draws once with every pipeline, whatever the buffers hold.
pub(crate) fn rehearse(
    mut pass: wgpu::RenderPass,
    pipelines: &Pipelines,
    [frame, paint]: [&wgpu::BindGroup; 2],
    (buffers, instances): (&Buffers, &wgpu::Buffer),
) {
    pass.set_bind_group(0, frame, &[0]);
    pass.set_bind_group(1, paint, &[]);
    pass.set_vertex_buffer(0, instances.slice(..));
    pass.set_vertex_buffer(1, buffers.shapes.vertices.slice(..));
    for pipeline in pipelines.all() {
        pass.set_pipeline(pipeline);
        pass.draw(SCREEN, 0..1);
    }
}
