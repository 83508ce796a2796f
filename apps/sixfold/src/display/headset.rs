//! Play on a headset, mirrored in a window where there is a desktop.

use std::time::{Duration, Instant};

use sixfold_core::Haptic;
use sixfold_render::{Blit, Gpu, Options, Renderer, Screen};
use sixfold_scene::Scene;
use sixfold_xr::{Graphics, Runtime};

use super::keys::Controls;
use super::window::{Role, Window};
use super::{Display, Error};
use crate::play::Cue;

/// The mirror is drawn no more often than any monitor refreshes, so it never makes a frame wait.
const MIRROR_PERIOD: Duration = Duration::from_millis(30);

pub(super) struct Headset {
    // The session goes last, after all that was made with its device.
    mirror: Option<Mirror>,
    renderer: Renderer,
    gpu: Gpu,
    session: sixfold_xr::Headset,
}

impl Headset {
    pub(super) fn open() -> Result<Self, Error> {
        let runtime = Runtime::connect()?;
        tracing::info!("playing on {}, through {}", runtime.headset(), runtime.name());
        let session = sixfold_xr::Headset::open(runtime, Gpu::needs)?;
        let Graphics { instance, adapter, device, queue, .. } = session.graphics().clone();
        let gpu = Gpu::adopt(instance, adapter, device, queue);
        let mirror = Mirror::open(&gpu, session.resolution());
        let mirror = mirror.inspect_err(|cause| tracing::info!("no mirror, as {cause}")).ok();
        Ok(Self { mirror, renderer: Renderer::new(&gpu, Options::default()), gpu, session })
    }
}

impl Display for Headset {
    fn wait(&mut self) -> Result<Option<(Cue, Instant)>, Error> {
        let Some(frame) = self.session.wait()? else { return Ok(None) };
        // The other half of the frame is for drawing.
        let deadline = Instant::now() + Duration::from_nanos(frame.period.nanos() / 2);
        let controls =
            self.mirror.as_mut().map_or(Some(Controls::default()), |it| it.window.pump());
        Ok(controls.map(|controls| {
            let mut sample = frame.sample;
            sample.keys = controls.intents;
            (Cue { sample, hotkeys: controls.hotkeys }, deadline)
        }))
    }

    fn show(&mut self, scene: &Scene, haptics: &[Haptic]) -> Result<(), Error> {
        haptics.iter().try_for_each(|haptic| self.session.buzz(haptic))?;
        let mut mirror =
            self.mirror.as_mut().filter(|mirror| mirror.shown.elapsed() >= MIRROR_PERIOD);
        let drawn = self.session.present(|eyes, image| {
            let Some(mirror) = &mut mirror else { return self.renderer.draw(scene, eyes, image) };
            // The runtime's image is never read: that would leave it in a layout it doesn't expect.
            let stats = self.renderer.draw(scene, eyes, &mirror.canvas);
            mirror
                .to_headset
                .get_or_insert_with(|| Blit::new(&self.gpu, image.format()))
                .copy(&mirror.canvas, image);
            stats
        })?;
        if let (Some(_), Some(mirror)) = (drawn.transpose()?, mirror) {
            mirror.shown = Instant::now();
            let copy = |target: &_| mirror.to_window.copy(&mirror.canvas, target);
            mirror.window.show(&mut mirror.screen, copy)?;
        }
        Ok(())
    }
}

struct Mirror {
    canvas: wgpu::Texture,
    to_headset: Option<Blit>,
    to_window: Blit,
    screen: Screen,
    window: Window,
    shown: Instant,
}

impl Mirror {
    fn open(gpu: &Gpu, resolution: [u32; 2]) -> Result<Self, Error> {
        let window = Window::open(Role::Mirror)?;
        let screen = Screen::mirror(gpu, window.handle.clone())?;
        let (canvas, to_window) = (gpu.canvas(resolution, 2), Blit::new(gpu, screen.format()));
        Ok(Self { canvas, to_headset: None, to_window, screen, window, shown: Instant::now() })
    }
}
