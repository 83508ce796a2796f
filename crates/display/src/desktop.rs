use std::time::{Duration, Instant};

use sixfold_core::{Body, Controller, Eye, Pose, Sample, Side, Sides, Span};
use sixfold_orchestrator::{Display, DisplayError, FrameInput, FrameOutput};
use sixfold_render::{Blit, Renderer, Screen};
use sixfold_sim::{Config, DisplaySettings};

use crate::body::DeskBody;
use crate::window::{Role, Window};
use crate::{Error, camera, drawing_options};

/// Where nothing waits for the monitor, frames are still no shorter than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
/// The length of a frame that nobody plays.
const HIDDEN_FRAME: Duration = Duration::from_millis(25);
/// How long a frame waits for a late actor.
const PATIENCE: Duration = Duration::from_millis(25);

/// Play in a window, with a mouse and a keyboard.
pub struct Desktop {
    renderer: Renderer,
    /// What is drawn into and then stretched, at another resolution than the window's.
    canvas: Option<wgpu::Texture>,
    stretch: Blit,
    screen: Screen,
    window: Window,
    settings: DisplaySettings,
    /// Where the body's room lay on the platform in the last frame.
    rig: Pose,
    body: DeskBody,
    /// Whether the last frame was a replay's. The walking keys are then a stick, which moves the
    /// camera, and the body is on no platform.
    spectating: bool,
    main_hand: Side,
    eye: Eye,
    last_frame: Instant,
    seen: bool,
}

impl Desktop {
    /// Opens the window.
    pub fn open(config: &Config) -> Result<Self, Error> {
        let mut window = Window::connect(Role::Play)?;
        let screen = Screen::open(window.open()?)?;
        tracing::info!("playing in a window, drawn by {}", screen.gpu().adapter.get_info().name);
        Ok(Self {
            renderer: prepared(&screen, config.display)?,
            canvas: None,
            stretch: Blit::new(screen.gpu(), screen.format()),
            screen,
            window,
            settings: config.display,
            rig: Pose::IDENTITY,
            body: DeskBody::at(Body::default().head),
            spectating: false,
            main_hand: config.player.main_hand,
            eye: Eye::default(),
            last_frame: Instant::now(),
            seen: true,
        })
    }
}

/// A renderer that has its shaders compiled, which are the same for any size.
fn prepared(screen: &Screen, settings: DisplaySettings) -> Result<Renderer, Error> {
    let mut renderer = Renderer::new(screen.gpu(), drawing_options(settings));
    let stretched = settings.resolution != 1.0;
    let format = if stretched { screen.gpu().canvas([1, 1], 1).format() } else { screen.format() };
    renderer.prepare([1, 1, 1], format, None)?;
    Ok(renderer)
}

impl Display for Desktop {
    fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError> {
        let shortest =
            if self.seen && self.window.focused() { SHORTEST_FRAME } else { HIDDEN_FRAME };
        std::thread::sleep(shortest.saturating_sub(self.last_frame.elapsed()));
        let Some(mut controls) = self.window.pump() else { return Ok(None) };
        let now = Instant::now();
        let since = now - std::mem::replace(&mut self.last_frame, now);
        let dt = Span::from_secs(since.as_secs_f64()).min(Span::MAX_TICK);
        let (mut sample, mut controller) = (Sample::default(), Controller::default());
        if self.spectating {
            controller.stick = std::mem::take(&mut controls.walk);
        }
        self.body.step(&controls, dt, (!self.spectating).then_some(self.rig));
        self.eye = camera::flat_eye(self.window.size());

        controller.pose = Some(self.body.hand(self.main_hand));
        sample.hands[self.main_hand].controller = Some(controller);
        (sample.dt, sample.head, sample.eyes) =
            (dt, Some(self.body.head()), Sides::from_fn(|_| self.eye));
        (sample.keys, sample.focused) = (controls.intents, self.window.focused());
        let mut input = FrameInput::default();
        (input.sample, input.hotkeys, input.deadline) =
            (sample, controls.hotkeys, Some(now + PATIENCE));
        Ok(Some(input))
    }

    fn show(&mut self, output: &FrameOutput) -> Result<(), DisplayError> {
        let config = &output.frame.config;
        self.body = output.placed.map_or(self.body, DeskBody::at);
        self.main_hand = config.player.main_hand;
        let old = std::mem::replace(&mut self.settings, config.display);
        if drawing_options(old) != drawing_options(config.display) {
            self.renderer = prepared(&self.screen, config.display)?;
        }
        let (eyes, gpu) = ([self.eye.on(self.body.head())], self.screen.gpu().clone());
        let scene = output.scene_for(&eyes);
        (self.rig, self.spectating) = (scene.rig, output.spectator.is_some());
        let draw = |target: &wgpu::Texture| {
            if self.settings.resolution == 1.0 {
                return self.renderer.draw(&scene, &eyes, target);
            }
            let limit = gpu.device.limits().max_texture_dimension_2d;
            let scaled = |side| ((side as f32 * self.settings.resolution) as u32).clamp(1, limit);
            let size = [target.width(), target.height()].map(scaled);
            self.canvas.take_if(|old| [old.width(), old.height()] != size);
            let canvas = self.canvas.get_or_insert_with(|| gpu.canvas(size, 1));
            self.renderer.draw(&scene, &eyes, canvas).inspect(|_| self.stretch.copy(canvas, target))
        };
        let drawn = self.window.show(&mut self.screen, draw)?;
        self.seen = drawn.transpose()?.is_some();
        Ok(())
    }
}
