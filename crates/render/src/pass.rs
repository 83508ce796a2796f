//! The order of drawing within a pass.
//!
//! What the lenses and the vignette hide is struck out in the stencil buffer. The portal's aperture is marked there,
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
use crate::pipelines::{BAND_SIDES, OPAQUE_VIGNETTE, Pipelines, stencil};
use crate::records::Place;
use crate::stats::Tally;
use crate::steady::Steady;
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
    pub(crate) steady: &'a Steady,
    pub(crate) scene: &'a Scene,
    /// The corners of what the lenses hide.
    pub(crate) hidden: Option<&'a wgpu::Buffer>,
    /// Whether the depth is handed on.
    pub(crate) keeps_depth: bool,
    pub(crate) tally: Tally,
}

impl Pass<'_, '_> {
    /// Draws for these cameras, the first of which is eye number `eye`, and counts the calls.
    pub(crate) fn draw(mut self, eye: usize, cameras: &[Camera]) -> Tally {
        let (pipelines, lists) = (self.pipelines, self.lists);
        let homes = [0, 1].map(|world| cameras.iter().any(|camera| camera.home == world));
        self.pass.set_bind_group(0, self.bindings, &[Frame::offset(eye, lists.portal_seen)]);
        self.pass.set_stencil_reference(stencil::VISIBLE);
        if let Some(corners) = self.hidden {
            self.pass.set_pipeline(&pipelines.hide);
            self.pass.set_vertex_buffer(0, corners.slice(..));
            let count = (corners.size() / hidden::LAYOUT.array_stride) as u32;
            self.pass.draw(0..count, eye as u32..eye as u32 + 1);
            self.tally.add(1, count as usize / 3);
        }
        let is_blinkered = self.scene.vignette >= OPAQUE_VIGNETTE;
        if is_blinkered {
            self.bands(&pipelines.blinkers, 2..3);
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
            self.bands(
                &pipelines.veil,
                u32::from(self.scene.fade <= 0.0)..3 - u32::from(is_blinkered),
            );
            self.pass.set_stencil_reference(stencil::HIDDEN);
            self.flat(&pipelines.on_top, (&lists.on_top, self.instances), homes, 4);
        } else {
            self.flat(&pipelines.on_top, (&lists.on_top, self.instances), homes, 4);
            self.particles(homes);
        }
        // A headset would shift the view through the portal as if it were painted on the seal, which
        // may be a finger's width from the eye. Wherever the seal still shows, it is made far away.
        if lists.portal_seen && self.keeps_depth {
            self.pass.set_stencil_reference(stencil::APERTURE);
            self.bare(&pipelines.trim, APERTURE);
            self.bare(&pipelines.unseal, APERTURE);
        }
        self.tally
    }

    fn world(&mut self, shown: [bool; 2]) {
        let Self { pipelines, lists, buffers, models, instances, steady, scene, .. } = *self;
        self.pass.set_pipeline(&pipelines.solids);
        self.pass.set_vertex_buffer(0, instances.slice(..));
        let mut brush = Brush { pass: &mut self.pass, buffers, models, tally: &mut self.tally };
        for (place, world) in Place::worlds(scene).filter(|(place, _)| shown[*place as usize]) {
            brush.meshes(&world.batches, &lists.meshes, place as u32);
        }
        brush.solids(&lists.seen, shown);
        brush.pass.set_vertex_buffer(0, steady.instances.0.slice(..));
        brush.solids(&steady.solids, shown);
        brush.pass.set_vertex_buffer(0, instances.slice(..));
        brush.props(&lists.seen, shown, &pipelines.models, true);
        self.bare(&pipelines.sky, SCREEN);
        if Place::worlds(scene).any(|(_, world)| world.sky.stars > 0.0) {
            self.bare(&pipelines.moon, SCREEN);
        }
        let mut brush = Brush { pass: &mut self.pass, buffers, models, tally: &mut self.tally };
        brush.props(&lists.seen, shown, &pipelines.see_through, false);
        self.flat(&pipelines.soft, (&lists.soft, self.instances), shown, 3);
        self.flat(&pipelines.overlays, (&lists.overlays, self.instances), shown, 3);
        self.flat(&pipelines.quads, (&steady.marks, &steady.instances.0), shown, 4);
        self.flat(&pipelines.quads, (&lists.marks, self.instances), shown, 4);
        self.flat(&pipelines.plates, (&lists.plates, self.instances), shown, 4);
        self.flat(&pipelines.quads, (&lists.ink, self.instances), shown, 4);
    }

    fn particles(&mut self, shown: [bool; 2]) {
        let (groups, buffers) = (&self.lists.groups, self.buffers);
        let instances = groups.instances(shown);
        if !instances.is_empty() {
            self.pass.set_pipeline(&self.pipelines.particles);
            self.pass.set_vertex_buffer(0, self.instances.slice(groups.offset()..));
            self.pass.set_index_buffer(buffers.shapes.indices.slice(..), wgpu::IndexFormat::Uint32);
            self.tally.add(instances.len(), buffers.group_indices.len() / 3);
            self.pass.draw_indexed(buffers.group_indices.clone(), 0, instances);
        }
    }

    fn bare(&mut self, pipeline: &RenderPipeline, corners: Range<u32>) {
        self.pass.set_pipeline(pipeline);
        self.tally.add(1, corners.len() / 3);
        self.pass.draw(corners, 0..1);
    }

    /// Of the vignette's middle, its edge, and all beyond that.
    fn bands(&mut self, pipeline: &RenderPipeline, bands: Range<u32>) {
        self.pass.set_pipeline(pipeline);
        self.tally.add(bands.len(), 2 * BAND_SIDES as usize);
        self.pass.draw(0..2 * BAND_SIDES + 2, bands);
    }

    fn flat(
        &mut self,
        pipeline: &RenderPipeline,
        (run, buffer): (&dyn Run, &wgpu::Buffer),
        shown: [bool; 2],
        corners: u32,
    ) {
        let instances = run.instances(shown);
        if !instances.is_empty() {
            self.pass.set_pipeline(pipeline);
            self.pass.set_vertex_buffer(0, buffer.slice(run.offset()..));
            self.tally.add(instances.len(), corners as usize - 2);
            self.pass.draw(0..corners, instances);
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
