use std::collections::VecDeque;

use wgpu::{LoadOp, Operations, StoreOp, Texture, TextureFormat, TextureUsages, TextureView};

use crate::depth::DepthCopy;
use crate::gpu::view;
use crate::pipelines::{Variant, stencil};
use crate::{Blit, Gpu};

/// Enough for both eyes of a swapchain's pictures and depths.
const MOST_TARGETS: usize = 16;

/// What a pass draws into before its picture is resolved. Nothing in them outlives the frame.
#[derive(Debug)]
pub(crate) struct Attachments {
    variant: Variant,
    size: wgpu::Extent3d,
    samples: Option<TextureView>,
    depth: TextureView,
    depth_copy: Option<DepthCopy>,
    /// Where each eye is resolved first, if the driver can't resolve into a second layer.
    detour: Option<(TextureView, Blit)>,
    /// The latest targets, each with a layer and its view. Making a view costs several draw calls.
    targets: VecDeque<(Texture, Option<u32>, TextureView)>,
}

impl Attachments {
    /// `kept_depth` is the format that the depth is handed on in, if it is.
    pub(crate) fn new(
        gpu: &Gpu,
        variant: Variant,
        size: wgpu::Extent3d,
        kept_depth: Option<TextureFormat>,
    ) -> Self {
        let make = |format, sample_count, usage| {
            let size =
                wgpu::Extent3d { depth_or_array_layers: 1 + u32::from(variant.multiview), ..size };
            view(&gpu.texture(size, format, sample_count, usage), (!variant.multiview).then_some(0))
        };
        let Variant { colour, depth, samples, .. } = variant;
        let detour = samples > 1 && size.depth_or_array_layers > 1 && gpu.confuses_layers();
        let read = kept_depth.map_or(TextureUsages::empty(), |_| TextureUsages::TEXTURE_BINDING);
        let depth = make(depth, samples, read);
        Self {
            variant,
            size,
            samples: (samples > 1).then(|| make(colour, samples, TextureUsages::empty())),
            depth_copy: kept_depth.map(|format| DepthCopy::new(gpu, depth.texture(), format)),
            depth,
            detour: detour
                .then(|| (make(colour, 1, TextureUsages::TEXTURE_BINDING), Blit::new(gpu, colour))),
            targets: VecDeque::new(),
        }
    }

    /// Whether they were made with these.
    pub(crate) fn are_for(
        &self,
        variant: Variant,
        size: wgpu::Extent3d,
        kept_depth: Option<TextureFormat>,
    ) -> bool {
        (self.variant, self.size, self.depth_copy.as_ref().map(|it| it.format))
            == (variant, size, kept_depth)
    }

    fn view_of(&mut self, target: &Texture, layer: Option<u32>) -> TextureView {
        if let Some((.., view)) = self.targets.iter().find(|it| it.0 == *target && it.1 == layer) {
            return view.clone();
        }
        let view = view(target, layer);
        self.targets.truncate(MOST_TARGETS - 1);
        self.targets.push_front((target.clone(), layer, view.clone()));
        view
    }

    /// Encodes one pass, whose picture ends up in `target` from that eye's layer on, and whose depth
    /// likewise in `depth`.
    pub(crate) fn pass(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (target, depth, eye): (&Texture, Option<&Texture>, u32),
        draw: impl FnOnce(wgpu::RenderPass),
    ) {
        let target = &self.view_of(target, (!self.variant.multiview).then_some(eye));
        let resolved = self.detour.as_ref().map_or(target, |(view, _)| view);
        let store = |needed| if needed { StoreOp::Store } else { StoreOp::Discard };
        draw(encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.samples.as_ref().unwrap_or(resolved),
                depth_slice: None,
                resolve_target: self.samples.as_ref().map(|_| resolved),
                ops: Operations {
                    load: LoadOp::Clear(wgpu::Color::BLACK),
                    store: store(self.samples.is_none()),
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(Operations {
                    load: LoadOp::Clear(0.0),
                    store: store(depth.is_some()),
                }),
                // If only one of the two were kept, wgpu would clear the other in a pass of its own.
                stencil_ops: Some(Operations {
                    load: LoadOp::Clear(stencil::VISIBLE),
                    store: store(depth.is_some()),
                }),
            }),
            multiview_mask: self.variant.view_mask(),
            ..Default::default()
        }));
        if let Some((_, blit)) = &self.detour {
            blit.encode(encoder, resolved, target);
        }
        if let Some(depth) = depth {
            let eyes = eye..=eye + u32::from(self.variant.multiview);
            let views = Vec::from_iter(eyes.map(|eye| self.view_of(depth, Some(eye))));
            self.depth_copy.iter().for_each(|copy| copy.encode(encoder, &views));
        }
    }
}
