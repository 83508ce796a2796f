//! The steps of each move.

use sixfold_agents::{Agents, Duty};
use sixfold_core::{
    BodyId, Condition, Direction, Heading, Hex, Intent, Name, Vec2, Vec3, Vec3Swizzles,
};
use sixfold_physics::{Grip, Physics};
use sixfold_plan::{Deed, Position};
use sixfold_player::{Mode, Player};
use sixfold_rails::Rails;
use sixfold_sim::Frame;
use sixfold_smart_objects::SmartObjects;
use sixfold_testkit::Act;
use sixfold_zones::Zones;

use crate::aim;
use crate::crew::Outlook;
use crate::moves::{LOW, Leap, Move};
use crate::take::{Cut, Going, Take, ensure};

/// All that a press sets off has shown after this many seconds.
const SETTLED: f64 = 0.1;
/// The longest that is waited for a gate, a delay or a ride, in seconds.
const PATIENCE: f64 = 130.0;
/// How often a throw at a plate is tried.
const THROWS: u8 = 10;
/// How long the swing of a throw takes.
const SWING: f32 = 1.0 / 6.0;
/// The share of its speed that the hand keeps for the frame in which it stops and lets go.
const FOLLOW_THROUGH: f32 = 0.87;

fn carried(frame: &Frame) -> Option<Name> {
    frame.game.state::<Physics>().grip_of(BodyId::Player).map(|grip| grip.body)
}

/// Whether it has been let go, and lies still or is gone.
fn lies(frame: &Frame, thing: Name) -> bool {
    let mut bodies =
        frame.game.state::<Physics>().bodies(frame.game.state::<Player>().location.zone);
    carried(frame).is_none()
        && bodies.find(|it| it.ball.name == thing).is_none_or(|it| it.velocity.length() < 0.02)
}

