//! Proposes guards, cameras, lights and cover for a room. Most proposals turn out unfair or harmless.

use sixfold_core::{Direction, Heading, Hex, Vec2};

use super::watcher::{Habit, Stop, Watcher};
use crate::dice::Dice;
use crate::ground::{Corner, Edge, Ground};
use crate::plot::Room;
use crate::recipe::Puzzle;

/// A guard who can be stunned stands this far from its platform's centre, in reach of the next.
const WITHIN_REACH: f32 = 0.85;

/// What a player does, on a platform that isn't watched, to get at a site that is.
#[derive(Clone, Copy)]
pub(crate) enum Remedy {
    /// Stuns the first watcher.
    Stun(Hex),
    /// Switches the first watcher off.
    Switch(Corner),
    /// Snuffs the first lantern.
    Snuff(Corner),
}

impl Remedy {
    pub(super) fn cell(self) -> Hex {
        match self {
            Self::Stun(cell) | Self::Switch(Corner(cell, _)) | Self::Snuff(Corner(cell, _)) => cell,
        }
    }
}

/// All that guards a room.
#[derive(Clone, Default)]
pub(crate) struct Posting {
    pub(crate) watchers: Vec<Watcher>,
    pub(crate) lanterns: Vec<Corner>,
    /// Low walls.
    pub(crate) cover: Vec<Edge>,
    pub(crate) remedy: Option<Remedy>,
    /// The corners in which cameras stand.
    pub(crate) mounts: Vec<Corner>,
    /// Where a guard sleeps until the alarm.
    pub(crate) sleeper: Option<Corner>,
}

pub(super) struct Proposer<'a> {
    pub(super) ground: &'a Ground,
    pub(super) room: &'a Room,
    pub(super) dark: bool,
    pub(super) speed: f32,
    pub(super) dice: &'a mut Dice,
    pub(super) posting: Posting,
    /// The steps that guards take, which cover must not bar.
    pub(super) trodden: Vec<[Hex; 2]>,
}

fn bearing(from: Vec2, to: Vec2) -> Heading {
    Heading::new(Heading::of(to - from).unwrap_or_default().degrees().round())
}

