//! Wakes the threads of a stage.
//!
//! A thread that is woken often takes the core of the one that woke it. If the runner alone did the
//! waking, it would stand still behind the first actor while the others slept on, and the stage
//! would run in turn on one core. So whoever is awake wakes the rest before it does anything else.

use std::thread::Thread;

use crossbeam_channel::{Receiver, Sender, bounded};

/// The threads that have a job, and have yet to be woken. Clones share them.
#[derive(Clone)]
pub(crate) struct Relay {
    add: Sender<Thread>,
    take: Receiver<Thread>,
}

impl Relay {
    pub(crate) fn new(threads: usize) -> Self {
        let (add, take) = bounded(threads.max(1));
        Self { add, take }
    }

    /// Wakes these, in this order.
    pub(crate) fn wake(&self, threads: impl Iterator<Item = Thread>) {
        // There is room for every thread, and each is listed once.
        threads.for_each(|thread| drop(self.add.try_send(thread)));
        self.pass_on();
    }

    /// Wakes those that are left.
    pub(crate) fn pass_on(&self) {
        self.take.try_iter().for_each(|thread| thread.unpark());
    }
}
