//! The order in which moves are tried. It is that of one thread; the others only work ahead of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use sixfold_core::{Location, Span};
use sixfold_plan::Position;
use sixfold_player::Player;
use sixfold_sim::Error;
use sixfold_testkit::Act;

use crate::crew::{Crew, Fork, Job, Played};
use crate::moves::{HOP, Move, Rank, Style};

/// What each earlier fork in the same situation counts against another, and each in the same position.
/// So the longer one place is tried in vain, the further back the search looks.
const CROWDED: f32 = 2.0;
const WELL_TRIED: f32 = 0.15;
/// Moves up to this rank are the plan's own and plain waits.
const PLAIN: Rank = 4;
/// What it counts against a fork that the player has been seen once more.
const SEEN: Rank = 5 * HOP;
/// After so many moves that come no further, one more sighting is put up with.
const PATIENCE: u64 = 500;
/// No search keeps more forks' steps than this.
const MOST_FORKS: usize = 400_000;

/// How far a search has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// How many ticks it has played, not counting what was worked ahead in vain.
    pub ticks: u64,
    /// How many moves it has tried.
    pub moves: u64,
    /// How much of the plan its best game has done, from 0 to 1.
    pub done: f32,
    /// Where that game has come to.
    pub location: Location,
    /// How long it has lasted.
    pub time: Span,
    /// What the plan would have it do next.
    pub next: String,
}

/// A fork with moves left to try.
#[derive(Clone)]
struct Open {
    fork: Arc<Fork>,
    /// Its place among the trails.
    number: usize,
    /// The rank of the fork itself, which that of a move is added to.
    rank: Rank,
    /// What its way there has strayed from the plan. That is forgiven as it comes on.
    detour: Rank,
    /// How many forks were in its situation before it.
    crowd: u32,
    next: usize,
}

impl Open {
    fn key(&self, skip: usize) -> Option<(Rank, usize, usize)> {
        let (rank, _) = self.fork.moves.get(self.next + skip)?;
        // What is far-fetched has been tried in this situation already, and time seldom helps it.
        let rank = rank + rank.saturating_sub(PLAIN) * Rank::from(self.crowd).min(8) / 2;
        // Of equals, the newest is first.
        Some((self.rank + rank, usize::MAX - self.number, self.next + skip))
    }
}

pub(crate) struct Search {
    crew: Crew,
    style: Style,
    open: BTreeMap<(Rank, usize, usize), Open>,
    most_open: usize,
    /// For each fork, the one before it, and the steps between.
    trails: Vec<(usize, Box<[Act]>)>,
    /// Moves that have been played ahead, by fork and by their place in its list.
    ahead: BTreeMap<(usize, usize), Played>,
    crowds: BTreeMap<u64, u32>,
    tries: BTreeMap<Position, u32>,
    /// What the plan cost at the start, and the least that it has.
    costs: [u32; 2],
    /// How many sightings count against no fork, and the move at which to put up with another.
    excused: u32,
    patience: u64,
    progress: Progress,
}

