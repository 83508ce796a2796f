//! Makes frames, whoever plays and whether or not anyone watches.

use sixfold_core::Span;
use sixfold_game::{
    Entry, Frame, Game, Progress, Replay, Scenario, Script, Session, Speakers, SyncTest,
};

use super::cue::{Cue, Hotkey, Shown};
use super::journal::Journal;
use super::verdict;
use crate::cli::Outputs;
use crate::display::Camera;
use crate::{Stop, console};

enum Source {
    Person(Session),
    Scenario(Session, Box<Script>, Box<Camera>),
    Recording(Box<Replay>, Speakers),
}

pub(crate) struct Engine {
    source: Source,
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
    ) -> Result<Self, Stop> {
        let source = match scenario {
            Some(scenario) => {
                Source::Scenario(session, Box::new(Script::new(scenario)), Box::default())
            }
            None => Source::Person(session),
        };
        Self::new(source, outputs)
    }

    /// Under other rules, or `altered` by settings, a replay is expected to differ and plays on.
    pub(super) fn replaying(
        replay: Replay,
        speakers: Speakers,
        altered: bool,
        outputs: &Outputs,
    ) -> Result<Self, Stop> {
        let tolerant = altered || !replay.has_same_rules();
        Ok(Self { tolerant, ..Self::new(Source::Recording(Box::new(replay), speakers), outputs)? })
    }

    fn new(mut source: Source, outputs: &Outputs) -> Result<Self, Stop> {
        source.game().set_tap(outputs.messages.is_some());
        Ok(Self {
            source,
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

    /// Whether the picture follows the display's own head, and not a scenario's or a recording's.
    pub(crate) fn is_live(&self) -> bool {
        matches!(self.source, Source::Person(_))
    }

    pub(crate) fn frame(&mut self) -> &Frame {
        self.source.game().frame()
    }

    /// Runs to the end as fast as it can.
    pub(crate) fn run_unseen(mut self, label: &str) -> Result<(), Stop> {
        let (mut progress, mut cue) = (console::Progress::new(label), Cue::default());
        let outcome = loop {
            if let Source::Person(session) = &mut self.source {
                cue.sample.head = session.placed().or(cue.sample.head);
            }
            match self.next(&cue) {
                Ok(Some(_)) if !self.journal.is_on_stdout() => progress.show(self.progress()),
                Ok(Some(_)) => {}
                other => break other.map(drop),
            }
        };
        drop(progress);
        self.finish(outcome)
    }

    /// Plays one displayed frame, or returns `None` at the end. A scenario or a recording plays as
    /// many of its own frames as fit in that time.
    pub(crate) fn step(&mut self, cue: &Cue) -> Result<Option<Shown>, Stop> {
        self.debug ^= cue.hotkeys.iter().filter(|key| **key == Hotkey::Debug).count() % 2 == 1;
        if let Source::Person(_) = self.source {
            let (Some(frame), Source::Person(session)) = (self.next(cue)?, &mut self.source) else {
                return Ok(None);
            };
            let (haptics, placed) = (session.haptics(), session.placed());
            return Ok(Some(Shown {
                haptics,
                placed,
                ..Shown::of(frame, session.game(), self.debug)
            }));
        }
        while self.ahead < cue.sample.dt {
            let Some(frame) = self.next(cue)? else { return Ok(None) };
            self.ahead += frame.dt.max(Span::from_millis(1));
        }
        self.ahead = self.ahead - cue.sample.dt;
        Ok(Some(Shown::of(self.frame().clone(), self.source.game(), self.debug)))
    }

    fn next(&mut self, cue: &Cue) -> Result<Option<Frame>, Stop> {
        if super::interrupt::has_come() || self.most.is_some_and(|most| self.played >= most) {
            return Ok(None);
        }
        let Some(frame) = self.source.next(cue, self.debug)? else { return Ok(None) };
        if let Source::Recording(replay, _) = &self.source
            && let Some(found) = replay.divergence().filter(|_| !self.tolerant)
        {
            return Err(Stop::failed(found));
        }
        self.played += 1;
        if let Some(sync) = &mut self.sync {
            sync.watch(&frame).map_err(|desync| Stop::Failed(desync.to_string()))?;
        }
        let listening = self.journal.write(&frame, &self.source.game().tapped())?;
        Ok(listening.then_some(frame))
    }

    fn progress(&self) -> f32 {
        let of_frames = self.most.map_or(0.0, |most| self.played as f32 / most as f32);
        of_frames.max(match &self.source {
            Source::Person(_) => 0.0,
            Source::Scenario(_, script, _) => script.progress(),
            Source::Recording(replay, _) => replay.progress(),
        })
    }

    /// Saves and closes everything, however the run has ended.
    pub(crate) fn finish(self, outcome: Result<(), Stop>) -> Result<(), Stop> {
        match self.source {
            Source::Person(session) => verdict::of_play(session.close(), outcome),
            Source::Scenario(session, script, _) => {
                // Whoever cuts a run short has asked for that, and is only told what it has cost.
                let unmet = script.unmet(session.game().frame(), "the run was cut short");
                unmet.iter().filter(|_| outcome.is_ok()).for_each(|it| tracing::warn!("{it}"));
                let mut ending = session.close();
                ending.unwritten.retain(|_| !self.testing);
                verdict::of_play(ending, outcome)
            }
            Source::Recording(replay, speakers) => {
                let outcome = verdict::with_unwritten(outcome, speakers.close().err());
                outcome.and_then(|()| {
                    verdict::of_replay(&replay, self.played, self.journal.is_on_stdout())
                })
            }
        }
    }
}

impl Source {
    fn game(&mut self) -> &mut Game {
        match self {
            Self::Person(session) | Self::Scenario(session, ..) => session.game_mut(),
            Self::Recording(replay, _) => replay.game_mut(),
        }
    }

    fn next(&mut self, cue: &Cue, debug: bool) -> Result<Option<Frame>, Stop> {
        match self {
            Self::Person(session) if session.is_quitting() => Ok(None),
            Self::Person(session) => {
                for hotkey in &cue.hotkeys {
                    match *hotkey {
                        Hotkey::Save(slot) => session.save(slot),
                        Hotkey::Load(slot) => session.load(slot),
                        Hotkey::NewGame => session.enter(Entry::NewGame)?,
                        Hotkey::Debug => {}
                    }
                }
                Ok(Some(session.play(cue.sample.clone())?))
            }
            Self::Scenario(session, script, camera) => loop {
                match script.advance(session)? {
                    Progress::Played(frame) => break Ok(Some(*frame)),
                    Progress::Failed(mismatch) => break Err(Stop::Failed(mismatch.to_string())),
                    Progress::Screenshot { frame, path, stereo } => {
                        let shown = Shown::of(*frame, session.game(), debug);
                        camera.shoot(&shown.frame, &shown.scene(), stereo, &path)?;
                    }
                    _ => break Ok(None),
                }
            },
            Self::Recording(replay, speakers) => {
                let frame = replay.advance()?.then(|| replay.game().frame().clone());
                frame.iter().for_each(|frame| speakers.play(frame));
                speakers.reports().iter().for_each(|report| tracing::warn!("{report}"));
                Ok(frame)
            }
        }
    }
}
