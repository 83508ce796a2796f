//! One try at a move: the steps that are played for it, and what cuts it short.

use std::sync::atomic::{AtomicBool, Ordering};

use sixfold_core::{Body, GameTime, Heading, Vec2, Vec3};
use sixfold_player::{Mode, Player};
use sixfold_sim::{Error, Frame, Simulation};
use sixfold_testkit::{Act, Puppeteer};

use crate::moves::{LOW, is_low};
use crate::{RATE, aim};

/// All that a press sets off has shown after this many seconds.
pub(crate) const SETTLED: f64 = 0.1;

/// Why a move has not come to its end.
pub(crate) enum Cut {
    Won,
    /// The player is caught, or seen when they mustn't be, or it didn't come off.
    Foiled,
    Failed(Error),
}

pub(crate) type Going = Result<(), Cut>;

pub(crate) struct Take<'a> {
    game: &'a mut Simulation,
    pub(crate) body: Puppeteer,
    /// The steps so far. One that has won is among them.
    pub(crate) acts: Vec<Act>,
    pub(crate) ticks: u64,
    /// When the player last came into another zone, as far as it has played.
    pub(crate) entered: GameTime,
    must_be_unseen: bool,
    /// Set when nobody waits for it any more.
    stop: &'a AtomicBool,
}

pub(crate) struct Mark {
    frame: Frame,
    body: Puppeteer,
    acts: usize,
}

/// So many frames, as a scenario's `wait` gives them.
pub(crate) fn wait_of(frames: u64) -> Act {
    Act::Wait((frames as f64 / RATE * 1000.0).round() / 1000.0)
}

pub(crate) fn ensure(holds: bool) -> Going {
    if holds { Ok(()) } else { Err(Cut::Foiled) }
}

impl<'a> Take<'a> {
    pub(crate) fn new(
        game: &'a mut Simulation,
        body: Puppeteer,
        must_be_unseen: bool,
        stop: &'a AtomicBool,
    ) -> Self {
        Self {
            game,
            body,
            acts: Vec::new(),
            ticks: 0,
            entered: GameTime::START,
            must_be_unseen,
            stop,
        }
    }

    pub(crate) fn frame(&self) -> &Frame {
        self.game.frame()
    }

    pub(crate) fn player(&self) -> &sixfold_player::State {
        self.frame().game.state::<Player>()
    }

    /// This moment, to go back to.
    pub(crate) fn mark(&self) -> Mark {
        Mark { frame: self.frame().clone(), body: self.body.clone(), acts: self.acts.len() }
    }

    /// It is as if nothing had been done since.
    pub(crate) fn go_back(&mut self, mark: &Mark) -> Going {
        self.body = mark.body.clone();
        self.acts.truncate(mark.acts);
        self.game.fork(&mark.frame).map_err(|failure| Cut::Failed(failure.into()))
    }

    pub(crate) fn act(&mut self, act: Act) -> Going {
        self.acts.push(act);
        let zone = self.player().location.zone;
        self.play(act, |_| false)?;
        if self.player().location.zone != zone {
            self.entered = self.frame().game.time();
        }
        Ok(())
    }

    /// Returns whether it was ended by `is_done`.
    fn play(&mut self, act: Act, mut is_done: impl FnMut(&Frame) -> bool) -> Result<bool, Cut> {
        let (mut end, must_be_unseen, ticks) =
            (Err(Cut::Foiled), self.must_be_unseen, &mut self.ticks);
        let goes_on = |frame: &Frame| {
            *ticks += 1;
            let player = frame.game.state::<Player>();
            end = match player.mode() {
                _ if self.stop.load(Ordering::Relaxed) => Err(Cut::Foiled),
                _ if must_be_unseen && player.times_seen() > 0 => Err(Cut::Foiled),
                Mode::Finished => Err(Cut::Won),
                _ if !player.is_able() || frame.present.in_menu => Err(Cut::Foiled),
                _ if is_done(frame) => Ok(true),
                _ => return true,
            };
            false
        };
        if self.body.play(act, self.game, goes_on).map_err(Cut::Failed)? { Ok(false) } else { end }
    }

    /// Stands still until something is so, for at most that many seconds. Returns whether it is.
    pub(crate) fn wait_until(
        &mut self,
        seconds: f64,
        mut is_done: impl FnMut(&Frame) -> bool,
    ) -> Result<bool, Cut> {
        if seconds == 0.0 || is_done(self.frame()) {
            return Ok(is_done(self.frame()));
        }
        let began = self.ticks;
        let end = self.play(Act::Wait(seconds), is_done);
        self.acts.push(wait_of(self.ticks - began));
        end
    }

    pub(crate) fn wait(&mut self, seconds: f64) -> Going {
        self.act(Act::Wait(seconds))
    }

    pub(crate) fn look(&mut self, heading: Heading, pitch: f32) -> Going {
        let [heading, pitch] =
            [heading.degrees(), pitch].map(|degrees| (degrees * 2.0).round() / 2.0 + 0.0);
        let now = self.frame().body().head;
        let is_there = now.heading().turn_to(Heading::new(heading)).abs() < 0.2
            && (now.pitch() - pitch).abs() < 0.2;
        if is_there { Ok(()) } else { self.act(Act::Look([heading, pitch])) }
    }

    pub(crate) fn crouch(&mut self, low: bool) -> Going {
        if low == is_low(self.frame()) {
            return Ok(());
        }
        self.act(Act::HeadHeight(if low { LOW } else { Body::HEAD_HEIGHT }))
    }

    /// By way of the centre, if something is between.
    pub(crate) fn walk(&mut self, to: Vec2) -> Going {
        let (from, to) = (aim::head(self.frame()), Vec2::from(aim::round(to.into())));
        if !aim::is_walkable(self.frame(), from, to) {
            self.act(Act::MoveTo(Vec2::ZERO))?;
        }
        if from.distance(to) < 0.015 { Ok(()) } else { self.act(Act::MoveTo(to)) }
    }

    /// Brings the hand so far ahead of the head, and so much higher.
    pub(crate) fn reach(&mut self, ahead: f32, rise: f32, seconds: f64) -> Going {
        self.act(Act::Hand { hand: Vec3::from(aim::round([0.0, rise, -ahead])), seconds })
    }

    /// Brings it back to where a scenario begins with it.
    pub(crate) fn rest(&mut self) -> Going {
        self.reach(0.4, 0.0, 0.1)
    }
}
