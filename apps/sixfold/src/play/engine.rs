//! Makes frames, whoever plays and whether or not anyone watches.

use sixfold_core::Span;
use sixfold_display::Camera;
use sixfold_game::{Frame, Game, Progress, Replay, Scenario, Script, Session, Speakers, SyncTest};
use sixfold_orchestrator::{Display, FrameInput, FrameOutput, Hotkey, RunError, Source};

use super::journal::Journal;
use super::verdict;
use crate::cli::Outputs;
use crate::{CommandError, console};

enum Driver {
    Person(Session),
    Scenario(Session, Box<Script>, Box<Camera>),
    Recording(Box<Replay>, Speakers),
}

pub(crate) struct Engine {
    driver: Driver,
    journal: Journal,
    sync: Option<SyncTest>,
    /// Whether this is `sixfold test`, whose slots are thrown away.
    testing: bool,
    /// Whether a replay goes on past a frame that differs.
    tolerant: bool,
    played: u64,
    most: Option<u64>,
    /// How far a scenario or a recording has got ahead of the display.
    ahead: Span,
    debug: bool,
}

impl Engine {
    pub(crate) fn playing(
        session: Session,
        scenario: Option<Scenario>,
        outputs: &Outputs,
    ) -> Result<Self, CommandError> {
        let driver = match scenario {
            Some(scenario) => {
                Driver::Scenario(session, Box::new(Script::new(scenario)), Box::default())
            }
            None => Driver::Person(session),
        };
        Self::new(driver, outputs)
    }

    /// Under other rules, or `altered` by settings, a replay is expected to differ and plays on.
    pub(super) fn replaying(
        replay: Replay,
        speakers: Speakers,
        altered: bool,
        outputs: &Outputs,
    ) -> Result<Self, CommandError> {
        let tolerant = altered || !replay.has_same_rules();
        Ok(Self { tolerant, ..Self::new(Driver::Recording(Box::new(replay), speakers), outputs)? })
    }

    fn new(mut driver: Driver, outputs: &Outputs) -> Result<Self, CommandError> {
        driver.game_mut().set_tap(outputs.messages.is_some());
        Ok(Self {
            driver,
            journal: Journal::open(outputs)?,
            sync: None,
            testing: false,
            tolerant: false,
            played: 0,
            most: outputs.frames,
            ahead: Span::ZERO,
            debug: outputs.debug,
        })
    }

    pub(crate) fn for_test(self, sync: bool) -> Self {
        Self { sync: sync.then(SyncTest::default), testing: true, ..self }
    }

    /// Runs to the end on a display, or without one as fast as it can, and closes everything.
    pub(crate) fn run(
        mut self,
        display: Option<Box<dyn Display>>,
        label: &str,
    ) -> Result<(), CommandError> {
        let Some(mut display) = display else {
            let outcome = self.run_unseen(label);
            return self.finish(outcome);
        };
        let outcome = sixfold_orchestrator::run(&mut self, &mut *display);
        self.finish(outcome.map_err(|error| match error {
            RunError::Source(error) => error,
            other => CommandError::failed(other),
        }))
    }

    fn run_unseen(&mut self, label: &str) -> Result<(), CommandError> {
        let (mut progress, mut input) = (console::Progress::new(label), FrameInput::default());
        if let Driver::Person(session) = &mut self.driver {
            input.sample.head = session.placed().or(input.sample.head);
        }
        while let Some(output) = self.next(&input)? {
            input.sample.head = output.placed.or(input.sample.head);
            if !self.journal.is_on_stdout() {
                progress.show(self.progress());
            }
        }
        Ok(())
    }

    fn next(&mut self, input: &FrameInput) -> Result<Option<FrameOutput>, CommandError> {
        if super::interrupt::has_come() || self.most.is_some_and(|most| self.played >= most) {
            return Ok(None);
        }
        let Some(output) = self.driver.next(input, self.debug)? else { return Ok(None) };
        if let Driver::Recording(replay, _) = &self.driver
            && let Some(found) = replay.divergence().filter(|_| !self.tolerant)
        {
            return Err(CommandError::failed(found));
        }
        self.played += 1;
        if let Some(sync) = &mut self.sync {
            sync.watch(&output.frame).map_err(CommandError::failed)?;
        }
        let listening = self.journal.write(&output.frame, &self.driver.game_mut().tapped())?;
        Ok(listening.then_some(output))
    }

