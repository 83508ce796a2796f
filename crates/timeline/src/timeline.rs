use std::collections::{BTreeMap, VecDeque};

use sixfold_actor::{Checkpoint, Failure, Runner, Snapshot};
use sixfold_core::Span;

use crate::stretch::{LENGTH, Stretch, bring};

/// Bounds the history when ticks are very short, or cuts very many.
const MAX_STRETCHES: usize = 4096;
/// Each earlier cast keeps its threads, so only this many are remembered.
const MAX_ERAS: usize = 8;
/// The ticks re-run in a frame beyond those that were rewound, to gain on the need.
const GAIN: usize = 1;

/// A runner, and the way back to every tick that it has played.
///
/// The snapshots of the last stretch or two are kept, so rewinding starts at once. While they are
/// shown, the stretch before is re-run a few ticks a frame, and is ready before it is needed.
pub struct Timeline<F> {
    runner: Runner<F>,
    era: u64,
    /// The runners that earlier stretches were played with, and must be re-run with.
    retired: BTreeMap<u64, Runner<F>>,
    earlier: VecDeque<Stretch<F>>,
    /// The stretch that ends now. All its snapshots are ready.
    current: Stretch<F>,
    /// The time played in `earlier`.
    played: Span,
    reach: Span,
    /// Time that was to be rewound, but was less than a tick.
    owed: Span,
}

