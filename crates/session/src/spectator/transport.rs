//! Which frame of a replay is shown: playing at a speed, pausing and seeking.

use sixfold_core::{GameTime, Span};
use sixfold_sim::{Error, Frame};

use super::marks::Marks;
use crate::replay::{Replay, Survey};

const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// The place among them of the speed that it begins at.
const NORMAL: usize = 3;
/// A frame counts as at least this long, so that a recording of empty frames has a pace too.
const SHORTEST: Span = Span::from_millis(1);

/// What one [`advance`](crate::Spectator::advance) has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advance {
    /// It has played the next frame, which is shown now.
    Played,
    /// It has come nearer to the frame that is sought. The same frame is still shown.
    Seeking,
    /// It has come to the frame that was sought, which is shown now.
    Arrived,
}

/// What a seek looks for.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Frame(u64),
    /// The first frame that ends this long after the recording's start, or later.
    Time(Span),
}

pub(super) struct Transport {
    pub(super) replay: Replay,
    /// The whole recording, and the places to seek from. A pipe has neither.
    pub(super) survey: Option<Survey>,
    marks: Option<Marks>,
    /// The number and the live clock of the frame before the first.
    origin: (u64, GameTime),
    /// It stays while a seek passes through other frames.
    pub(super) shown: Frame,
    target: Option<Target>,
    pub(super) playing: bool,
    gear: usize,
    /// Whether it waits at its last frame, and does not run out.
    pub(super) holds: bool,
    pub(super) has_run_out: bool,
    /// How much of the recording is to be played for this displayed frame, and how much has been.
    due: Span,
    done: Span,
}

impl Transport {
    pub(super) fn new(mut replay: Replay) -> Result<Self, Error> {
        let (survey, shown) = (replay.survey()?, replay.game().frame().clone());
        Ok(Self {
            marks: survey.is_some().then(|| Marks::new(&replay)),
            origin: (shown.number, shown.present.clock),
            replay,
            survey,
            shown,
            target: None,
            playing: true,
            gear: NORMAL,
            holds: false,
            has_run_out: false,
            due: Span::ZERO,
            done: Span::ZERO,
        })
    }

    pub(super) fn speed(&self) -> f64 {
        SPEEDS[self.gear]
    }

    pub(super) fn change_speed(&mut self, steps: isize) {
        self.gear = self.gear.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub(super) fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    pub(super) fn is_at_normal_speed(&self) -> bool {
        self.playing && self.gear == NORMAL && !self.is_seeking()
    }

    /// The number of the last frame, if that is known.
    pub(super) fn last(&self) -> Option<u64> {
        self.survey.as_ref().map(|survey| self.origin.0.saturating_add(survey.frames))
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.has_run_out || self.last().is_some_and(|last| self.played().number >= last)
    }

    /// The frame that the game is at, which a seek may not have shown.
    pub(super) fn played(&self) -> &Frame {
        self.replay.game().frame()
    }

    /// How long after the recording's start a frame ends.
    pub(super) fn elapsed(&self, frame: &Frame) -> Span {
        frame.present.clock - self.origin.1
    }

    /// Goes to the nearest frame that there is. A pipe goes only forward.
    pub(super) fn seek(&mut self, target: Target) {
        self.target = Some(target);
    }

    /// Counts from the frame that is sought already, so that quick presses add up.
    pub(super) fn step(&mut self, frames: i64) {
        let from = match self.target {
            Some(Target::Frame(number)) => {
                number.max(self.origin.0.saturating_add(1)).min(self.last().unwrap_or(u64::MAX))
            }
            _ => self.shown.number,
        };
        self.seek(Target::Frame(from.saturating_add_signed(frames)));
    }

    /// The same, by time.
    pub(super) fn skip(&mut self, change: impl FnOnce(Span) -> Span) {
        let from = match self.target {
            Some(Target::Time(time)) => time,
            _ => self.elapsed(&self.shown),
        };
        self.seek(Target::Time(change(from)));
    }

    /// Lets a displayed frame's time pass. What was due for the last one and not played is dropped,
    /// so a speed that the machine can't reach builds up no debt.
    pub(super) fn pass(&mut self, dt: Span) {
        self.done = self.done - self.due;
        self.due = Span::from_nanos((dt.nanos() as f64 * self.speed()) as u64);
    }

    pub(super) fn advance(&mut self) -> Result<Option<Advance>, Error> {
        let advance = if let Some(target) = self.target {
            if self.approach(target)? {
                return Ok(Some(Advance::Seeking));
            }
            (self.target, self.due, self.done) = Default::default();
            Advance::Arrived
        } else if !self.playing || self.done >= self.due {
            return Ok(None);
        } else if self.play_frame()? {
            self.done += self.played().dt.max(SHORTEST);
            Advance::Played
        } else {
            self.playing = false;
            return Ok(None);
        };
        self.shown = self.played().clone();
        Ok(Some(advance))
    }

    /// Takes one step toward a target, and returns `false` if there is none left to take.
    fn approach(&mut self, target: Target) -> Result<bool, Error> {
        let (origin, began) = self.origin;
        // What is shown before the first frame may be a game that a load replaces at once.
        let is_short = |number: u64, clock: GameTime| {
            number == origin
                || match target {
                    Target::Frame(wanted) => number < wanted,
                    Target::Time(wanted) => clock - began < wanted,
                }
        };
        let is_before = |frame: &Frame| is_short(frame.number, frame.present.clock);
        let now = self.played();
        let earlier_clock = now.present.clock - now.dt;
        let is_past = now.number > origin && !is_short(now.number - 1, earlier_clock);
        let mark = self.marks.as_ref().map(|marks| marks.latest(is_before));
        match mark {
            Some(mark) if is_past || mark.frame().number > now.number => {
                self.replay.return_to(mark)?;
                self.has_run_out = false;
                Ok(true)
            }
            _ if is_before(now) => self.play_frame(),
            _ => Ok(false),
        }
    }

    /// Returns `false` at the end.
    fn play_frame(&mut self) -> Result<bool, Error> {
        if self.holds && self.is_at_end() {
            return Ok(false);
        }
        self.has_run_out = !self.replay.advance()?;
        if let Some(marks) = self.marks.as_mut().filter(|_| !self.has_run_out) {
            marks.note(&self.replay);
        }
        Ok(!self.has_run_out)
    }
}
