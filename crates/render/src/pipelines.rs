//! The shader, and one pipeline for each way of drawing.

use std::num::NonZeroU32;

use sixfold_model::Corner;
use sixfold_scene::{Quality, Vertex};
use wgpu::CompareFunction::{Always, Greater, GreaterEqual, LessEqual};
use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
use wgpu::StencilOperation::{DecrementClamp, IncrementClamp, Keep, Replace, Zero};
use wgpu::{
    BlendState, ColorTargetState, MultisampleState, RenderPipeline, StencilFaceState,
    StencilOperation, StencilState, TextureFormat, VertexBufferLayout,
};

use crate::records::{GroupRecord, OverlayRecord, QuadRecord, Record, SolidRecord};
use crate::{font, hidden, sunview, uniforms};

/// The corners of a shape or a mesh.
pub(crate) const SHAPES: VertexBufferLayout<'static> = VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4],
};

/// The corners of a model.
pub(crate) const MODELS: VertexBufferLayout<'static> = VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
};

/// The sides of each ring of the veil.
pub(crate) const BAND_SIDES: u32 = 32;
/// A vignette that is at least this strong is black at its edge.
pub(crate) const OPAQUE_VIGNETTE: f32 = 1.0 / 6.0;

/// What a set of pipelines is made for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Variant {
    pub(crate) colour: TextureFormat,
    pub(crate) depth: TextureFormat,
    pub(crate) samples: u32,
    pub(crate) multiview: bool,
    /// Whether it only counts how often each pixel is shaded.
    pub(crate) counts: bool,
}

impl Variant {
    pub(crate) fn view_mask(self) -> Option<NonZeroU32> {
        NonZeroU32::new(if self.multiview { 0b11 } else { 0 })
    }
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    pub(crate) variant: Variant,
    pub(crate) hide: RenderPipeline,
    /// Strikes out what the vignette will make black.
    pub(crate) blinkers: RenderPipeline,
    pub(crate) mask: RenderPipeline,
    pub(crate) seal: RenderPipeline,
    pub(crate) trim: RenderPipeline,
    pub(crate) unseal: RenderPipeline,
    pub(crate) solids: RenderPipeline,
    pub(crate) models: RenderPipeline,
    /// For the surfaces of models that have holes, or are clear.
    pub(crate) see_through: RenderPipeline,
    pub(crate) sky: RenderPipeline,
    pub(crate) moon: RenderPipeline,
    pub(crate) overlays: RenderPipeline,
    pub(crate) soft: RenderPipeline,
    pub(crate) quads: RenderPipeline,
    pub(crate) plates: RenderPipeline,
    pub(crate) particles: RenderPipeline,
    pub(crate) veil: RenderPipeline,
    pub(crate) on_top: RenderPipeline,
}

/// What the stencil buffer holds of a pixel. A draw reaches those whose value is at least its
/// reference.
pub(crate) mod stencil {
    /// No soft pattern has been painted on it. Only those ask for this bit.
    pub(crate) const BARE: u32 = 0x80;
    /// The lens or the vignette hides it.
    pub(crate) const HIDDEN: u32 = 0;
    /// It shows.
    pub(crate) const VISIBLE: u32 = BARE | 1;
    /// It is also within the portal's aperture.
    pub(crate) const APERTURE: u32 = BARE | 2;
}

/// How a pipeline treats what is already in the target.
#[derive(Clone, Copy, PartialEq)]
enum Output {
    Opaque,
    Blended,
    /// Blended, but no pixel twice.
    Once,
    /// It leaves the colour alone, and does this to the stencil where the depth test passes and
    /// where it fails.
    Stencil(StencilOperation, StencilOperation),
}

