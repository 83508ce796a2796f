//! A rewind, from its press until it is let go: steering it, marking it, and what it leaves alone.

use serde::{Deserialize, Serialize};
use sixfold_actor::ActorError;
use sixfold_core::{Intent, Intents, Pose, Shared, Side, Span, Vec3};
use sixfold_echoes::Echoes;
use sixfold_logic::Logic;

use super::footprints::Footprints;
use super::notice::trail;
use crate::wiring::buzz;
use crate::wiring::echoes::with_echo;
use crate::{Effect, Frame, Simulation, here};

/// Until it is steered, a rewind runs at normal speed for this long,
const STEADY: Span = Span::from_millis(2000);
/// and then takes this long to reach the first of these speeds.
const RAMP: Span = Span::from_millis(250);
/// The speeds that it is steered through, as in [`Rewind::speed`].
const SPEEDS: [f32; 6] = [4.0, 1.0, 0.25, 0.0, -0.25, -1.0];
/// The place among them of the speed that it begins at.
const NORMAL: usize = 1;
/// After a rewind is let go at an echo's birth, a press within this much play is still made there.
const AGAIN: Span = Span::from_millis(1000);

/// A rewind that is held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rewind {
    /// How much play it has undone.
    pub back: Span,
    /// The seconds that it undoes in a second. Below zero it runs forward again.
    pub speed: f32,
    /// Whether it will leave an echo.
    pub marked: bool,
    /// Whether it has stopped at an echo's birth.
    pub at_birth: bool,
    /// Where the player's feet went in what it has undone, from the present moment on, in the zone.
    pub path: Shared<Vec<Vec3>>,
    /// The pose in the room of a head that its gauge stands before. It trails the real one.
    pub seen_from: Pose,
    /// Its place among the speeds, once it has been steered.
    gear: Option<usize>,
    /// Whether it was pressed at a birth, and has yet to pass that.
    may_pass: bool,
}

impl Rewind {
    /// Whether time moves, as far as its speed and the births go.
    pub fn is_moving(&self) -> bool {
        self.speed > 0.0 && !self.at_birth || self.speed < 0.0 && self.back > Span::ZERO
    }

    pub(crate) fn status(&self) -> serde_json::Value {
        let Self { back, speed, marked, at_birth, .. } = self;
        serde_json::json!({
            "back": back.secs_f64(), "speed": speed, "marked": marked, "at_birth": at_birth
        })
    }

    /// Returns whether that has changed its speed.
    fn steer(&mut self, pressed: Intents) -> bool {
        let (before, gear) = (self.gear, self.gear.unwrap_or(NORMAL));
        match [Intent::Slower, Intent::Faster].map(|intent| pressed.has(intent)) {
            [true, false] => self.gear = Some((gear + 1).min(SPEEDS.len() - 1)),
            [false, true] => self.gear = Some(gear.saturating_sub(1)),
            _ => {}
        }
        self.gear != before
    }

    /// After it has been held for so long.
    fn pace(&self, held: Span) -> f64 {
        let ramp =
            || 1.0 + f64::from(SPEEDS[0] - 1.0) * f64::from((held - STEADY).fraction_of(RAMP));
        self.gear.and_then(|gear| SPEEDS.get(gear)).map_or_else(ramp, |speed| f64::from(*speed))
    }
}

impl Frame {
    /// How many echoes the player's zone allows.
    pub fn echoes_allowed(&self) -> u32 {
        self.level.zone(here(&self.world).name()).map_or(0, |zone| zone.echoes)
    }
}

