//! Keeps a late actor from freezing the view.
//!
//! Under the threaded runner the engine has a thread of its own. The display waits for it until the
//! frame's deadline, and then draws the last frame again from the fresh head pose. What the player
//! does meanwhile waits in line, so no press is lost.

use std::collections::VecDeque;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use sixfold_actor::Threading;
use sixfold_core::{Finger, Sample, Side};
use sixfold_game::Frame;

use super::cue::{Shown, Timings};
use super::{Cue, Engine};
use crate::Stop;

/// More changes of the buttons than anyone makes before the watchdog gives up.
const LONGEST_LINE: usize = 512;

/// How long a coarse wait sleeps between its looks.
const NAP: Duration = Duration::from_micros(250);

type Stepped = Result<Option<Shown>, Stop>;

pub(crate) struct Pacer {
    driver: Driver,
    last: Frame,
    timings: Option<Timings>,
}

enum Driver {
    Inline(Box<Engine>),
    Thread(Remote),
}

struct Remote {
    cues: Sender<Cue>,
    steps: Receiver<Stepped>,
    thread: JoinHandle<Engine>,
    line: VecDeque<Cue>,
    busy: bool,
}

impl Pacer {
    pub(crate) fn start(mut engine: Engine) -> Result<Self, Stop> {
        let last = engine.frame().clone();
        if last.config.runner == Threading::Inline {
            return Ok(Self { driver: Driver::Inline(Box::new(engine)), last, timings: None });
        }
        let ((cues, inbox), (outbox, steps)) = (bounded(1), bounded(1));
        let thread = std::thread::Builder::new().name("orchestrator".to_owned()).spawn(move || {
            while inbox.recv().is_ok_and(|cue| outbox.send(engine.step(&cue)).is_ok()) {}
            engine
        });
        let thread = thread.map_err(|error| {
            Stop::Failed(format!("the game's thread can't be started: {error}"))
        })?;
        let remote = Remote { cues, steps, thread, line: VecDeque::new(), busy: false };
        Ok(Self { driver: Driver::Thread(remote), last, timings: None })
    }

    /// The frame to draw: this one if it is ready by the deadline, else the latest that is. `None`
    /// at the end.
    pub(crate) fn step(&mut self, cue: Cue, deadline: Instant) -> Stepped {
        let remote = match &mut self.driver {
            Driver::Inline(engine) => return engine.step(&cue),
            Driver::Thread(remote) => remote,
        };
        remote.queue(cue);
        let (mut haptics, mut placed) = (Vec::new(), None);
        while remote.keep_busy() {
            let shown = match receive_by(&remote.steps, deadline, cfg!(windows)) {
                Ok(stepped) => stepped,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => Err(panicked()),
            };
            remote.busy = false;
            let Some(shown) = shown? else { return Ok(None) };
            haptics.extend(shown.haptics);
            (self.last, placed) = (shown.frame, shown.placed.or(placed));
            self.timings = shown.timings;
        }
        Ok(Some(Shown { frame: self.last.clone(), haptics, placed, timings: self.timings.clone() }))
    }

    /// Waits for the frame in progress, and then does as [`Engine::finish`].
    pub(crate) fn finish(self, outcome: Result<(), Stop>) -> Result<(), Stop> {
        match self.driver {
            Driver::Inline(engine) => engine.finish(outcome),
            Driver::Thread(Remote { cues, steps, thread, .. }) => {
                drop(cues);
                let last = steps.iter().try_for_each(|stepped| stepped.map(drop));
                thread.join().map_err(|_| panicked())?.finish(outcome.and(last))
            }
        }
    }
}

/// Waits for a message until a deadline. On Windows a wait with a timeout is `coarse`: it ends on the
/// system's 15.6 ms tick, which is longer than a frame. A plain sleep has a precise timer there, so
/// the wait is made of those.
fn receive_by<T>(
    from: &Receiver<T>,
    deadline: Instant,
    coarse: bool,
) -> Result<T, RecvTimeoutError> {
    while coarse && from.is_empty() && Instant::now() < deadline {
        std::thread::sleep(NAP.min(deadline.saturating_duration_since(Instant::now())));
    }
    from.recv_deadline(deadline)
}

fn panicked() -> Stop {
    Stop::Failed("the game's thread has panicked".to_owned())
}

