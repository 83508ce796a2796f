//! Play in a window, with a mouse and a keyboard.

use std::time::{Duration, Instant};

use sixfold_core::{Body, Controller, Eye, Haptic, Pose, Sample, Side, Sides, Span};
use sixfold_render::{Options, Renderer, Screen};
use sixfold_scene::Scene;

use super::body::DeskBody;
use super::window::{Role, Window};
use super::{Display, Error, camera};
use crate::play::Cue;

/// Where nothing waits for the monitor, frames are still no shorter than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
/// The length of a frame that nobody plays.
const HIDDEN_FRAME: Duration = Duration::from_millis(25);
/// How long a frame waits for a late actor.
const PATIENCE: Duration = Duration::from_millis(25);

pub(super) struct Desktop {
    renderer: Renderer,
    screen: Screen,
    window: Window,
    body: DeskBody,
    main_hand: Side,
    eye: Eye,
    last_frame: Instant,
    seen: bool,
}

impl Desktop {
    pub(super) fn open() -> Result<Self, Error> {
        let window = Window::open(Role::Play)?;
        let screen = Screen::open(window.handle.clone())?;
        tracing::info!("playing in a window, drawn by {}", screen.gpu().adapter.get_info().name);
        Ok(Self {
            renderer: Renderer::new(screen.gpu(), Options::default()),
            screen,
            window,
            body: DeskBody::at(Body::default().head),
            main_hand: Side::default(),
            eye: Eye::default(),
            last_frame: Instant::now(),
            seen: true,
        })
    }
}

impl Display for Desktop {
    fn wait(&mut self) -> Result<Option<(Cue, Instant)>, Error> {
        let shortest =
            if self.seen && self.window.focused() { SHORTEST_FRAME } else { HIDDEN_FRAME };
        std::thread::sleep(shortest.saturating_sub(self.last_frame.elapsed()));
        let Some(controls) = self.window.pump() else { return Ok(None) };
        let now = Instant::now();
        let since = now - std::mem::replace(&mut self.last_frame, now);
        let dt = Span::from_secs(since.as_secs_f64()).min(Span::MAX_TICK);
        self.body.step(&controls, dt);
        self.eye = camera::flat_eye(self.window.handle.inner_size().into());

        let (mut sample, mut controller) = (Sample::default(), Controller::default());
        controller.pose = Some(self.body.hand(self.main_hand));
        sample.hands[self.main_hand].controller = Some(controller);
        (sample.dt, sample.head, sample.eyes) =
            (dt, Some(self.body.head()), Sides::from_fn(|_| self.eye));
        (sample.keys, sample.focused) = (controls.intents, self.window.focused());
        Ok(Some((Cue { sample, hotkeys: controls.hotkeys }, now + PATIENCE)))
    }

    fn show(&mut self, scene: &Scene, _: &[Haptic]) -> Result<(), Error> {
        let eyes = [self.eye.on(self.body.head())];
        let draw = |target: &_| self.renderer.draw(scene, &eyes, target);
        let drawn = self.window.show(&mut self.screen, draw)?;
        self.seen = drawn.transpose()?.is_some();
        Ok(())
    }

    fn place(&mut self, head: Pose) {
        self.body = DeskBody::at(head);
    }

    fn set_main_hand(&mut self, side: Side) {
        self.main_hand = side;
    }
}
