//! How the runner and an actor's thread wait for each other. Being woken takes longer than most
//! steps, so each stays awake for what is about to come.

#![expect(clippy::disallowed_methods, reason = "the time decides how to wait, and never a result")]

use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, TryRecvError};

use crate::Cause;
use crate::relay::Relay;

/// The watchdog's timeout is split into this many waits. A process that was stopped or suspended
/// uses up only one of them, however long it was away, so it finds no false hang on waking.
const WAITS: u32 = 8;
/// How long the runner polls for a reply before it sleeps.
const VIGIL: Duration = Duration::from_millis(1);
/// Jobs this close together mean that ticks run back to back, as in a replay, so the thread polls
/// for the next. No display is that fast, so in play a thread sleeps as soon as it has answered.
const HURRY: Duration = Duration::from_micros(250);

/// Does each job as it comes, until no more can. It must be woken for each, and for the end.
pub(crate) fn for_jobs<T>(jobs: &Receiver<T>, relay: &Relay, mut work: impl FnMut(T)) {
    let mut answered = Instant::now();
    loop {
        relay.pass_on();
        match jobs.try_recv() {
            Ok(job) => {
                let hurried = answered.elapsed() < HURRY;
                work(job);
                answered = Instant::now();
                if hurried {
                    stay_awake(jobs, HURRY);
                }
            }
            Err(TryRecvError::Empty) => thread::park(),
            Err(TryRecvError::Disconnected) => break,
        }
    }
}

/// Waits at first `awake` if asked to, and then asleep.
pub(crate) fn for_reply<T>(
    replies: &Receiver<T>,
    awake: bool,
    watchdog: Option<Duration>,
) -> Result<T, Cause> {
    if awake {
        stay_awake(replies, VIGIL);
    }
    let patience = match (replies.try_recv(), watchdog) {
        (Ok(reply), _) => return Ok(reply),
        (Err(TryRecvError::Empty), Some(patience)) => patience,
        _ => return replies.recv().map_err(|_| Cause::ended()),
    };
    for _ in 0..WAITS {
        match replies.recv_timeout(patience / WAITS) {
            Ok(reply) => return Ok(reply),
            Err(RecvTimeoutError::Disconnected) => return Err(Cause::ended()),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(Cause::Hung(patience))
}

/// Returns when there is a message, or else after that long.
fn stay_awake<T>(channel: &Receiver<T>, longest: Duration) {
    let started = Instant::now();
    while channel.is_empty() && started.elapsed() < longest {
        // The sender may be waiting for this very core.
        thread::yield_now();
    }
}
