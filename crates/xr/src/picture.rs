//! What the eyes are shown: a picture, and its depth where the runtime takes that.

use ash::vk;
use openxr::{self as xr, sys};
use sixfold_core::Eye;
use wgpu::TextureFormat;

use crate::error::{Doing, optional};
use crate::runtime::STEREO;
use crate::swapchain::{Format, Swapchain};
use crate::tracking::{raw_fov, raw_pose};
use crate::{Error, Options, Runtime};

/// A runtime would take any other format for linear light, in too few bits.
const COLOURS: [Format; 2] = [
    (vk::Format::R8G8B8A8_SRGB, TextureFormat::Rgba8UnormSrgb),
    (vk::Format::B8G8R8A8_SRGB, TextureFormat::Bgra8UnormSrgb),
];
/// The better first. wgpu has no name that is sure to mean Vulkan's formats of 24 bits.
const DEPTHS: [Format; 2] = [
    (vk::Format::D32_SFLOAT, TextureFormat::Depth32Float),
    (vk::Format::D16_UNORM, TextureFormat::Depth16Unorm),
];

/// What a frame is drawn into: textures with a layer for each eye, or their formats.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Targets<T> {
    /// The picture, in sRGB.
    pub colour: T,
    /// Its depth, if the runtime takes that.
    pub depth: Option<T>,
}

pub(crate) struct Picture {
    colour: Swapchain,
    /// With the distance of its near plane.
    depth: Option<(Swapchain, f32)>,
    pub(crate) size: [u32; 2],
    /// The eyes that the last image was drawn from, and whether it has its depth.
    last: Option<([Eye; 2], bool)>,
}

impl Picture {
    pub(crate) fn new(
        runtime: &Runtime,
        session: &xr::Session<xr::Vulkan>,
        device: &wgpu::Device,
        options: &Options,
        foveated: bool,
    ) -> Result<Self, Error> {
        let views = (runtime.instance.enumerate_view_configuration_views(runtime.system, STEREO))
            .doing("describe the eyes")?;
        let size = size(&views, options.resolution, device.limits().max_texture_dimension_2d);
        let offered = session.enumerate_swapchain_formats().doing("list its formats")?;
        let (colour, depth) = choose_formats(&offered);
        let colour = colour
            .ok_or_else(|| Error::Unsupported("the OpenXR runtime offers no sRGB format".into()))?;
        let colour =
            Swapchain::new(session, device, colour, size, foveated.then_some(options.foveation))?;
        let takes_depth = runtime.instance.exts().khr_composition_layer_depth.is_some();
        let depth = match depth.zip(options.near_plane).filter(|_| takes_depth) {
            Some((format, near)) => {
                optional(Swapchain::new(session, device, format, size, None))?.zip(Some(near))
            }
            None => None,
        };
        tracing::debug!(?size, depth = depth.is_some(), "the eyes' pictures");
        Ok(Self { colour, depth, size, last: None })
    }

    pub(crate) fn is_foveated(&self) -> bool {
        self.colour.is_foveated()
    }

    pub(crate) fn formats(&self) -> Targets<TextureFormat> {
        Targets { colour: self.colour.format, depth: self.depth.as_ref().map(|(it, _)| it.format) }
    }

    /// Waits for the images, and has `draw` fill them and say from which eyes. Returns `None` if
    /// they are late.
    pub(crate) fn draw<T>(
        &mut self,
        with_depth: bool,
        draw: impl FnOnce(Targets<&wgpu::Texture>) -> ([Eye; 2], T),
    ) -> Result<Option<T>, Error> {
        let mut depths = self.depth.as_mut().filter(|_| with_depth).map(|(it, _)| it);
        let Some(colour) = self.colour.next()? else { return Ok(None) };
        let depth = match depths.as_deref_mut().map(Swapchain::next).transpose()? {
            Some(None) => return Ok(None),
            depth => depth.flatten(),
        };
        let (eyes, drawn) = draw(Targets { colour, depth });
        self.last = Some((eyes, depths.is_some()));
        self.colour.release()?;
        depths.map(Swapchain::release).transpose()?;
        Ok(Some(drawn))
    }

