use std::sync::Arc;
use std::time::Instant;

use sixfold_render::Gpu;
use wgpu::CurrentSurfaceTexture;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use crate::canvas::{Canvas, SIZE};
use crate::{Bench, Stop};

pub(crate) fn open(bench: Bench) -> Result<(), Stop> {
    let no_desktop =
        |_| Stop::failed("there is no desktop for a window; use --pipe or --screenshot");
    let mut lab = Lab { bench, screen: None, outcome: Ok(()), last_frame: Instant::now() };
    EventLoop::new().map_err(no_desktop)?.run_app(&mut lab).map_err(Stop::failed)?;
    lab.outcome
}

struct Lab {
    bench: Bench,
    screen: Option<Screen>,
    outcome: Result<(), Stop>,
    last_frame: Instant,
}

struct Screen {
    canvas: Canvas,
    input: egui_winit::State,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    window: Arc<Window>,
}

impl Screen {
    fn open(events: &ActiveEventLoop, name: &str) -> Result<Self, Stop> {
        let attributes = Window::default_attributes().with_title(format!("Sixfold lab: {name}"));
        let attributes = attributes.with_inner_size(LogicalSize::<u32>::from(SIZE));
        let (window, instance) =
            (Arc::new(events.create_window(attributes).map_err(Stop::failed)?), Gpu::instance());
        let surface = instance.create_surface(Arc::clone(&window)).map_err(Stop::failed)?;
        let gpu = Gpu::open(instance, Some(&surface)).map_err(Stop::failed)?;
        let config = surface.get_default_config(&gpu.adapter, 0, 0);
        let mut config = config.ok_or_else(|| Stop::failed("the GPU can't draw in the window"))?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let canvas = Canvas::new(&gpu, config.format);
        let scale = Some(window.scale_factor() as f32);
        let input = egui_winit::State::new(
            canvas.context.clone(),
            egui::ViewportId::ROOT,
            &window,
            scale,
            None,
            None,
        );
        Ok(Self { canvas, input, surface, config, gpu, window })
    }

    fn draw(&mut self, bench: &mut Bench) {
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 {
            return;
        }
        if (size.width, size.height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (size.width, size.height);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                let output = self.canvas.draw(
                    bench,
                    self.input.take_egui_input(&self.window),
                    &frame.texture,
                );
                self.input.handle_platform_output(&self.window, output);
                self.gpu.queue.present(frame);
            }
            // The next frame then finds the size changed, and configures the surface anew.
            _ => self.config.width = 0,
        }
    }
}

impl ApplicationHandler for Lab {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Screen::open(events, self.bench.subject.name) {
            Ok(screen) => self.screen = Some(screen),
            Err(stop) => {
                self.outcome = Err(stop);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        _ = screen.input.on_window_event(&screen.window, &event);
        if event == WindowEvent::RedrawRequested {
            self.bench
                .pass(std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().into());
            screen.draw(&mut self.bench);
            self.bench.frames = self.bench.frames.map(|left| left.saturating_sub(1));
            screen.window.request_redraw();
        }
        if event == WindowEvent::CloseRequested || self.bench.frames == Some(0) {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
