//! The games that moves are tried in, one for each core. Each try is a pure function of its job.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use sixfold_plan::{Position, Verdict};
use sixfold_player::{Mode, Player};
use sixfold_sim::{Error, Frame, Simulation};
use sixfold_testkit::{Act, Puppeteer};

use crate::moves::{Move, Rank, Style};
use crate::outlook::Outlook;
use crate::take::{Cut, Take};
use crate::{RATE, options, situation};

/// How often a long move is looked up from, to see whether to go on.
const GLANCE: Duration = Duration::from_millis(20);
/// No more plans than this are remembered.
const MOST_PLANS: usize = 20_000;

/// A moment of a game that play can go on from.
pub(crate) struct Fork {
    pub(crate) frame: Frame,
    pub(crate) body: Puppeteer,
    pub(crate) position: Position,
    pub(crate) situation: u64,
    pub(crate) outlook: Outlook,
    /// What can be done, the most promising first.
    pub(crate) moves: Vec<(Rank, Move)>,
}

pub(crate) struct Job<'a> {
    pub(crate) from: &'a Fork,
    pub(crate) chosen: Move,
    /// All steps since the start, for a move that turns time back over them.
    pub(crate) history: Option<Vec<Act>>,
}

/// The steps of a move that has come off, with the fork that it leads to unless it has won.
type Success = (Vec<Act>, Option<Fork>);

pub(crate) struct Played {
    pub(crate) ticks: u64,
    pub(crate) end: Result<Option<Success>, Error>,
}

pub(crate) struct Crew {
    games: Vec<Simulation>,
    shared: Shared,
}

pub(crate) struct Shared {
    first: Frame,
    style: Style,
    outlooks: Mutex<BTreeMap<Position, Option<Outlook>>>,
}

impl Crew {
    /// Of at least one game, each at its start.
    pub(crate) fn new(games: Vec<Simulation>, style: Style) -> Self {
        let shared = Shared { first: games[0].frame().clone(), style, outlooks: Mutex::default() };
        Self { games, shared }
    }

    pub(crate) fn size(&self) -> usize {
        self.games.len()
    }

    pub(crate) fn first(&self) -> Fork {
        let frame = &self.shared.first;
        let position = frame.position().expect("a game begins on a platform of its level");
        let outlook = self.shared.outlook(&position).unwrap_or_default();
        self.shared.fork(frame, Puppeteer::new(RATE), position, outlook)
    }

    /// Plays no more jobs than it has games. Meanwhile it asks `goes_on` now and then, and if that says
    /// no, it breaks them off and returns nothing.
    pub(crate) fn play(
        &mut self,
        jobs: Vec<Job<'_>>,
        mut goes_on: impl FnMut() -> bool,
    ) -> Option<Vec<Played>> {
        let (shared, stop) = (&self.shared, &AtomicBool::new(false));
        let (working, all_done) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let threads = Vec::from_iter(self.games.iter_mut().zip(jobs).map(|(game, job)| {
                let working = working.clone();
                scope.spawn(move || (shared.play(game, job, stop), drop(working)).0)
            }));
            drop(working);
            while !stop.load(Relaxed)
                && all_done.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout)
            {
                stop.store(!goes_on(), Relaxed);
            }
            let played = threads
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            Some(played.collect()).filter(|_| !stop.load(Relaxed))
        })
    }
}

impl Shared {
    fn play(
        &self,
        game: &mut Simulation,
        Job { from, chosen, history }: Job<'_>,
        stop: &AtomicBool,
    ) -> Played {
        let (frame, body) = match history {
            Some(_) => (&self.first, Puppeteer::new(RATE)),
            None => (&from.frame, from.body.clone()),
        };
        if let Err(failure) = game.fork(frame) {
            return Played { ticks: 0, end: Err(failure.into()) };
        }
        let mut take = Take::new(game, body, self.style == Style::Unseen, stop);
        let done = history.iter().flatten().try_for_each(|act| take.act(*act)).and_then(|()| {
            take.acts.clear();
            take.perform(chosen, &|position| self.outlook(position), from.outlook.cost)
        });
        let (ticks, Take { body, acts, .. }) = (take.ticks, take);
        let (frame, end) = (game.frame(), |fork| Ok(Some((acts, fork))));
        let end = match done {
            Err(Cut::Failed(error)) => Err(error),
            Err(Cut::Won) if frame.game.state::<Player>().mode() == Mode::Finished => end(None),
            Ok(()) => self.arrive(frame, body, from).map_or(Ok(None), |fork| end(Some(fork))),
            Err(_) => Ok(None),
        };
        Played { ticks: ticks + 1, end }
    }

    fn arrive(&self, frame: &Frame, body: Puppeteer, from: &Fork) -> Option<Fork> {
        let position = frame.position().filter(|_| !frame.present.in_menu)?;
        let own = self.outlook(&position);
        let onward = || {
            let place = frame.game.state::<Player>().location;
            from.outlook.onward(place).filter(|_| position != from.position)
        };
        // A trap may be worth it, for something that a rewind keeps.
        let trapped = || {
            frame
                .level
                .planner()
                .has_gained(&position, &from.position)
                .then(|| from.outlook.spent())
        };
        let outlook =
            own.clone().filter(|it| !it.is_hopeless).or_else(onward).or_else(trapped).or(own)?;
        Some(self.fork(frame, body, position, outlook))
    }

    fn fork(&self, frame: &Frame, body: Puppeteer, position: Position, outlook: Outlook) -> Fork {
        let has_gained = self
            .first
            .position()
            .is_some_and(|it| frame.level.planner().has_gained(&position, &it));
        let moves = options::of(frame, outlook.next(), has_gained, self.style);
        let situation = situation::of(frame, &position);
        Fork { frame: frame.clone(), body, position, situation, outlook, moves }
    }

    /// `None` where the level is lost.
    fn outlook(&self, position: &Position) -> Option<Outlook> {
        let known = || self.outlooks.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(outlook) = known().get(position) {
            return outlook.clone();
        }
        let outlook = match self.first.level.planner().search(position) {
            Verdict::Open(plan) => {
                let steps =
                    || Vec::from_iter(plan.steps.iter().take(12).map(|it| it.deed.to_string()));
                tracing::trace!(plan.cost, "a plan begins: {}", steps().join(", "));
                Some(Outlook::of(&plan))
            }
            _ => None,
        };
        let mut known = known();
        if known.len() >= MOST_PLANS {
            known.clear();
        }
        known.insert(position.clone(), outlook.clone());
        outlook
    }
}
