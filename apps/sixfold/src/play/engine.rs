//! Makes the frames of a person's or a scenario's game, whether or not anyone watches.

use sixfold_core::Span;
use sixfold_display::Camera;
use sixfold_game::{Frame, Game, Progress, Scenario, Script, Session, SyncTest};
use sixfold_orchestrator::{Display, FrameInput, FrameOutput, Hotkey, RunError, Source};

use super::journal::Journal;
use super::verdict;
use crate::cli::Outputs;
use crate::{CommandError, console};

enum Driver {
    Person(Session),
    Scenario(Session, Box<Script>, Box<Camera>),
}

pub(crate) struct Engine {
    driver: Driver,
    journal: Journal,
    sync: Option<SyncTest>,
    /// Whether this is `sixfold test`, whose slots are thrown away.
    testing: bool,
    played: u64,
    most: Option<u64>,
    /// How far a scenario has got ahead of the display.
    ahead: Span,
    debug: bool,
}

impl Engine {
    pub(crate) fn playing(
        session: Session,
        scenario: Option<Scenario>,
        outputs: &Outputs,
    ) -> Result<Self, CommandError> {
        let mut driver = match scenario {
            Some(scenario) => {
                Driver::Scenario(session, Box::new(Script::new(scenario)), Box::default())
            }
            None => Driver::Person(session),
        };
        driver.game_mut().set_tap(outputs.messages.is_some());
        Ok(Self::new(driver, Journal::open(outputs)?, outputs))
    }

    /// A person goes on from a replay, whose journal is open already.
    pub(super) fn going_on(session: Session, journal: Journal, outputs: &Outputs) -> Self {
        Self::new(Driver::Person(session), journal, outputs)
    }

    fn new(driver: Driver, journal: Journal, outputs: &Outputs) -> Self {
        Self {
            driver,
            journal,
            sync: None,
            testing: false,
            played: 0,
            most: outputs.frames,
            ahead: Span::ZERO,
            debug: outputs.debug,
        }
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
        let outcome = show(&mut self, &mut *display);
        self.finish(outcome)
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
        }
    }
}

impl Source for Engine {
    type Error = CommandError;

    fn frame(&self) -> &Frame {
        self.driver.game().frame()
    }

    /// A scenario plays as many of its own frames as fit in the display's, and the picture follows
    /// its head.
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

/// Shows a source's frames until it or the display ends.
pub(super) fn show(
    source: &mut impl Source<Error = CommandError>,
    display: &mut dyn Display,
) -> Result<(), CommandError> {
    sixfold_orchestrator::run(source, display).map_err(|error| match error {
        RunError::Source(error) => error,
        other => CommandError::failed(other),
    })
}

pub(super) fn timed(mut output: FrameOutput, game: &Game, debug: bool) -> FrameOutput {
    output.timings = debug.then(|| game.timings().map(|(name, _, took)| (name, took)).collect());
    output
}

impl Driver {
    fn game(&self) -> &Game {
        match self {
            Self::Person(session) | Self::Scenario(session, ..) => session.game(),
        }
    }

    fn game_mut(&mut self) -> &mut Game {
        match self {
            Self::Person(session) | Self::Scenario(session, ..) => session.game_mut(),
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
        }
    }
}
