//! A window's pixels.

use std::sync::Arc;

use sixfold_render::Gpu;
use wgpu::{CurrentSurfaceTexture, PresentMode, Surface, TextureFormat};
use winit::window::Window;

use super::Error;

pub(super) struct Screen {
    surface: Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface has to be configured before it is used again.
    stale: bool,
    gpu: Gpu,
    window: Arc<Window>,
}

impl Screen {
    pub(super) fn surface(
        instance: &wgpu::Instance,
        window: &Arc<Window>,
    ) -> Result<Surface<'static>, Error> {
        let cause =
            |_| Error::Window("Vulkan can't draw in it; install your GPU's Vulkan driver".into());
        instance.create_surface(Arc::clone(window)).map_err(cause)
    }

    pub(super) fn new(
        gpu: &Gpu,
        window: &Arc<Window>,
        surface: Surface<'static>,
        present_mode: PresentMode,
    ) -> Result<Self, Error> {
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let found = formats
            .into_iter()
            .find(TextureFormat::is_srgb)
            .zip(surface.get_default_config(&gpu.adapter, 1, 1));
        let (format, config) =
            found.ok_or_else(|| Error::Window("the GPU can't show sRGB pictures in it".into()))?;
        // With one frame in the queue, the mouse doesn't feel late.
        let config = wgpu::SurfaceConfiguration {
            format,
            present_mode,
            desired_maximum_frame_latency: 1,
            ..config
        };
        Ok(Self { surface, config, stale: true, gpu: gpu.clone(), window: Arc::clone(window) })
    }

    pub(super) fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// Shows what `draw` paints. It isn't called while the window can't be seen.
    pub(super) fn show<T>(
        &mut self,
        draw: impl FnOnce(&wgpu::Texture) -> T,
    ) -> Result<Option<T>, Error> {
        let size: [u32; 2] = self.window.inner_size().into();
        if size.contains(&0) {
            return Ok(None);
        }
        if std::mem::take(&mut self.stale) || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let outcome = self.surface.get_current_texture();
        self.stale = matches!(
            outcome,
            CurrentSurfaceTexture::Suboptimal(_)
                | CurrentSurfaceTexture::Outdated
                | CurrentSurfaceTexture::Lost
        );
        match outcome {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                let drawn = draw(&frame.texture);
                self.window.pre_present_notify();
                self.gpu.queue.present(frame);
                return Ok(Some(drawn));
            }
            CurrentSurfaceTexture::Lost => {
                self.surface = Self::surface(&self.gpu.instance, &self.window)?
            }
            _ => self.gpu.check()?,
        }
        Ok(None)
    }
}
