use crossbeam_channel::{Receiver, Sender, bounded};
use sixfold_bench::Outcome;

/// Threads that answer at once: what waking them costs, and nothing else.
pub(crate) struct Bare(Vec<(Sender<()>, Receiver<()>)>);

impl Bare {
    pub(crate) fn start(threads: usize) -> Self {
        let spawn = |_| {
            let ((ask, asked), (answer, answered)) = (bounded(1), bounded(1));
            std::thread::spawn(move || while asked.recv().is_ok() && answer.send(()).is_ok() {});
            (ask, answered)
        };
        Self((0..threads).map(spawn).collect())
    }

    /// Wakes some at once, and waits for them all.
    pub(crate) fn round_trip(&self, threads: &[usize]) -> Outcome {
        threads.iter().try_for_each(|thread| self.0[*thread].0.send(()))?;
        Ok(threads.iter().try_for_each(|thread| self.0[*thread].1.recv())?)
    }
}
