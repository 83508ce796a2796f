use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture, DisplayAndWindowHandle, PresentMode, Surface, TextureFormat};

use crate::{Error, Gpu};

/// A window's pixels, in sRGB. It follows the window's size, and outlives a lost surface.
pub struct Screen {
    surface: Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface has to be configured before it is used again.
    stale: bool,
    gpu: Gpu,
    window: Arc<dyn DisplayAndWindowHandle>,
}

impl Screen {
    /// Opens the fastest device that can draw in a window. Frames wait for the monitor.
    pub fn open(window: Arc<dyn DisplayAndWindowHandle>) -> Result<Self, Error> {
        let instance = Gpu::instance();
        let surface = surface(&instance, &window)?;
        Self::new(Gpu::open(instance, Some(&surface))?, window, surface, PresentMode::AutoVsync)
    }

    /// Draws in a window with a device that something else sets the pace of, such as a headset.
    /// Frames don't wait for the monitor.
    pub fn mirror(gpu: &Gpu, window: Arc<dyn DisplayAndWindowHandle>) -> Result<Self, Error> {
        let surface = surface(&gpu.instance, &window)?;
        Self::new(gpu.clone(), window, surface, PresentMode::AutoNoVsync)
    }

    fn new(
        gpu: Gpu,
        window: Arc<dyn DisplayAndWindowHandle>,
        surface: Surface<'static>,
        present_mode: PresentMode,
    ) -> Result<Self, Error> {
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let format = formats.into_iter().find(TextureFormat::is_srgb);
        let (format, config) =
            format.zip(surface.get_default_config(&gpu.adapter, 1, 1)).ok_or(Error::Window)?;
        // With one frame in the queue, the mouse doesn't feel late.
        let config = wgpu::SurfaceConfiguration {
            format,
            present_mode,
            desired_maximum_frame_latency: 1,
            ..config
        };
        Ok(Self { surface, config, stale: true, gpu, window })
    }

    /// The device that draws.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The format of the textures that [`show`](Self::show) lends.
    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// Shows what `draw` paints, in a window that now has this size in pixels. It isn't called
    /// while the window can't be seen.
    pub fn show<T>(
        &mut self,
        size: [u32; 2],
        draw: impl FnOnce(&wgpu::Texture) -> T,
    ) -> Result<Option<T>, Error> {
        use CurrentSurfaceTexture::{Lost, Outdated, Suboptimal, Success};
        if size.contains(&0) {
            return Ok(None);
        }
        if self.stale || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let outcome = self.surface.get_current_texture();
        self.stale = matches!(outcome, Suboptimal(_) | Outdated | Lost);
        match outcome {
            Success(frame) | Suboptimal(frame) => {
                let drawn = draw(&frame.texture);
                self.gpu.queue.present(frame);
                return Ok(Some(drawn));
            }
            Lost => self.surface = surface(&self.gpu.instance, &self.window)?,
            _ => self.gpu.check()?,
        }
        Ok(None)
    }
}

fn surface(
    instance: &wgpu::Instance,
    window: &Arc<dyn DisplayAndWindowHandle>,
) -> Result<Surface<'static>, Error> {
    instance.create_surface(Arc::clone(window)).map_err(|_| Error::Window)
}
