//! The steps of using, setting down and throwing things.

use sixfold_core::{Body, BodyId, Condition, Heading, Hex, Intent, Name, Vec2, Vec3, Vec3Swizzles};
use sixfold_physics::{Grip, Physics};
use sixfold_player::Player;
use sixfold_sim::Frame;
use sixfold_smart_objects::SmartObjects;
use sixfold_testkit::Act;

use crate::aim;
use crate::moves::{LOW, is_low};
use crate::take::{Cut, Going, SETTLED, Take, ensure};

/// How often a throw at a plate is tried.
const THROWS: u8 = 10;
/// How long the swing of a throw takes.
const SWING: f32 = 1.0 / 6.0;
/// The share of its speed that the hand keeps for the frame in which it stops and lets go.
const FOLLOW_THROUGH: f32 = 0.87;

pub(crate) fn carried(frame: &Frame) -> Option<Name> {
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
    pub(crate) fn take_action(
        &mut self,
        object: Name,
        action: Name,
        choice: u8,
        plate: Option<Vec2>,
    ) -> Going {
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
        let stances = match plate {
            Some(plate) => {
                aim::stances_on(self.frame(), at, offered.range, figure.kind.solid, plate)
            }
            None => aim::stances(self.frame(), at, offered.range, figure.kind.solid),
        };
        let stance = *stances.get(usize::from(choice)).ok_or(Cut::Foiled)?;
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

    pub(crate) fn put(&mut self, at: Option<Vec3>) -> Going {
        let (thing, was_low) = (carried(self.frame()).ok_or(Cut::Foiled)?, is_low(self.frame()));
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
        let head = if was_low || is_on_the_floor { LOW } else { Body::HEAD_HEIGHT };
        self.reach(ahead, (height + 0.15 - head).clamp(-0.8, 0.8), 0.3)?;
        self.wait(0.35)?;
        self.let_go()?;
        self.rest()?;
        self.wait_until(1.5, |frame| lies(frame, thing))?;
        self.crouch(was_low)?;
        self.wait(SETTLED)
    }

    /// A thing slides or rolls on from where it lands, so the aim is corrected by each miss.
    pub(crate) fn pitch(&mut self, at: Vec3) -> Going {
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
    pub(crate) fn throw(&mut self, at: Vec3, seconds: f64) -> Going {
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
}