impl Simulation {
    /// One frame of it.
    pub(super) fn rewind(&mut self, dt: Span, pressed: Intents) -> Result<(), ActorError> {
        let mut rewind = self.frame.present.rewind.take().unwrap_or_else(|| self.begin_rewind());
        let (was_at_birth, marks) = (rewind.at_birth, !rewind.marked && pressed.has(Intent::Cast));
        let (is_steered, left) = (rewind.steer(pressed), self.frame.game.clone());
        let speed = rewind.pace(self.frame.present.clock - self.frame.present.flow_since);
        let jumps = self.timeline.jumps();
        self.wind(dt, speed, &mut rewind.may_pass)?;

        self.frame.present.rewound_out = self.timeline.is_at_start();
        self.recall_history();
        self.show_history();
        if self.timeline.jumps() == jumps {
            rewind.back = rewind.back + left.time().elapsed() - self.frame.game.time().elapsed();
            self.keep_timeless(left.state::<Logic>());
        } else {
            // This is another game, with its own timeless values, and nothing of it is undone yet.
            (self.footprints, rewind.back) = (Footprints::default(), Span::ZERO);
        }
        (rewind.speed, rewind.marked) = (speed as f32, rewind.marked || marks);
        rewind.at_birth = self.timeline.is_at_stop() && !rewind.may_pass;
        rewind.path.set(self.footprints.path(here(&self.frame.world).name()));
        rewind.seen_from = trail(rewind.seen_from, self.frame.body().head);

        if marks && self.frame.echoes_allowed() > 0 {
            self.signal("echo_marked", 0.6, 90);
        } else if rewind.at_birth && !was_at_birth {
            self.signal("echo_stands", 0.7, 120);
        } else if is_steered {
            self.signal("click", 0.25, 20);
        }
        self.frame.present.rewind = Some(rewind);
        Ok(())
    }

    fn begin_rewind(&mut self) -> Rewind {
        let (now, stopped) = (self.frame.game.time(), self.frame.present.stopped_at.take());
        let may_pass = self.timeline.is_at_stop() || stopped.is_some_and(|at| now - at <= AGAIN);
        Rewind { may_pass, seen_from: self.frame.body().head, ..Rewind::default() }
    }

    /// Moves history by one frame at a speed.
    fn wind(&mut self, dt: Span, speed: f64, may_pass: &mut bool) -> Result<(), ActorError> {
        let mut amount = Span::from_nanos((dt.nanos() as f64 * speed.abs()) as u64);
        self.tolerating(|Self { timeline, footprints, .. }| {
            // After a failure the amount is still owed, so it is asked for only once.
            let amount = std::mem::take(&mut amount);
            if speed < 0.0 {
                timeline.redo(amount, || footprints.pop())?;
            } else if speed > 0.0 && *may_pass && timeline.is_at_stop() {
                timeline.pass_stop()?;
                *may_pass = false;
            } else {
                timeline.rewind_watching(amount, |before, after| footprints.push(before, after))?;
            }
            Ok(())
        })
    }

    /// Gives the moment that is shown the timeless values of the last one. So a save that is made in
    /// the middle of a rewind has them too.
    fn keep_timeless(&mut self, last: &sixfold_logic::State) {
        let (game, timeless) = (&self.frame.game, self.frame.level.timeless());
        if let Some(kept) = game.state::<Logic>().keeping(timeless, last) {
            self.frame.game = game.clone().amended::<Logic>(kept);
            self.frame.world = self.frame.game.clone();
        }
    }

    fn signal(&mut self, cue: &str, strength: f32, millis: u64) {
        self.frame.present.chime(cue);
        self.effects.extend(Side::BOTH.map(|side| Effect::Haptic(buzz(side, strength, millis))));
    }

    /// Ends the rewind, if there is one. History goes on from the moment that is shown, with its
    /// timeless values, and with an echo if the rewind was marked and `may_echo`.
    pub(super) fn let_go(&mut self, may_echo: bool) -> Result<(), ActorError> {
        let Some(rewind) = self.frame.present.rewind.take() else { return Ok(()) };
        let (shown, footprints) = (self.frame.game.clone(), std::mem::take(&mut self.footprints));
        let track =
            (rewind.marked && may_echo).then(|| footprints.track(&shown, self.timeline.undone()));
        let setup = self.timeline.runner().setup::<Echoes>();
        let born = track.flatten().and_then(|track| with_echo(&shown, setup, track));
        self.timeline.forget_undone();
        self.frame.present.stopped_at = (rewind.at_birth && born.is_none()).then_some(shown.time());
        let to = born.as_ref().unwrap_or(&shown);
        if !to.same(self.timeline.snapshot()) {
            self.tolerating(|game| game.timeline.amend(to, born.is_some()).map(drop))?;
            self.show_history();
        }
        Ok(())
    }
}
