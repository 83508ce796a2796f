//! A window that shows what the headset does.
//!
//! A window can make its thread wait for as long as it likes: while it is minimised, covered or
//! dragged, or while the desktop is busy. So the mirror has a thread and a device of its own, and
//! draws each frame again. The headset never waits for it, and goes on whatever becomes of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use sixfold_core::{Eye, Intents, Pose};
use sixfold_orchestrator::{FrameOutput, Hotkey};
use sixfold_render::{Gpu, Options, Renderer, Screen};

use crate::window::{Role, Window};
use crate::{Error, camera};

/// The least time from one picture to the next, and the longest that keys go unread.
const PERIOD: Duration = Duration::from_millis(30);
/// The mirror rests for this many times as long as it has drawn, which leaves a slow GPU to the
/// headset.
const REST: u32 = 3;
const LONGEST_REST: Duration = Duration::from_secs(1);
/// How long the game's end waits for a mirror that is stuck.
const PATIENCE: Duration = Duration::from_secs(3);
/// More than anyone types between two of the headset's frames.
const MOST_KEYS: usize = 64;

/// The headset's end. The thread is started when the mirror is first wanted.
#[derive(Default)]
pub(crate) struct Mirror {
    wanted: Arc<AtomicBool>,
    link: Option<Link>,
    held: Intents,
}

struct Link {
    views: Sender<(FrameOutput, Pose)>,
    intents: Receiver<Intents>,
    hotkeys: Receiver<Hotkey>,
}

/// The window's end.
struct Remote {
    wanted: Arc<AtomicBool>,
    views: Receiver<(FrameOutput, Pose)>,
    intents: Sender<Intents>,
    hotkeys: Sender<Hotkey>,
}

impl Mirror {
    /// Opens or closes the window. One that the player has closed stays so until this changes.
    pub(crate) fn set_wanted(&mut self, wanted: bool) {
        self.wanted.store(wanted, Ordering::Relaxed);
        if wanted && self.link.is_none() {
            let (views, intents, hotkeys) = (bounded(0), bounded(MOST_KEYS), bounded(MOST_KEYS));
            let wanted = Arc::clone(&self.wanted);
            let remote = Remote { wanted, views: views.1, intents: intents.0, hotkeys: hotkeys.0 };
            self.link = Some(Link { views: views.0, intents: intents.1, hotkeys: hotkeys.1 });
            let serve =
                move || remote.serve().inspect_err(|cause| tracing::info!("no mirror, as {cause}"));
            if let Err(cause) = std::thread::Builder::new().name("mirror".to_owned()).spawn(serve) {
                tracing::info!("no mirror, as it has no thread: {cause}");
            }
        }
    }

    /// Shows a frame from there, if the window is ready for one.
    pub(crate) fn offer(&self, output: &FrameOutput, eye: Pose) {
        if let Some(link) = &self.link {
            drop(link.views.try_send((output.clone(), eye)));
        }
    }

    /// What is held in the window. Each change lasts a frame at least, so no tap is lost.
    pub(crate) fn intents(&mut self) -> Intents {
        self.held = match self.link.as_ref().map(|link| link.intents.try_recv()) {
            Some(Ok(held)) => held,
            Some(Err(error)) if error.is_empty() => self.held,
            _ => Intents::NONE,
        };
        self.held
    }

    pub(crate) fn hotkeys(&self) -> Vec<Hotkey> {
        self.link.iter().flat_map(|link| link.hotkeys.try_iter()).collect()
    }
}

/// A driver may crash if the process ends while one of its threads is drawing.
impl Drop for Mirror {
    fn drop(&mut self) {
        if let Some(Link { views, intents, .. }) = self.link.take() {
            drop(views);
            let deadline = Instant::now() + PATIENCE;
            while intents.recv_deadline(deadline).is_ok() {}
        }
    }
}

impl Remote {
    fn serve(&self) -> Result<(), Error> {
        let mut window = Window::connect(Role::Mirror)?;
        let mut screen = None;
        let (mut was_wanted, mut held) = (false, Intents::NONE);
        loop {
            let view = match self.views.recv_timeout(PERIOD) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                view => view.ok(),
            };
            let wanted = self.wanted.load(Ordering::Relaxed);
            if !std::mem::replace(&mut was_wanted, wanted) && wanted {
                screen = Some(MirrorScreen::open(&mut window)?);
            }
            let controls = window.pump().filter(|_| wanted);
            if controls.is_none() && screen.take().is_some() {
                window.close();
            }

            let controls = controls.unwrap_or_default();
            if controls.intents != held && self.intents.try_send(controls.intents).is_ok() {
                held = controls.intents;
            }
            controls.hotkeys.into_iter().for_each(|key| _ = self.hotkeys.try_send(key));
            if let Some(((output, eye), screen)) = view.zip(screen.as_mut()) {
                screen.show(&window, &output, eye)?;
            }
            std::thread::sleep(PERIOD);
        }
    }
}

/// What draws in the window, while that is open.
struct MirrorScreen {
    renderer: Renderer,
    screen: Screen,
    rested: Instant,
}

impl MirrorScreen {
    fn open(window: &mut Window) -> Result<Self, Error> {
        let gpu = Gpu::new()?;
        let screen = Screen::mirror(&gpu, window.open()?)?;
        Ok(Self {
            renderer: Renderer::new(&gpu, Options::default()),
            screen,
            rested: Instant::now(),
        })
    }

    fn show(&mut self, window: &Window, output: &FrameOutput, pose: Pose) -> Result<(), Error> {
        let began = Instant::now();
        if began < self.rested {
            return Ok(());
        }
        let eyes = [Eye { pose, ..camera::flat_eye(window.size()) }];
        let scene = output.scene_for(&eyes);
        let drawn =
            window.show(&mut self.screen, |target| self.renderer.draw(&scene, &eyes, target))?;
        drawn.transpose()?;
        // A device that fails to finish says so when it next draws.
        drop(self.screen.gpu().device.poll(wgpu::PollType::wait_indefinitely()));
        self.rested = Instant::now() + (began.elapsed() * REST).min(LONGEST_REST);
        Ok(())
    }
}