impl Remote {
    /// Frames in which nothing is pressed or let go are merged, so that a slow game doesn't fall
    /// ever further behind.
    fn queue(&mut self, mut cue: Cue) {
        let full = self.line.len() >= LONGEST_LINE;
        let alike = |last: &mut Cue| full || buttons(&last.sample).eq(buttons(&cue.sample));
        if let Some(earlier) = self.line.pop_back_if(alike) {
            cue.sample.dt += earlier.sample.dt;
            cue.sample.recentred |= earlier.sample.recentred;
            cue.hotkeys.splice(..0, earlier.hotkeys);
        }
        self.line.push_back(cue);
    }

    /// Sends the next cue if the engine is free, and returns whether an answer is due.
    fn keep_busy(&mut self) -> bool {
        if let Some(cue) = self.line.pop_front_if(|_| !self.busy) {
            // A thread that is gone shows when its answer is missed.
            drop(self.cues.send(cue));
            self.busy = true;
        }
        self.busy
    }
}

/// Coarse readings of all that can make a press, which differ whenever one might have been made.
fn buttons(sample: &Sample) -> impl Iterator<Item = i32> {
    let hands = Side::BOTH.into_iter().flat_map(|side| {
        let hand = &sample.hands[side];
        let pad = hand.controller.unwrap_or_default();
        let gap = |finger| {
            hand.joints
                .as_ref()
                .map_or(-1.0, |joints| joints.tip(Finger::Thumb).distance(joints.tip(finger)))
        };
        let gaps = [Finger::Index, Finger::Ring].map(|finger| (gap(finger) / 0.02).min(3.0) as i32);
        let analogue = [pad.trigger, pad.grip, pad.stick.x, pad.stick.y, hand.pinch.unwrap_or(0.0)];
        let analogue = analogue.map(|value| (value * 5.0) as i32);
        [pad.lower, pad.upper, pad.menu].map(i32::from).into_iter().chain(gaps).chain(analogue)
    });
    let keys = sixfold_core::Intent::ALL.iter().map(|intent| sample.keys.has(*intent));
    keys.chain([sample.focused, sample.head.is_some()]).map(i32::from).chain(hands)
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use sixfold_core::Intent;
    use sixfold_game::{Config, Game, Level, Registry, Services, Session};
    use sixfold_player::Player;

    use super::*;
    use crate::cli::Outputs;

    #[test]
    fn either_way_of_waiting_takes_a_message_and_gives_up_without_one() {
        for coarse in [false, true] {
            let (sender, receiver) = bounded(1);
            let soon = Instant::now() + Duration::from_millis(2);
            assert_eq!(receive_by(&receiver, soon, coarse), Err(RecvTimeoutError::Timeout));
            assert!(Instant::now() >= soon);
            std::thread::spawn(move || sender.send(6));
            assert_eq!(receive_by(&receiver, soon + Duration::from_secs(3600), coarse), Ok(6));
        }
    }

    #[test]
    fn a_late_actor_holds_up_no_picture_and_loses_no_press() {
        let (gate, mut registry) = (Arc::new(Mutex::new(())), Registry::standard());
        let shut = gate.lock().unwrap();
        let waits_at = Arc::clone(&gate);
        registry.before_each_step(Arc::new(move |_, _| drop(waits_at.lock())));
        let mut config = Config::default();
        config.watchdog = false;
        let game = Game::new(registry, Level::built_in(), config).unwrap();
        let session = Session::start(game, Services::default()).unwrap();
        let mut pacer =
            Pacer::start(Engine::playing(session, None, &Outputs::default()).unwrap()).unwrap();

        for frame in 0..40 {
            let mut cue = Cue::default();
            cue.sample.keys.set(Intent::Cast, frame == 10 || frame == 20);
            assert_eq!(pacer.step(cue, Instant::now()).unwrap().unwrap().frame.number, 0);
        }
        drop(shut);
        let shown =
            pacer.step(Cue::default(), Instant::now() + Duration::from_secs(60)).unwrap().unwrap();
        assert_eq!(shown.frame.number, 6, "idle frames are merged");
        assert!((shown.frame.world.state::<Player>().mana - 0.5).abs() < 0.01);
        pacer.finish(Ok(())).unwrap();
    }
}