impl Pipelines {
    pub(crate) fn new(
        device: &wgpu::Device,
        [plain, painted]: &[wgpu::PipelineLayout; 2],
        variant: Variant,
        quality: Quality,
    ) -> Self {
        use Output::{Blended, Once, Opaque, Stencil};
        let module = &shader(device, variant.multiview, quality);
        let make = |[vertex, fragment]: [&str; 2],
                    buffers: &[Option<VertexBufferLayout>],
                    output: Output,
                    (compare, write): (wgpu::CompareFunction, bool)| {
            let (pass_op, depth_fail_op, colours) = match output {
                Stencil(pass, fail) => (pass, fail, wgpu::ColorWrites::empty()),
                Once => (Zero, Keep, wgpu::ColorWrites::ALL),
                _ => (Keep, Keep, wgpu::ColorWrites::ALL),
            };
            let face =
                StencilFaceState { compare: LessEqual, pass_op, depth_fail_op, fail_op: Keep };
            let (read_mask, write_mask) = match output {
                Once => (0xff, stencil::BARE),
                _ if (pass_op, depth_fail_op) == (Keep, Keep) => (stencil::BARE - 1, 0),
                _ => (stencil::BARE - 1, 0xff),
            };
            let stencil = StencilState { front: face, back: face, read_mask, write_mask };
            let counts = variant.counts && !matches!(output, Stencil(..));
            let fragment = match fragment {
                _ if !counts => fragment,
                "solid" | "lean_solid" => "count_solid",
                "sky" => "count_sky",
                _ => "count_other",
            };
            let blend = (matches!(output, Blended | Once) || counts)
                .then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let target = ColorTargetState { format: variant.colour, blend, write_mask: colours };
            let (vertex_entry, fragment_entry) =
                (format!("{vertex}_vertex"), format!("{fragment}_fragment"));
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(if vertex == "model" { painted } else { plain }),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(&vertex_entry),
                    compilation_options: Default::default(),
                    buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(&fragment_entry),
                    compilation_options: Default::default(),
                    targets: &[Some(target)],
                }),
                primitive: wgpu::PrimitiveState {
                    topology: if ["quad", "band"].contains(&vertex) {
                        TriangleStrip
                    } else {
                        TriangleList
                    },
                    cull_mode: ["solid", "lean_solid", "model"]
                        .contains(&vertex)
                        .then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: variant.depth,
                    depth_write_enabled: Some(write),
                    depth_compare: Some(compare),
                    stencil,
                    bias: Default::default(),
                }),
                multisample: MultisampleState { count: variant.samples, ..Default::default() },
                multiview_mask: variant.view_mask(),
                cache: None,
            })
        };
        let [solids, models] = &[SHAPES, MODELS].map(|it| [Some(SolidRecord::layout()), Some(it)]);
        let quads = &[Some(QuadRecord::layout())];
        let (overlays, groups) = (&[Some(OverlayRecord::layout())], &[Some(GroupRecord::layout())]);
        let lenses = &[Some(hidden::LAYOUT)];
        // The aperture is drawn either on the far plane or at its own depth.
        let (far_aperture, true_aperture) = (["aperture", "mask"], ["aperture", "seal"]);
        let solid = if is_baked(quality) { "lean_solid" } else { "solid" };
        Self {
            variant,
            hide: make(["hidden", "mask"], lenses, Stencil(Zero, Keep), (Always, false)),
            blinkers: make(["band", "mask"], &[], Stencil(Zero, Keep), (Always, false)),
            mask: make(far_aperture, &[], Stencil(IncrementClamp, Keep), (Always, false)),
            seal: make(true_aperture, &[], Stencil(Replace, Keep), (Always, true)),
            trim: make(true_aperture, &[], Stencil(Keep, DecrementClamp), (GreaterEqual, false)),
            unseal: make(far_aperture, &[], Stencil(Keep, Keep), (Always, true)),
            solids: make([solid; 2], solids, Opaque, (Greater, true)),
            models: make(["model", "model"], models, Opaque, (Greater, true)),
            see_through: make(["model", "see_through"], models, Blended, (Greater, true)),
            sky: make(["sky"; 2], &[], Opaque, (GreaterEqual, false)),
            moon: make(["moon"; 2], &[], Blended, (GreaterEqual, false)),
            overlays: make(["overlay", "overlay"], overlays, Blended, (Greater, false)),
            soft: make(["overlay", "overlay"], overlays, Once, (Greater, false)),
            quads: make(["quad", "quad"], quads, Blended, (Greater, false)),
            plates: make(["quad", "cutout"], quads, Blended, (Greater, true)),
            particles: make(["particle", "particle"], groups, Blended, (Greater, false)),
            veil: make(["band", "veil"], &[], Blended, (Always, false)),
            on_top: make(["quad", "cutout"], quads, Blended, (Always, true)),
        }
    }

    pub(crate) fn all(&self) -> [&RenderPipeline; 18] {
        let Self {
            variant: _,
            hide,
            blinkers,
            mask,
            seal,
            trim,
            unseal,
            solids,
            models,
            see_through,
            sky,
            moon,
            overlays,
            soft,
            quads,
            plates,
            particles,
            veil,
            on_top,
        } = self;
        [
            hide,
            blinkers,
            mask,
            seal,
            trim,
            unseal,
            solids,
            models,
            see_through,
            sky,
            moon,
            overlays,
            soft,
            quads,
            plates,
            particles,
            veil,
            on_top,
        ]
    }
}

