//! A window whose events are pumped by the frame loop, which stays in charge.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use sixfold_render::Screen;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{CursorGrabMode, WindowId};

use crate::Error;
use crate::keys::{Button, Controls, Keys};

/// How often the window system is asked for the window, 10 ms apart.
const OPENING_TRIES: u32 = 300;

/// What a window is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Play,
    /// It shows what the headset does, and leaves the mouse alone.
    Mirror,
}

/// The window system, and at most one window on it.
pub(crate) struct Window {
    listener: Listener,
    events: EventLoop<()>,
}

impl Window {
    /// Without a window as yet.
    pub(crate) fn connect(role: Role) -> Result<Self, Error> {
        Ok(Self { events: connect()?, listener: Listener::new(role) })
    }

    /// Makes the window, and returns it for a screen to draw in.
    pub(crate) fn open(&mut self) -> Result<Arc<winit::window::Window>, Error> {
        self.listener.closed = false;
        for _ in 0..OPENING_TRIES {
            self.events.pump_app_events(Some(Duration::from_millis(10)), &mut self.listener);
            if let Some(window) = &self.listener.window {
                return window.clone().map_err(Error::Window);
            }
        }
        Err(Error::Window("the window system doesn't answer".into()))
    }

    /// Takes the window away, once its screen is dropped too.
    pub(crate) fn close(&mut self) {
        self.listener = Listener::new(self.listener.role);
    }

    fn handle(&self) -> Option<&winit::window::Window> {
        self.listener.window.as_ref()?.as_deref().ok()
    }

    /// In pixels, or nothing while it is minimised or closed.
    pub(crate) fn size(&self) -> [u32; 2] {
        let seen = self.handle().filter(|window| window.is_minimized() != Some(true));
        seen.map_or([0; 2], |_| self.listener.size)
    }

    /// What has been asked for since the last frame, or `None` once the window is closed.
    pub(crate) fn pump(&mut self) -> Option<Controls> {
        let status = self.events.pump_app_events(Some(Duration::ZERO), &mut self.listener);
        (matches!(status, PumpStatus::Continue) && !self.listener.closed)
            .then(|| self.listener.keys.take())
    }

    /// Shows what `draw` paints on this window's screen, unless it can't be seen.
    pub(crate) fn show<T>(
        &self,
        screen: &mut Screen,
        draw: impl FnOnce(&wgpu::Texture) -> T,
    ) -> Result<Option<T>, Error> {
        Ok(screen.show(self.size(), |target| {
            let drawn = draw(target);
            self.handle().inspect(|window| window.pre_present_notify());
            drawn
        })?)
    }

    pub(crate) fn focused(&self) -> bool {
        self.listener.focused
    }
}

