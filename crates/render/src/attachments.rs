use std::collections::VecDeque;

use wgpu::{LoadOp, Operations, StoreOp, Texture, TextureUsages, TextureView};

use crate::gpu::view;
use crate::pipelines::Variant;
use crate::{Blit, Gpu};

/// Enough for both eyes of a swapchain's images, and of a mirror's canvas.
const MOST_TARGETS: usize = 10;

/// What a pass draws into before its picture is resolved. Nothing in them outlives the pass.
#[derive(Debug)]
pub(crate) struct Attachments {
    pub(crate) variant: Variant,
    pub(crate) size: wgpu::Extent3d,
    samples: Option<TextureView>,
    depth: TextureView,
    /// Where each eye is resolved first, if the driver can't resolve into a second layer.
    detour: Option<(TextureView, Blit)>,
    /// The latest targets, each with an eye and its view. Making a view costs several draw calls.
    targets: VecDeque<(Texture, u32, TextureView)>,
}

impl Attachments {
    pub(crate) fn new(gpu: &Gpu, variant: Variant, size: wgpu::Extent3d) -> Self {
        let make = |format, sample_count, usage| {
            let layers = 1 + u32::from(variant.multiview);
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("attachment"),
                size: wgpu::Extent3d { depth_or_array_layers: layers, ..size },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            view(&texture, (!variant.multiview).then_some(0))
        };
        let Variant { colour, depth, samples, .. } = variant;
        let detour = samples > 1 && size.depth_or_array_layers > 1 && gpu.confuses_layers();
        Self {
            variant,
            size,
            samples: (samples > 1).then(|| make(colour, samples, TextureUsages::empty())),
            depth: make(depth, samples, TextureUsages::empty()),
            detour: detour
                .then(|| (make(colour, 1, TextureUsages::TEXTURE_BINDING), Blit::new(gpu, colour))),
            targets: VecDeque::new(),
        }
    }

    fn view_of(&mut self, target: &Texture, eye: u32) -> TextureView {
        if let Some((.., view)) = self.targets.iter().find(|it| it.0 == *target && it.1 == eye) {
            return view.clone();
        }
        let view = view(target, (!self.variant.multiview).then_some(eye));
        self.targets.truncate(MOST_TARGETS - 1);
        self.targets.push_front((target.clone(), eye, view.clone()));
        view
    }

    /// Encodes one pass, whose picture ends up in `target` from that eye's layer on.
    pub(crate) fn pass(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (target, eye): (&Texture, u32),
        draw: impl FnOnce(wgpu::RenderPass),
    ) {
        let target = &self.view_of(target, eye);
        let resolved = self.detour.as_ref().map_or(target, |(view, _)| view);
        let store = if self.samples.is_some() { StoreOp::Discard } else { StoreOp::Store };
        draw(encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.samples.as_ref().unwrap_or(resolved),
                depth_slice: None,
                resolve_target: self.samples.as_ref().map(|_| resolved),
                ops: Operations { load: LoadOp::Clear(wgpu::Color::BLACK), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: Some(Operations { load: LoadOp::Clear(0), store: StoreOp::Discard }),
            }),
            multiview_mask: self.variant.view_mask(),
            ..Default::default()
        }));
        if let Some((_, blit)) = &self.detour {
            blit.encode(encoder, resolved, target);
        }
    }
}
