use std::collections::VecDeque;
use std::path::PathBuf;

use sixfold_actor::ActorError;
use sixfold_core::Span;
use sixfold_session::Session;
use sixfold_sim::{Entry, Error, Frame, TimeMode};

use super::beat::{Beat, Choreographer};
use super::matching::Mismatch;
use super::puppet::Puppet;
use super::step::Step;
use crate::Scenario;

/// A [`Scenario`] being played.
pub struct Script {
    scenario: Scenario,
    puppet: Puppet,
    /// The number of steps that have begun.
    begun: usize,
    beats: VecDeque<Beat>,
    /// The frames that an `until` may still wait.
    patience: Option<u64>,
    /// The index of each `never` that has been passed.
    nevers: Vec<usize>,
    last: Option<Frame>,
}

/// What came of [`Script::advance`].
#[non_exhaustive]
pub enum Progress {
    /// A frame was played.
    Played(Box<Frame>),
    /// The scenario wants a picture.
    Screenshot {
        /// The last frame.
        frame: Box<Frame>,
        /// The file, from the current folder.
        path: PathBuf,
        /// Whether to show both eyes side by side.
        stereo: bool,
    },
    /// Every step went as it said.
    Passed,
    /// One didn't.
    Failed(Mismatch),
}

impl Script {
    /// At the scenario's start.
    pub fn new(scenario: Scenario) -> Self {
        let (puppet, beats) = (Puppet::new(), VecDeque::new());
        Self { scenario, puppet, begun: 0, beats, patience: None, nevers: Vec::new(), last: None }
    }