impl Proposer<'_> {
    pub(super) fn propose(mut self, puzzle: Puzzle) -> Option<Posting> {
        let site = self.room.site;
        match puzzle {
            Puzzle::Round => self.round()?,
            Puzzle::Beat => self.beat()?,
            Puzzle::Lookout => self.lookout()?,
            Puzzle::Sentry => self.sentry(None)?,
            Puzzle::Crossfire => self.sentry(None).and_then(|()| self.walker())?,
            Puzzle::Stun => {
                let behind = self.dice.pick(self.ground.steps(site))?;
                let at = site.centre().move_towards(behind.centre(), WITHIN_REACH);
                self.post(at, bearing(at, site.centre()), Habit::Unwary);
                self.posting.remedy = Some(Remedy::Stun(behind));
            }
            Puzzle::Sweep => {
                let (by, seconds) =
                    (self.dice.count(7..=12) as f32 * 10.0, self.dice.count(12..=20));
                self.camera(self.room.centre, Habit::Sweeps { by, seconds: seconds as f32 })?;
                self.posting.sleeper = Some(self.corner(|_| true)?);
            }
            Puzzle::Breaker => {
                self.camera(site, Habit::Stares).and_then(|()| self.walker())?;
                self.posting.remedy =
                    Some(Remedy::Switch(self.corner(|cell| cell.distance(site) <= 2)?));
            }
            Puzzle::Lamplight => {
                self.sentry(Some(site))?;
                let corners = self.ground.steps(site).flat_map(Corner::all);
                let lantern = self
                    .dice
                    .pick(corners.filter(|it| it.point().distance(site.centre()) < 1.6))?;
                self.posting.lanterns.push(lantern);
                self.posting.remedy = Some(Remedy::Snuff(lantern));
            }
        }
        if self.dark {
            for _ in self.posting.lanterns.len()..self.dice.count(1..=2) {
                let lit = self.posting.lanterns.clone();
                let lantern = self.corner(|cell| lit.iter().all(|it| it.0.distance(cell) > 1));
                self.posting.lanterns.extend(lantern);
            }
        }
        for _ in 0..self.dice.count(1..=2) {
            self.cover();
        }
        Some(self.posting)
    }

    fn cell(&mut self, fits: impl Fn(Hex) -> bool) -> Option<Hex> {
        self.dice.pick(self.room.cells.iter().copied().filter(|it| fits(*it)))
    }

    /// A corner on the room's rim, of a platform that has nothing else.
    fn corner(&mut self, fits: impl Fn(Hex) -> bool) -> Option<Corner> {
        let Posting { lanterns, mounts, sleeper, remedy, .. } = &self.posting;
        let taken = lanterns.iter().chain(mounts).chain(sleeper).map(|it| it.0);
        let taken = Vec::from_iter(taken.chain(remedy.map(Remedy::cell)).chain([self.room.site]));
        let cells = self.room.cells.iter().filter(|it| !taken.contains(it) && fits(**it));
        let is_rim = |corner: &Corner| {
            corner.edges().iter().all(|(cell, way)| !self.ground.has(cell.step(*way, 1)))
        };
        self.dice.pick(cells.flat_map(|cell| Corner::all(*cell)).filter(is_rim))
    }

    fn post(&mut self, at: Vec2, heading: Heading, habit: Habit) {
        let (angle, range) = match habit {
            Habit::Stares | Habit::Sweeps { .. } => (self.dice.count(4..=5), 45..=65),
            Habit::Unwary => (10, 30..=40),
            // In the dark, a long sight adds only what is lit.
            _ if self.dark => (self.dice.count(7..=9), 60..=70),
            Habit::Stands => (self.dice.count(7..=10), 50..=65),
            Habit::Patrols { .. } => (self.dice.count(7..=9), 40..=55),
        };
        let (angle, range) = (angle as f32 * 10.0, self.dice.tenths(range));
        self.posting.watchers.push(Watcher { at, heading, angle, range, habit });
    }

    fn camera(&mut self, target: Hex, habit: Habit) -> Option<()> {
        let mount = self.corner(|cell| (1..=2).contains(&cell.distance(target)))?;
        let lead = if let Habit::Sweeps { by, .. } = habit { by / 2.0 } else { 0.0 };
        self.post(mount.point(), bearing(mount.point(), target.centre()).turned(-lead), habit);
        self.posting.mounts.push(mount);
        Some(())
    }

    fn sentry(&mut self, target: Option<Hex>) -> Option<()> {
        let target = target.or_else(|| self.cell(|_| true))?;
        let post = self.cell(|it| it != target)?.centre();
        self.post(post, bearing(post, target.centre()), Habit::Stands);
        Some(())
    }

    fn lookout(&mut self) -> Option<()> {
        let (post, mut stops) = (self.cell(|_| true)?, Vec::<Stop>::new());
        let at = post.centre();
        for _ in 0..self.dice.count(2..=3) {
            let is_new = |cell: Hex| {
                let mut ways = stops.iter().filter_map(|it| it.pause);
                cell != post && ways.all(|it| it.0.turn_to(bearing(at, cell.centre())).abs() > 80.0)
            };
            let way = bearing(at, self.cell(is_new)?.centre());
            stops.push(Stop { at, pause: Some((way, self.dice.count(4..=7) as f32)) });
        }
        self.patrol(stops)
    }

    fn walker(&mut self) -> Option<()> {
        if self.dice.chance(50) { self.round() } else { self.beat() }
    }

    /// A walk of so many platforms that never crosses itself.
    fn walk(&mut self, length: usize) -> Option<Vec<Hex>> {
        let posts = Vec::from_iter(self.posting.watchers.iter().map(|it| Hex::containing(it.at)));
        let mut cells = vec![self.cell(|it| !posts.contains(&it))?];
        while cells.len() < length {
            let steps = self.ground.steps(*cells.last()?);
            // A step back beside the last platform but one would be a dither, and hard to read.
            let dithers =
                |cell: &Hex| cells.iter().nth_back(1).is_some_and(|it| it.distance(*cell) < 2);
            let steps =
                steps.filter(|it| !cells.contains(it) && !posts.contains(it) && !dithers(it));
            let Some(next) = self.dice.pick(steps) else { break };
            cells.push(next);
        }
        Some(cells)
    }

    fn round(&mut self) -> Option<()> {
        let mut cells = self.walk(12)?;
        let closes = |cell: &Hex| self.ground.steps(*cell).any(|it| it == cells[0]);
        cells.truncate(cells.iter().rposition(closes).filter(|last| *last >= 5)? + 1);
        let rest = self.dice.count(0..=cells.len() - 1);
        let stops = self.stops(&cells, &[rest]);
        self.patrol(stops)
    }

    fn beat(&mut self) -> Option<()> {
        let length = self.dice.count(3..=5);
        let out = self.walk(length).filter(|it| it.len() == length)?;
        let cells = Vec::from_iter(out.iter().chain(out[1..length - 1].iter().rev()).copied());
        let stops = self.stops(&cells, &[0, length - 1]);
        self.patrol(stops)
    }

    /// The stops of a closed walk, with a pause at each of the `rests`.
    fn stops(&mut self, cells: &[Hex], rests: &[usize]) -> Vec<Stop> {
        let before = cells.iter().cycle().skip(cells.len() - 1);
        self.trodden.extend(before.clone().zip(cells).map(|(from, to)| [*from, *to]));
        let stops = before.zip(cells).enumerate().map(|(index, (from, to))| {
            let way = bearing(from.centre(), to.centre());
            let pause = rests.contains(&index).then(|| (way, self.dice.count(2..=4) as f32));
            Stop { at: to.centre(), pause }
        });
        stops.collect()
    }

    /// The guard begins as it would come to the first stop, so that its first round is like the rest.
    fn patrol(&mut self, stops: Vec<Stop>) -> Option<()> {
        let (first, last) = (stops.first()?.at, *stops.last()?);
        let heading = if last.at == first { last.pause?.0 } else { bearing(last.at, first) };
        self.post(first, heading, Habit::Patrols { stops, speed: self.speed });
        Some(())
    }

    /// Low walls on the two edges of a platform that face a watcher.
    fn cover(&mut self) -> Option<()> {
        let eye = self.dice.pick(&self.posting.watchers)?.at;
        let cell = self.cell(|it| (3.0..5.5).contains(&it.centre().distance(eye)))?;
        let toward = (eye - cell.centre()).normalize();
        let facing = Direction::ALL.into_iter().filter(|it| it.unit().dot(toward) > 0.45);
        for direction in facing {
            let beyond = cell.step(direction, 1);
            let is_trodden =
                self.trodden.iter().any(|it| it.contains(&cell) && it.contains(&beyond));
            let is_taken = self.ground.is_walled((cell, direction))
                || self.posting.cover.contains(&(beyond, direction.opposite()))
                || matches!(self.posting.remedy, Some(Remedy::Stun(it)) if it == cell || it == beyond);
            if !is_trodden && !is_taken {
                self.posting.cover.push((cell, direction));
            }
        }
        Some(())
    }
}