/// Whether patterns and the sky are [looked up](crate::baked).
pub(crate) fn is_baked(quality: Quality) -> bool {
    quality != Quality::High
}

pub(crate) fn shader(
    device: &wgpu::Device,
    multiview: bool,
    quality: Quality,
) -> wgpu::ShaderModule {
    let source = format!(
        "enable clip_distances;
        const CLOCK_PERIOD = {}.0;
        const GLYPH_RANGE = {:?};
        const GLYPH_WEIGHT = {:?};
        const BAND_SIDES = {BAND_SIDES}u;
        const OPAQUE_VIGNETTE = {OPAQUE_VIGNETTE:?};
        const BAKED = {};
        const STILL_TEXELS = {}.0;
        const STILL_SHADOWS = {};
        const FINE_SHADOWS = {};
        const STILL_REACH = {:?};
        const STILL_SURE = {:?};
        const MOVING_REACH = {:?};
        {}",
        uniforms::CLOCK_PERIOD,
        font::RANGE,
        font::WEIGHT,
        is_baked(quality),
        sunview::still_texels(quality),
        quality != Quality::Low,
        quality == Quality::High,
        sunview::STILL_REACH,
        sunview::STILL_REACH - sunview::STILL_STEP / 2.0,
        sunview::MOVING_REACH,
        concat!(
            include_str!("shaders/frame.wgsl"),
            include_str!("shaders/screen.wgsl"),
            include_str!("shaders/sky.wgsl"),
            include_str!("shaders/light.wgsl"),
            include_str!("shaders/surfaces.wgsl"),
            include_str!("shaders/solid.wgsl"),
            include_str!("shaders/lean.wgsl"),
            include_str!("shaders/baking.wgsl"),
            include_str!("shaders/model.wgsl"),
            include_str!("shaders/casters.wgsl"),
            include_str!("shaders/flat.wgsl"),
            include_str!("shaders/particles.wgsl"),
        ),
    );
    let source = match multiview {
        true => source,
        false => source.replace("@builtin(view_index) view: u32,", "") + "const view = 0u;",
    };
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("scene"), source })
}

/// A pipeline for a shader that covers its target with one triangle. If the module has others too,
/// it comes with a layout and the names of its two entries.
pub(crate) fn whole_target(
    device: &wgpu::Device,
    (module, entries): (&wgpu::ShaderModule, Option<(&wgpu::PipelineLayout, [&str; 2])>),
    targets: &[Option<ColorTargetState>],
    depth_stencil: Option<wgpu::DepthStencilState>,
) -> RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("copy"),
        layout: entries.map(|it| it.0),
        vertex: wgpu::VertexState {
            module,
            entry_point: entries.map(|it| it.1[0]),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: entries.map(|it| it.1[1]),
            compilation_options: Default::default(),
            targets,
        }),
        primitive: Default::default(),
        depth_stencil,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