impl<F: Default + 'static> Timeline<F> {
    /// Starts at the runner's last commit, and remembers at least `reach` of play.
    pub fn new(runner: Runner<F>, reach: Span) -> Self {
        Self {
            current: Stretch::new(runner.snapshot().clone(), false, 0),
            runner,
            era: 0,
            retired: BTreeMap::new(),
            earlier: VecDeque::new(),
            played: Span::ZERO,
            reach,
            owed: Span::ZERO,
        }
    }

    /// The present moment.
    pub fn snapshot(&self) -> &Snapshot {
        &self.current.ready[self.current.ticks.len()]
    }

    /// The runner. After a rewind it may be at any moment.
    pub fn runner(&self) -> &Runner<F> {
        &self.runner
    }

    /// The runner, to tap it or to play ticks that are no part of history. The timeline brings it
    /// back when it next needs it.
    pub fn runner_mut(&mut self) -> &mut Runner<F> {
        &mut self.runner
    }

    /// Plays a tick from the present moment.
    ///
    /// # Errors
    /// If an actor fails. Nothing has changed then.
    pub fn tick(&mut self, dt: Span, feed: F) -> Result<&Snapshot, Failure> {
        if self.current.era != self.era {
            // The views were made by another cast.
            let present = self.snapshot().checkpoint().clone();
            let present = self.runner.restore(&present)?.clone();
            self.begin_stretch(present, false);
        } else if self.current.ticks.len() == LENGTH {
            self.begin_stretch(self.snapshot().clone(), false);
        }
        bring(&mut self.runner, &self.current.ready[self.current.ticks.len()])?;
        self.current.ready.push(self.runner.tick(dt, &feed)?.clone());
        self.current.ticks.push((dt.min(Span::MAX_TICK), feed));
        self.owed = Span::ZERO;
        Ok(self.snapshot())
    }

    /// Takes the last tick out of history, but leaves the runner where that tick brought it.
    pub fn forget_tick(&mut self) {
        if self.current.ticks.pop().is_some() {
            self.current.ready.pop();
        }
    }

    /// Goes to a checkpoint, as in a load. Rewinding undoes it.
    ///
    /// # Errors
    /// If an actor fails. Nothing has changed then.
    pub fn jump(&mut self, to: &Checkpoint) -> Result<&Snapshot, Failure> {
        self.runner.restore(to)?;
        self.adopt();
        Ok(self.snapshot())
    }

    /// Jumps to wherever the runner is.
    pub fn adopt(&mut self) {
        self.begin_stretch(self.runner.snapshot().clone(), true);
    }

    /// Plays on with another runner of the same subsystems, as after a change of settings. What
    /// has been played is still re-run with the old one.
    pub fn recast(&mut self, runner: Runner<F>) {
        self.retired.insert(self.era, std::mem::replace(&mut self.runner, runner));
        self.era += 1;
        self.trim();
    }

    /// Stops an actor for good, as [`Runner::switch_off`] does, also in what is re-run from now on.
    pub fn switch_off(&mut self, name: &str) -> bool {
        self.retired.values_mut().for_each(|runner| _ = runner.switch_off(name));
        self.runner.switch_off(name)
    }

    /// Goes back by that much played time, or to the start of history. A jump takes a whole call to
    /// undo, so that the moments on both sides of it can be stopped at.
    ///
    /// # Errors
    /// If an actor fails while re-running.
    pub fn rewind(&mut self, amount: Span) -> Result<&Snapshot, Failure> {
        self.owed += amount;
        let mut rewound = 0;
        while self.owed > Span::ZERO {
            match self.current.ticks.last() {
                Some((dt, _)) if *dt > self.owed => break,
                Some((dt, _)) => {
                    self.owed = self.owed - *dt;
                    self.forget_tick();
                    rewound += 1;
                }
                None if self.current.cut && rewound > 0 => self.owed = Span::ZERO,
                None => {
                    let (cut, reopened) = (self.current.cut, self.reopen_earlier()?);
                    if cut || !reopened {
                        self.owed = Span::ZERO;
                    }
                }
            }
        }
        for _ in 0..rewound + GAIN {
            let Some(needed) = self.next_needed() else { break };
            self.prepare(needed)?;
        }
        Ok(self.snapshot())
    }

    /// Makes the stretch before the current one, if there is one.
    fn reopen_earlier(&mut self) -> Result<bool, Failure> {
        while self.earlier.back().is_some_and(|stretch| !stretch.is_ready()) {
            self.prepare(self.earlier.len() - 1)?;
        }
        let Some(stretch) = self.earlier.pop_back() else { return Ok(false) };
        self.played = self.played - stretch.played();
        self.current = stretch;
        Ok(true)
    }

    /// The earlier stretches that a rewind would reach within one stretch's worth of ticks, latest
    /// first. Re-running keeps pace with rewinding, so that is far enough to look ahead.
    fn near(&self) -> impl Iterator<Item = usize> {
        let mut ahead = self.current.ticks.len();
        (0..self.earlier.len()).rev().take_while(move |index| {
            let near = ahead <= LENGTH;
            ahead += self.earlier[*index].ticks.len().max(1);
            near
        })
    }

    fn next_needed(&self) -> Option<usize> {
        self.near().find(|index| !self.earlier[*index].is_ready())
    }

    fn prepare(&mut self, index: usize) -> Result<(), Failure> {
        let stretch = &mut self.earlier[index];
        stretch.prepare(self.retired.get_mut(&stretch.era).unwrap_or(&mut self.runner))
    }

    fn begin_stretch(&mut self, start: Snapshot, cut: bool) {
        let mut ended = std::mem::replace(&mut self.current, Stretch::new(start, cut, self.era));
        ended.ticks.shrink_to_fit();
        self.played += ended.played();
        self.earlier.push_back(ended);
        self.trim();

        let far = self.earlier.len() - self.near().count();
        for stretch in self.earlier.range_mut(..far).filter(|stretch| !stretch.ready.is_empty()) {
            stretch.ready = Vec::new();
        }
    }

    fn trim(&mut self) {
        let in_use = |era: &u64| {
            self.current.era == *era || self.earlier.iter().any(|stretch| stretch.era == *era)
        };
        self.retired.retain(|era, _| in_use(era));
        let oldest_era = self.retired.keys().rev().nth(MAX_ERAS - 1).copied().unwrap_or(0);
        while let Some(oldest) = self.earlier.front() {
            let rest = self.played - oldest.played();
            if rest < self.reach && self.earlier.len() <= MAX_STRETCHES && oldest.era >= oldest_era
            {
                break;
            }
            self.played = rest;
            self.earlier.pop_front();
        }
    }
}
