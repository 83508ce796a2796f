use sixfold_actor::{Checkpoint, Failure, Runner, Snapshot};
use sixfold_core::Span;

/// The most ticks between two checkpoints. Longer stretches make the history smaller, and the
/// snapshots that are kept ready for rewinding more numerous.
pub(crate) const LENGTH: usize = 256;

/// A checkpoint and the ticks that were played from it.
pub(crate) struct Stretch<F> {
    pub(crate) start: Checkpoint,
    /// Whether `start` is not where the stretch before ended, as after a load.
    pub(crate) cut: bool,
    /// Which of the timeline's runners played it.
    pub(crate) era: u64,
    pub(crate) ticks: Vec<(Span, F)>,
    /// The snapshots at `start` and after each tick, as far as they have been worked out.
    pub(crate) ready: Vec<Snapshot>,
}

impl<F: Default + 'static> Stretch<F> {
    pub(crate) fn new(start: Snapshot, cut: bool, era: u64) -> Self {
        Self { start: start.checkpoint().clone(), cut, era, ticks: Vec::new(), ready: vec![start] }
    }

    pub(crate) fn played(&self) -> Span {
        self.ticks.iter().fold(Span::ZERO, |sum, (dt, _)| sum + *dt)
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.ready.len() > self.ticks.len()
    }

    /// Works out one more snapshot.
    pub(crate) fn prepare(&mut self, runner: &mut Runner<F>) -> Result<(), Failure> {
        // The tap is for what is played, and this has been played already.
        let tapping = runner.set_tap(false);
        let next = match self.ready.last() {
            None => runner.restore(&self.start),
            Some(last) => {
                let (dt, feed) = &self.ticks[self.ready.len() - 1];
                bring(runner, last).and_then(|()| runner.tick(*dt, feed))
            }
        };
        let next = next.cloned();
        runner.set_tap(tapping);
        self.ready.push(next?);
        Ok(())
    }
}

/// Restores a runner, unless it is there already.
pub(crate) fn bring<F: Default + 'static>(
    runner: &mut Runner<F>,
    to: &Checkpoint,
) -> Result<(), Failure> {
    if runner.snapshot().same(to) { Ok(()) } else { runner.restore(to).map(drop) }
}