    /// Stops showing the last image, as when the room has moved or the session has ended.
    pub(crate) fn forget(&mut self) {
        self.last = None;
    }

    /// Gives `submit` the last image that was drawn, as a layer in that room, if there is one.
    pub(crate) fn as_layer<T>(
        &self,
        room: &xr::Space,
        submit: impl FnOnce(&[&xr::CompositionLayerBase<'_, xr::Vulkan>]) -> T,
    ) -> T {
        let Some((eyes, with_depth)) = self.last else { return submit(&[]) };
        let depths = self.depth.as_ref().filter(|_| with_depth).map(|(swapchain, near)| {
            [0, 1].map(|eye| sys::CompositionLayerDepthInfoKHR {
                ty: sys::CompositionLayerDepthInfoKHR::TYPE,
                next: std::ptr::null(),
                sub_image: swapchain.image(eye).into_raw(),
                min_depth: 0.0,
                max_depth: 1.0,
                // These are the distances at the least and the greatest depth, so they are swapped.
                near_z: f32::INFINITY,
                far_z: *near,
            })
        });
        let views = [0, 1].map(|eye| {
            let mut view = xr::CompositionLayerProjectionView::new()
                .pose(raw_pose(eyes[eye].pose))
                .fov(raw_fov(eyes[eye].fov))
                .sub_image(self.colour.image(eye as u32))
                .into_raw();
            view.next = depths.as_ref().map_or(view.next, |depths| (&raw const depths[eye]).cast());
            // SAFETY: the view is whole, and its depth and both swapchains outlive `submit`.
            unsafe { xr::CompositionLayerProjectionView::from_raw(view) }
        });
        submit(&[&xr::CompositionLayerProjection::new().space(room).views(&views)])
    }
}

/// That share of the largest size that any eye asks for, as far as the runtime and the GPU allow.
fn size(views: &[xr::ViewConfigurationView], share: f32, limit: u32) -> [u32; 2] {
    let side = |of: fn(&xr::ViewConfigurationView) -> (u32, u32)| {
        let scaled = |(asked, most): (u32, u32)| most.min((asked as f32 * share).round() as u32);
        views.iter().map(of).map(scaled).max().unwrap_or(1).clamp(1, limit)
    };
    [
        side(|view| (view.recommended_image_rect_width, view.max_image_rect_width)),
        side(|view| (view.recommended_image_rect_height, view.max_image_rect_height)),
    ]
}

/// The runtime's favourite among its sRGB formats, and its best for depth.
fn choose_formats(offered: &[u32]) -> (Option<Format>, Option<Format>) {
    let is = |format: &Format, raw: &u32| format.0.as_raw() as u32 == *raw;
    let colour = offered.iter().find_map(|raw| COLOURS.into_iter().find(|format| is(format, raw)));
    (colour, DEPTHS.into_iter().find(|format| offered.iter().any(|raw| is(format, raw))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_formats_that_are_offered_are_chosen() {
        use vk::Format as F;
        let linear = [F::R16G16B16A16_UNORM, F::R8G8B8A8_UNORM].map(|it| it.as_raw() as u32);
        let usable = [F::D16_UNORM, F::B8G8R8A8_SRGB, F::D32_SFLOAT].map(|it| it.as_raw() as u32);
        let offered = [&linear[..], &usable].concat();
        assert_eq!(choose_formats(&offered), (Some(COLOURS[1]), Some(DEPTHS[0])));
        assert_eq!(choose_formats(&linear), (None, None));
    }

    #[test]
    fn the_size_is_a_share_of_the_recommended_one_within_both_limits() {
        let view = xr::ViewConfigurationView {
            recommended_image_rect_width: 1000,
            max_image_rect_width: 1500,
            recommended_image_rect_height: 1200,
            max_image_rect_height: 4000,
            recommended_swapchain_sample_count: 1,
            max_swapchain_sample_count: 1,
        };
        let sizes = [0.5, 2.0].map(|share| size(&[view; 2], share, 2048));
        assert_eq!(sizes, [[500, 600], [1500, 2048]]);
    }
}