    /// How many of the steps have begun, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.begun as f32 / self.scenario.steps.len().max(1) as f32
    }

    /// Plays to the end, passing over screenshots and calling `watch` with each frame.
    ///
    /// # Errors
    /// If an actor fails. A step that doesn't go as it says is the inner error.
    pub fn run(
        mut self,
        session: &mut Session,
        mut watch: impl FnMut(&Frame),
    ) -> Result<Result<(), Mismatch>, ActorError> {
        loop {
            match self.advance(session)? {
                Progress::Played(frame) => watch(&frame),
                Progress::Screenshot { .. } => {}
                Progress::Passed => return Ok(Ok(())),
                Progress::Failed(mismatch) => return Ok(Err(mismatch)),
            }
        }
    }

    /// Goes on until a frame has been played, or there is something else to report.
    ///
    /// # Errors
    /// If an actor fails.
    pub fn advance(&mut self, session: &mut Session) -> Result<Progress, ActorError> {
        // The disk is waited for, so that its speed can't change what happens.
        session.settle()?;
        if let Some(mismatch) = self.last.take().and_then(|frame| self.check_nevers(&frame)) {
            return Ok(Progress::Failed(mismatch));
        }
        loop {
            self.puppet.head = session.placed().unwrap_or(self.puppet.head);
            let frame = session.game().frame();
            let moved = match (self.beats.front_mut(), self.patience) {
                (Some(beat), _) => beat.advance(&mut self.puppet, frame, self.scenario.rate),
                (None, Some(patience)) => self.wait(frame, patience),
                (None, None) => match self.begin_step(session)? {
                    Some(progress) => return Ok(progress),
                    None => continue,
                },
            };
            match moved {
                Ok(true) => break,
                Ok(false) => drop(self.beats.pop_front()),
                Err(cause) => {
                    return Ok(Progress::Failed(self.mismatch(self.begun - 1, frame, &cause)));
                }
            }
        }
        if session.is_quitting() {
            let left = self.unmet(session.game().frame(), "the player has quit");
            return Ok(left.map_or(Progress::Passed, Progress::Failed));
        }
        let config = &session.game().frame().config;
        let frame =
            session.play(self.puppet.sample(Span::per_frame(self.scenario.rate), config))?;
        self.last = (!self.nevers.is_empty()).then(|| frame.clone());
        Ok(Progress::Played(Box::new(frame)))
    }

    /// For a run that ends early, for `reason`: a mismatch at the first expectation that it has not
    /// checked, if there is one.
    pub fn unmet(&self, frame: &Frame, reason: &str) -> Option<Mismatch> {
        let first = self.begun - usize::from(self.patience.is_some());
        let mut left = self.scenario.steps.iter().enumerate().skip(first);
        let (index, _) = left.find(|(_, (step, _))| {
            matches!(step, Step::Expect(_) | Step::Until(..) | Step::Never(_))
        })?;
        Some(self.mismatch(index, frame, &format!("this was never checked, as {reason}")))
    }

    fn begin_step(&mut self, session: &mut Session) -> Result<Option<Progress>, ActorError> {
        let Some((step, _)) = self.scenario.steps.get(self.begun) else {
            return Ok(Some(Progress::Passed));
        };
        self.begun += 1;
        let frame = session.game().frame();
        let choreographer = Choreographer { puppet: &self.puppet, frame, rate: self.scenario.rate };
        let mut outcome = choreographer.beats(step).map(|beats| self.beats.extend(beats));
        match step {
            Step::Expect(expectation) => {
                outcome = expectation.check(frame.status()).map_err(|found| found.to_string())
            }
            Step::Until(_, seconds) => self.patience = Some(choreographer.frames(*seconds)),
            Step::Never(_) => self.nevers.push(self.begun - 1),
            Step::Screenshot(path, stereo) => {
                let (frame, path) = (Box::new(frame.clone()), path.clone());
                return Ok(Some(Progress::Screenshot { frame, path, stereo: *stereo }));
            }
            Step::Save(slot) => session.save(*slot),
            Step::Load(slot) => session.load(*slot),
            Step::NewGame => {
                if let Err(Error::Failed(failure)) = session.enter(Entry::NewGame) {
                    return Err(failure);
                }
            }
            _ => {}
        }
        if matches!(step, Step::Load(_) | Step::NewGame) {
            self.beats.push_back(Beat::Set(Box::new(|_| {}), 1));
        }
        session.settle()?;
        let frame = session.game().frame();
        Ok(outcome.err().map(|it| Progress::Failed(self.mismatch(self.begun - 1, frame, &it))))
    }

    /// Whether an `until` needs another frame.
    fn wait(&mut self, frame: &Frame, patience: u64) -> Result<bool, String> {
        let Step::Until(expectation, seconds) = &self.scenario.steps[self.begun - 1].0 else {
            return Ok(false);
        };
        self.patience = match expectation.check(frame.status()) {
            Ok(()) => None,
            Err(found) if found.misspelt => return Err(found.to_string()),
            Err(found) if patience == 0 => {
                let is_caught = frame.present.flow == TimeMode::Caught;
                let why = if is_caught { " (the player is caught, so time stands)" } else { "" };
                return Err(format!("after {seconds} s, {found}{why}"));
            }
            Err(_) => Some(patience - 1),
        };
        Ok(self.patience.is_some())
    }

    fn check_nevers(&self, frame: &Frame) -> Option<Mismatch> {
        self.nevers.iter().find_map(|index| {
            let Step::Never(expectation) = &self.scenario.steps[*index].0 else { return None };
            let cause = match expectation.check(frame.status()) {
                Ok(()) => {
                    let pattern = serde_json::Value::Object(expectation.pattern.clone());
                    format!("expected never {pattern}, found it during step {}", self.begun)
                }
                Err(found) if found.misspelt => found.to_string(),
                Err(_) => return None,
            };
            Some(self.mismatch(*index, frame, &cause))
        })
    }

    fn mismatch(&self, index: usize, frame: &Frame, cause: &str) -> Mismatch {
        let cause = format!("step {}, frame {}: {cause}", index + 1, frame.number);
        Mismatch(self.scenario.steps[index].1.fault(cause))
    }
}
