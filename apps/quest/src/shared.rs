//! The session, between the thread that plays it and the one that hears from Android.
//!
//! A runtime may hold up frames for as long as the headset sleeps. So a pause doesn't ask the game's thread to
//! save: it takes the session between two frames, and saves it itself.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sixfold_game::{Error, Frame, Session};
use sixfold_orchestrator::{FrameInput, FrameOutput, Source};

use crate::lifecycle::{Command, Event, Lifecycle};
use crate::troubles::Troubles;

#[derive(Clone, Default)]
pub(crate) struct Shared(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    life: Lifecycle,
    /// From when the game has started until the activity ends.
    session: Option<Session>,
}

impl Shared {
    /// A frame that has panicked must not cost the autosave.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn handle(&self, event: Event) {
        self.lock().handle(event);
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.lock().life == Lifecycle::Ended
    }

    /// Takes a session, and gives the source of its frames, unless the activity has ended meanwhile. The player will be
    /// told of the `troubles`.
    pub(crate) fn begin(&self, session: Session, troubles: Troubles) -> Option<Frames> {
        let mut state = self.lock();
        (state.life != Lifecycle::Ended).then(|| {
            let last = state.session.insert(session).game().frame().clone();
            Frames { shared: self.clone(), last, was_focused: false, troubles }
        })
    }
}

impl State {
    fn handle(&mut self, event: Event) {
        tracing::info!("the activity: {event:?}");
        match self.life.handle(event) {
            Some(Command::Suspend) => {
                if let Some(Err(failure)) = self.session.as_mut().map(Session::suspend) {
                    tracing::error!("{failure}");
                    self.handle(Event::End);
                }
            }
            Some(Command::Close) => {
                if let Some(recording) = self.session.take().and_then(Session::finish) {
                    tracing::error!("this recording reproduces the fault: {}", recording.display());
                }
            }
            None => {}
        }
    }
}

/// The session's frames while the activity is resumed, and the last of them again while it is paused.
pub(crate) struct Frames {
    shared: Shared,
    last: Frame,
    was_focused: bool,
    troubles: Troubles,
}

impl Source for Frames {
    type Error = Error;

    fn frame(&self) -> &Frame {
        &self.last
    }

    fn step(&mut self, input: &FrameInput) -> Result<Option<FrameOutput>, Error> {
        let State { life, session } = &mut *self.shared.lock();
        let Some(session) = session else { return Ok(None) };
        if *life != Lifecycle::Resumed {
            return Ok(Some(FrameOutput::new(self.last.clone())));
        }
        let focused = input.sample.focused;
        // The system's menu can end an app without pausing it.
        if std::mem::replace(&mut self.was_focused, focused) && !focused {
            session.autosave();
        }
        // Without the focus, nobody would read them.
        if focused {
            self.troubles.tell(session)?;
        }
        let output = session.step(input)?;
        self.last.clone_from(session.game().frame());
        Ok(output)
    }
}
