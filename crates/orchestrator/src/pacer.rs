//! Keeps a late actor from freezing the view.
//!
//! Under the threaded runner the source has a thread of its own. The display waits for it until the
//! frame's deadline, and then draws the last frame again from the fresh head pose. What the player
//! does meanwhile waits in line, so no press is lost.

use std::collections::VecDeque;
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use sixfold_actor::Threading;
use sixfold_core::{Finger, Sample, Side};

use crate::{FrameInput, FrameOutput, RunError, Source};

/// More changes of the buttons than anyone makes before the watchdog gives up.
const LONGEST_LINE: usize = 512;

/// How long a coarse wait sleeps between its looks.
const NAP: Duration = Duration::from_micros(250);

const PANICKED: &str = "the game's thread";

pub(crate) enum Pacer<'a, S: Source> {
    Inline(&'a mut S),
    Thread(Box<Remote<'a, S::Error>>),
}

pub(crate) struct Remote<'a, E> {
    inputs: Sender<FrameInput>,
    outputs: Receiver<Result<Option<FrameOutput>, E>>,
    thread: ScopedJoinHandle<'a, ()>,
    line: VecDeque<FrameInput>,
    busy: bool,
    last: FrameOutput,
}

impl<'a, S: Source> Pacer<'a, S> {
    pub(crate) fn start(
        source: &'a mut S,
        scope: &'a Scope<'a, '_>,
    ) -> Result<Self, RunError<S::Error>> {
        let last = FrameOutput::new(source.frame().clone());
        if last.frame.config.runner == Threading::Inline {
            return Ok(Self::Inline(source));
        }
        let ((inputs, inbox), (outbox, outputs)) = (bounded(1), bounded(1));
        let serve =
            move || while inbox.recv().is_ok_and(|it| outbox.send(source.step(&it)).is_ok()) {};
        let thread = std::thread::Builder::new().name("orchestrator".to_owned());
        let thread = thread.spawn_scoped(scope, serve).map_err(RunError::NoThread)?;
        let line = VecDeque::new();
        Ok(Self::Thread(Box::new(Remote { inputs, outputs, thread, line, busy: false, last })))
    }

    /// The frame to draw: this one if it is ready by the deadline, else the latest that is. `None`
    /// at the end.
    pub(crate) fn step(
        &mut self,
        input: FrameInput,
    ) -> Result<Option<FrameOutput>, RunError<S::Error>> {
        let (remote, deadline) = match self {
            Self::Inline(source) => return source.step(&input).map_err(RunError::Source),
            Self::Thread(remote) => (remote, input.deadline),
        };
        remote.queue(input);
        let (mut haptics, mut placed) = (Vec::new(), None);
        while remote.keep_busy() {
            let stepped = match receive_by(&remote.outputs, deadline, cfg!(windows)) {
                Ok(stepped) => stepped,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(RunError::Panicked(PANICKED)),
            };
            remote.busy = false;
            let Some(mut output) = stepped.map_err(RunError::Source)? else { return Ok(None) };
            haptics.append(&mut output.haptics);
            (placed, remote.last) = (output.placed.or(placed), output);
        }
        Ok(Some(FrameOutput { haptics, placed, ..remote.last.clone() }))
    }

    /// Waits for the frame in progress.
    pub(crate) fn finish(self) -> Result<(), RunError<S::Error>> {
        let Self::Thread(remote) = self else { return Ok(()) };
        drop(remote.inputs);
        let last = remote.outputs.iter().try_for_each(|stepped| stepped.map(drop));
        remote.thread.join().map_err(|_| RunError::Panicked(PANICKED))?;
        last.map_err(RunError::Source)
    }
}

/// Waits for a message until a deadline. On Windows a wait with a timeout is `coarse`: it ends on the
/// system's 15.6 ms tick, which is longer than a frame. A plain sleep has a precise timer there, so
/// the wait is made of those.
fn receive_by<T>(
    from: &Receiver<T>,
    deadline: Option<Instant>,
    coarse: bool,
) -> Result<T, RecvTimeoutError> {
    let Some(deadline) = deadline else { return Ok(from.recv()?) };
    while coarse && from.is_empty() && Instant::now() < deadline {
        std::thread::sleep(NAP.min(deadline.saturating_duration_since(Instant::now())));
    }
    from.recv_deadline(deadline)
}

impl<E> Remote<'_, E> {
    /// Frames in which nothing is pressed or let go are merged, so that a slow game doesn't fall
    /// ever further behind.
    fn queue(&mut self, mut input: FrameInput) {
        let full = self.line.len() >= LONGEST_LINE;
        let alike =
            |last: &mut FrameInput| full || buttons(&last.sample).eq(buttons(&input.sample));
        if let Some(earlier) = self.line.pop_back_if(alike) {
            input.sample.dt += earlier.sample.dt;
            input.sample.recentred |= earlier.sample.recentred;
            input.hotkeys.splice(..0, earlier.hotkeys);
        }
        self.line.push_back(input);
    }

    /// Sends the next input if the source is free, and returns whether an answer is due.
    fn keep_busy(&mut self) -> bool {
        if let Some(input) = self.line.pop_front_if(|_| !self.busy) {
            // A thread that is gone shows when its answer is missed.
            drop(self.inputs.send(input));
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
    use sixfold_player::Player;
    use sixfold_session::{Game, Services, Session};
    use sixfold_sim::{Config, Registry};

    use super::*;

    #[test]
    fn either_way_of_waiting_takes_a_message_and_gives_up_without_one() {
        for coarse in [false, true] {
            let (sender, receiver) = bounded(1);
            let soon = Instant::now() + Duration::from_millis(2);
            assert_eq!(receive_by(&receiver, Some(soon), coarse), Err(RecvTimeoutError::Timeout));
            assert!(Instant::now() >= soon);
            std::thread::spawn(move || sender.send(6));
            assert_eq!(
                receive_by(&receiver, Some(soon + Duration::from_secs(3600)), coarse),
                Ok(6)
            );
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
        let game = Game::new(registry, sixfold_level::Level::built_in(), config).unwrap();
        let mut session = Session::start(game, Services::default()).unwrap();
        std::thread::scope(|scope| {
            let mut pacer = Pacer::start(&mut session, scope).unwrap();
            for frame in 0..40 {
                let mut input = FrameInput { deadline: Some(Instant::now()), ..Default::default() };
                input.sample.keys.set(Intent::Cast, frame == 10 || frame == 20);
                assert_eq!(pacer.step(input).unwrap().unwrap().frame.number, 0);
            }
            drop(shut);
            let frame = pacer.step(FrameInput::default()).unwrap().unwrap().frame;
            assert_eq!(frame.number, 6, "idle frames are merged");
            assert!((frame.world.state::<Player>().mana - 0.5).abs() < 0.01);
        });
    }
}
