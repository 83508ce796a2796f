//! Solids and props, sorted for drawing: by the eyes, or by the sun.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use sixfold_core::Shared;
use sixfold_model::Model;
use sixfold_scene::{Batch, Layer, Prop, Shape, Solid};

use crate::buffers::Buffers;
use crate::instances::{List, Run};
use crate::models::{Models, identity};
use crate::records::{Place, SolidRecord};
use crate::stats::Tally;
use crate::sunview::SunView;

/// In metres. The shadow of anything smaller would be lost between the texels of a map.
const SMALLEST_CASTER: f32 = 0.09;

/// What is drawn first spares the shading of what it hides: walls hide floors, floors the buildings, and
/// those the hills.
const ORDER: [Shape; Shape::ALL.len()] = [
    Shape::Ring,
    Shape::Block,
    Shape::Column,
    Shape::Arch,
    Shape::Gable,
    Shape::Slab,
    Shape::Cylinder,
    Shape::Lump,
    Shape::Sphere,
    Shape::Gem,
];

/// The plainest shape that looks like a solid's own from that far.
#[inline]
fn stand_in(solid: &Solid, distance: f32) -> Shape {
    // In radians. One of a headset's pixels is about a thousandth.
    let width = solid.size.max_element() / distance.max(0.0);
    match solid.shape {
        Shape::Block if distance > 16.0 => Shape::Slab,
        Shape::Sphere if width < 0.016 => Shape::Lump,
        Shape::Ring if width < 0.02 => Shape::Cylinder,
        shape => shape,
    }
}

/// A list for each shape and each model. In their buffer, only lists of the same record may come before
/// them, so that it is bound once for all.
#[derive(Debug, Default)]
pub(crate) struct Opaque {
    solids: [List<SolidRecord>; Shape::ALL.len()],
    /// In the order in which this frame met them, which doesn't depend on where they lie in memory.
    props: Vec<(Arc<Model>, List<SolidRecord>)>,
    by_model: BTreeMap<usize, usize>,
}

impl Opaque {
    pub(crate) fn runs(&mut self) -> impl Iterator<Item = &mut dyn Run> {
        let props = self.props.iter_mut().map(|it| &mut it.1);
        self.solids.iter_mut().chain(props).map(|list| list as &mut dyn Run)
    }

    pub(crate) fn forget_props(&mut self) {
        self.props.clear();
        self.by_model.clear();
    }

    pub(crate) fn models(&self) -> impl Iterator<Item = &Arc<Model>> {
        self.props.iter().map(|it| &it.0)
    }

    pub(crate) fn count(&self) -> u32 {
        let lists = self.solids.iter().chain(self.props.iter().map(|it| &it.1));
        lists.map(|list| list.records.len() as u32).sum()
    }

    #[inline]
    pub(crate) fn add_solid(&mut self, solid: &Solid, distance: f32, place: Place, lamps: u16) {
        let shape = stand_in(solid, distance);
        self.solids[shape as usize].records.push(SolidRecord::new(solid, place, lamps));
    }

    /// A list that is begun late has none of the earlier places, as its empty ranges already say.
    pub(crate) fn add_prop(&mut self, prop: &Prop, place: Place, lamps: u16) {
        let index = *self.by_model.entry(identity(&prop.model)).or_insert_with(|| {
            self.props.push((Arc::clone(&prop.model), List::default()));
            self.props.len() - 1
        });
        self.props[index].1.records.push(SolidRecord::of_prop(prop, place, lamps));
    }

    /// Adds what the sun sees of a layer. An outline is all that shows, so plainer shapes stand in.
    pub(crate) fn add_casters(&mut self, layer: &Layer, sun: &SunView, place: Place) {
        let casts =
            |it: &&Solid| it.size.max_element() > SMALLEST_CASTER && !it.finish.is_distant();
        for solid in layer.solids.iter().filter(casts).filter(|it| sun.holds(it.bounds())) {
            let shape = match solid.shape {
                Shape::Block => Shape::Slab,
                Shape::Sphere if solid.size.max_element() < 0.5 => Shape::Lump,
                shape => shape,
            };
            self.solids[shape as usize].records.push(SolidRecord::new(solid, place, 0));
        }
        for prop in layer.props.iter().filter(|it| sun.holds(it.bounds())) {
            self.add_prop(prop, place, 0);
        }
    }
}

/// Draws them in a pass whose first vertex buffer is theirs, from its start.
pub(crate) struct Brush<'a, 'encoder> {
    pub(crate) pass: &'a mut wgpu::RenderPass<'encoder>,
    pub(crate) buffers: &'a Buffers,
    pub(crate) models: &'a Models,
    pub(crate) tally: &'a mut Tally,
}

impl Brush<'_, '_> {
    /// The meshes of batches, each as one instance of a list.
    pub(crate) fn meshes(
        &mut self,
        batches: &[Shared<Batch>],
        list: &List<SolidRecord>,
        index: u32,
    ) {
        for mesh in batches.iter().filter_map(|it| self.buffers.mesh(it)) {
            mesh.bind(self.pass);
            self.draw(mesh.whole(), list, index..index + 1);
        }
    }

    pub(crate) fn solids(&mut self, opaque: &Opaque, shown: [bool; 2]) {
        self.buffers.shapes.bind(self.pass);
        for shape in ORDER.map(|it| it as usize) {
            let list = &opaque.solids[shape];
            self.draw(self.buffers.shape_indices[shape].clone(), list, list.instances(shown));
        }
    }

    /// The props' opaque surfaces, or else their others.
    pub(crate) fn props(
        &mut self,
        opaque: &Opaque,
        shown: [bool; 2],
        pipeline: &wgpu::RenderPipeline,
        solid: bool,
    ) {
        for (model, list) in opaque.props.iter().filter(|it| !it.1.instances(shown).is_empty()) {
            let Some(model) = self.models.get(model) else { continue };
            let (opaque, others) = model.surfaces.split_at(model.opaque);
            for (index, (indices, paint)) in if solid { opaque } else { others }.iter().enumerate()
            {
                if index == 0 {
                    self.pass.set_pipeline(pipeline);
                    model.mesh.bind(self.pass);
                }
                self.pass.set_bind_group(1, paint, &[]);
                self.draw(indices.clone(), list, list.instances(shown));
            }
        }
    }

    /// The props' opaque surfaces, without their paint. The others cast no shadow.
    pub(crate) fn outlines(&mut self, opaque: &Opaque, pipeline: &wgpu::RenderPipeline) {
        for (model, list) in &opaque.props {
            let Some(model) = self.models.get(model) else { continue };
            let Some((last, _)) = model.surfaces[..model.opaque].last() else { continue };
            self.pass.set_pipeline(pipeline);
            model.mesh.bind(self.pass);
            self.draw(0..last.end, list, list.instances([true; 2]));
        }
    }

    fn draw(&mut self, indices: Range<u32>, list: &List<SolidRecord>, instances: Range<u32>) {
        if !instances.is_empty() {
            let first = (list.offset() / size_of::<SolidRecord>() as u64) as u32;
            self.tally.add(instances.len(), indices.len() / 3);
            self.pass.draw_indexed(indices, 0, first + instances.start..first + instances.end);
        }
    }
}
