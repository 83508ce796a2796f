//! A window on the desktop, for a subsystem or the editor.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Context, FullOutput, RawInput, ViewportId};
use sixfold_core::Span;
use sixfold_editor::Shot;
use sixfold_render::Screen;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::CommandError;
use crate::canvas::{Canvas, SIZE};

/// What a window shows.
pub(crate) trait App {
    fn title(&self) -> String;
    fn context(&self) -> &Context;
    /// Lets a frame's time pass. `input` is what the user did in that time.
    fn play(&mut self, dt: Span, input: RawInput);
    /// Returns what to paint. It isn't called while the window is hidden.
    fn draw(&mut self) -> FullOutput;

    /// A picture that must be drawn before that is painted.
    fn shot(&mut self) -> Option<Shot> {
        None
    }

    /// How long it can do without a frame, unless the user does something.
    fn rest(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether the window is to go. `is_asked` says that the user has just asked for that.
    fn closes(&mut self, is_asked: bool) -> bool {
        is_asked
    }
}

/// Until it is closed, or has drawn so many frames.
pub(crate) fn open(app: impl App, frames: Option<u64>) -> Result<(), CommandError> {
    let no_desktop =
        |_| CommandError::failed("there is no desktop for a window; use --pipe or --screenshot");
    let mut lab = Lab { app, frames, pane: None, outcome: Ok(()), last_frame: Instant::now() };
    EventLoop::new().map_err(no_desktop)?.run_app(&mut lab).map_err(CommandError::failed)?;
    lab.outcome
}

struct Lab<A> {
    app: A,
    frames: Option<u64>,
    pane: Option<Pane>,
    outcome: Result<(), CommandError>,
    last_frame: Instant,
}

/// The window, and what draws in it.
struct Pane {
    canvas: Canvas,
    input: egui_winit::State,
    screen: Screen,
    window: Arc<Window>,
    title: String,
}

impl Pane {
    fn open(events: &ActiveEventLoop, app: &impl App) -> Result<Self, CommandError> {
        let title = app.title();
        let attributes = Window::default_attributes().with_title(&title);
        let attributes = attributes.with_inner_size(LogicalSize::<u32>::from(SIZE));
        let window = Arc::new(events.create_window(attributes).map_err(CommandError::failed)?);
        let screen = Screen::open(window.clone()).map_err(CommandError::failed)?;
        let canvas = Canvas::new(screen.gpu(), screen.format(), app.context());
        let (context, scale) = (app.context().clone(), Some(window.scale_factor() as f32));
        let input = egui_winit::State::new(context, ViewportId::ROOT, &window, scale, None, None);
        Ok(Self { canvas, input, screen, window, title })
    }

    fn draw(&mut self, app: &mut impl App, dt: Span) -> Result<(), CommandError> {
        app.play(dt, self.input.take_egui_input(&self.window));
        let shown = self.screen.show(self.window.inner_size().into(), |target| {
            let output = app.draw();
            let shot = app.shot().map_or(Ok(()), |shot| self.canvas.shoot(&shot));
            self.input.handle_platform_output(&self.window, self.canvas.paint(output, target));
            shot
        });
        if std::mem::replace(&mut self.title, app.title()) != self.title {
            self.window.set_title(&self.title);
        }
        shown.map_err(CommandError::failed)?.unwrap_or(Ok(()))
    }
}

impl<A: App> ApplicationHandler for Lab<A> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.outcome = Pane::open(events, &self.app).map(|it| self.pane = Some(it));
        if self.outcome.is_err() {
            events.exit();
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(pane)) = (cause, &self.pane) {
            events.set_control_flow(ControlFlow::Wait);
            pane.window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(pane) = self.pane.as_mut().filter(|_| !events.exiting()) else { return };
        let mut is_stale = pane.input.on_window_event(&pane.window, &event).repaint;
        if event == WindowEvent::RedrawRequested {
            let since = std::mem::replace(&mut self.last_frame, Instant::now());
            self.outcome = pane.draw(&mut self.app, since.elapsed().into());
            self.frames = self.frames.map(|left| left.saturating_sub(1));
            is_stale = self.app.rest().is_zero();
            events.set_control_flow(ControlFlow::wait_duration(self.app.rest()));
        }
        if is_stale {
            events.set_control_flow(ControlFlow::Wait);
            pane.window.request_redraw();
        }
        let is_over =
            event == WindowEvent::Destroyed || self.outcome.is_err() || self.frames == Some(0);
        if is_over || self.app.closes(event == WindowEvent::CloseRequested) {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.pane = None;
    }
}
