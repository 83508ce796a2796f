//! The steps of each move. Those that handle things are in `hands`.

use sixfold_agents::{Agents, Duty};
use sixfold_core::{Direction, Heading, Hex, Intent, Span, Vec2, Vec3Swizzles};
use sixfold_physics::Physics;
use sixfold_plan::{Deed, Position};
use sixfold_player::{Mode, Player};
use sixfold_rails::Rails;
use sixfold_sim::Frame;
use sixfold_testkit::Act;
use sixfold_zones::Zones;

use crate::aim;
use crate::hands::carried;
use crate::moves::{Back, Leap, Move};
use crate::outlook::Outlook;
use crate::take::{Going, SETTLED, Take, ensure};

/// The longest that is waited for a gate, a delay or a ride, in seconds.
const PATIENCE: f64 = 130.0;
/// A rewind at full speed overshoots by less than this.
const AFTER_ENTRY: Span = Span::from_millis(1000);

impl Take<'_> {
    /// `cost` is that of the plan before the move.
    pub(crate) fn perform(
        &mut self,
        chosen: Move,
        outlook: &dyn Fn(&Position) -> Option<Outlook>,
        cost: u32,
    ) -> Going {
        match chosen {
            Move::Hop { way, low } => self.crouch(low).and_then(|()| self.hop(way)),
            Move::Slip { way, plate } => self.slip(way, plate),
            Move::Wait(seconds) => self.wait(seconds),
            Move::Await(spot) => self.await_change(spot),
            Move::Step { to, low } => self.crouch(low).and_then(|()| self.walk(to)),
            Move::Use { object, action, choice, plate } => {
                self.take_action(object, action, choice, plate)
            }
            Move::Put(at) => self.put(at),
            Move::Throw(at) => self.throw(at, 1.2),
            Move::Pitch(at) => self.pitch(at),
            Move::Cast { heading, pitch } => {
                self.look(heading, pitch)?;
                self.act(Act::Press(Intent::Cast))?;
                let zone = self.player().location.zone;
                self.wait(SETTLED)?;
                let has_burst = |frame: &Frame| {
                    frame.game.state::<Physics>().bodies(zone).all(|it| it.velocity.length() < 0.3)
                };
                self.wait_until(2.0, has_burst).and_then(|_| self.wait(SETTLED))
            }
            Move::Ride { stand, heading, leap } => self.ride(stand, heading, leap),
            Move::Stun(spot, heading) => self.stun(spot, heading),
            Move::LeaveEcho(spot) => self.leave_echo(spot),
            Move::Rewind(Back::Start) => self.rewind(|_| false),
            Move::Rewind(Back::Zone) => {
                let entered = self.entered;
                self.rewind(|frame| frame.game.time() <= entered + AFTER_ENTRY)
            }
            Move::Rewind(Back::Enough) => self.rewind(|frame| {
                let outlook = frame.position().and_then(|it| outlook(&it));
                outlook.is_some_and(|it| {
                    it.cost <= cost + 40 && it.next().is_some_and(|it| it.deed != Deed::Rewind)
                })
            }),
        }
    }

    fn hop(&mut self, way: Direction) -> Going {
        let from = self.player().location;
        self.look(way.heading(), 0.0)?;
        self.act(Act::Go(way))?;
        ensure(self.player().location != from)
    }

    fn slip(&mut self, way: Direction, plate: Option<Vec2>) -> Going {
        let (from, ahead) = (self.player().location, way.unit());
        // The slice behind is a wedge, and a portal opens only from within it.
        let (back, aside) =
            plate.map_or((0.4, 0.0), |it| ((-it.dot(ahead)).clamp(0.2, 0.6), it.dot(ahead.perp())));
        let start = ahead.perp() * aside.clamp(-back * 0.5, back * 0.5) - ahead * back;
        self.look(way.heading(), 0.0)?;
        self.walk(start)?;
        let is_open =
            |frame: &Frame| frame.game.view::<Zones>().way(from, way).destination().is_some();
        ensure(self.wait_until(if plate.is_some() { 1.0 } else { PATIENCE / 4.0 }, is_open)?)?;
        self.act(Act::Hold(Intent::Portal))?;
        self.walk(ahead.perp() * aside.clamp(-aim::ROOM, aim::ROOM) + ahead * 0.1)?;
        self.act(Act::Release(Intent::Portal))?;
        self.wait(SETTLED)?;
        ensure(self.player().location != from)
    }

    fn await_change(&mut self, spot: Option<Vec2>) -> Going {
        let before = self.frame().position();
        spot.into_iter().try_for_each(|spot| self.walk(spot))?;
        let has_changed =
            |frame: &Frame| frame.number.is_multiple_of(9) && frame.position() != before;
        ensure(self.wait_until(PATIENCE, has_changed)?)?;
        self.wait(SETTLED)
    }

    fn ride(&mut self, stand: Vec2, heading: Heading, leap: Leap) -> Going {
        let from = self.player().location;
        self.crouch(false)?;
        self.walk(stand)?;
        self.look(heading, 0.0)?;
        self.act(Act::Press(Intent::Jump))?;
        self.wait(SETTLED)?;
        ensure(!self.player().is_standing())?;
        let (began, stands) =
            (self.frame().game.time(), |frame: &Frame| frame.game.state::<Player>().is_standing());
        let is_due = |frame: &Frame| match leap {
            Leap::Never => false,
            Leap::After(seconds) => (frame.game.time() - began).secs() >= seconds,
            Leap::Toward(cell, lead) => {
                let velocity = frame.game.view::<Rails>().velocity(frame.game.state::<Rails>());
                let feet = frame.game.state::<Player>().head().position + velocity * lead;
                Hex::overhang(feet.xz() - cell.centre()) < -0.3
            }
        };
        ensure(self.wait_until(PATIENCE, |frame| stands(frame) || is_due(frame))?)?;
        if self.player().mode() == Mode::Riding {
            self.act(Act::Press(Intent::Jump))?;
        }
        ensure(self.wait_until(PATIENCE / 4.0, stands)? && self.player().location != from)?;
        self.wait(SETTLED)
    }

    fn stun(&mut self, spot: Vec2, heading: Heading) -> Going {
        let zone = self.player().location.zone;
        let stunned = |frame: &Frame| {
            frame
                .game
                .state::<Agents>()
                .guards(zone)
                .filter(|it| it.duty.state == Duty::Stunned)
                .count()
        };
        let before = stunned(self.frame());
        if carried(self.frame()).is_some() {
            self.put(None)?;
        }
        self.look(heading, 0.0)?;
        self.walk(spot)?;
        self.act(Act::Press(Intent::Interact))?;
        self.wait(SETTLED)?;
        ensure(stunned(self.frame()) > before)
    }

    /// An echo repeats what was undone and then stands for good, so a moment of standing is enough.
    fn leave_echo(&mut self, spot: Vec2) -> Going {
        self.walk(spot)?;
        self.wait(0.7)?;
        self.act(Act::Hold(Intent::Rewind))?;
        self.act(Act::Press(Intent::Cast))?;
        self.wait(0.3)?;
        self.act(Act::Release(Intent::Rewind))?;
        self.wait(0.4)
    }

    fn rewind(&mut self, mut is_far_enough: impl FnMut(&Frame) -> bool) -> Going {
        let is_at_birth =
            |frame: &Frame| frame.present.rewind.as_ref().is_some_and(|it| it.at_birth);
        loop {
            self.act(Act::Hold(Intent::Rewind))?;
            self.wait(SETTLED)?;
            let mut is_done = false;
            ensure(self.wait_until(5.0 * PATIENCE, |frame| {
                is_done = frame.game.time().elapsed().nanos() == 0
                    || frame.number.is_multiple_of(20) && is_far_enough(frame);
                is_done || is_at_birth(frame)
            })?)?;
            self.act(Act::Release(Intent::Rewind))?;
            if is_done {
                return self.wait(2.0 * SETTLED);
            }
        }
    }
}