impl Search {
    pub(crate) fn new(crew: Crew, style: Style, most_open: usize) -> Self {
        let first = crew.first();
        let (open, trails, ahead, crowds, tries, progress) = Default::default();
        let costs = [first.outlook.cost, u32::MAX];
        let mut search = Self {
            crew,
            style,
            open,
            most_open,
            trails,
            ahead,
            crowds,
            tries,
            costs,
            excused: 0,
            patience: PATIENCE,
            progress,
        };
        search.keep(first, 0, Vec::new(), 0);
        search
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Goes on to the next win, and returns its steps.
    pub(crate) fn run(
        &mut self,
        mut goes_on: impl FnMut(&Progress) -> bool,
    ) -> Result<Option<Vec<Act>>, Error> {
        while self.trails.len() < MOST_FORKS && goes_on(&self.progress) {
            if self.progress.moves >= self.patience {
                self.excuse_a_sighting();
            }
            let Some(wanted) = self.open.values().next().map(|it| (it.number, it.next)) else {
                break;
            };
            if !self.ahead.contains_key(&wanted) {
                self.work_ahead(&mut goes_on);
            }
            let (Some((_, mut open)), Some(played)) =
                (self.open.pop_first(), self.ahead.remove(&wanted))
            else {
                break;
            };
            let (rank, chosen) = open.fork.moves[open.next];
            tracing::trace!(
                fork = open.number,
                rank = open.rank + rank,
                ticks = played.ticks,
                came_off = played.end.as_ref().is_ok_and(Option::is_some),
                "{chosen:?} on {}",
                open.fork.frame.game.state::<Player>().location,
            );
            open.next += 1;
            self.open.extend(open.key(0).map(|key| (key, open.clone())));
            (self.progress.ticks, self.progress.moves) =
                (self.progress.ticks + played.ticks, self.progress.moves + 1);
            match played.end? {
                None => {}
                Some((acts, None)) => return Ok(Some([self.steps_to(open.number), acts].concat())),
                Some((acts, Some(fork))) => {
                    // A new situation is looked into before the next way to make one.
                    let is_new = !self.crowds.contains_key(&fork.situation);
                    let detour = open.detour + if is_new { rank / 2 } else { rank };
                    let detour = if fork.outlook.cost < open.fork.outlook.cost {
                        detour / 2
                    } else {
                        detour
                    };
                    self.keep(fork, open.number, acts, detour);
                }
            }
        }
        Ok(None)
    }

    /// Where a guard can be passed only by being seen, the unseen moves before it would never run out.
    fn excuse_a_sighting(&mut self) {
        let (excused, forks) = (self.excused, std::mem::take(&mut self.open));
        for mut open in forks.into_values() {
            if open.fork.frame.game.state::<Player>().times_seen() > excused {
                (open.rank, self.excused) = (open.rank - SEEN, excused + 1);
            }
            self.open.extend(open.key(0).map(|key| (key, open)));
        }
        self.patience = self.progress.moves + PATIENCE;
    }

    /// Plays the move that is due, and as many of those that would come next as there are cores.
    fn work_ahead(&mut self, mut goes_on: impl FnMut(&Progress) -> bool) {
        let cores = self.crew.size();
        if self.ahead.len() > 16 * cores {
            self.ahead.clear();
        }
        let soon = self.open.values().take(cores + self.ahead.len());
        let soon = soon
            .flat_map(|open| (0..2 * cores).filter_map(move |skip| Some((open.key(skip)?, open))));
        let mut soon = Vec::from_iter(
            soon.filter(|(key, open)| !self.ahead.contains_key(&(open.number, key.2))),
        );
        soon.sort_by_key(|(key, _)| *key);
        soon.truncate(cores);
        let jobs = Vec::from_iter(soon.iter().map(|&((.., index), open)| {
            let (_, chosen) = open.fork.moves[index];
            let history = matches!(chosen, Move::Rewind(_)).then(|| self.steps_to(open.number));
            Job { from: &open.fork, chosen, history }
        }));
        let keys = soon.iter().map(|(key, open)| (open.number, key.2));
        let played = self.crew.play(jobs, || goes_on(&self.progress));
        self.ahead.extend(keys.zip(played.into_iter().flatten()));
    }

    fn steps_to(&self, fork: usize) -> Vec<Act> {
        let way = std::iter::successors(Some(fork), |it| (*it > 0).then(|| self.trails[*it].0));
        Vec::from_iter(way).into_iter().rev().flat_map(|it| &self.trails[it].1).copied().collect()
    }

    fn keep(&mut self, fork: Fork, before: usize, acts: Vec<Act>, detour: Rank) {
        let count = |count: &mut u32| std::mem::replace(count, *count + 1);
        let crowd = count(self.crowds.entry(fork.situation).or_default());
        let tried = count(self.tries.entry(fork.position.clone()).or_default());
        // With only the plan's moves, to come round again is to be stuck.
        if self.style == Style::Straight && tried > 3 {
            return;
        }
        let player = fork.frame.game.state::<Player>();
        if fork.outlook.cost < self.costs[1] {
            (self.costs[1], self.patience) = (fork.outlook.cost, self.progress.moves + PATIENCE);
            self.progress.done =
                1.0 - fork.outlook.cost as f32 / self.costs[0].max(fork.outlook.cost).max(1) as f32;
            (self.progress.location, self.progress.time) =
                (player.location, fork.frame.game.time().elapsed());
            self.progress.next =
                fork.outlook.next().map(|step| step.deed.to_string()).unwrap_or_default();
        }
        let worn = (crowd as f32 * CROWDED + tried as f32 * WELL_TRIED) as Rank;
        let rank = Rank::from(fork.outlook.cost) * HOP / 2
            + SEEN * Rank::from(player.times_seen().saturating_sub(self.excused))
            + worn
            + detour;
        let open =
            Open { fork: Arc::new(fork), number: self.trails.len(), rank, detour, crowd, next: 0 };
        self.trails.push((before, acts.into()));
        self.open.extend(open.key(0).map(|key| (key, open)));
        if self.open.len() > self.most_open {
            self.open.pop_last();
        }
    }
}