/// Reaches the window system. A process can do so only once.
pub(crate) fn connect() -> Result<EventLoop<()>, Error> {
    let unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().all(unset)
    {
        return Err(Error::Window(
            "there is no desktop here: neither DISPLAY nor WAYLAND_DISPLAY is set".into(),
        ));
    }
    // A driver that draws in a window which has just been destroyed gets an X error. Unless that is
    // taken as handled, winit keeps it, and panics on it in its own next call.
    #[cfg(target_os = "linux")]
    winit::platform::x11::register_xlib_error_hook(Box::new(|_, _| {
        tracing::debug!("the X server has refused a request");
        true
    }));
    let build = || {
        let mut builder = EventLoop::builder();
        // The mirror's window isn't on the main thread. Under Linux, this also allows it for Wayland.
        #[cfg(target_os = "linux")]
        winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
        #[cfg(windows)]
        winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
        builder.build()
    };
    // winit panics when a library of the window system, such as libxkbcommon-x11, is missing.
    match std::panic::catch_unwind(build) {
        Ok(Ok(events)) => Ok(events),
        Ok(Err(_)) => Err(Error::Window("the desktop doesn't answer; check DISPLAY, and that libX11, libXcursor and libXi are installed".into())),
        Err(_) => Err(Error::Window("a library of the window system is missing; on Debian, install libxkbcommon-x11-0".into())),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cursor {
    /// It is the desktop's, until a click.
    Free,
    /// It turns the head.
    Looking,
    /// Esc has freed it, and Esc takes it back.
    Lent,
}

struct Listener {
    role: Role,
    window: Option<Result<Arc<winit::window::Window>, String>>,
    /// As last reported. Asking for it panics if the window has just been destroyed.
    size: [u32; 2],
    keys: Keys,
    cursor: Cursor,
    focused: bool,
    closed: bool,
}

impl Listener {
    fn new(role: Role) -> Self {
        let (size, keys) = Default::default();
        Self { role, window: None, size, keys, cursor: Cursor::Free, focused: true, closed: true }
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        let Some(Ok(window)) = &self.window else { return };
        let looking = cursor == Cursor::Looking;
        if !looking {
            window.set_cursor_grab(CursorGrabMode::None).ok();
        } else if grab(|mode| window.set_cursor_grab(mode).is_ok()).is_none() {
            tracing::warn!("the cursor can't be held within the window; the mouse still looks");
        }
        window.set_cursor_visible(!looking);
        self.cursor = cursor;
    }

    fn button(&mut self, button: Button, state: ElementState, echo: bool) {
        if !state.is_pressed() {
            return self.keys.release(button);
        }
        match (button, self.cursor) {
            // The click that comes back to the game does nothing else.
            (Button::Mouse(_), Cursor::Free | Cursor::Lent) => {
                if self.role == Role::Play {
                    self.set_cursor(Cursor::Looking);
                }
                return;
            }
            (Button::Key(KeyCode::Escape), Cursor::Looking) if !echo => {
                self.set_cursor(Cursor::Lent)
            }
            (Button::Key(KeyCode::Escape), Cursor::Lent) if !echo => {
                self.set_cursor(Cursor::Looking)
            }
            _ => {}
        }
        self.keys.press(button, echo);
    }
}

/// Takes the firmest hold on the cursor that the window system allows, if any.
fn grab(mut allowed: impl FnMut(CursorGrabMode) -> bool) -> Option<CursorGrabMode> {
    [CursorGrabMode::Locked, CursorGrabMode::Confined].into_iter().find(|mode| allowed(*mode))
}

impl ApplicationHandler for Listener {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.closed || self.window.is_some() {
            return;
        }
        let title = match self.role {
            Role::Play => "Sixfold - click to look round, WASD to walk, hold R for a portal",
            Role::Mirror => "Sixfold - the headset's left eye",
        };
        let screen =
            events.primary_monitor().map(|it| it.size().to_logical::<f64>(it.scale_factor()));
        let width = screen.map_or(1280.0, |screen| (screen.width * 0.75).clamp(320.0, 1600.0));
        let size = LogicalSize::new(width, width * 9.0 / 16.0);
        let attributes =
            winit::window::Window::default_attributes().with_title(title).with_inner_size(size);
        let window = events.create_window(attributes).map_err(|cause| cause.to_string());
        self.size = window.as_ref().map_or([0; 2], |window| window.inner_size().into());
        self.window = Some(window.map(Arc::new));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // The last events of an earlier window may still be on their way.
        if !matches!(&self.window, Some(Ok(window)) if window.id() == id) {
            return;
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closed = true,
            WindowEvent::Resized(size) => self.size = size.into(),
            WindowEvent::Focused(true) => self.focused = true,
            WindowEvent::Focused(false) => {
                self.focused = false;
                self.keys.release_all();
                self.set_cursor(Cursor::Free);
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.button(Button::Key(key), event.state, is_synthetic || event.repeat);
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                self.button(Button::Mouse(button), state, false)
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, Cursor::Looking) = (event, self.cursor)
        {
            self.keys.move_mouse(Vec2::new(x as f32, y as f32));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_that_cannot_be_locked_is_confined_or_left_alone() {
        assert_eq!(grab(|_| true), Some(CursorGrabMode::Locked));
        assert_eq!(grab(|mode| mode != CursorGrabMode::Locked), Some(CursorGrabMode::Confined));
        assert_eq!(grab(|_| false), None);
    }
}