impl Take<'_> {
    /// `cost` is that of the plan before the move.
    pub(crate) fn perform(
        &mut self,
        chosen: Move,
        outlook: &dyn Fn(&Position) -> Outlook,
        cost: u32,
    ) -> Going {
        match chosen {
            Move::Hop { way, low } => self.crouch(low).and_then(|()| self.hop(way)),
            Move::Slip { way, plate } => self.slip(way, plate),
            Move::Wait(seconds) => self.wait(seconds),
            Move::Await(spot) => self.await_change(spot),
            Move::Step { to, low } => self.crouch(low).and_then(|()| self.walk(to)),
            Move::Use { object, action, choice } => self.take_action(object, action, choice),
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
            Move::Rewind { to_start } => self.rewind(|frame| {
                let outlook = frame.position().filter(|_| !to_start).and_then(|it| outlook(&it));
                outlook.is_some_and(|(left, next)| {
                    left <= cost + 40 && next.is_some_and(|it| it.deed != Deed::Rewind)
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

    fn take_action(&mut self, object: Name, action: Name, choice: u8) -> Going {
        let (world, zone) = (self.frame().game.clone(), self.player().location.zone);
        let figure = world
            .view::<SmartObjects>()
            .figure(world.state::<SmartObjects>(), zone, object)
            .ok_or(Cut::Foiled)?;
        let offered = figure.offers().find(|it| it.name == action).ok_or(Cut::Foiled)?;
        let (at, wants) = (
            figure.pose.transform(offered.offset),
            carried(self.frame()).map(|it| offered.wants(it)),
        );
        let stance = aim::stances(self.frame(), at, offered.range, figure.kind.solid)
            .get(usize::from(choice))
            .copied();
        let stance = stance.ok_or(Cut::Foiled)?;
        if wants == Some(false) {
            self.put(None)?;
        }
        self.walk(stance.head)?;
        self.look(stance.heading, -20.0)?;
        let rise = stance.height - self.frame().body().head.position.y;
        // Of spawned things that lie in a heap, any will do.
        let twins = figure.thing.parent.and(figure.thing.kind);
        let in_focus = |frame: &Frame| {
            let focus = frame.game.view::<SmartObjects>().focus.filter(|it| it.action == action);
            focus.is_some_and(|it| it.object == object || twins.is_some() && it.kind == twins)
        };
        // Of two actions in one place, a shorter reach gives the one with the longer range.
        for arm in [stance.arm, stance.arm / 2.0, 0.05, -0.2] {
            self.reach(arm, rise.min(0.7), 0.15)?;
            if self.wait_until(SETTLED, in_focus)? {
                break;
            }
        }
        // Its condition may hang on the time.
        ensure(self.wait_until(
            if offered.condition.is_some() && choice == 0 { 8.0 } else { 0.0 },
            in_focus,
        )?)?;
        let is_brought = wants == Some(true);
        self.act(if is_brought {
            Act::Release(Intent::Interact)
        } else {
            Act::Hold(Intent::Interact)
        })?;
        self.wait((f64::from(offered.duration) * 100.0).ceil() / 100.0 + SETTLED)?;
        match (carried(self.frame()), is_brought) {
            // A hand that stays closed for this long doesn't toss what it holds at the next press.
            (Some(_), false) => self.wait(0.2)?,
            (None, false) => self.act(Act::Release(Intent::Interact))?,
            _ => {}
        }
        self.rest()
    }

    /// Opens the hand, whether it is closed on the thing or has it latched.
    fn let_go(&mut self) -> Going {
        let grip = self.frame().game.state::<Physics>().grip_of(BodyId::Player);
        let is_latched = grip.is_some_and(|grip: Grip| grip.latched);
        self.act(if is_latched {
            Act::Press(Intent::Interact)
        } else {
            Act::Release(Intent::Interact)
        })
    }

    fn put(&mut self, at: Option<Vec3>) -> Going {
        let (thing, was_low) =
            (carried(self.frame()).ok_or(Cut::Foiled)?, crate::moves::is_low(self.frame()));
        let (mut ahead, mut height) = (0.15, 0.0);
        if let Some(at) = at {
            let stance =
                aim::stances(self.frame(), at, 0.25, true).first().copied().ok_or(Cut::Foiled)?;
            self.walk(stance.head)?;
            self.look(stance.heading, -50.0)?;
            (ahead, height) = (stance.arm + 0.05, at.y - aim::room(self.frame()).y);
        }
        let is_on_the_floor = height < 0.5;
        self.crouch(was_low || is_on_the_floor)?;
        let head = if was_low || is_on_the_floor { LOW } else { sixfold_core::Body::HEAD_HEIGHT };
        self.reach(ahead, (height + 0.15 - head).clamp(-0.8, 0.8), 0.3)?;
        self.wait(0.35)?;
        self.let_go()?;
        self.rest()?;
        self.wait_until(1.5, |frame| lies(frame, thing))?;
        self.crouch(was_low)?;
        self.wait(SETTLED)
    }

    /// A thing slides or rolls on from where it lands, so the aim is corrected by each miss.
    fn pitch(&mut self, at: Vec3) -> Going {
        let (thing, mark) = (carried(self.frame()).ok_or(Cut::Foiled)?, self.mark());
        let (from, zone) =
            (self.player().head().position.with_y(at.y), self.player().location.zone);
        let mut aim = from.lerp(at, 0.9);
        for tries in 1..=THROWS {
            self.throw(aim, 5.0)?;
            let body =
                self.frame().game.state::<Physics>().bodies(zone).find(|it| it.ball.name == thing);
            let miss = body.map(|it| (it.pose.position - at).with_y(0.0));
            aim = match miss {
                Some(miss) if miss.length() < Condition::PRESSING - 0.03 => return Ok(()),
                Some(miss) if miss.length() < Hex::RADIUS + 0.5 => aim - miss * 0.6,
                // It has gone off the world or far astray, which says nothing of how to do better.
                _ => from.lerp(at, 1.03 - 0.06 * f32::from(tries)),
            };
            self.go_back(&mark)?;
        }
        Err(Cut::Foiled)
    }

    /// Waits for at most so many seconds until the thing lies.
    fn throw(&mut self, at: Vec3, seconds: f64) -> Going {
        let thing = carried(self.frame()).ok_or(Cut::Foiled)?;
        let offset = at - self.player().head().position;
        self.look(Heading::of(offset.xz()).ok_or(Cut::Foiled)?, 0.0)?;
        // The hand lets go here, from the head.
        let end = Vec2::new(0.5, 0.1);
        let speed = aim::lob((offset.xz().length() - end.x).max(0.1), offset.y - end.y);
        let start = end - (speed / (Grip::BOOST * FOLLOW_THROUGH) * SWING).clamp_length_max(1.1);
        self.reach(start.x, start.y, 0.3)?;
        self.wait(0.2)?;
        self.reach(end.x, end.y, 0.167)?;
        self.let_go()?;
        self.rest()?;
        self.wait_until(seconds, |frame| lies(frame, thing))?;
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
