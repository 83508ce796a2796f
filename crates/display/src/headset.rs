use std::time::{Duration, Instant};

use sixfold_core::Vec2;
use sixfold_orchestrator::{Display, DisplayError, FrameInput, FrameOutput};
use sixfold_render::{Gpu, Renderer};
use sixfold_sim::{Config, DisplaySettings};
use sixfold_xr::{Graphics, Options, Runtime};

use crate::mirror::Mirror;
use crate::{Error, drawing_options};

/// Every runtime takes a moment to start a session. One that takes longer has a sleeping headset.
const WAKING: Duration = Duration::from_secs(1);

/// Play on a headset, mirrored in a window where there is a desktop.
pub struct Headset {
    mirror: Mirror,
    renderer: Renderer,
    /// What the lenses hide.
    hidden: [Vec<Vec2>; 2],
    settings: DisplaySettings,
    gpu: Gpu,
    // The session goes last, after all that was made with its device.
    session: sixfold_xr::Headset,
}

impl Headset {
    /// Returns once the headset is awake. A runtime that has none is waited for, for that long or for
    /// ever.
    pub fn open(config: &Config, patience: Option<Duration>) -> Result<Self, Error> {
        let mut headset = Self::on(connect(&options(config), patience)?, config)?;
        headset.await_waking()?;
        Ok(headset)
    }

    /// The headset that an activity runs on. This doesn't wait for it to wake: until then, its frames come slowly and
    /// without the focus.
    #[cfg(target_os = "android")]
    pub fn open_android(
        app: &android_activity::AndroidApp,
        config: &Config,
    ) -> Result<Self, Error> {
        Self::on(Runtime::connect_android(app, &options(config))?, config)
    }

    fn on(runtime: Runtime, config: &Config) -> Result<Self, Error> {
        tracing::info!("playing on {}, through {}", runtime.headset(), runtime.name());
        let session = sixfold_xr::Headset::open_with(runtime, options(config), Gpu::needs)?;
        let Graphics { instance, adapter, device, queue, .. } = session.graphics().clone();
        let gpu = Gpu::adopt(instance, adapter, device, queue);
        let mut headset = Self {
            mirror: Mirror::default(),
            renderer: Renderer::new(&gpu, drawing_options(config.display)),
            hidden: Default::default(),
            settings: config.display,
            gpu,
            session,
        };
        headset.prepare()?;
        Ok(headset)
    }

    fn configure(&mut self, config: &Config) -> Result<(), Error> {
        self.session.configure(options(config))?;
        self.mirror.set_wanted(config.display.mirror && !cfg!(target_os = "android"));
        let (old, new) = (std::mem::replace(&mut self.settings, config.display), config.display);
        let is_new = drawing_options(old) != drawing_options(new);
        if is_new {
            self.renderer = Renderer::new(&self.gpu, drawing_options(new));
            self.renderer.hide(self.hidden.clone());
        }
        if is_new || (old.resolution, old.depth) != (new.resolution, new.depth) {
            self.prepare()?;
        }
        Ok(())
    }

    fn prepare(&mut self) -> Result<(), Error> {
        let ([width, height], formats) = (self.session.resolution(), self.session.formats());
        Ok(self.renderer.prepare([width, height, 2], formats.colour, formats.depth)?)
    }

    fn await_waking(&mut self) -> Result<(), Error> {
        let mut untold = Some(Instant::now());
        while !self.session.is_awake() {
            self.next_frame()?.ok_or(Error::Dismissed)?;
            if untold.take_if(|since| since.elapsed() > WAKING).is_some() {
                tracing::info!("the headset is asleep; put it on, and the game will start");
            }
        }
        Ok(())
    }

    fn next_frame(&mut self) -> Result<Option<sixfold_xr::Frame>, Error> {
        let mut frame = self.session.wait()?;
        if let Some(hidden) = frame.as_mut().and_then(|frame| frame.hidden.take()) {
            self.renderer.hide(hidden.clone());
            self.hidden = hidden;
        }
        Ok(frame)
    }
}

fn connect(options: &Options, patience: Option<Duration>) -> Result<Runtime, sixfold_xr::Error> {
    let mut since = None;
    Runtime::connect_for(options, |runtime| {
        let since = since.get_or_insert_with(|| {
            let limit = patience.map_or("Ctrl-C gives up".to_owned(), |limit| {
                format!("after {} s the game plays in a window, as it does at once with --display window", limit.as_secs())
            });
            tracing::info!("waiting for the headset: connect it to {runtime}, or wake it; {limit}");
            Instant::now()
        });
        patience.is_none_or(|limit| since.elapsed() < limit)
    })
}

fn options(config: &Config) -> Options {
    let (mut options, display) = (Options::default(), config.display);
    (options.resolution, options.refresh_rate) = (display.resolution, display.refresh_rate);
    options.near_plane = display.depth.then_some(Renderer::NEAR);
    (options.foveation, options.main_hand) = (display.foveation, config.player.main_hand);
    options
}

impl Display for Headset {
    fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError> {
        let Some(frame) = self.next_frame()? else { return Ok(None) };
        let mut input = FrameInput::default();
        // The other half of the frame is for drawing.
        input.deadline = Some(Instant::now() + Duration::from_nanos(frame.period.nanos() / 2));
        (input.sample, input.hotkeys) = (frame.sample, self.mirror.hotkeys());
        input.sample.keys = self.mirror.intents();
        Ok(Some(input))
    }

    fn show(&mut self, output: &FrameOutput) -> Result<(), DisplayError> {
        self.configure(&output.frame.config)?;
        output.haptics.iter().try_for_each(|haptic| self.session.buzz(haptic))?;
        let drawn = self.session.present_with_depth(|eyes, targets| {
            let scene = output.scene_for(eyes);
            let stats = self.renderer.draw_with_depth(&scene, eyes, targets.colour, targets.depth);
            stats.map(|stats| (eyes[0].pose, stats))
        })?;
        if let Some((left_eye, stats)) = drawn.transpose()? {
            if stats.unprepared {
                tracing::warn!("this frame has waited for shaders to compile");
            }
            self.mirror.offer(output, left_eye);
        }
        Ok(())
    }
}
