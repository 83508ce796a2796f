use std::sync::Arc;
use std::time::Instant;

use sixfold_core::Span;
use sixfold_render::Screen;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use crate::canvas::{Canvas, SIZE};
use crate::driver::Driver;
use crate::{Bench, CommandError};

pub(crate) fn open(bench: Bench) -> Result<(), CommandError> {
    let no_desktop =
        |_| CommandError::failed("there is no desktop for a window; use --pipe or --screenshot");
    let driver = Driver::new(bench);
    let mut lab = Lab { driver, pane: None, outcome: Ok(()), last_frame: Instant::now() };
    EventLoop::new().map_err(no_desktop)?.run_app(&mut lab).map_err(CommandError::failed)?;
    lab.outcome
}

struct Lab {
    driver: Driver,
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
}

impl Pane {
    fn open(events: &ActiveEventLoop, driver: &Driver) -> Result<Self, CommandError> {
        let name = driver.bench.subject.name;
        let attributes = Window::default_attributes().with_title(format!("Sixfold lab: {name}"));
        let attributes = attributes.with_inner_size(LogicalSize::<u32>::from(SIZE));
        let window = Arc::new(events.create_window(attributes).map_err(CommandError::failed)?);
        let screen = Screen::open(window.clone()).map_err(CommandError::failed)?;
        let canvas = Canvas::new(screen.gpu(), screen.format(), &driver.context);
        let (context, scale) = (driver.context.clone(), Some(window.scale_factor() as f32));
        let input =
            egui_winit::State::new(context, egui::ViewportId::ROOT, &window, scale, None, None);
        Ok(Self { canvas, input, screen, window })
    }

    fn draw(&mut self, driver: &mut Driver, dt: Span) -> Result<(), CommandError> {
        driver.play(dt, self.input.take_egui_input(&self.window));
        let shown = self.screen.show(self.window.inner_size().into(), |target| {
            let output = self.canvas.paint(driver.draw(), target);
            self.input.handle_platform_output(&self.window, output);
        });
        self.window.request_redraw();
        shown.map(drop).map_err(CommandError::failed)
    }
}

impl ApplicationHandler for Lab {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.outcome = Pane::open(events, &self.driver).map(|it| self.pane = Some(it));
        if self.outcome.is_err() {
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(pane) = self.pane.as_mut().filter(|_| !events.exiting()) else { return };
        _ = pane.input.on_window_event(&pane.window, &event);
        if event == WindowEvent::RedrawRequested {
            let since = std::mem::replace(&mut self.last_frame, Instant::now());
            self.outcome = pane.draw(&mut self.driver, since.elapsed().into());
            self.driver.bench.frames = self.driver.bench.frames.map(|left| left.saturating_sub(1));
        }
        let closed = matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed);
        if closed || self.outcome.is_err() || self.driver.bench.frames == Some(0) {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.pane = None;
    }
}