    fn progress(&self) -> f32 {
        let of_frames = self.most.map_or(0.0, |most| self.played as f32 / most as f32);
        of_frames.max(match &self.driver {
            Driver::Person(_) => 0.0,
            Driver::Scenario(_, script, _) => script.progress(),
            Driver::Recording(replay, _) => replay.progress(),
        })
    }

    /// Saves and closes everything, however the run has ended.
    fn finish(self, outcome: Result<(), CommandError>) -> Result<(), CommandError> {
        match self.driver {
            Driver::Person(session) => verdict::of_play(session.close(), outcome),
            Driver::Scenario(session, script, _) => {
                // Whoever cuts a run short has asked for that, and is only told what it has cost.
                let unmet = script.unmet(session.game().frame(), "the run was cut short");
                unmet.iter().filter(|_| outcome.is_ok()).for_each(|it| tracing::warn!("{it}"));
                let mut ending = session.close();
                ending.unwritten.retain(|_| !self.testing);
                verdict::of_play(ending, outcome)
            }
            Driver::Recording(replay, speakers) => {
                let outcome = verdict::with_unwritten(outcome, speakers.close().err());
                outcome.and_then(|()| {
                    verdict::of_replay(&replay, self.played, self.journal.is_on_stdout())
                })
            }
        }
    }
}

impl Source for Engine {
    type Error = CommandError;

    fn frame(&self) -> &Frame {
        self.driver.game().frame()
    }

    /// A scenario or a recording plays as many of its own frames as fit in the display's, and the
    /// picture follows its head.
    fn step(&mut self, input: &FrameInput) -> Result<Option<FrameOutput>, CommandError> {
        self.debug ^= input.hotkeys.iter().filter(|key| **key == Hotkey::Debug).count() % 2 == 1;
        if let Driver::Person(_) = self.driver {
            return Ok(self
                .next(input)?
                .map(|output| timed(output, self.driver.game(), self.debug)));
        }
        while self.ahead < input.sample.dt {
            let Some(output) = self.next(input)? else { return Ok(None) };
            self.ahead += output.frame.dt.max(Span::from_millis(1));
        }
        self.ahead = self.ahead - input.sample.dt;
        let mut output = FrameOutput::new(self.frame().clone());
        output.placed = Some(output.frame.input().real_head);
        Ok(Some(timed(output, self.driver.game(), self.debug)))
    }
}

fn timed(mut output: FrameOutput, game: &Game, debug: bool) -> FrameOutput {
    output.timings = debug.then(|| game.timings().map(|(name, _, took)| (name, took)).collect());
    output
}

impl Driver {
    fn game(&self) -> &Game {
        match self {
            Self::Person(session) | Self::Scenario(session, ..) => session.game(),
            Self::Recording(replay, _) => replay.game(),
        }
    }

    fn game_mut(&mut self) -> &mut Game {
        match self {
            Self::Person(session) | Self::Scenario(session, ..) => session.game_mut(),
            Self::Recording(replay, _) => replay.game_mut(),
        }
    }

    fn next(
        &mut self,
        input: &FrameInput,
        debug: bool,
    ) -> Result<Option<FrameOutput>, CommandError> {
        match self {
            Self::Person(session) => Ok(session.step(input)?),
            Self::Scenario(session, script, camera) => loop {
                match script.advance(session)? {
                    Progress::Played(frame) => break Ok(Some(FrameOutput::new(*frame))),
                    Progress::Failed(mismatch) => break Err(CommandError::failed(mismatch)),
                    Progress::Screenshot { frame, path, stereo } => {
                        let output = timed(FrameOutput::new(*frame), session.game(), debug);
                        let shot = camera.shoot(&output.frame, &output.scene(), stereo, &path);
                        shot.map_err(CommandError::failed)?;
                    }
                    _ => break Ok(None),
                }
            },
            Self::Recording(replay, speakers) => {
                let frame = replay.advance()?.then(|| replay.game().frame().clone());
                frame.iter().for_each(|frame| speakers.play(frame));
                speakers.reports().iter().for_each(|report| tracing::warn!("{report}"));
                Ok(frame.map(FrameOutput::new))
            }
        }
    }
}
